"""`name` and `signature`, as in OneFlow's functional_api.yaml."""

from collections.abc import Iterator

from kb.ingest.readers.operators.arguments import arguments, declaration_parts
from kb.ingest.readers.operators.items import Item
from kb.ingest.readers.operators.model import Operator, Output

SIGNS = (rb"\bname['\"]? *:", rb"\bsignature['\"]? *:[\s'\"\[>|-]*\w+ *\(", rb"\)\s*=>")


def operators(item: Item) -> Iterator[Operator]:
    if "signature" not in item.fields or item.flag("bind_python") is False:  # Only C++ can call that one.
        return
    for signature in item.texts("signature"):
        result, inside, _ = declaration_parts(" ".join(signature.split()))
        outputs = () if result in ("Void", "") else (Output(result),)
        for name in item.texts("name") or [""]:
            yield Operator(name, item.line, tuple(arguments(inside)), outputs, f"{result} {name}({inside})")

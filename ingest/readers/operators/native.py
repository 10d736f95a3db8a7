"""`func`, as in PyTorch's native_functions.yaml. Each is given as Python calls it: as a function, a method or both."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kb.ingest.readers.operators.arguments import arguments, declaration_parts, optional, plain_type, separated
from kb.ingest.readers.operators.items import Item
from kb.ingest.readers.operators.model import Argument, Operator, Output

SIGNS = (rb"\bfunc['\"]? *:[\s'\">|-]*[\w.]+\(", rb"\)\s*->")

_INTERNAL = re.compile(r"^_|_(?:backward|jvp|overrideable)$")  # Private, or with no binding in Python.


def operators(item: Item) -> Iterator[Operator]:
    declaration = " ".join(item.text("func").split())
    if not declaration:
        return
    overload, inside, rest = declaration_parts(declaration)
    name = overload.partition(".")[0]
    if _INTERNAL.search(name):
        return
    taken, results = _with_one_out(inside), rest.removeprefix("->").strip()
    outputs = tuple(map(_output, separated(declaration_parts(results)[1] if results.startswith("(") else results)))
    variants = re.findall(r"\w+", " ".join(item.texts("variants"))) or ["function"]
    if "function" in variants:
        module = item.text("python_module")
        called = f"{module}.{name.removeprefix(f'{module}_')}" if module else name
        renamed = (
            replace(a, name="input") if a.name == "self" and a.type in ("Tensor", "Scalar") else a for a in taken
        )
        yield Operator(called, item.line, tuple(renamed), outputs, declaration)
    receiver = next((argument for argument in taken if argument.name == "self"), None)
    if "method" in variants and receiver:
        others = tuple(argument for argument in taken if argument is not receiver)
        yield Operator(f"{receiver.type}.{name}", item.line, others, outputs, declaration)


def _with_one_out(inside: str) -> list[Argument]:
    """The keyword arguments that an overload writes to are Python's one `out`."""
    parts = [part for part in separated(inside) if part != "*"]
    taken = arguments(inside)
    written = [a for a, part in zip(taken, parts, strict=True) if a.keyword_only and "!)" in part.partition("=")[0]]
    if not written:
        return taken
    kind = written[0].type if len(written) == 1 else f"tuple[{', '.join(str(a.type) for a in written)}]"
    return [*(a for a in taken if a not in written), Argument("out", optional(kind), "None", keyword_only=True)]


def _output(text: str) -> Output:
    kind, _, name = text.rpartition(" ")
    return Output(plain_type(kind), name) if kind and name.isidentifier() else Output(plain_type(text))

"""`op`, `args` and `output`, as in Paddle's ops.yaml."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kb.errors import Unreadable
from kb.ingest.readers.operators.arguments import arguments, declaration_parts, optional, plain_type, separated
from kb.ingest.readers.operators.items import Item
from kb.ingest.readers.operators.model import Operator, Output

SIGNS = (rb"\bop['\"]? *:", rb"\bargs['\"]? *:[\s'\">|-]*\(", rb"\boutput['\"]? *:")

# The braces say how many a list has.
_OUTPUT = re.compile(r"([\w:]+(?:\[\])?) ?(?:\( ?(\w+)(?:@\w+)? ?\))? ?(?:\{.*\})?")


def operators(item: Item) -> Iterator[Operator]:
    if not {"op", "args"} <= item.fields.keys():
        return
    name, args, output = item.text("op"), " ".join(item.text("args").split()), ", ".join(item.texts("output"))
    output = " ".join(output.split())
    optionals, intermediates = (re.findall(r"\w+", " ".join(item.texts(key))) for key in ("optional", "intermediate"))
    taken = [
        replace(a, type=optional(a.type)) if a.name in optionals else a for a in arguments(declaration_parts(args)[1])
    ]
    given = [
        replace(found, type=optional(found.type)) if found.name in optionals else found
        for found in map(_output, separated(output))
        if found.name not in intermediates  # Kept for the backward pass, and not returned.
    ]
    declaration = f"{name}{args}" + (f" -> {output}" if output else "")
    yield Operator(name, item.line, tuple(taken), tuple(given) if output else None, declaration)


def _output(text: str) -> Output:
    if match := _OUTPUT.fullmatch(text):
        return Output(plain_type(match[1]), match[2])
    raise Unreadable(f'"{text[:80]}" is no output. Write it as in "Tensor(out)".')

"""The types in some code, from a type checker, in one batch.

    typed = check_types(scan_files(files), Libraries(sites=[site_packages]))
    typed[0].type_of(node)     # Of an attribute's receiver, or of a node in `also`.
    typed[0].names(reference)  # Such as ["httpx._client.Client.get"].
    typed[0].diagnostics

Pyrefly's SCIP report has no symbol for a member that does not exist, and no receiver. So the checker gets a copy of the
code, in which each receiver is inside `reveal_type()`. A crash or a hang raises KbError.
"""

import ast
import builtins
import os
import re
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path

from kb.code.parsing import parse_python
from kb.code.pyrefly import Libraries, Report, run
from kb.code.references import Cell, Class, CodeFile, Reference, Role, Route, Scanned
from kb.code.stubs import DOT, MODULE
from kb.names.dotted import depth, last_part, library_of
from kb.resources import DATA

MISSING = ("missing-attribute", "missing-module-attribute", "missing-import")
ARGUMENTS = ("unexpected-keyword", "missing-argument", "bad-argument-count", "bad-keyword-argument")
_KINDS = (*MISSING, *ARGUMENTS, "no-matching-overload", "not-callable", "unused-coroutine", "deprecated", "reveal-type")
_BRACKETS = re.compile(r"(?<!\btype)(?<!\bModule)\[[^\[\]]*\]")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_LITERAL = dict.fromkeys(("typing.Literal", "typing.LiteralString", "LiteralString"), "builtins.str")


@dataclass(frozen=True, slots=True)
class Type:
    """What a value is. None is left out of a union."""

    names: tuple[str, ...]  # Each class as its own module calls it, such as "httpx._client.Client" or "builtins.list".
    is_instance: bool = True  # False for the class or the module itself.


@dataclass(frozen=True, slots=True)
class Diagnostic:
    kind: str  # Pyrefly's, such as "missing-attribute".
    message: str
    cell: Cell
    start: int  # In the cell's text.
    end: int


@dataclass(slots=True)
class Typed:
    scanned: Scanned
    classes: Mapping[str, Class] = field(default_factory=dict)  # The code's own, in all files, by qualified names.
    types: dict[ast.expr, Type] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def type_of(self, node: ast.expr) -> Type | None:
        """None where it is not known."""
        return self.types.get(node)

    def receiver(self, reference: Reference) -> Type | None:
        if reference.name == "__call__":
            called = self.types.get(reference.node)
            return called if called and called.is_instance and not any(map(self.is_own, called.names)) else None
        return self.types.get(reference.node.value) if isinstance(reference.node, ast.Attribute) else None

    def names(self, reference: Reference) -> list[str]:
        """The qualified names that a reference may stand for, best first. Empty where nothing is known."""
        receiver = self.receiver(reference)
        if reference.route in (Route.STAR, Route.SELF):
            owners = (holder for origin in reference.origins for holder in self.holders(origin, reference.name))
            return [f"{owner}.{reference.name}" for owner in owners]
        written = [reference.name] if reference.route is Route.IMPORT else []
        if not receiver or reference.role is Role.INIT:
            return written
        member = last_part(reference.name)
        typed = [f"{owner}.{member}" for name in receiver.names for owner in self.holders(name, member)]
        return list(dict.fromkeys([*typed, *written] if receiver.is_instance else [*written, *typed]))

    def is_untyped(self, reference: Reference) -> bool:
        """Whether the checker was asked for its receiver's type, and does not know it."""
        return any(node not in self.types for node in _receivers(reference, self.scanned))

    def is_own(self, name: str) -> bool:
        return name in self.classes

    def holders(self, name: str, member: str, steps: int = 0) -> list[str]:
        """The class itself or, for one of the code's own that does not define the member, its bases from elsewhere."""
        if not (own := self.classes.get(name)):
            return [name]
        bases = () if member in own.members or steps > len(self.classes) else own.bases
        return [holder for base in bases if base[0] != "." for holder in self.holders(base, member, steps + 1)]


def check_types(
    files: Sequence[Scanned], libraries: Libraries, also: Collection[ast.expr] = (), calls_forward: bool = False
) -> list[Typed]:
    """`also` are arguments whose types are wanted too. With `calls_forward`, `layer(x)` is `layer.forward(x)`."""
    given = [one.file.module or Path(one.file.path).stem for one in files]
    counts = Counter(given)
    is_usable = (name and counts[name] == 1 and name.replace(".", "_").isidentifier() for name in given)
    modules = [given[number] if usable else f"kb_script_{number}" for number, usable in enumerate(is_usable)]
    pairs = list(zip(modules, files, strict=True))
    classes = {f"{module}.{name}": own for module, one in pairs for name, own in one.classes.items()}
    copies = [_Copy(one, also, calls_forward) for one in files]
    names = (module + "." * one.file.path.endswith("__init__.py") for module, one in pairs)
    texts = [(name, copy.text) for name, copy in zip(names, copies, strict=True)]
    reports = run(texts, libraries, _KINDS) if files else []
    return [copy.read(found, Typed(one, classes)) for one, copy, found in zip(files, copies, reports, strict=True)]


def own_roots(files: Iterable[CodeFile]) -> list[Path]:
    """The folders from which these files would import each other, for `Libraries.roots`."""
    above = ((Path(os.path.realpath(one.path)), one.module or "") for one in files)
    tops = (path.parents[depth(module) + (path.stem == "__init__" and bool(module))] for path, module in above)
    return list(dict.fromkeys([*tops, Path.cwd(), Path.cwd() / "src"]))


class _Copy:
    """A file's cells as one module, with the questions in it."""

    def __init__(self, scanned: Scanned, also: Collection[ast.expr], calls_forward: bool) -> None:
        imports = (f"import {meant} as {name}" for name, meant in scanned.known.items())
        head = "\n".join(re.sub(r"^import (.+)\.(\w+) as", r"from \1 import \2 as", line) for line in imports)
        asked: dict[Cell, set[ast.expr]] = {cell: set() for cell in scanned.texts}
        for reference in filter(_is_in_place, scanned.references):
            asked[reference.cell].update(_receivers(reference, scanned))
            asked[reference.cell].update(one.value for one in reference.arguments or () if one.value in also)
        head += "\n" + (DATA / "forward.txt").read_text("utf-8") if calls_forward else ""
        parts = [f"{head}\nfrom typing import reveal_type as kb_type\n"]
        self._origins: list[tuple[Cell, int, ast.expr | None]] = []  # Where each part after the first comes from.
        for cell, text in scanned.texts.items():
            spans = [(*cell.span(node), 1, node) for node in asked[cell]]
            spans += [(*cell.span(node), 0, node) for node in _callees(cell, scanned)] if calls_forward else []
            marks = [((start, 1, -end, inner), node) for start, end, inner, node in spans]
            marks += [((end, 0, -start, -inner), node) for start, end, inner, node in spans]
            position = 0
            for (offset, opens, _, inner), node in sorted(marks, key=lambda mark: mark[0]):
                space = " " * text[offset - 1 : offset].isalnum()  # As in `not[].x`.
                parts += [text[position:offset], f"{space}{'kb_type' if inner else 'kb_call'}((" if opens else "))"]
                self._origins += [(cell, position, None), (cell, offset, node)]
                position = offset
            parts.append(text[position:] + "\n")
            self._origins.append((cell, position, None))
        self.text, self._starts = "".join(parts), list(accumulate(map(len, parts)))

    def read(self, reports: list[Report], typed: Typed) -> Typed:
        lines = Cell(self.text).line_starts
        for report in reports:
            start = lines[report.line - 1] + report.column - 1
            end = lines[report.stop_line - 1] + report.stop_column - 1
            if start < self._starts[0]:
                continue
            if report.name != "reveal-type":
                (cell, first), (_, last) = self._place(start), self._place(end)
                typed.diagnostics.append(Diagnostic(report.name, _plain(report.description), cell, first, last))
            elif (node := self._origins[bisect_right(self._starts, end - 1) - 1][2]) and (
                found := _type(report.description.partition(": ")[2])
            ):
                typed.types[node] = found
        return typed

    def _place(self, offset: int) -> tuple[Cell, int]:
        index = min(bisect_right(self._starts, offset), len(self._origins)) - 1
        cell, start, node = self._origins[index]
        return cell, start if node else start + offset - self._starts[index]


def _receivers(reference: Reference, scanned: Scanned) -> Iterator[ast.expr]:
    """Those that can be asked about. The checker knows types, patterns and narrowed names only as they are written."""
    node, via = reference.node, reference.via
    if reference.name == "__call__":
        yield node
        return
    is_pattern = isinstance(reference.parent, ast.pattern)
    if reference.role in (Role.TYPE, Role.BASE) or is_pattern or not isinstance(node, ast.Attribute):
        return
    if reference.route is Route.IMPORT and library_of(reference.name) in sys.stdlib_module_names:
        return
    is_module = via and isinstance(via.statement, ast.Import) and isinstance(node.value, ast.Name)
    is_narrowed = node.attr in scanned.narrowed or getattr(node.value, "id", "") in ("self", "cls")
    if not (is_module or (is_narrowed and not reference.call) or node.attr in ("setter", "deleter")):
        yield node.value


def _callees(cell: Cell, scanned: Scanned) -> Iterator[ast.expr]:
    """What is called and may be a layer: a variable, an attribute of `self`, an item or the result of a call."""
    for node in (one.func for one in ast.walk(parse_python(scanned.texts[cell])) if isinstance(one, ast.Call)):
        code = ast.unparse(node)
        is_value = code in scanned.assigned or re.fullmatch(r"self\.\w+|.*[\])]", code)
        if is_value and cell.text[slice(*cell.span(node))] == code:
            yield node


def _is_in_place(reference: Reference) -> bool:
    """Before Python 3.12, places inside an f-string can be wrong."""
    node, cell = reference.call or reference.node, reference.cell
    return not reference.in_string or cell.text[slice(*cell.span(node))] == ast.unparse(node)


def _plain(text: str) -> str:
    return text.replace(f"{MODULE}.", "").replace(DOT, ".")


@cache
def _type(shown: str) -> Type | None:
    text = _STRING.sub("", shown)
    if text.startswith(("(", "[", "Overload")):
        return None
    text = re.sub(r"\bsuper\[([\w.·]+)[^ ]*, .*", r"\1", text).replace("typing.Self@", "")
    while (shorter := _BRACKETS.sub("", text)) != text:
        text = shorter
    options = [option for option in _plain(text).split(" | ") if option != "None"]
    names = [re.sub(r"^(?:type|Module)\[|\]$", "", option) for option in options]
    names = [f"builtins.{one}" if hasattr(builtins, one) else _LITERAL.get(one, one) for one in names]
    is_instance = not any(option.endswith("]") for option in options)
    is_known = all(re.fullmatch(r"\w+(\.\w+)+" if is_instance else r"[\w.]+", one) for one in names)
    is_known &= not {"typing.Any", "Unknown", "Any", "builtins.object"} & set(names)
    return Type(tuple(dict.fromkeys(names)), is_instance) if names and is_known else None

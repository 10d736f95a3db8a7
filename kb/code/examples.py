"""The Python examples of one text: what their names stand for, and the whole code of each, as it would be run."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from textwrap import dedent

from kb.code.parsing import parse_cell
from kb.code.references import Cell, CodeFile, Route
from kb.code.scanner import scan
from kb.errors import Unreadable
from kb.model.tree import CodeBlock
from kb.names.dotted import library_of, split_last
from kb.yamlfile import shipped

_PYTHON = ("", "py", "python", "python3", "pycon", "pycon3", "ipython", "ipython3", "default")
PROMPT = re.compile(r"[ \t]*(?:>>>|In \[\d+\]:)(?: |$)", re.MULTILINE)
CONTINUED = re.compile(r"[ \t]*\.\.\.+:?(?: |$)")
_DOCTEST_FLAG = re.compile(r"(?<! ) *# *doctest:.*")
_OWNER = re.compile(r"(?<![\w.])([A-Za-z_]\w*)\.[A-Za-z_]")
_RENAMES = re.compile(r"\bfrom [\w.]+ +import |\bimport .* as ")
_LOOK_BACK = 200  # Statements.


def is_python(block: CodeBlock) -> bool:
    return block.language.lower() in _PYTHON


def without_flags(code: str) -> str:
    return _DOCTEST_FLAG.sub("", code) if "doctest" in code else code


def typed_lines(code: str) -> list[str | None]:
    """What was typed on each line of some code. In a session at a prompt, a line of output gives None."""
    lines = code.split("\n")
    first = next((number for number, line in enumerate(lines) if PROMPT.match(line)), len(lines))
    typed: list[str | None] = [*dedent("\n".join(lines[:first])).split("\n")[:first]]
    is_input = is_in_string = False
    for line in lines[first:]:
        prompt = PROMPT.match(line) or (CONTINUED.match(line) if is_input else None)
        is_input = bool(prompt) or is_in_string
        is_in_string ^= is_input and line.count('"""') % 2 == 1
        typed.append(line[prompt.end() if prompt else 0 :] if is_input or not line.strip() else None)
    return typed


def runnable(code: str) -> str:
    """Code without prompts and output."""
    typed = "\n".join(line for line in typed_lines(without_flags(code)) if line is not None)
    return dedent(typed).strip("\n")


def imported_names(codes: Sequence[str]) -> dict[str, str]:
    """The qualified name of each name that the examples write in another way, as `nn.Linear` for `demo.nn.Linear`."""
    implied = shipped("markup")["implied_imports"]
    if not any(_RENAMES.search(code) or not implied.keys().isdisjoint(_OWNER.findall(code)) for code in codes):
        return {}
    scanned = scan(CodeFile("", tuple(Cell(runnable(code), 1, 1) for code in codes)), implied)
    meanings: dict[str, set[str]] = {}
    for reference in scanned.references:
        if reference.route is Route.IMPORT and reference.certain:
            meanings.setdefault(ast.unparse(reference.node), set()).add(reference.name)
    return {
        written: name
        for written, (name, *others) in meanings.items()
        if not others and name != written and library_of(written) not in scanned.assigned
    }


def whole_examples(codes: Sequence[str], known: Mapping[str, str]) -> Iterator[str]:
    """Each example, after the statements of earlier ones that it needs and the imports that all leave out.

    `known` has the qualified names of what a text's examples may use with no import, such as its own API.
    """
    known = {**shipped("markup")["implied_imports"], **known}
    earlier: list[tuple[str, set[str], set[str]]] = []
    for code in map(runnable, codes):
        try:
            statements = parse_cell(code, magics=True)[1].body
        except Unreadable:
            yield code
            continue
        own = [(_source(code, statement), *_names(statement)) for statement in statements]
        needed: set[str] = set()
        for _, sets, uses in reversed(own):
            needed = needed - sets | uses
        before: list[str] = []
        for source, sets, uses in reversed(earlier[-_LOOK_BACK:]):
            if sets & needed:
                before.insert(0, source)
                needed = needed - sets | uses
        modules = set(_OWNER.findall("\n".join([*before, code]))) & sys.stdlib_module_names
        bound = {name for _, sets, _ in own for name in sets}
        missing = sorted((needed - bound) & {*known, *modules})
        earlier += own
        yield "\n".join([*(_import(name, known.get(name, name)) for name in missing), *before, code])


def _source(code: str, statement: ast.stmt) -> str:
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    return "\n".join(code.split("\n")[first - 1 : statement.end_lineno])


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that a statement sets or changes, and those that it needs."""
    sets: set[str] = set()
    uses: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            (uses if isinstance(node.ctx, ast.Load) else sets).add(node.id)
        elif isinstance(node, ast.alias):
            sets.add(node.asname or library_of(node.name))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            sets.add(node.name)
        elif isinstance(node, ast.arg):
            sets.add(node.arg)
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}, uses - sets
    if isinstance(statement, ast.Assign | ast.AugAssign):  # As `x[0] = 1` and `x += 1`, it may build on what it sets.
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
        changed = set() if sets and isinstance(statement, ast.Assign) else set(re.findall(r"^\w+", ast.unparse(target)))
        return sets | changed, uses | changed
    return sets, uses - sets


def _import(short: str, name: str) -> str:
    module, _, last = split_last(name)
    if short == name:
        return f"import {name}"
    return f"from {module} import {last}" if short == last else f"import {name} as {short}"

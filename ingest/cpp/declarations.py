"""What one C++ file declares, as far as operators go. A build keeps it until the file changes."""

from __future__ import annotations

import codecs
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Literal

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from kb.errors import Unreadable
from kb.ingest.cpp.macros import Registration, preprocessed
from kb.ingest.files import SourceFile
from kb.model.records import Problem

_ESCAPE = re.compile(r"\\(?:[abfnrtv\\'\"]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})")  # C++ forbids a surrogate.
_MAKER = re.compile(r"\b(?:class|struct) (\w+)\s*(?:final\s*)?:[\s\w:]*Maker\s*\{")
_MOST_RESTARTS = 20
_CHUNK = 256  # Bytes, between two looks at the clock.
_SLOWEST = 100_000  # Bytes a second, after the first.
_SCOPES = ("namespace_definition", "declaration_list", "template_declaration", "linkage_specification", "ERROR")


@dataclass(frozen=True, slots=True)
class Expression:
    """A `call` has its `parts` as arguments, and a `sum` or a `list` as members. All but a `text` keep their `code`."""

    kind: Literal["text", "name", "call", "sum", "list", "other"]
    value: str = ""  # A text's characters, or a name without its namespaces.
    code: str = ""
    parts: tuple[Expression, ...] = ()
    template: str = ""  # What a call has between < and >.
    owner: Expression | None = None  # What a method is called on.


@dataclass(frozen=True, slots=True)
class Statement:
    expression: Expression
    name: str = ""  # Of the variable that gets the value, or "return".


@dataclass(frozen=True, slots=True)
class Class:
    line: int
    bases: list[str] = field(default_factory=list)
    methods: dict[str, list[Statement]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Declarations:
    classes: dict[str, Class] = field(default_factory=dict)
    constants: dict[str, Expression] = field(default_factory=dict)
    registrations: tuple[Registration, ...] = ()
    problems: tuple[Problem, ...] = ()


def declarations_of(file: SourceFile) -> Declarations:
    """Never raises: one bad file is one warning."""
    try:
        code, registrations = preprocessed(file.text())
        found = Declarations(registrations=tuple(registrations))
        _collect(_parsed(code), found, None)
        # A construct that the grammar lacks may swallow the rest of the file, so start again at each lost maker.
        for maker in islice((m for m in _MAKER.finditer(code) if m[1] not in found.classes), _MOST_RESTARTS):
            rest = "\n" * code.count("\n", 0, maker.start()) + code[maker.start() :]
            _collect(_parsed(rest), found, None)
    except Unreadable as error:
        return Declarations(problems=(Problem(file.path, error.line, str(error)),))
    except RecursionError:
        return Declarations(problems=(Problem(file.path, None, "nested too deeply to read. Exclude it."),))
    return found


def _parsed(code: str) -> Node:
    """Recovering from a long run of syntax errors takes tree-sitter quadratic time: minutes, for 40 kB."""
    data = code.encode()
    deadline = time.thread_time() + 1 + len(data) / _SLOWEST
    is_parsed = False

    def read(offset: int, _: object) -> bytes:  # Nodes get their text through it too.
        return data[offset : offset + _CHUNK] if is_parsed or time.thread_time() < deadline else b""

    root, is_parsed = _parser().parse(read).root_node, True
    if time.thread_time() >= deadline:
        raise Unreadable("has too many syntax errors to read as C++. Fix it, or exclude it.")
    return root


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


def _collect(scope: Node, found: Declarations, owner: str | None) -> None:
    for node in scope.named_children:
        body, line = node.child_by_field_name("body"), node.start_point.row + 1
        if node.type in _SCOPES:
            _collect(node, found, owner)
        elif node.type in ("class_specifier", "struct_specifier") and body:
            name = _name(node.child_by_field_name("name"))
            clauses = (child for child in node.named_children if child.type == "base_class_clause")
            bases = [_name(base) for c in clauses for base in c.named_children if base.type != "access_specifier"]
            found.classes.setdefault(name, Class(line)).bases[:] = bases
            _collect(body, found, name)
        elif node.type == "function_definition" and body:
            *outer, name = ["", *re.findall(r"\w+", re.sub(r"<.*>", "", _declared(node).partition("(")[0]))]
            of = owner or "".join(outer[-1:])
            if (
                "Maker" in of
                or name == "Make"
                or any("Maker" in base for base in found.classes.get(of, Class(0)).bases)
            ):
                found.classes.setdefault(of, Class(line)).methods[name] = list(_statements(body))
        elif node.type in ("declaration", "field_declaration"):
            found.constants.update((statement.name, statement.expression) for statement in _variables(node))


def _statements(block: Node) -> Iterator[Statement]:
    """The statements that stand directly in a function. A maker has no reason to branch."""
    for node in block.named_children:
        if node.type == "declaration":
            yield from _variables(node)
        elif node.type in ("expression_statement", "return_statement") and node.named_children:
            inner = node.named_children[0]
            if inner.type == "assignment_expression":
                left, right = (_expression(inner.child_by_field_name(side)) for side in ("left", "right"))
                is_sum = _code(inner.child_by_field_name("operator")) == "+="
                yield Statement(Expression("sum", parts=(left, right)) if is_sum else right, left.value or "_")
            else:
                yield Statement(_expression(inner), "return" if node.type == "return_statement" else "")


def _variables(declaration: Node) -> Iterator[Statement]:
    for node in (declaration, *declaration.named_children):
        if value := node.child_by_field_name("value") or node.child_by_field_name("default_value"):
            names = re.findall(r"\w+", _declared(node).partition("[")[0])
            yield from (Statement(_expression(value), name) for name in names[-1:])


def _expression(node: Node | None) -> Expression:
    if node is None:
        return Expression("other")
    children, code = node.named_children, " ".join(_code(node).split())
    match node.type:
        case "string_literal":
            inside = _code(node).partition('"')[2][:-1].replace("\\\n", "")
            return Expression("text", _ESCAPE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape"), inside))
        case "raw_string_literal":
            return Expression("text", "".join(_code(part) for part in children if part.type == "raw_string_content"))
        case "identifier" | "qualified_identifier":
            return Expression("name", _name(node), code)
        case "field_expression":
            return Expression("name", _name(node.child_by_field_name("field")), code)
        case "parenthesized_expression" | "argument_list" if len(children) == 1:
            return _expression(children[0])
        case "concatenated_string" | "binary_expression" if _code(node.child_by_field_name("operator")) in ("", "+"):
            return Expression("sum", "", code, tuple(map(_expression, children)))
        case "initializer_list":
            return Expression("list", "", code, tuple(map(_expression, children)))
        case "compound_literal_expression":
            return _expression(node.child_by_field_name("value"))
        case "call_expression" if (function := node.child_by_field_name("function")) is not None:
            owner = function.child_by_field_name("argument")
            called = function.child_by_field_name("field") or function
            template = _code(called).partition("<")[2].rpartition(">")[0]
            parts = tuple(map(_expression, children[-1].named_children))
            return Expression("call", _name(called), code[:200], parts, template, owner and _expression(owner))
    return Expression("other", "", code[:200])


def _declared(node: Node) -> str:
    return _code(node.child_by_field_name("declarator"))


def _name(node: Node | None) -> str:
    return "".join(re.findall(r"\w+", _code(node).partition("<")[0])[-1:])


def _code(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""

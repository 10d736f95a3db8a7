"""Code with holes, which the arguments of a call fill."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass

CALL = "_call"  # The hole for the ported call itself.
_HOLE = re.compile(r"__kb_(\w+?)_(tight|loose)__")
_PRIMARY = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.ListComp, ast.Dict, ast.Set)
_LOOSE = (ast.keyword, ast.List, ast.Tuple, ast.Assign)


@dataclass(frozen=True, slots=True)
class Hole:
    name: str  # A parameter of the source, the receiver or CALL.
    tight: bool = False  # An operand, so that what fills it may need parentheses.


@dataclass(frozen=True, slots=True)
class Template:
    parts: tuple[str | Hole, ...]
    primary: bool = True  # It needs no parentheses as an operand.
    libraries: frozenset[str] = frozenset()
    is_tuple: bool = False

    @property
    def holes(self) -> list[str]:
        return [part.name for part in self.parts if isinstance(part, Hole)]

    def __str__(self) -> str:
        return self.filled({})

    def filled(self, holes: Mapping[str, object]) -> str:
        """The template as people read it. A hole with no text shows its name."""
        texts = {name: text for name, text in holes.items() if isinstance(text, str)}
        return "".join(part if isinstance(part, str) else texts.get(part.name, part.name) for part in self.parts)


def hole(name: str) -> ast.Name:
    return ast.Name(f"__kb_{name}_tight__", ast.Load())


def hole_name(node: ast.AST) -> str | None:
    match = _HOLE.fullmatch(node.id) if isinstance(node, ast.Name) else None
    return match[1] if match else None


def is_primary(node: ast.AST | None) -> bool:
    return isinstance(node, _PRIMARY) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def is_simple(node: ast.AST) -> bool:
    """Whether it can be written twice, since evaluating it does nothing."""
    return not any(isinstance(inner, ast.Call | ast.Await | ast.NamedExpr | ast.Yield) for inner in ast.walk(node))


def template(tree: ast.AST, libraries: frozenset[str] = frozenset()) -> Template:
    """The template of code whose holes `hole` made. `libraries` are those that it may name."""
    loose = [tree]
    for node in ast.walk(tree):
        if isinstance(node, ast.Call | ast.Subscript):
            loose += node.args if isinstance(node, ast.Call) else [node.slice]
        elif isinstance(node, _LOOSE):
            loose += ast.iter_child_nodes(node)
    for node in loose:
        if isinstance(node, ast.Name) and hole_name(node):
            node.id = node.id.replace("_tight__", "_loose__")
    first, *rest = _HOLE.split(ast.unparse(tree))
    parts: list[str | Hole] = [first]
    for index in range(0, len(rest), 3):
        parts += [Hole(rest[index], rest[index + 1] == "tight"), rest[index + 2]]
    named = libraries & {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    primary = is_primary(tree) or isinstance(tree, ast.Tuple)
    return Template(tuple(filter(None, parts)), primary, named, isinstance(tree, ast.Tuple))

"""The references to other libraries in one module or notebook."""

import ast
import builtins
from collections import deque
from dataclasses import dataclass

from ingest.usage.scopes import BUILTIN, Class, Imported, Instance, Meaning, Scope, Value, defined_members
from kb.names.dotted import library_of
from kb.port.records import Argument, Reference, Route

_CODE_CHARS = 200
_LITERALS = (ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
_CONTAINERS = frozenset({"str", "bytes", "list", "tuple", "dict", "set", "frozenset", "sorted", "open"})
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(frozen=True, slots=True)
class Chunk:
    """A module, or one cell of a notebook."""

    tree: ast.Module
    first_line: int = 1
    cell: int | None = None


def find_references(path: str, chunks: list[Chunk]) -> tuple[list[Reference], set[str]]:
    """Also return the libraries that the code imports."""
    finder = _Finder(path)
    for chunk in chunks:
        finder.chunk = chunk
        finder.visit(chunk.tree)
    # A function runs after the code around it, so it sees imports that come later in the file.
    while finder.bodies:
        body, finder.scope, finder.chunk = finder.bodies.popleft()
        for node in body:
            finder.visit(node)
    return finder.references, finder.libraries


class _Finder(ast.NodeVisitor):
    """Visiting an expression records its references, and returns what it means."""

    chunk: Chunk

    def __init__(self, path: str) -> None:
        self.path = path
        self.scope = Scope()
        self.references: list[Reference] = []
        self.libraries: set[str] = set()
        self.starred: list[str] = []
        self.bodies: deque[tuple[list[ast.AST], Scope, Chunk]] = deque()

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = library_of(alias.name)
            self.libraries.add(top)
            self.scope.names[alias.asname or top] = Imported(alias.name if alias.asname else top)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        self.libraries.add(library_of(module))
        for alias in node.names:
            if alias.name == "*":
                self.starred.insert(0, module)
            else:
                self.scope.names[alias.asname or alias.name] = Imported(f"{module}.{alias.name}")

    def visit_Assign(self, node: ast.Assign) -> None:
        meaning = self.visit(node.value)
        if isinstance(node.value, ast.Constant) and node.value.value is None:
            # `except ImportError: torch = None` does not undo the import.
            targets = [t for t in node.targets if not isinstance(t, ast.Name) or t.id not in self.scope.names]
        else:
            targets = node.targets
        for target in targets:
            self._assign(target, meaning)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        declared = self._annotated(node.annotation)
        self._assign(node.target, (node.value and self.visit(node.value)) or declared)

    def _assign(self, target: ast.expr, meaning: Meaning | None) -> None:
        self.visit(target)
        if isinstance(target, ast.Name) and meaning:
            self.scope.names[target.id] = meaning

    def visit_For(self, node: ast.For | ast.comprehension) -> None:
        rest = [*node.body, *node.orelse] if isinstance(node, ast.For) else node.ifs
        for child in (node.iter, node.target, *rest):
            self.visit(child)

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> Meaning:
        outer, self.scope = self.scope, Scope(self.scope, method_of=self.scope.method_of)
        for generator in node.generators:
            self.visit_For(generator)
        for child in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
            self.visit(child)
        self.scope = outer
        return BUILTIN

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_FunctionDef(self, node: _Function) -> None:
        scope = self.scope.child()
        spec = node.args
        params = [*spec.posonlyargs, *spec.args, *spec.kwonlyargs, *filter(None, [spec.vararg, spec.kwarg])]
        for param in params:
            declared = self._annotated(param.annotation)
            scope.names[param.arg] = BUILTIN if param in (spec.vararg, spec.kwarg) else declared
        if self.scope.own_class and params and params[0].arg in ("self", "cls"):
            scope.names[params[0].arg] = Instance(self.scope.own_class)
        outside = [] if isinstance(node, ast.Lambda) else [*node.decorator_list, node.returns]
        for child in filter(None, [*spec.defaults, *spec.kw_defaults, *outside]):
            self.visit(child)
        if not isinstance(node, ast.Lambda):
            self.scope.names[node.name] = Value()
        self.bodies.append(([node.body] if isinstance(node, ast.Lambda) else [*node.body], scope, self.chunk))

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def _annotated(self, annotation: ast.expr | None) -> Value:
        meaning = annotation and self.visit(annotation)
        if isinstance(meaning, Imported) and not meaning.name.startswith((".", "typing")):
            return Value(meaning.name)
        outer = annotation and ast.unparse(annotation).partition("[")[0].removeprefix("typing.")
        return BUILTIN if outer and outer.lower() in _CONTAINERS else Value()

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        bases: list[str] = []
        inherited: frozenset[str] = frozenset()
        for base in node.bases:
            meaning = self.visit(base.value if isinstance(base, ast.Subscript) else base)
            if isinstance(meaning, Imported):
                bases.append(meaning.name)
            elif isinstance(meaning, Class):
                bases.extend(meaning.bases)
                inherited |= meaning.members
        for child in (*node.decorator_list, *node.keywords):
            self.visit(child)
        own = self.scope.names[node.name] = Class(tuple(bases), inherited | defined_members(node), inherited)
        outer, self.scope = self.scope, self.scope.child(own)
        for statement in node.body:
            self.visit(statement)
        self.scope = outer

    def visit_Name(self, node: ast.Name) -> Meaning | None:
        if isinstance(node.ctx, ast.Load):
            return self._reference(node, None)
        self.scope.names[node.id] = Value()
        return None

    def visit_Attribute(self, node: ast.Attribute) -> Meaning | None:
        return self._reference(node, None)

    def visit_Constant(self, node: ast.Constant) -> Meaning | None:
        return BUILTIN if isinstance(node.value, str | bytes) else None

    def generic_visit(self, node: ast.AST) -> Meaning | None:
        super().generic_visit(node)
        return BUILTIN if isinstance(node, _LITERALS) else None

    def visit_Call(self, node: ast.Call) -> Meaning | None:
        called, positional = node.func, node.args
        if self._imported(called) == "functools.partial" and positional:
            called, positional = positional[0], positional[1:]
        meaning = self._reference(called, ast.copy_location(ast.Call(called, positional, node.keywords), node))
        for child in (*positional, *node.keywords):
            self.visit(child)
        if isinstance(meaning, Class) and called is node.func:
            return Instance(meaning)
        if isinstance(called, ast.Name) and meaning is None:
            if called.id == "super" and self.scope.method_of:
                return Instance(Class(self.scope.method_of.bases, self.scope.method_of.inherited))
            return BUILTIN if called.id in _CONTAINERS else None
        made = isinstance(meaning, Imported) and not meaning.name.startswith((".", "copy.", "typing."))
        return Value(meaning.name) if made and isinstance(meaning, Imported) and called is node.func else None

    def _imported(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = self._imported(node.value)
            return owner and f"{owner}.{node.attr}"
        meaning = self.scope.find(node.id) if isinstance(node, ast.Name) else None
        return meaning.name if isinstance(meaning, Imported) else None

    def _reference(self, node: ast.expr, call: ast.Call | None) -> Meaning | None:
        if name := self._imported(node):
            self._add(name, Route.IMPORT, node, call)
            return Imported(name)
        if isinstance(node, ast.Attribute):
            self._member(node, call)
            return None
        if not isinstance(node, ast.Name):
            self.visit(node)
            return None
        meaning = self.scope.find(node.id)
        if meaning is None and self.starred and not hasattr(builtins, node.id):
            self._add(node.id, Route.STAR, node, call, tuple(self.starred))
        return meaning

    def _member(self, node: ast.Attribute, call: ast.Call | None) -> None:
        owner = self.visit(node.value)
        if isinstance(owner, Instance):
            bases = () if node.attr in owner.of.members else owner.of.bases
            if node.attr == "__init__" and call and len(bases) == 1 and (call.args or call.keywords):
                self._add(bases[0], Route.IMPORT, node, call)
            elif bases:
                # A base from another of the user's files could derive from anything.
                self._add(node.attr, Route.SELF, node, call, tuple(base for base in bases if base[0] != "."))
        elif not isinstance(owner, Class) and owner != BUILTIN:
            origin = owner.origin if isinstance(owner, Value) else None
            self._add(node.attr, Route.VALUE, node, call, (origin,) if origin else ())

    def _add(
        self, name: str, route: Route, node: ast.expr, call: ast.Call | None, origins: tuple[str, ...] = ()
    ) -> None:
        code = ast.unparse(call or node)
        code = code if len(code) <= _CODE_CHARS else code[: _CODE_CHARS - 1] + "…"
        line = self.chunk.first_line + (node.end_lineno or node.lineno) - 1
        arguments = _arguments(call) if call else None
        self.references.append(Reference(name, route, self.path, line, code, arguments, origins, self.chunk.cell))


def _arguments(call: ast.Call) -> tuple[Argument, ...]:
    positional = (Argument(ast.unparse(node), unpacked=isinstance(node, ast.Starred)) for node in call.args)
    named = (
        Argument(ast.unparse(node.value), node.arg) if node.arg else Argument(ast.unparse(node), unpacked=True)
        for node in call.keywords
    )
    return (*positional, *named)

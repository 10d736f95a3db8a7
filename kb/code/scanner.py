"""Finding the references to other libraries in some code."""

import ast
import builtins
import re
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kb.code.parsing import parse_code
from kb.code.references import (
    BUILTIN,
    Cell,
    CodeFile,
    Declared,
    Either,
    Import,
    Operation,
    Reference,
    Result,
    Role,
    Route,
    Scanned,
    Value,
    arguments_of,
)
from kb.code.scopes import Class, Imported, Instance, Meaning, Scope, as_value, defined_members
from kb.errors import Unreadable
from kb.model.records import Problem
from kb.names.dotted import library_of

_LITERALS = (ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set)
_CONTAINERS = frozenset({"str", "bytes", "list", "tuple", "dict", "set", "frozenset", "sorted", "open"})
_OPERATORS = {"Mult": "mul", "Div": "truediv", "MatMult": "matmul", "USub": "neg", "UAdd": "pos", "NotEq": "ne"}
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def scan(file: CodeFile, known: Mapping[str, str] | None = None) -> Scanned:
    """`known` are the names that need no import, as in `{"np": "numpy"}`."""
    finder, problems = _Finder(), []
    for name, meant in (known or {}).items():
        finder.scope.bind(name, Imported(meant))
    try:
        for cell in file.cells:
            try:
                finder.read(cell, parse_code(cell.text, magics=cell.number is not None))
            except Unreadable as error:
                message = f"cell {cell.number} is {error}" if cell.number else str(error)
                problems.append(Problem(file.path, cell.line + (error.line or 1) - 1, message))
        finder.read_functions()
    except (RecursionError, MemoryError):
        finder = _Finder()
        problems = [Problem(file.path, None, "nested too deeply to read. Split its longest expression.")]
    found = tuple(finder.references), tuple(finder.imports), tuple(problems)
    return Scanned(file, *found, frozenset(finder.quoted), frozenset(finder.assigned))


def scan_files(files: Iterable[CodeFile]) -> list[Scanned]:
    """An absolute import of one of these very files is the code's own, and no reference to a library."""
    scanned = [scan(file) for file in files]
    own = tuple({f"{one.file.module}." for one in scanned if one.file.module})
    return [
        replace(
            one,
            references=tuple(found for found in one.references if not f"{found.name}.".startswith(own)),
            imports=tuple(found for found in one.imports if not f"{found.name}.".startswith(own)),
        )
        for one in scanned
    ]


class _Finder(ast.NodeVisitor):
    """Visiting an expression records its references, and returns what it means."""

    cell: Cell

    def __init__(self) -> None:
        self.scope = Scope()
        self.references: list[Reference] = []
        self.imports: list[Import] = []
        self.quoted: set[str] = set()
        self.assigned: set[str] = set()
        self._starred: list[str] = []
        self._functions: deque[tuple[_Function, Scope, Cell]] = deque()
        self._path: list[ast.AST] = []
        self._role = Role.VALUE

    def read(self, cell: Cell, tree: ast.Module) -> None:
        self.cell = cell
        self.visit(tree)

    def read_functions(self) -> None:
        """A function runs after the code around it, so it sees imports that come later in the file."""
        while self._functions:
            function, self.scope, self.cell = self._functions.popleft()
            self._path = [function]
            self._each([function.body] if isinstance(function, ast.Lambda) else function.body)

    def visit(self, node: ast.AST) -> Meaning:
        self._path.append(node)
        meaning: Meaning = getattr(self, f"visit_{type(node).__name__}", self.generic_visit)(node)
        self._path.pop()
        return meaning

    def generic_visit(self, node: ast.AST) -> Meaning:
        self._each(ast.iter_child_nodes(node))
        return BUILTIN if isinstance(node, _LITERALS) else None

    def _each(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in nodes:
            if node:
                self.visit(node)

    def _in_role(self, role: Role, node: ast.expr | None) -> Meaning:
        outer, self._role = self._role, role
        meaning = self.visit(node) if node else None
        self._role = outer
        return meaning

    def _bind(self, name: str, meaning: Meaning) -> None:
        self.assigned.add(name)
        self.scope.bind(name, meaning)

    # Statements

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                name, bound = alias.name, alias.asname or library_of(alias.name)
                meant = name if alias.asname else bound
            else:
                module, bound = "." * node.level + (node.module or ""), alias.asname or alias.name
                name = meant = module if bound == "*" else f"{module}.{alias.name}"
            self.imports.append(Import(name, bound, node, alias, self.cell, self._path[-2]))
            if bound == "*":
                self._starred.insert(0, name)
            else:
                self.scope.bind(bound, Imported(meant, self.imports[-1]))

    visit_ImportFrom = visit_Import

    def visit_Assign(self, node: ast.Assign) -> None:
        meaning = self.visit(node.value)
        is_none = isinstance(node.value, ast.Constant) and node.value.value is None
        for target in node.targets:
            name = target.id if isinstance(target, ast.Name) else ""
            if name == "__all__":
                self.quoted.update(re.findall(r"\w+", ast.unparse(node.value)))
            # `except ImportError: torch = None` does not undo the import, and None has no members to port.
            if not (is_none and name in self.scope.variables):
                self._assign(target, meaning)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        declared = self._annotated(node.annotation)
        meaning = self.visit(node.value) if node.value else None
        self._assign(node.target, meaning if isinstance(meaning, Imported | Instance) else declared or meaning)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        before = as_value(self.scope.find(node.target.id)) if isinstance(node.target, ast.Name) else None
        self._assign(node.target, Operation(_method(node.op), (before, as_value(self.visit(node.value)))))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Meaning:
        with self.scope.branch():
            self._assign(node.target, meaning := self.visit(node.value))
        return meaning

    def _assign(self, target: ast.expr, meaning: Meaning) -> None:
        if isinstance(target, ast.Name):
            self._bind(target.id, replace(meaning, via=None) if isinstance(meaning, Imported) else meaning)
        elif isinstance(target, ast.Attribute) and (owner := self._instance(target.value)):
            owner.of.fields[target.attr].options.append(as_value(meaning))
            self._reference(target, Role.ASSIGN, self._path[-1])
        else:
            self.visit(target)

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        self.scope.shared.update(node.names)

    visit_Nonlocal = visit_Global

    def _branches(self, *blocks: Iterable[ast.AST | None], loops: bool = False) -> None:
        for block in blocks:
            with self.scope.branch(loops):
                self._each(block)

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        self._branches(node.body, node.orelse)

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        self.visit(node.iter)
        self._branches([node.target, *node.body], node.orelse, loops=True)

    visit_AsyncFor = visit_For

    def visit_While(self, node: ast.While) -> None:
        self._branches([node.test, *node.body], node.orelse, loops=True)

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        self._branches([*node.body, *node.orelse], *([handler] for handler in node.handlers), node.finalbody)

    visit_TryStar = visit_Try

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self._in_role(Role.TYPE, node.type)
        if node.name:
            self._bind(node.name, None)
        self._each(node.body)

    def visit_match_case(self, node: ast.match_case) -> None:
        self._branches([node.pattern, node.guard, *node.body])

    def visit_MatchAs(self, node: ast.MatchAs) -> None:
        self._each([node.pattern])
        if node.name:
            self._bind(node.name, None)

    def visit_FunctionDef(self, node: _Function) -> None:
        scope, spec = self.scope.child(), node.args
        params = [*spec.posonlyargs, *spec.args, *spec.kwonlyargs, *filter(None, [spec.vararg, spec.kwarg])]
        for param in params:
            declared: Meaning = self._annotated(param.annotation)
            if self.scope.own_class and param is params[0] and param.arg in ("self", "cls"):
                declared = Instance(self.scope.own_class)
            scope.bind(param.arg, BUILTIN if param in (spec.vararg, spec.kwarg) else declared)
            self.assigned.add(param.arg)
        self._each([*spec.defaults, *spec.kw_defaults])
        if not isinstance(node, ast.Lambda):
            self._each(node.decorator_list)
            self._annotated(node.returns)
            self._bind(node.name, None)
        self._functions.append((node, scope, self.cell))

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def _annotated(self, annotation: ast.expr | None) -> Value | None:
        meaning = self._in_role(Role.TYPE, annotation)
        if isinstance(meaning, Imported) and not meaning.name.startswith((".", "typing")):
            return Declared(meaning.name)
        outer = annotation.value if isinstance(annotation, ast.Subscript) else annotation
        name = outer.id if isinstance(outer, ast.Name) else outer.attr if isinstance(outer, ast.Attribute) else ""
        return BUILTIN if name.lower() in _CONTAINERS else None

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        bases: list[str] = []
        inherited: frozenset[str] = frozenset()
        for base in node.bases:
            meaning = self._in_role(Role.BASE, base.value if isinstance(base, ast.Subscript) else base)
            self._in_role(Role.TYPE, base.slice if isinstance(base, ast.Subscript) else None)
            if isinstance(meaning, Imported):
                bases.append(meaning.name)
            elif isinstance(meaning, Class):
                bases.extend(meaning.bases)
                inherited |= meaning.members
        self._each([*node.decorator_list, *node.keywords])
        own = Class(tuple(bases), inherited | defined_members(node), inherited)
        self._bind(node.name, own)
        outer, self.scope = self.scope, self.scope.child(own)
        self._each(node.body)
        self.scope = outer

    # Expressions

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> Meaning:
        outer, self.scope = self.scope, Scope(self.scope, method_of=self.scope.method_of, inline=True)
        for generator in node.generators:
            self._each([generator.iter, generator.target, *generator.ifs])
        self._each((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))
        self.scope = outer
        return BUILTIN

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Constant(self, node: ast.Constant) -> Meaning:
        if self._role is Role.TYPE and isinstance(node.value, str):
            self.quoted.update(re.findall(r"(?<![\w.])\w+", node.value))
        return Either() if node.value is None else BUILTIN

    def visit_BinOp(self, node: ast.BinOp) -> Meaning:
        return Operation(_method(node.op), (as_value(self.visit(node.left)), as_value(self.visit(node.right))))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Meaning:
        operand = as_value(self.visit(node.operand))
        return BUILTIN if isinstance(node.op, ast.Not) else Operation(_method(node.op), (operand,))

    def visit_Subscript(self, node: ast.Subscript) -> Meaning:
        container = as_value(self.visit(node.value))
        self.visit(node.slice)
        return Operation("__getitem__", (container,))

    def visit_IfExp(self, node: ast.IfExp) -> Meaning:
        self.visit(node.test)
        return Either([as_value(self.visit(node.body)), as_value(self.visit(node.orelse))])

    def visit_Name(self, node: ast.Name) -> Meaning:
        if isinstance(node.ctx, ast.Load):
            return self._reference(node, self._role, self._path[-2])
        self._bind(node.id, None)
        return None

    def visit_Attribute(self, node: ast.Attribute) -> Meaning:
        if isinstance(node.ctx, ast.Load):
            return self._reference(node, self._role, self._path[-2])
        if owner := self._instance(node.value):
            owner.of.fields[node.attr].options.append(None)
        return self._reference(node, Role.ASSIGN, self._path[-2])

    def visit_Call(self, node: ast.Call) -> Meaning:
        named = self._imported(node.func)
        partial = bool(named and named.name == "functools.partial" and node.args)
        called, role = (node.args[0], Role.PARTIAL) if partial else (node.func, Role.CALL)
        meaning = self._reference(called, role, self._path[-2], node)
        builtin = called.id if isinstance(called, ast.Name) and not self.scope.has(called.id) else None
        for index, child in enumerate([*node.args[partial:], *node.keywords]):
            is_type = index == 1 and builtin in ("isinstance", "issubclass") and isinstance(child, ast.expr)
            self._in_role(Role.TYPE if is_type else Role.VALUE, child)  # type: ignore[arg-type]
        if partial:
            return None
        if isinstance(meaning, Class):
            return Instance(meaning)
        if builtin == "super" and self.scope.method_of:
            return Instance(Class(self.scope.method_of.bases, self.scope.method_of.inherited))
        if builtin in _CONTAINERS:
            return BUILTIN
        value = as_value(meaning)
        is_own = isinstance(value, Result) and value.of.call is node
        return value if is_own else Operation("__call__", (value,))

    def _imported(self, node: ast.expr) -> Imported | None:
        if isinstance(node, ast.Attribute):
            owner = self._imported(node.value)
            return owner and Imported(f"{owner.name}.{node.attr}", owner.via, None, owner.certain)
        meaning = self.scope.find(node.id) if isinstance(node, ast.Name) else None
        return meaning if isinstance(meaning, Imported) else None

    def _instance(self, node: ast.expr) -> Instance | None:
        meaning = self.scope.find(node.id) if isinstance(node, ast.Name) else None
        return meaning if isinstance(meaning, Instance) else None

    def _reference(self, node: ast.expr, role: Role, parent: ast.AST, call: ast.Call | None = None) -> Meaning:
        if not isinstance(node, ast.Name | ast.Attribute):
            return self.visit(node)

        def add(name: str, route: Route, role: Role = role, **more: object) -> Reference:
            arguments = arguments_of(call)[role is Role.PARTIAL :] if call else None
            found = Reference(name, route, role, self.cell, node, parent, call, arguments, **more)  # type: ignore[arg-type]
            self.references.append(found)
            return found

        if named := self._imported(node):
            found = add(named.name, Route.IMPORT, via=named.via, certain=named.certain)
            return Imported(named.name, named.via, found, named.certain)
        if isinstance(node, ast.Name):
            if self._starred and not self.scope.has(node.id) and not hasattr(builtins, node.id):
                return Result(add(node.id, Route.STAR, origins=tuple(self._starred)))
            return self.scope.find(node.id)
        self._path.append(node)
        owner = self._in_role(Role.VALUE, node.value)
        self._path.pop()
        if isinstance(owner, Instance):
            bases = () if node.attr in owner.of.members else owner.of.bases
            if node.attr == "__init__" and call and len(bases) == 1 and (call.args or call.keywords):
                add(bases[0], Route.IMPORT, Role.INIT)
            elif bases:
                # A base from another of the user's files could derive from anything.
                return Result(add(node.attr, Route.SELF, origins=tuple(base for base in bases if base[0] != ".")))
            return None if node.attr in owner.of.inherited else Either([owner.of.fields[node.attr]])
        if isinstance(owner, Class) or _is_builtin(value := as_value(owner)):
            return None
        return Result(add(node.attr, Route.VALUE, origins=_origins(value), owner=value))


def _method(operator: ast.AST) -> str:
    name = type(operator).__name__
    return f"__{_OPERATORS.get(name, name.removeprefix('Bit').lower())}__"


def _is_builtin(value: Value | None) -> bool:
    options = value.options if isinstance(value, Either) else [value]
    return bool(options) and all(option == BUILTIN for option in options)


def _origins(value: Value | None) -> tuple[str, ...]:
    """The imported class or function that a value last came from."""
    if isinstance(value, Either) and value.options:
        value = value.options[-1]
    if isinstance(value, Declared) and value != BUILTIN:
        return (value.name,)
    made = value.of if isinstance(value, Result) and value.of.call and value.of.route is Route.IMPORT else None
    return (made.name,) if made and not made.name.startswith((".", "copy.", "typing.")) else ()

"""Finding the references to other libraries in some code."""

import ast
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.util import resolve_name
from pathlib import Path

from kb.code.expressions import ExpressionReader
from kb.code.parsing import parse_cell
from kb.code.references import Cell, Class, CodeFile, Import, Reference, Role, Route, Scanned
from kb.code.scopes import Imported, Instance, Meaning, Namespace, defined_members
from kb.errors import Unreadable
from kb.model.records import Problem
from kb.names.dotted import last_part, library_of, owner_of

_MISSING_NAME = re.compile("AttributeError|ImportError|ModuleNotFoundError")
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def scan(file: CodeFile, known: Mapping[str, str] | None = None) -> Scanned:
    """`known` are the names that need no import, as in `{"np": "numpy"}`."""
    finder, problems, texts = _Finder(), [], {}
    for name, meant in (known or {}).items():
        finder.scope.bind(name, Imported(meant))
    try:
        for cell in file.cells:
            try:
                texts[cell], tree = parse_cell(cell.text, magics=cell.number is not None)
                finder.cell = cell
                finder.visit(tree)
            except Unreadable as error:
                message = f"cell {cell.number} is {error}" if cell.number else str(error)
                problems.append(Problem(file.path, cell.line + (error.line or 1) - 1, message))
        finder.read_functions()
    except (RecursionError, MemoryError):
        finder, texts = _Finder(), {}
        problems = [Problem(file.path, None, "nested too deeply to read. Split its longest expression.")]
    found = tuple(finder.references), tuple(finder.imports), tuple(problems)
    names = frozenset(finder.quoted), frozenset(finder.assigned)
    return Scanned(file, *found, *names, known or {}, texts, finder.classes, finder.narrowed, finder.attempts)


def scan_files(files: Iterable[CodeFile]) -> list[Scanned]:
    """What one of these files imports from another is no library's name. A member of it is a member of a value."""
    scanned = [scan(file) for file in files]
    own = tuple({f"{one.file.module}." for one in scanned if one.file.module})

    def references(file: Scanned) -> Iterator[Reference]:
        for one in file.references:
            if one.route is not Route.IMPORT or not f"{one.name}.".startswith((".", *own)):
                yield one
            elif one.role is not Role.INIT and f"{owner_of(one.name)}." not in own and hasattr(one.node, "attr"):
                yield replace(one, name=last_part(one.name), route=Route.VALUE, via=None)

    imports = (tuple(one for one in file.imports if not f"{one.name}.".startswith(own)) for file in scanned)
    return [replace(file, references=tuple(references(file)), imports=next(imports)) for file in scanned]


def installed_class(name: str, sites: Sequence[Path]) -> Class:
    """Where its module only imports it, its bases are the names that it may come from."""
    module, own = owner_of(name), last_part(name)
    ends = (".pyi", ".py", "/__init__.pyi", "/__init__.py")
    files = (site / (module.replace(".", "/") + end) for site in sites for end in ends)
    if not (file := next(filter(Path.is_file, files), None)):
        return Class((), frozenset())
    scanned = scan(CodeFile("", (Cell(file.read_text("utf-8-sig", "replace")),)))
    imported = [one.name + f".{own}" * (one.bound == "*") for one in scanned.imports if one.bound in (own, "*")]
    found = scanned.classes.get(own) or Class(tuple(imported), frozenset())
    package = module if file.stem == "__init__" else owner_of(module)
    return replace(found, bases=tuple(resolve_name(one, package or module) for one in found.bases if one != "."))


class _Finder(ExpressionReader):
    def __init__(self) -> None:
        super().__init__()
        self.imports: list[Import] = []
        self.attempts: dict[Cell, list[range]] = {}
        self.classes: dict[str, Class] = {}
        self._functions: deque[tuple[_Function, Namespace, Cell]] = deque()

    def read_functions(self) -> None:
        """A function runs after the code around it, so it sees imports that come later in the file."""
        while self._functions:
            function, self.scope, self.cell = self._functions.popleft()
            self._path = [function]
            self._each([function.body] if isinstance(function, ast.Lambda) else function.body)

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
        for target in node.targets:
            name = target.id if isinstance(target, ast.Name) else ""
            if name == "__all__":
                self.quoted.update(re.findall(r"\w+", ast.unparse(node.value)))
            # `except ImportError: torch = None` does not undo the import.
            if not (getattr(node.value, "value", ...) is None and isinstance(self.scope.find(name), Imported)):
                self._assign(target, meaning)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self._in_role(Role.TYPE, node.annotation)
        self._assign(node.target, self.visit(node.value) if node.value else None)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Meaning:
        with self.scope.branch():
            self._assign(node.target, meaning := self.visit(node.value))
        return meaning

    def _assign(self, target: ast.expr, meaning: Meaning) -> None:
        if isinstance(target, ast.Name):
            self._bind(target.id, replace(meaning, via=None) if isinstance(meaning, Imported) else meaning)
        else:
            self.visit(target)

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        self.scope.shared.update(node.names)

    visit_Nonlocal = visit_Global

    def _branches(self, *blocks: Iterable[ast.AST | None]) -> None:
        for block in blocks:
            with self.scope.branch():
                self._each(block)

    def visit_If(self, node: ast.If | ast.While) -> None:
        self.visit(node.test)
        self._branches(node.body, node.orelse)

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        self.visit(node.iter)
        self._branches([node.target, *node.body], node.orelse)

    visit_While, visit_AsyncFor = visit_If, visit_For

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        if any(_MISSING_NAME.search(ast.unparse(one.type)) for one in node.handlers if one.type):
            self.attempts.setdefault(self.cell, []).append(range(node.lineno, (node.end_lineno or 0) + 1))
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
            self._in_role(Role.TYPE, param.annotation)
            owner = self.scope.own_class if param is params[0] and param.arg in ("self", "cls") else None
            scope.bind(param.arg, owner and Instance(owner))
            self.assigned.add(param.arg)
        self._each([*spec.defaults, *spec.kw_defaults])
        if not isinstance(node, ast.Lambda):
            self._each(node.decorator_list)
            self._in_role(Role.TYPE, node.returns)
            self._bind(node.name, None)
        self._functions.append((node, scope, self.cell))

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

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
        if len(node.bases) > 1 and len(bases) == 1:
            bases.append(".")  # A base of the code's own, to which `super()` may lead instead.
        self._each([*node.decorator_list, *node.keywords])
        own = Class(tuple(bases), inherited | defined_members(node), inherited)
        self._bind(node.name, own)
        self.classes[node.name] = own
        outer, self.scope = self.scope, self.scope.child(own)
        self._each(node.body)
        self.scope = outer

"""One file to its statements, less the bodies of functions."""

import ast
import gc
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import zip_longest

from msgspec import structs

from kb.code.parsing import decode_python
from kb.code.signatures import split_outside_brackets
from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.python import statements as kept
from kb.ingest.python.raising import bodies
from kb.ingest.python.statements import TYPE_ALIAS, Code, Parameter, ParsedModule, Statement
from kb.ingest.python.syntax import parse_module
from kb.model.records import Problem
from kb.names.dotted import split_first

_FIRST_LINES = 12  # Of a body, in which a warning that deprecates the function would start.
_TYPE_COMMENT = re.compile(r"type:\s*(?!ignore)([^#]*[^#\s])")
_SIGNATURE_COMMENT = re.compile(rb"\):\s*#\s*type: *\((.*)\) *-> *([^#\n]+)")
_DOCUMENTS_ATTRIBUTES = re.compile(r"""#:|\n *[rRuU]?["']""")
_FOR_TOOLS = re.compile(r"(?:type|noqa|pylint|pyright|pyre|mypy|ty|ruff|fmt|pragma|nosec|todo|fixme|xxx|hack)\b", re.I)


def parse_file(file: SourceFile) -> ParsedModule:
    try:
        with collector_paused():
            return _parsed(source_text(file))
    except Unreadable as error:
        return ParsedModule(problem=Problem(file.path, error.line, str(error)))


def body_of(function: str, line: int) -> tuple[Statement, ...]:
    """The statements inside a function, from its source, which starts at `line`."""
    found, text, generics = _first_function(function)
    return _Reader(text, line - 1, generics).block(found.body) if found else ()


def function_tree(function: str) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
    return _first_function(function)[0]


def _first_function(source: str) -> tuple[ast.FunctionDef | ast.AsyncFunctionDef | None, str, dict[int, str]]:
    # Under an `if`, it keeps its indentation, which dedenting would also take from its strings.
    text = f"if 1:\n{source}" if source[:1].isspace() else f"\n{source}"
    try:
        tree, text, generics = parse_module(text)
    except SyntaxError:
        return None, text, {}
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
    return next(functions, None), text, generics


def _parsed(text: str) -> ParsedModule:
    try:
        tree, text, generics = parse_module(text)
        reader = _Reader(text, 1, generics)
        return ParsedModule(
            reader.docstring(tree.body), reader.block(tree.body), None, bodies(tree, text.encode().split(b"\n"))
        )
    except SyntaxError as error:
        advice = "Fix it, or exclude the file."
        raise Unreadable(f"not valid Python: {error.msg}. {advice}", error.lineno) from error
    except (RecursionError, MemoryError, ValueError) as error:
        raise Unreadable("too deeply nested or too long for Python's parser. Simplify it, or exclude it.") from error


def source_text(file: SourceFile) -> str:
    """The text of a Python file, with "\\n" for every line end."""
    return decode_python(file.data)[0].replace("\r\n", "\n").replace("\r", "\n")


def file_lines(files: Mapping[str, SourceFile]) -> Callable[[str], list[str]]:
    """Gives the lines at a path. Those of all a large package's files would take three times their size."""

    @lru_cache(maxsize=256)
    def lines(path: str) -> list[str]:
        with suppress(KeyError, Unreadable):
            return source_text(files[path]).split("\n")
        return []

    return lines


def storable(text: str) -> str:
    """The text with each lone surrogate, which cannot be encoded, spelled as its escape."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector. Syntax trees have no cycles, and looking for some costs a third of parsing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Reader:
    def __init__(self, text: str, first_line: int, generics: dict[int, str]) -> None:
        self._lines = text.encode().split(b"\n")  # The parser's columns count bytes.
        self._offset, self._generics = first_line - 1, generics
        # Most files have none of these, and looking for them in each function would slow a build by a tenth.
        self._has_type_comments, self._has_notes = "type: (" in text, "Annotated" in text
        self._has_warnings = "warn" in text or "eprecat" in text

    def block(self, nodes: Sequence[ast.stmt]) -> tuple[Statement, ...]:
        return tuple(
            statement
            for index, node in enumerate(nodes)
            for statement in self._statements(node, nodes[index + 1 : index + 2])
        )

    def docstring(self, nodes: Sequence[ast.stmt]) -> Code | None:
        match nodes[:1]:
            case [ast.Expr(value=ast.Constant(value=str(text))) as node]:
                return Code(storable(text), node.lineno + self._offset)
        return None

    def _statements(self, node: ast.stmt, following: Sequence[ast.stmt]) -> Iterator[Statement]:
        line = node.lineno + self._offset
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                yield self._function(node)
            case ast.ImportFrom():
                module = "." * node.level + (node.module or "")
                yield from (kept.Import(module, n.name, n.asname, n.lineno + self._offset) for n in node.names)
            case ast.Import():
                yield from (kept.Import(name.name, None, name.asname, line) for name in node.names)
            case ast.ClassDef():
                bases, decorators = tuple(map(self._code, node.bases)), tuple(map(self._code, node.decorator_list))
                keywords = tuple((keyword.arg, self._source(keyword.value)) for keyword in node.keywords if keyword.arg)
                yield kept.Class(
                    node.name,
                    line,
                    bases,
                    decorators,
                    self.docstring(node.body),
                    self._members(node),
                    keywords,
                    self._generic(node),
                )
            case ast.Assign():
                docstring = self.docstring(following) or self._comment(node)
                yield kept.Assign(tuple(map(self._source, node.targets)), line, self._code(node.value), None, docstring)
            case ast.AnnAssign():
                value, docstring = self._code(node.value) if node.value else None, self.docstring(following)
                target, annotation = self._source(node.target), self._type(node.annotation)
                if annotation == TYPE_ALIAS:
                    annotation += self._generic(node)
                notes = self._notes(node.annotation)
                yield kept.Assign((target,), line, value, annotation, docstring or self._comment(node), notes=notes)
            case ast.AugAssign(op=ast.Add()):
                yield kept.Assign((self._source(node.target),), line, self._code(node.value), adds=True)
            case ast.Expr(value=ast.Call()):
                yield kept.Call(self._code(node.value))
            case ast.Global() | ast.Nonlocal():
                # Another call may have changed them, as it does an "already done" flag.
                yield kept.Assign(tuple(name for name in node.names if name != "__all__"), line, None)
            case ast.Delete():
                yield kept.Delete(tuple(target.id for target in node.targets if isinstance(target, ast.Name)))
            case ast.If():
                yield kept.If(self._code(node.test), self.block(node.body), self.block(node.orelse))
            case ast.Try():
                handlers = [statement for handler in node.handlers for statement in handler.body]
                yield kept.Try(self.block(node.body + node.orelse + node.finalbody), self.block(handlers))
            case ast.With():
                yield from self.block(node.body)
            case ast.For():
                yield kept.For(self._source(node.target), self._code(node.iter), self.block(node.body))
            case ast.Return():
                yield kept.Jump("return", self._code(node.value) if node.value else None)
            case ast.Continue() | ast.Break():
                yield kept.Jump(type(node).__name__.lower())
            case _ if type(node).__name__ == "TypeAlias":  # Python 3.11 has no such class.
                name, value = (self._code(getattr(node, part)) for part in ("name", "value"))
                docstring = self.docstring(following) or self._comment(node)
                yield kept.Assign((name.text,), line, value, TYPE_ALIAS + self._generic(node), docstring)

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> kept.Function:
        docstring, last = self.docstring(node.body), node.end_lineno or 0
        parameters, returns = tuple(self._parameters(node.args, node.lineno)), self._type(node.returns)
        if self._has_type_comments and not returns:
            header = _end_of_header(node)
            if comment := _SIGNATURE_COMMENT.search(b"\n".join(self._lines[header - 1 : min(header + 2, last)])):
                parameters, returns = _with_types(parameters, comment[1].decode()), comment[2].decode().strip()
        return kept.Function(
            node.name,
            node.lineno + self._offset,
            last + self._offset,
            parameters,
            returns,
            tuple(map(self._code, node.decorator_list)),
            docstring,
            self._generic(node),
            self._has_warnings and self._may_warn(node, has_docstring=bool(docstring)),
            isinstance(node, ast.AsyncFunctionDef),
        )

    def _may_warn(self, node: ast.FunctionDef | ast.AsyncFunctionDef, *, has_docstring: bool) -> bool:
        """Whether the first lines of its body mention a warning or a deprecation."""
        start = node.body[0].end_lineno or 0 if has_docstring else _end_of_header(node) - 1
        opening = b"".join(self._lines[start : min(start + _FIRST_LINES, node.end_lineno or 0)])
        return b"warn" in opening or b"eprecat" in opening

    def _generic(self, node: ast.stmt) -> str:
        """Its type parameters, as in `[T: int]`."""
        if own := getattr(node, "type_params", None):
            return f"[{', '.join(' '.join(self._source(part).split()) for part in own)}]"
        return self._generics.get(node.lineno, "")

    def _members(self, node: ast.ClassDef) -> tuple[Statement, ...]:
        constructors = (item for item in node.body if isinstance(item, ast.FunctionDef) and item.name == "__init__")
        documenting = [line for item in constructors if self._may_document(item) for line in item.body]
        return _with_attributes(self.block(node.body), self.block(documenting))

    def _may_document(self, constructor: ast.FunctionDef) -> bool:
        start = constructor.body[0].end_lineno if self.docstring(constructor.body) else constructor.lineno - 1
        return bool(_DOCUMENTS_ATTRIBUTES.search(b"\n".join(self._lines[start : constructor.end_lineno]).decode()))

    def _parameters(self, arguments: ast.arguments, first_line: int) -> Iterator[Parameter]:
        def parameter(argument: ast.arg, default: ast.expr | None = None, stars: str = "") -> Parameter:
            kind, notes = self._type(argument.annotation), self._notes(argument.annotation)
            last = default or argument
            has_comment = argument.lineno > first_line and b"#" in self._lines[(last.end_lineno or 1) - 1]
            comment = self._comment_after(last) if has_comment else None
            if comment and (typed := _TYPE_COMMENT.match(comment)):
                kind = kind or typed[1]
            is_alone = comment and not self._lines[argument.lineno - 1][: argument.col_offset].strip(b" \t*")
            description = comment if is_alone and comment and not _FOR_TOOLS.match(comment) else None
            return Parameter(stars + argument.arg, kind, self._short(default), notes, description)

        positional = arguments.posonlyargs + arguments.args
        defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
        for count, (argument, default) in enumerate(zip(positional, defaults, strict=True), 1):
            yield parameter(argument, default)
            if count == len(arguments.posonlyargs):
                yield Parameter("/")
        if arguments.vararg:
            yield parameter(arguments.vararg, stars="*")
        elif arguments.kwonlyargs:
            yield Parameter("*")
        yield from (parameter(*pair) for pair in zip_longest(arguments.kwonlyargs, arguments.kw_defaults))
        if arguments.kwarg:
            yield parameter(arguments.kwarg, stars="**")

    def _comment(self, node: ast.stmt) -> Code | None:
        """Sphinx's `#:` comments, after an assignment or above it."""
        after = self._lines[(node.end_lineno or 1) - 1][node.end_col_offset :].strip()
        if after.startswith(b"#:"):
            return Code(after[2:].decode(), node.lineno + self._offset)
        start = end = node.lineno - 1
        while start and self._lines[start - 1].lstrip().startswith(b"#:"):
            start -= 1
        lines = (line.lstrip()[2:].decode() for line in self._lines[start:end])
        return Code("\n".join(lines), start + 1 + self._offset) if start < end else None

    def _comment_after(self, node: ast.expr | ast.arg) -> str | None:
        rest = self._lines[(node.end_lineno or 1) - 1][node.end_col_offset :].lstrip(b" ,")
        return rest.decode().lstrip("#: ").strip() if rest.startswith(b"#") else None

    def _notes(self, annotation: ast.expr | None) -> tuple[str, ...]:
        return tuple(map(self._source, annotated(annotation)[1:])) if annotation and self._has_notes else ()

    def _type(self, node: ast.expr | None) -> str | None:
        node = annotated(node)[0] if self._has_notes and node else node
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return storable(" ".join(node.value.split()))
        return self._short(node)

    def _short(self, node: ast.expr | None) -> str | None:
        if node is None:
            return None
        return self._source(node) if node.lineno == node.end_lineno else storable(ast.unparse(node))

    def _code(self, node: ast.expr) -> Code:
        return Code(self._source(node), node.lineno + self._offset)

    def _source(self, node: ast.expr) -> str:
        if node.lineno == node.end_lineno:
            return self._lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        first, *middle, last = self._lines[node.lineno - 1 : node.end_lineno]
        return b"\n".join([first[node.col_offset :], *middle, last[: node.end_col_offset]]).decode()


def annotated(node: ast.expr) -> list[ast.expr]:
    """The type inside `Annotated[...]`, and then the rest, which is for tools and may be pages long."""
    match node:
        case ast.Subscript(
            value=ast.Name("Annotated") | ast.Attribute(attr="Annotated"), slice=ast.Tuple([_, *_] as parts)
        ):
            return list(parts)
    return [node]


def _with_types(parameters: tuple[Parameter, ...], types: str) -> tuple[Parameter, ...]:
    """The parameters with the types of a comment such as `# type: (int, *str) -> None`, which may omit the first."""
    waiting = [text.lstrip("*") for text in split_outside_brackets(types) if text not in ("", "...")]
    typed = [
        structs.replace(p, type=waiting.pop()) if waiting and p.name not in "/*" else p for p in reversed(parameters)
    ]
    return tuple(reversed(typed))


def _end_of_header(node: ast.FunctionDef | ast.AsyncFunctionDef) -> int:
    last = node.returns or node.args.kwarg or next(reversed(node.args.kwonlyargs or node.args.args), None)
    return last.lineno if last else node.lineno


def _with_attributes(body: Sequence[Statement], constructor: Sequence[Statement]) -> tuple[Statement, ...]:
    """A class's body, as if it declared the attributes that its constructor sets and documents.

    What it says of a name itself stays."""
    found = dict(reversed(list(_documented(constructor))))
    merged = []
    for statement in body:
        if isinstance(statement, kept.Function):
            found.pop(statement.name, None)
        elif (
            isinstance(statement, kept.Assign) and statement.targets and (own := found.pop(statement.targets[0], None))
        ):
            statement = structs.replace(statement, docstring=statement.docstring or own.docstring)
        merged.append(statement)
    return (*merged, *reversed(found.values()))


def _documented(statements: Sequence[Statement]) -> Iterator[tuple[str, kept.Assign]]:
    for statement in statements:
        if isinstance(statement, kept.If):
            yield from _documented(statement.body + statement.otherwise)
        elif isinstance(statement, kept.Try):
            yield from _documented(statement.body)
        elif isinstance(statement, kept.Assign) and statement.docstring:
            for receiver, _, name in map(split_first, statement.targets):
                if receiver == "self" and name.isidentifier():
                    yield name, kept.Assign((name,), statement.line, None, statement.type, statement.docstring)

"""The messages that one file raises and warns with, and the calls by which they reach an API."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from kb.index.analysis import GAP
from kb.ingest.python.statements import Body

_REPORTS = re.compile(r"(?i)warn|raise|error|exception|deprecat|fail")  # In the name of what is called with a message.
_SIGNS = (b"raise", b"arn", b"rror", b"xception", b"eprecat", b"assert", b"__init__")
_CALLED = re.compile(rb"\b\w++(?=\()")
_FIELD = re.compile(r"%(?:\(\w+\))?[-#0+]?[\d.]*[srdfgixa]|\$?\{[\w.\[\]]*(?:![rsa])?(?::[^{}\s]*)?\}")
_TWO_WORDS = re.compile(r"[^\W\d]{2}.* .*[^\W\d]{2}|[\u4e00-\u9fff]{4}")
_SAME_TEXT = ("format", "format_map", "strip", "lstrip", "rstrip", "replace", "get")  # As methods.
_WRAPPERS = ("dedent", "cleandoc", "fill", "str", "_", "gettext")
_MOST_FORMS, _MOST_STEPS, _LONGEST = 40, 200, 600


def bodies(tree: ast.Module, lines: list[bytes]) -> tuple[Body, ...]:
    """The module, and each of its classes, functions and methods. What a function defines is part of it."""
    with suppress(RecursionError):  # A generated chain of `elif` must not cost the file its APIs.
        return tuple(body for body in _File(tree, lines).bodies(tree, "") if body.messages or body.calls)
    return ()


class _File:
    def __init__(self, tree: ast.Module, lines: list[bytes]) -> None:
        self._lines = lines
        self._shared: dict[str, list[ast.expr]] = defaultdict(list)  # The values of modules' and classes' variables.
        self._local: dict[str, list[ast.expr]] = defaultdict(list)
        self._last_line = self._steps = 0
        for outer in tree.body:
            for node in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
                _remember(node, self._shared)

    def bodies(self, holder: ast.Module | ast.ClassDef, name: str) -> Iterator[Body]:
        own: list[ast.stmt] = []
        bases, exception_class = "", ""
        if isinstance(holder, ast.ClassDef):
            bases = " ".join(map(_last_name, (*holder.bases, *(keyword.value for keyword in holder.keywords))))
            exception_class = holder.name if _REPORTS.search(f"{holder.name} {bases}") else ""
            own += map(ast.Expr, holder.decorator_list)
        for node in _statements(holder.body, in_function=False):
            if isinstance(node, ast.ClassDef):
                yield from self.bodies(node, f"{name}.{node.name}")
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield self._function(node, name, exception_class)
            else:
                own.append(node)
        # An exception may keep its message in a variable of its class.
        kept = (node.value for node in own if exception_class and isinstance(node, ast.Assign))
        messages = self._messages(own, "") + [(text, exception_class) for value in kept for text in self._forms(value)]
        yield Body(name, bases, tuple(messages))

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef, owner: str, exception_class: str) -> Body:
        first = node.body[0]
        is_documented = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
        code = b"\n".join(self._lines[first.end_lineno if is_documented else first.lineno - 1 : node.end_lineno])
        statements: list[ast.stmt] = [ast.Expr(call) for call in node.decorator_list]
        if any(sign in code for sign in _SIGNS):
            statements += _statements(node.body, in_function=True)
        calls = b" ".join(dict.fromkeys(_CALLED.findall(code))).decode()
        return Body(f"{owner}.{node.name}", calls, tuple(self._messages(statements, exception_class)))

    def _messages(self, statements: Sequence[ast.stmt], exception_class: str) -> list[tuple[str, str]]:
        self._local.clear()
        found = []
        for node in statements:
            _remember(node, self._local)
            call = node.exc if isinstance(node, ast.Raise) else getattr(node, "value", None)
            if isinstance(node, ast.Assert) and node.msg:
                found += [(text, "AssertionError") for text in self._forms(node.msg)]
            elif isinstance(call, ast.Call):
                is_own = bool(exception_class) and _last_name(call.func) == "__init__"
                called = exception_class if is_own else _last_name(call.func)
                if isinstance(node, ast.Raise) or is_own or _REPORTS.search(called):
                    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
                    category = next((name for name in map(_last_name, arguments) if name.endswith("Warning")), "")
                    exception = called if called[:1].isupper() else category
                    found += [(text, exception) for argument in arguments for text in self._forms(argument)]
                    self._last_line = call.lineno
                else:  # It is kept for later, as by a validator or a proxy.
                    kept = (one.value for one in call.keywords if (one.arg or "").endswith(("message", "msg")))
                    found += [(text, "") for value in kept for text in self._forms(value)]
        return list(dict.fromkeys(found))

    def _forms(self, node: ast.expr) -> list[str]:
        self._steps = _MOST_STEPS
        texts = (
            " ".join(re.sub(f"{GAP}+", GAP, _FIELD.sub(GAP, text[:_LONGEST])).split()) for text in self._texts(node)
        )
        return [text.encode(errors="replace").decode() for text in texts if _TWO_WORDS.search(text)]

    def _texts(self, node: ast.expr) -> list[str]:
        """Each text that the expression may give, with a gap for what only running it would tell."""
        self._steps -= 1
        match node if self._steps > 0 else None:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.JoinedStr(values=values):
                return ["".join(str(part.value) if isinstance(part, ast.Constant) else GAP for part in values)]
            case ast.BinOp(left, ast.Add(), right):
                return self._joined("", [left, right])
            case ast.Call(ast.Attribute(ast.Constant(str(separator)), "join"), [ast.List(items) | ast.Tuple(items)]):
                return self._joined(separator, items)
        return [text for one in self._choices(node) for text in self._texts(one)][:_MOST_FORMS] or [GAP]

    def _joined(self, separator: str, items: Sequence[ast.expr]) -> list[str]:
        return [separator.join(texts) for texts in islice(product(*map(self._texts, items)), 4)]

    def _choices(self, node: ast.expr) -> Sequence[ast.expr]:
        """The expressions whose text this one may have."""
        match node if self._steps > 0 else None:
            case ast.BinOp(inner, ast.Mod()) | ast.Subscript(inner):
                return [inner]
            case ast.Call(ast.Attribute(inner, method)) if method in _SAME_TEXT:
                return [inner]
            case ast.Call(called, [inner, *_]) if _last_name(called) in _WRAPPERS:
                return [inner]
            case ast.IfExp(_, first, second):
                return [first, second]
            case ast.Dict(values=values) | ast.BoolOp(values=values):
                return values
            case ast.Name(name) if earlier := [
                value for value in self._local[name][-_MOST_FORMS:] if (value.end_lineno or 0) < node.lineno
            ]:
                # Each branch may have set it since the last message.
                return [value for value in earlier if value.lineno > self._last_line] or earlier[-1:]
            case ast.Name(name) | ast.Attribute(attr=name):
                return self._shared.get(name, [])[:1]
        return []


def _statements(nodes: Sequence[ast.AST], *, in_function: bool) -> Iterator[ast.stmt]:
    """The statements in order, with those in compound ones. Not walking expressions makes this cheap."""
    for node in nodes:
        is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        if isinstance(node, ast.Match) or (hasattr(node, "body") and (in_function or not is_definition)):
            for part in ("body", "cases", "handlers", "orelse", "finalbody"):
                yield from _statements(getattr(node, part, ()), in_function=in_function)
        elif isinstance(node, ast.stmt):
            yield node


def _remember(node: ast.stmt, values: dict[str, list[ast.expr]]) -> None:
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            values[name].append(value)


def _last_name(node: ast.expr) -> str:
    node = node.value if isinstance(node, ast.Subscript) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""

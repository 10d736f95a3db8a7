"""Deprecations that code declares: with a decorator, or with a warning at the top of a body."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from kb.ingest.python import statements as kept
from kb.ingest.python.definitions import bare_name
from kb.ingest.python.evaluator import Evaluator, expression
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.statements import Code, Statement
from kb.ingest.python.values import Api, Instance, LexicalScope, Module, is_class, is_function
from kb.model.results.details import Deprecation

_STEPS = 5_000
_VERSION = re.compile(r"v?(\d+(?:\.\d++)+\w*)")
_SINCE = re.compile(
    r"deprecated,? (?:in|since|as of|from|starting (?:in|with|from)):? (?:[\w-]+ ){0,2}v?(\d+(?:\.\d+)+)", re.I
)
_WARNS = re.compile(r"\w*warn\w*|\w*deprecat\w*", re.I)
_ENDS = re.compile(r"(?<!pending)deprecat|will be removed", re.I)
# What is deprecated is then something that the function takes or does, and not the function.
_PARTLY = re.compile(r"\b(?:argument|keyword|parameter|option|behaviou?r|default)s?\b[^.]{0,200}\bdeprecat", re.I)
_VERSION_KEYWORDS = ("since", "version", "deprecated_version", "deprecated_in", "deprecated_since_version")
_MESSAGE_KEYWORDS = ("message", "msg", "reason", "details", "extra", "hint", "addendum")
_REPLACEMENT_KEYWORDS = ("alternative", "update_to", "new_name", "replacement")


def deprecation_of(api: Api, interpreter: Interpreter) -> Deprecation | None:
    with interpreter.limited_to(_STEPS):
        if isinstance(api, Module):
            return _warned(api.opening, LexicalScope(api, api.members), interpreter)
        found = _decorated(api, interpreter)
        if is_class(api):
            methods = filter(is_function, map(api.members.get, ("__new__", "__init__")))
            return found or next(filter(None, (deprecation_of(method, interpreter) for method in methods)), None)
        definition = api.definitions[0] if api.definitions else None
        # A function that is named after warning is there to warn for others.
        if not found and api.scope and definition and definition.may_warn and not _WARNS.fullmatch(definition.name):
            owner = api.scope.owner
            given = {"self": Instance(owner, is_followed=True), "cls": owner} if is_class(owner) else {}
            return _warned(interpreter.calls.body(api), api.scope.inner(given), interpreter)
        return found
    return None


def old_keywords(api: Api, interpreter: Interpreter) -> Iterator[tuple[str, str]]:
    """Each keyword that a decorator renames or deprecates, with the end of a sentence about it."""
    function = api.members.get("__init__") if is_class(api) else api
    if not is_function(function) or not function.scope or not function.definitions:
        return
    own = {parameter.name for parameter in function.parameters}
    matches = interpreter.conventions.keyword_deprecations.match
    for code in (code for code in function.definitions[0].decorators if matches(bare_name(code))):
        with interpreter.limited_to(_STEPS):
            arguments, named = _texts(code, function.scope, interpreter)
            texts = [*arguments, *(named[key] for key in sorted(named, key=lambda key: "new" in key))]
            since = next((f" since {found[1]}" for found in map(_VERSION.fullmatch, texts) if found), "")
            # As in `@renamed(old="new")` or with a dict, `@renamed("old", "new")` and `@deprecate_x_parameter()`.
            pairs = [(old, new) for old, new in named.items() if new in own and not re.search("old|new|name", old)]
            pairs += [pair for pair in re.findall(r"""['"](\w+)['"]: *['"](\w+)['"]""", code.text) if pair[1] in own]
            names = [text for text in texts if text.isidentifier()] or bare_name(code).split("_")[1:-1]
            for old, new in pairs or islice(pairwise([*names, ""]), 1):
                yield old, f"{since}." + (f" Write `{new}`." if new in own else "")


def _decorated(api: Api, interpreter: Interpreter) -> Deprecation | None:
    """The deprecation that a decorator declares: on the implementation, or else on every overload."""
    statements: list[kept.Class | kept.Function] = [api.statement] if api.statement else list(api.definitions)
    statements = statements if api.is_overload else statements[:1]
    matches = interpreter.conventions.deprecations.match
    marks = [next((code for code in each.decorators if matches(bare_name(code))), None) for each in statements]
    if not marks or not marks[0] or not all(marks) or not api.scope:
        return None
    arguments, named = _texts(marks[0], api.scope, interpreter)
    versions = [*(named[key] for key in _VERSION_KEYWORDS if key in named), *arguments]
    since = next((match[1] for text in versions if (match := _VERSION.fullmatch(text))), None)
    parts = [text for text in arguments if not _VERSION.fullmatch(text)][:1]
    parts += [named[key] for key in _MESSAGE_KEYWORDS if key in named]
    replacements = [named[key] for key in _REPLACEMENT_KEYWORDS if key in named]
    parts += [text if text.endswith(".") else f"Use {text} instead." for text in replacements]
    return _deprecation(" ".join([*(f"{part.rstrip('.')}." for part in parts[:-1]), *parts[-1:]]), since)


def _warned(body: Sequence[Statement], outer: LexicalScope, interpreter: Interpreter) -> Deprecation | None:
    """The deprecation that a body opens by warning of. A warning under a condition is about something else."""
    scope = outer.inner({})
    for statement in body:
        if isinstance(statement, kept.Call) and _WARNS.fullmatch(bare_name(statement.code)):
            arguments, named = _texts(statement.code, scope, interpreter)
            message = next((text for text in (*arguments, *named.values()) if " " in text), "")
            if not _ENDS.search(message + statement.code.text) or _PARTLY.search(message):
                return None
            versions = filter(None, map(_VERSION.fullmatch, (*arguments, *named.values())))
            return _deprecation(message, next((version[1] for version in versions), None))
        if isinstance(statement, kept.Assign) and statement.value and statement.targets:
            is_text = statement.value.text.lstrip("(\n frFR").startswith(("'", '"'))
            if not is_text:
                return None
            node = expression(statement.value.text)
            scope.names[statement.targets[0]] = Evaluator(scope, interpreter, statement.line).value(node)
        elif not isinstance(statement, kept.Import):
            return None
    return None


def _texts(code: Code, scope: LexicalScope, interpreter: Interpreter) -> tuple[list[str], dict[str, str]]:
    """The arguments of a call that are text."""
    call = expression(code.text)
    if not isinstance(call, ast.Call):
        return [], {}
    evaluator = Evaluator(scope, interpreter, code.line)

    def text(node: ast.expr) -> str:
        value = interpreter.data(evaluator.value(node))
        return " ".join(value.split()) if isinstance(value, str) else ""

    named = {keyword.arg: found for keyword in call.keywords if keyword.arg and (found := text(keyword.value))}
    return list(filter(None, map(text, call.args))), named


def _deprecation(message: str, since: str | None) -> Deprecation:
    said = _SINCE.search(message)
    return Deprecation(message, since or (said[1] if said else None))

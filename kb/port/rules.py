"""Rules read from a mapping's examples.

In `old.add(a, b, alpha=2)` → `new.add(a, 2 * b)`, each argument that reappears is a hole, and each that does not is a
condition. An example gives no rule where anything in it is left unexplained, such as a number worked out by hand.
"""

import ast
import builtins
import copy
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from kb.code.binding import bind
from kb.code.parsing import parse_python
from kb.code.references import arguments_of
from kb.mappings.names import api_name, heading_params, param_names
from kb.model.mappings import Action
from kb.model.results.mappings import MappingExample
from kb.names.dotted import last_part
from kb.port.forms import RECEIVER, Form, is_attribute
from kb.port.templates import CALL, Template, hole, hole_name, template
from kb.port.values import UNKNOWN, Given, Shape, expression, given, is_number, value_of

_FULL_WIDTH = str.maketrans("（），‘’“”", "(),''\"\"")
_AMBIGUOUS = "_ambiguous"


@dataclass(frozen=True, slots=True)
class Rule:
    """What to do where the parameters in `conditions` have those values, and those in `holes` have any."""

    conditions: dict[str, Given] = field(default_factory=dict)
    holes: dict[str, Shape | None] = field(default_factory=dict)  # With what the example has there.
    values: dict[str, Template] = field(default_factory=dict)  # By the target's parameter.
    wrapper: Template | None = None  # Around CALL.
    statement: Template | None = None  # On the next line, where CALL is the variable that has the result.
    whole: Template | None = None  # In place of the call.
    title: str = ""
    bare: bool = False  # The example leaves out all that needs a rewrite, and nothing has to be set for it.


@dataclass(frozen=True, slots=True)
class Target:
    """What an example needs to know of the other mappings."""

    libraries: frozenset[str]
    ported: Callable[[ast.expr], str | None]  # Code in the target's words.
    may_be_called: Callable[[str], bool]  # False for a name that the target's documentation lacks.

    def given(self, node: ast.expr | None) -> Given:
        known = given(node)
        code = self.ported(node) if isinstance(node, ast.Attribute | ast.Call) else None
        if code is None:
            return known
        value = given(expression(code))
        return Given(value.value, value.shape, code)


class _NoRule(Exception):
    pass


def rules_of(form: Form, target: Target, whole: bool) -> Iterator[Rule]:
    """The rules that examples show. With `whole` each replaces the call, and otherwise only some parameters."""
    for example in form.examples:
        for before, after in _pairs(form, example):
            with suppress(_NoRule, RecursionError):
                reader = _Example(form, example.title, before, after, target)
                yield reader.whole_rule() if whole else reader.parameter_rule()


def shown_values(form: Form) -> dict[str, str | None]:
    """What every example passes for a parameter that only the target has. None where they do not agree."""
    passed = []
    for example in form.examples:
        calls = [node for statement in _statements(example.after) for node in _target_nodes(form, statement)]
        passed += [bind(form.target, arguments_of(call)).passed for call in calls[:1] if isinstance(call, ast.Call)]
    if not passed or all(_passes_a_setting(form, example) for example in form.examples):
        return {}
    fed = {form.receiver, *(name for row in form.rows if row.source for name in param_names(row.target))}
    shown: dict[str, str | None] = {}
    for name in (name for name in passed[0] if name not in fed and all(name in one for one in passed)):
        [(text, count)] = Counter(one[name][0].text for one in passed).most_common(1)
        if value_of(expression(text)) is not UNKNOWN and all(param.name != name for param in form.source):
            shown[name] = text if count * 2 > len(passed) else None
    return shown


def _passes_a_setting(form: Form, example: MappingExample) -> bool:
    """A literal that needs a rewrite, which may be why the ported call has a value that the table does not give."""
    nodes = (node for statement in _statements(example.before) for node in ast.walk(statement))
    calls = [node for node in nodes if isinstance(node, ast.Call) and _names(node.func, form.mapping.source_api)]
    passed = (item for call in calls for item in form.bind(arguments_of(call))[1].items())
    return not calls or any(not form.is_plain(n) and value_of(found[0].value) is not UNKNOWN for n, found in passed)


def _pairs(form: Form, example: MappingExample) -> list[tuple[list[ast.stmt], list[ast.stmt]]]:
    """The statements before and after, once for each call that the example shows."""
    before, after = _statements(example.before), _statements(example.after)
    if not before or not after or "#" in (example.after or "").rstrip().rpartition("\n")[2]:
        return []  # A closing comment is a caveat, such as "for three dimensions".
    while min(len(before), len(after)) > 1 and ast.dump(before[-1]) == ast.dump(after[-1]):
        before, after = before[:-1], after[:-1]
    called = (getattr(getattr(statement, "value", None), "func", statement) for statement in before)
    if len(before) == len(after) and all(_names(node, form.mapping.source_api) for node in called):
        return [([one], [other]) for one, other in zip(before, after, strict=True)]
    return [(before, after)]


def _target_nodes(form: Form, tree: ast.AST) -> list[ast.expr]:
    kind = ast.Attribute if is_attribute(form.target_signature) else ast.Call
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.expr) and isinstance(node, kind))
    return [node for node in nodes if _names(getattr(node, "func", node), form.target_api)]


def _statements(code: str | None) -> list[ast.stmt]:
    """An example's statements, less the prose that strays into it."""
    lines = [re.sub("#.*", "", line) for line in (code or "").translate(_FULL_WIDTH).split("\n")]
    try:
        body = parse_python("\n".join(line for line in lines if line.isascii())).body
    except SyntaxError:
        return []
    return [statement for statement in body if not isinstance(statement, ast.Import | ast.ImportFrom)]


def _assigned(statement: ast.stmt) -> str | None:
    return ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else None


def _value(statement: ast.stmt) -> ast.expr:
    if isinstance(statement, ast.Expr) or (isinstance(statement, ast.Assign) and "[" not in str(_assigned(statement))):
        return statement.value
    raise _NoRule


def _names(node: ast.AST, *apis: str | None) -> bool:
    """Whether a node names one of the APIs. Examples are loose about case, as in Conv2d for Conv2D."""
    if not isinstance(node, ast.Attribute | ast.Name):
        return False
    name = node.attr if isinstance(node, ast.Attribute) else node.id
    return any(name.lower() == last_part(api or "").lower() for api in apis)


class _Example:
    def __init__(self, form: Form, title: str, before: list[ast.stmt], after: list[ast.stmt], target: Target) -> None:
        self.form, self.target, self.title = form, target, title
        self.passed = self._read_source(_value(before[-1]))
        inputs = set(filter(None, map(_assigned, before[:-1])))
        while len(after) > 1 and _assigned(after[0]) in inputs:
            del after[0]
        self.result, self.after = _assigned(after[0]), _value(after[0])
        self.following = [statement for statement in after[1:] if _assigned(statement) not in inputs]
        self.givens = {name: target.given(node) for name, node in self.passed.items()}
        self.holes: dict[str, str] = {}
        for name, node in self.passed.items():
            value = self.givens[name].value
            if value is UNKNOWN or is_number(value):
                code = ast.unparse(expression(target.ported(node) or "") or node)
                self.holes[code] = _AMBIGUOUS if code in self.holes else name

    def _read_source(self, node: ast.expr) -> dict[str, ast.expr]:
        mapping = self.form.mapping
        named = node.func if isinstance(node, ast.Call) else node
        if not _names(named, mapping.source_api, mapping.alias_of):
            raise _NoRule
        binding, passed = self.form.bind(arguments_of(node) if isinstance(node, ast.Call) else ())
        if binding.strays or binding.hidden or any(len(found) > 1 for found in passed.values()):
            raise _NoRule
        receiver = {RECEIVER: named.value} if self.form.is_member and isinstance(named, ast.Attribute) else {}
        return receiver | {name: found[0].value for name, found in passed.items()}

    def whole_rule(self) -> Rule:
        if self.following:
            raise _NoRule
        whole = self._template(self.after, list(self.passed))
        return Rule(*self._premises(list(self.passed), [whole]), whole=whole, title=self.title)

    def parameter_rule(self) -> Rule:
        form = self.form
        titled = [name for name in heading_params(self.title) if form.row(name)]
        subjects = [name for name in dict.fromkeys([*self.passed, *titled]) if self._needs_a_rule(name)]
        call = self._target_call()
        values = {name: self._template(node, subjects) for name, node in self._changed(call, subjects)}
        outer, statement = _replaced(self.after, lambda node: hole(CALL) if node is call else None), None
        for following in self.following:
            code = _replaced(following, lambda node: hole(CALL) if ast.unparse(node) == self.result else None)
            if statement or CALL not in template(code).holes:
                raise _NoRule
            if isinstance(code, ast.Expr):  # `y.cpu()` on a line of its own means `y = y.cpu()`.
                outer = _replaced(code.value, lambda node, inner=outer: inner if hole_name(node) else None)  # type: ignore[misc]
            elif isinstance(code, ast.Assign) and isinstance(code.targets[0], ast.Attribute):
                statement = self._template(code, subjects)
            else:
                raise _NoRule
        wrapper = None if hole_name(outer) else self._template(outer, subjects)
        made = [*values.values(), *filter(None, [wrapper, statement])]
        bare = not made and not set(subjects) & set(self.passed)
        return Rule(*self._premises(subjects, made), values, wrapper, statement, bare=bare)

    def _needs_a_rule(self, name: str) -> bool:
        row = self.form.row(name)
        dropped = row is not None and row.action == Action.DROP
        return name != RECEIVER and not dropped and not self.form.is_plain(name) and not self.form.is_packed(name)

    def _target_call(self) -> ast.expr:
        found = _target_nodes(self.form, self.after)
        if len(found) != 1:
            raise _NoRule
        named = getattr(found[0], "func", found[0])
        if self.form.is_member and not self.form.becomes_function and isinstance(named, ast.Attribute):
            filled = self._with_holes(named.value)
            if not hole_name(filled) and any(map(hole_name, ast.walk(filled))):  # The object changes too.
                raise _NoRule
        return found[0]

    def _changed(self, call: ast.expr, subjects: list[str]) -> Iterator[tuple[str, ast.expr]]:
        """The arguments of the target that the subjects account for."""
        form = self.form
        binding = bind(form.target, arguments_of(call) if isinstance(call, ast.Call) else ())
        if binding.strays or binding.hidden:
            raise _NoRule
        plain = {form.counterpart(name) for name in self.passed if name not in subjects} | {form.receiver}
        own = {target for name in subjects if (row := form.row(name)) for target in param_names(row.target)}
        others = {row.target for row in form.rows if row.source and row.action == Action.REWRITE} - own
        others |= {*shown_values(form), *(row.target for row in form.rows if row.value)} - own
        for name, (argument, *more) in binding.passed.items():
            if more or name.startswith("*"):
                raise _NoRule
            filled = self._with_holes(argument.value)
            uses_subject = any(hole_name(node) in subjects for node in ast.walk(filled))
            if uses_subject or not (hole_name(filled) or name in plain | others):
                yield name, argument.value

    def _with_holes(self, tree: ast.AST) -> ast.AST:
        return _replaced(tree, lambda node: hole(name) if (name := self.holes.get(ast.unparse(node))) else None)

    def _template(self, tree: ast.AST, subjects: list[str]) -> Template:
        tree = self._with_holes(tree)
        nodes = list(ast.walk(tree))
        names = {node.id for node in nodes if isinstance(node, ast.Name) and not hole_name(node)}
        names -= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        made = template(tree, self.target.libraries)
        has_numbers = any(isinstance(node, ast.Constant) and is_number(node.value) for node in nodes)
        written = (value_of(self.passed.get(name)) for name in subjects)
        worked_out = has_numbers and any(is_number(value) or isinstance(value, tuple) for value in written)
        # A list such as [0, 1, 3, 2] holds for the example's data alone.
        worked_out |= any(isinstance(items := value_of(node), tuple) and len(set(items)) > 2 for node in nodes)
        called = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call))
        if not all(self.target.may_be_called(name) for name in called if api_name(name) == name):
            raise _NoRule
        if worked_out or _AMBIGUOUS in made.holes or names - self.target.libraries - set(dir(builtins)):
            raise _NoRule
        return made

    def _premises(self, subjects: list[str], made: list[Template]) -> tuple[dict[str, Given], dict[str, Shape | None]]:
        used = {name for one in made for name in one.holes}
        conditions = {}
        for name in subjects:
            if name not in used:
                known = self.givens.get(name) or self.target.given(expression(self.form.source_default(name) or ""))
                if not known.is_same(known):  # A variable that the ported code does not use.
                    raise _NoRule
                conditions[name] = known
        return conditions, {name: self.givens[name].shape for name in subjects if name in used}


def _replaced(tree: ast.AST, other: Callable[[ast.expr], ast.AST | None]) -> ast.AST:
    """A copy, in which each outermost expression that has another gives way to it."""
    if isinstance(tree, ast.expr) and (found := other(tree)):
        return found
    made = copy.copy(tree)
    for name, child in ast.iter_fields(tree):
        if isinstance(child, ast.AST):
            setattr(made, name, _replaced(child, other))
        elif isinstance(child, list):
            setattr(made, name, [_replaced(item, other) if isinstance(item, ast.AST) else item for item in child])
    return made

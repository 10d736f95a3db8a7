"""What becomes of each argument of one call, and of each that it leaves out."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from kb.code.references import Argument
from kb.code.signatures import POSITIONAL
from kb.mappings.names import param_names
from kb.model.mappings import Action
from kb.model.results.mappings import MappingParam
from kb.port.advice import examples_about, with_example
from kb.port.forms import RECEIVER, Form
from kb.port.results import EditKind, Effort, Step
from kb.port.rules import Rule, Target
from kb.port.templates import Hole, Template, is_simple, template
from kb.port.values import UNKNOWN, Given, Shape, expression, is_number, same, same_default, stated_value, value_of

_DEFAULTS_DIFFER = ": the defaults differ"


@dataclass(slots=True)
class Ported:
    """What a use becomes. kb can write it if each of the steps has a kind."""

    target: str | None = None
    steps: list[Step] = field(default_factory=list)
    slots: dict[Argument, str] = field(default_factory=dict)  # The target's parameter. The other arguments are dropped.
    keywords: dict[Argument, str] = field(default_factory=dict)  # For those that get one, or another one.
    packed: list[Argument] = field(default_factory=list)  # Those that become one list.
    values: dict[str, Template] = field(default_factory=dict)  # By the target's parameter.
    holes: dict[str, ast.expr | str] = field(default_factory=dict)
    wrappers: list[Template] = field(default_factory=list)
    statements: list[Template] = field(default_factory=list)
    whole: Template | None = None
    takes_receiver: bool = False
    called: bool | None = None  # Set where an attribute becomes a call, or a call an attribute.

    def step(self, param: str | None, effort: Effort, text: str, kind: EditKind | None = None) -> None:
        self.steps.append(Step(param, effort, text, kind))


class Call:
    """`describe` says what is known of an argument."""

    def __init__(
        self, form: Form, arguments: Sequence[Argument], describe: Callable[[Argument], Given], target: Target
    ) -> None:
        self.form, self.arguments, self.describe, self.target = form, arguments, describe, target
        self.binding, self.passed = form.bind(arguments)
        self.ported = Ported(form.target_api)
        self._rules: Sequence[Rule] = ()
        self._done: set[str] = set()

    def given(self, name: str) -> Given:
        return self.describe(self.passed[name][0]) if name in self.passed else self._default(name)

    def _default(self, name: str) -> Given:
        return self.target.given(expression(self.form.source_default(name) or ""))

    def _is_default(self, name: str) -> bool:
        return len(self.passed[name]) == 1 and self.given(name).is_same(self._default(name))

    def replace(self, rules: Sequence[Rule]) -> bool:
        """Take the first rule that covers every argument, in place of the whole call."""
        if self.binding.strays or self.binding.hidden:
            return False
        for rule in rules:
            rest = set(self.passed) - {*rule.conditions, *rule.holes}
            is_covered = all(self._is_default(name) or self._is_dropped(name) for name in rest)
            if rule.whole and is_covered and self._fits(rule):
                self.ported.whole = rule.whole
                return True
        return False

    def translate(self, rules: Sequence[Rule], shown: dict[str, str | None]) -> None:
        form, self._rules = self.form, rules
        for name, found in self.passed.items():
            if form.is_plain(name) and not form.is_packed(name) and not self._is_unset(name):
                self.ported.slots |= dict.fromkeys(found, form.counterpart(name) or name)
            elif found[0].keyword and not form.row(name) and form.passes_keywords:
                self.ported.slots[found[0]] = name
        for name, found in self.passed.items():
            if found[0] not in self.ported.slots and name not in self._done:
                self._changed(name, found)
        for argument, _ in self.binding.strays:
            self._uncovered(argument.keyword)
        kept = {name for name, found in self.passed.items() if found[0] in self.ported.slots}
        omitted = [param.name for param in form.source if param.name[0] != "*" and param.name not in kept]
        unseen = self._unseen()
        for name in omitted:
            if name not in unseen:
                self._left_out(name)
        # With no table, an example that puts code around the call is about every call.
        for rule in () if form.rows else rules:
            if rule.wrapper and not rule.conditions and not rule.holes and rule.wrapper not in self.ported.wrappers:
                self.ported.wrappers.append(rule.wrapper)
                text = with_example("Write the call another way", form.mapping, form.examples)
                self.ported.step(None, Effort.REWRITE, text, EditKind.WRAP if len(form.examples) == 1 else None)
        for target, value in shown.items():
            if target not in self.ported.values and value:
                self._set(target, Template((value,)))
            elif target not in self.ported.values:
                self.ported.step(target, Effort.REWRITE, f"Set {target}: see kb map {form.mapping.source_api}.")
        for row in form.rows:
            if row.target not in shown and not row.source and row.action != Action.KEEP_DEFAULT and not row.returns:
                self._required(row)

    def _is_unset(self, name: str) -> bool:
        """Whether it passes the default of None, which the target does not have and may not take."""
        other = self.form.target_default(self.form.counterpart(name))
        is_none = self._is_default(name) and self.given(name).value is None
        return is_none and other not in (None, "None")

    def _is_dropped(self, name: str) -> bool:
        row = self.form.row(name)
        return row is not None and row.action == Action.DROP

    def _uncovered(self, name: str | None) -> None:
        self.ported.step(name, Effort.UNKNOWN, f"The mapping does not cover {name or 'so many arguments'}.")

    def _changed(self, name: str, found: list[Argument]) -> None:
        form, row = self.form, self.form.row(name)
        if self._is_dropped(name) and not self._is_default(name) and self.given(name).is_constant:
            text = f"Check that the result does not depend on {name}, which the mapping drops."
            self.ported.step(name, Effort.UNKNOWN, text)
        elif self._is_dropped(name) or self._is_default(name):
            self.ported.step(name, Effort.DIRECT, f"Drop {name}.", EditKind.DROP)
        elif not row:
            self._uncovered(found[0].keyword or name.strip("_"))
        elif row.action == Action.UNSUPPORTED:
            extent = f"is supported only in part. {row.note}" if row.target else "has no equivalent."
            self.ported.step(row.source, Effort.NO_EQUIVALENT, f"{row.source} {extent}".strip())
        elif self._stays(name, found):
            self.ported.slots |= dict.fromkeys(found, form.counterpart(name) or name)
        else:
            if form.is_packed(name):
                known = len(found) > 1 or bool(found[0].stars) or self.given(name).shape is Shape.SCALAR
                self.ported.packed = found if known and not found[0].keyword else []
                self.ported.slots |= dict.fromkeys(found, form.counterpart(name) or name)
                written = bool(self.ported.packed)
            else:
                written = self._by_rule(name)
            lead = f"Rewrite {row.source}" + (f" to {row.target}" if row.target not in (None, row.source) else "")
            text = with_example(lead, form.mapping, examples_about(row, form, self.passed), row.note)
            self.ported.step(row.source, Effort.REWRITE, text, EditKind.VALUE if written else None)

    def _stays(self, name: str, found: list[Argument]) -> bool:
        """Whether the argument already has the form that the rewrite is for, as in `zeros((2, 3))`."""
        form, shape, target = self.form, self.given(name).shape, self.form.counterpart(name)
        if form.is_packed(name):
            return len(found) == 1 and not found[0].stars and (shape is Shape.SEQUENCE or bool(found[0].keyword))
        if form.is_variadic(target):
            return len(found) > 1 or bool(found[0].stars) or shape is Shape.OBJECT
        converts = (rule.holes.get(name) is Shape.SCALAR and [*rule.values] == [target] for rule in self._rules)
        return shape is Shape.OBJECT and any(converts)

    def _fits(self, rule: Rule) -> bool:
        if not all(self.given(name).is_same(value) for name, value in rule.conditions.items()):
            return False
        for name, shape in rule.holes.items():
            found, row = self.passed.get(name), self.form.row(name)
            if name == RECEIVER:
                continue
            if not found:
                default = self._default(name)
                if default.value is None or (default.value is UNKNOWN and not default.code):
                    return False
                self.ported.holes[name] = default.code or repr(default.value)
            elif len(found) > 1 or found[0].stars or (shape and row and row.target and self.given(name).shape != shape):
                return False
            elif rule.wrapper and not shape and self.given(name).shape is Shape.SEQUENCE:
                return False  # The example has one variable, as for `out`, where the call has several.
        return True

    def _by_rule(self, name: str) -> bool:
        """Follow the example about this parameter. For one that the call passes, False means that kb cannot."""
        about = (rule for rule in self._rules if name in rule.conditions or name in rule.holes)
        rule = next((rule for rule in about if self._fits(rule)), None) or self._inferred(name)
        if not rule:
            return False
        ported, is_passed = self.ported, name in self.passed and not self._is_default(name)
        taken = {target: argument for argument, target in ported.slots.items()}
        if not is_passed and (rule.wrapper or rule.statement or set(rule.values) & set(taken)) and name in rule.holes:
            return True  # Such as `alpha=1`, which asks for nothing.
        for target, value in rule.values.items():
            feeds = target in taken and any(taken[target] in self.passed.get(hole, ()) for hole in value.holes)
            if (target in taken and not feeds) or ported.values.get(target, value) != value:
                if is_passed:
                    return False
            elif is_passed:
                ported.values[target] = value
                if target not in taken:
                    ported.slots.setdefault(self.passed[name][0], target)
            else:
                self._set(target, value, _DEFAULTS_DIFFER)
        ported.wrappers += filter(None, [rule.wrapper])
        ported.statements += filter(None, [rule.statement])
        self._done |= {name, *rule.conditions, *rule.holes}
        return True

    def _inferred(self, name: str) -> Rule | None:
        """A rule that no example shows: for the opposite of a value, or for a flag that is a variable."""
        form, row, value = self.form, self.form.row(name), self.given(name).value
        cases = {
            condition.value: rule.values
            for rule in self._rules
            for condition in rule.conditions.values()
            if [*rule.conditions] == [name] and not (rule.holes or rule.wrapper or rule.statement)
            if isinstance(condition.value, bool)
        }
        negated = [[*values] for flag, values in cases.items() if [*map(str, values.values())] == [str(not flag)]]
        opposite = form.counterpart(name) if row and row.opposite else None
        target = negated[0][0] if negated else opposite
        if target:
            one, other = self._default(name).value, value_of(expression(form.target_default(target) or ""))
            if isinstance(one, float) and isinstance(other, float) and same(one + other, 1):  # Shares of a whole.
                share = f"{1 - value:.12g}" if isinstance(value, int | float) and is_number(value) else None
                return _giving(target, share, "1 - ", name) if share or value is UNKNOWN else None
            if isinstance(value, bool) or (value is UNKNOWN and isinstance(one, bool)):
                return _giving(target, str(not value) if isinstance(value, bool) else None, "not ", name)
        if len(cases) < 2 or value is not UNKNOWN or name not in self.passed:
            return None
        values = {}
        for target in {**cases[True], **cases[False]}:
            yes, no = (cases[flag].get(target) or form.target_default(target) for flag in (True, False))
            if not yes or not no or not is_simple(self.passed[name][0].value):
                return None
            values[target] = Template((f"{yes} if ", Hole(name, True), f" else {no}"), primary=False)
        return Rule(values=values)

    def _left_out(self, name: str) -> None:
        """A default that differs changes the result in silence, so signatures count even where the note is quiet."""
        form, row, target = self.form, self.form.row(name), self.form.counterpart(name)
        if name in self._done or target in self.ported.values or target in self.ported.slots.values():
            return
        default, other, known = form.source_default(name), form.target_default(target), self._default(name)
        stated = row is not None and row.default_differs
        if not target or not form.is_plain(name):
            if row and default:
                self._left_out_of_rewrite(name, row, bool(other and same_default(default, other)))
        elif row and stated and row.value:
            self._set(target, _code(stated_value(row.value, target, other), self.target), _DEFAULTS_DIFFER)
        elif not default or (other and same_default(default, other)) or not (form.target or stated):
            return
        elif known.code or value_of(expression(default)) not in (None, UNKNOWN):
            self._set(target, _code(known.code or default, self.target), _DEFAULTS_DIFFER)
        elif stated or any(param.name == target for param in form.target):
            text = f"Check {target}: its default is {other or 'missing'}, where that of {name} is {default}."
            self.ported.step(target, Effort.UNKNOWN, text)

    def _left_out_of_rewrite(self, name: str, row: MappingParam, same_defaults: bool) -> None:
        target, other = self.form.counterpart(name), self.form.target_default(self.form.counterpart(name))
        shown_without = any(rule.bare for rule in self._rules) and not row.opposite
        if shown_without or self._by_rule(name) or not target or row.action != Action.REWRITE:
            return
        # Where another value takes a change of the target's default, the two defaults go together.
        changed = any(name in rule.conditions and str(rule.values.get(target, other)) != other for rule in self._rules)
        if row.opposite or row.default_differs or not (same_defaults or changed or self._default(name).value is None):
            self.ported.step(target, Effort.REWRITE, f"The default of {target} differs. {row.note}".strip())

    def _required(self, row: MappingParam) -> None:
        """A parameter that only the target has, and that has to be set."""
        form, target = self.form, row.target or ""
        if target == form.receiver or {*param_names(target)} <= {*self.ported.values, *self.ported.slots.values()}:
            return
        if row.value:
            self._set(target, _code(stated_value(row.value, target, form.target_default(target)), self.target))
        else:
            text = with_example(f"Set {target}", form.mapping, examples_about(row, form, self.passed), row.note)
            self.ported.step(target, Effort.REWRITE, text)

    def _set(self, target: str, value: Template | str, reason: str = "") -> None:
        """Text is a value that is not Python."""
        default = self.form.target_default(target)
        # A value that the mapping states is set anyway, since its signature may show that value as the default.
        if reason and default and same(value_of(expression(str(value))), value_of(expression(default))):
            return
        if isinstance(value, Template):
            self.ported.values[target] = value
        shown = value if isinstance(value, str) else value.filled(self.ported.holes)
        kind = EditKind.SET if isinstance(value, Template) and target.isidentifier() else None
        self.ported.step(target, Effort.REWRITE, f"Set {target} to {shown}{reason}.", kind)

    def _unseen(self) -> list[str]:
        """The parameters that unpacked arguments may be for. Say which of them would need a change."""
        form, hidden = self.form, self.binding.hidden
        if not hidden:
            return []
        self.ported.slots |= dict.fromkeys(hidden, "")
        by_place, by_name = (any(argument.stars == stars for argument in hidden) for stars in ("*", "**"))
        places = [param.name for param in form.target if param.name != form.receiver]
        unseen, risky = [], []
        for index, param in enumerate(form.source):
            name = param.name.lstrip("*")
            at_place = by_place and param.kind in POSITIONAL
            if name in self.passed or name != param.name or not (by_name or at_place):
                continue
            target = form.counterpart(name)
            other = form.target_default(target)
            differs = bool(param.default and form.target and not (other and same_default(param.default, other)))
            moved = at_place and bool(form.target) and places[index : index + 1] != [target]
            unseen.append(name)
            if not form.is_plain(name) or differs or moved or (by_name and target != name):
                risky.append(name)
        # Those that need thought come before those that only need an edit.
        risky = [name for name in risky if not form.is_plain(name) and not self._is_dropped(name)] or risky
        if risky:
            self.ported.step(None, Effort.UNKNOWN, f"Check the unpacked arguments for {', '.join(risky)}.")
        return unseen


def _giving(target: str, literal: str | None, operator: str, name: str) -> Rule:
    return Rule(values={target: Template((literal,)) if literal else Template((operator, Hole(name, True)), False)})


def _code(text: str, target: Target) -> Template | str:
    """The text itself where it is no code that would run: it names something other than the target's library."""
    tree = expression(text)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} if tree else set()
    if not tree or not names <= target.libraries:
        return text
    return Template((text,), libraries=template(tree, target.libraries).libraries)

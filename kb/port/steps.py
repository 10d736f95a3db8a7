"""What one use of an API takes to port, from its mapping and its own arguments."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import cache

from kb.code.references import Argument, Reference, Role, Route
from kb.code.signatures import POSITIONAL, parse_signature
from kb.mappings.names import heading_params, is_class, param_names
from kb.model.mapping_categories import WITHOUT_EQUIVALENT
from kb.model.mappings import Action
from kb.model.records import Origin
from kb.model.results.details import ParamKind
from kb.port.advice import examples_about, with_example
from kb.port.arguments import Call, Ported
from kb.port.catalogue import Catalogue, Match
from kb.port.forms import RECEIVER, Form, best_forms, is_attribute
from kb.port.results import EditKind, Effort, Step
from kb.port.rules import Target, rules_of, shown_values
from kb.port.templates import Hole, Template
from kb.port.values import UNKNOWN, Given, Shape, is_number

_NEED_A_TABLE = ("usage-differs", "type-differs", "source-more-args", "default-differs")
_AS_IS = (Action.SAME, Action.RENAME, Action.KEEP_DEFAULT, Action.DROP)
Describe = Callable[[Argument], Given]


class Judge:
    def __init__(self, catalogue: Catalogue, target: Target) -> None:
        self._catalogue, self._target = catalogue, target
        self._rules = cache(lambda form, whole: list(rules_of(form, target, whole)))
        self._keywords = cache(self._documented_keywords)
        self._shown, self._places = cache(shown_values), cache(self._target_places)

    def ported(self, match: Match, reference: Reference, describe: Describe) -> Ported:
        ported = self._ported(match, reference, describe)
        if ported.target and not ported.whole and (package := self._catalogue.lacking(ported.target)):
            text = f"{package} has no {ported.target}. The mapping may be for another version."
            ported.step(None, Effort.UNKNOWN, text)
        if match.mappings and (caveat := self._catalogue.corrections[match.mappings[0].id].get("caveat")):
            ported.step(None, Effort.REWRITE, caveat)
        if not reference.certain:
            ported.step(None, Effort.UNKNOWN, "The variable may hold something else here. Check what is called.")
        ported.steps = sorted(dict.fromkeys(ported.steps), key=lambda step: step.effort.rank)
        return ported

    def _ported(self, match: Match, reference: Reference, describe: Describe) -> Ported:
        if not match.mappings and reference.name == "__call__":
            return _only(Effort.UNKNOWN, "Check the keywords: no mapping covers the call of such an object.")
        if not match.mappings:
            constant = reference.role is Role.VALUE and self._catalogue.constant(match.name)
            text = f"Write {constant}."
            return Ported(constant, [Step(None, Effort.DIRECT, text, EditKind.NAME)]) if constant else Ported()
        mapping, forms = match.mappings[0], self._catalogue.forms(match.name)
        if mapping.category in WITHOUT_EQUIVALENT:
            why = "In development." if mapping.category == "in-development" else "No equivalent."
            return _only(Effort.NO_EQUIVALENT, mapping.remark or why)
        is_type = reference.role is Role.TYPE or (reference.role is Role.BASE and _has_constructor(reference.parent))
        if is_type and (target := self._catalogue.target_class(match.name)) and mapping.category != "composite":
            return Ported(target)
        arguments = reference.arguments
        if mapping.category == "deletable":
            of_object = arguments is not None and reference.route is Route.VALUE
            step = Step(None, Effort.DIRECT, "Delete it.", EditKind.REPLACE if of_object else None)
            holes: dict[str, ast.expr | str] = {RECEIVER: getattr(reference.node, "value", "")}
            return Ported(steps=[step], holes=holes, whole=Template((Hole(RECEIVER, True),)))
        if forms[0].is_member and reference.route is Route.IMPORT and arguments and mapping.params:
            return _only(Effort.UNKNOWN, "It is called on the class, and the mapping is for a call on an object.")
        if arguments is None and not is_attribute(forms[0].source_signature) and not _is_composed(forms[0]):
            return self._passed_around(forms, reference)
        return self._call(forms, arguments or (), reference, describe)

    def _call(
        self, forms: list[Form], arguments: Sequence[Argument], reference: Reference, describe: Describe
    ) -> Ported:
        fitting = best_forms(forms, arguments)
        calls = [Call(form, arguments, describe, self._target) for form in fitting]
        if len(calls) > 1:
            calls = [call for call in calls if not self._has_wrong_types(call)] or calls
        for call in calls:
            self._translate(call, reference)
        first, *rivals = calls
        constants = all(describe(one).is_same(describe(one)) for one in arguments if not one.keyword)
        for rival in rivals:
            same_target = rival.form.target_api == first.form.target_api
            if not same_target or (rival.ported.steps != first.ported.steps and not constants):
                api, other = first.form.mapping.source_api, rival.form.target_api
                advice = f"see kb map {api}" if same_target else f"call {other} instead"
                first.ported.step(None, Effort.UNKNOWN, f"If it passes ({', '.join(rival.passed)}), {advice}.")
        if reference.role is Role.PARTIAL and self._passed_around([first.form], reference).steps:
            first.ported.step(None, Effort.UNKNOWN, "Check the arguments that are added where it is called.")
        return first.ported

    def _has_wrong_types(self, call: Call) -> bool:
        for name in call.passed:
            for_objects = self._catalogue.is_only_for_objects(call.form.target_api, call.form.counterpart(name))
            shape = call.given(name).shape
            if for_objects is not None and shape is not None and for_objects != (shape is Shape.OBJECT):
                return True
        return False

    def _translate(self, call: Call, reference: Reference) -> None:
        form, ported = call.form, call.ported
        mapping = form.mapping
        ported.holes |= {name: found[0].value for name, found in call.passed.items()}
        if form.is_member and isinstance(reference.node, ast.Attribute):
            ported.holes[RECEIVER] = reference.node.value
        written = ", ".join(f"{name}={found[0].text}" for name, found in call.passed.items())
        for name, row in self._catalogue.corrections[mapping.id].get("params", {}).items():
            if "when" in row and re.search(row["when"], written):
                ported.step(name, Effort.REWRITE, f"Check {name}. {row['note']}")
        if _is_composed(form):
            kind = EditKind.REPLACE if call.replace(self._rules(form, True)) else None
            text = with_example("Compose it of other calls", mapping, mapping.examples)
            return ported.step(None, Effort.REWRITE, text, kind)
        if not form.target_api:
            return ported.step(None, Effort.UNKNOWN, "Its mapping names no equivalent.")
        if self._result_steps(call) and ported.whole:
            return None
        is_unexplained = mapping.category == "target-more-args" and form.target and not self._shown(form)
        says_how = any(one.action not in _AS_IS or one.opposite or "*" in (one.source or "") for one in mapping.params)
        is_hidden = mapping.category == "usage-differs" and not says_how
        if is_hidden or (not form.rows and (mapping.category in _NEED_A_TABLE or is_unexplained)):
            ported.step(None, Effort.REWRITE, with_example("Write the call another way", mapping, form.examples))
        if mapping.remark and not (mapping.category or form.rows):
            ported.step(None, Effort.UNKNOWN, f"Check the call against its mapping's remark: {mapping.remark}")
        call.translate(self._rules(form, False), self._shown(form))
        _form_steps(call)
        _keyword_steps(call, self._places(form))
        order = {name: index for index, name in enumerate(call.passed)}
        ported.steps.sort(key=lambda step: order.get((step.param or "").lstrip("*"), len(order) if step.param else -1))
        if all(step.kind for step in ported.steps):
            self._check_with_target(call)
        return None

    def _result_steps(self, call: Call) -> bool:
        form, mapping = call.form, call.form.mapping
        rows = [row for row in form.rows if row.returns]
        if not rows and mapping.category == "return-differs":
            call.ported.step(None, Effort.REWRITE, with_example("The return value differs", mapping, form.examples))
        for row in rows:
            fitting = examples_about(row, form, call.passed)
            # A heading such as "the return value with dim" says when it differs.
            when = {name for example in fitting for name in heading_params(example.title) if form.row(name)}
            if row.action != Action.SAME and (not when or when & set(call.passed)):
                rules = [rule for rule in self._rules(form, True) if (row.source or "") in rule.title]
                text = with_example("The return value differs", mapping, fitting, row.note)
                call.ported.step(None, Effort.REWRITE, text, EditKind.REPLACE if call.replace(rules) else None)
        return bool(call.ported.steps)

    def _check_with_target(self, call: Call) -> None:
        """Mappings have typos and go out of date, so the ported call must also fit what else is known of the target."""
        form, ported, api = call.form, call.ported, call.form.target_api or ""
        given = {*ported.slots.values(), *ported.values, form.receiver}
        for param in () if call.binding.hidden else form.target:
            if param.default is None and not param.name.startswith("*") and param.name not in given:
                ported.step(param.name, Effort.UNKNOWN, f"{api} needs {param.name}, which the mapping does not give.")
        keywords = {ported.keywords.get(one) or one.keyword for one in ported.slots}
        keywords |= set(ported.values) - set(ported.slots.values())
        known = self._keywords(api, form.target_signature)
        for keyword in sorted(filter(None, keywords - known)) if known is not None else ():
            ported.step(keyword, Effort.UNKNOWN, f"The signature of {api} has no parameter {keyword}.")
        for argument, name in ported.slots.items():
            found = call.describe(argument)
            is_plain = found.shape not in (None, Shape.OBJECT) if found.value is UNKNOWN else is_number(found.value)
            if is_plain and name not in ported.values and self._catalogue.is_only_for_objects(api, name):
                ported.step(name, Effort.UNKNOWN, f"By its documentation, {api} takes no plain value as {name}.")

    def _documented_keywords(self, api: str, mapped: str | None) -> set[str] | None:
        """The keywords that the target takes, or None where any will do."""
        entry = self._catalogue.entry(api)
        texts = [text for text in (entry.signatures if entry else ()) if "(" in text] or [mapped or "(**any)"]
        params = [param for text in texts for param in parse_signature(text, Origin.MAPPING).params]
        return None if any(p.kind is ParamKind.VAR_KEYWORD for p in params) else {param.name for param in params}

    def _target_places(self, form: Form) -> list[str]:
        """The target's positional parameters, as far as the mapping and the target's own documentation agree."""
        if not form.target:  # Only the first place is safe to assume.
            return param_names(form.rows[0].target) if form.rows and all(row.source for row in form.rows) else []
        places = [param.name.lstrip("*") for param in form.target if param.kind is not ParamKind.KEYWORD_ONLY]
        entry = None if form.is_member else self._catalogue.entry(form.target_api or "")
        own = [param.name for param in entry.params] if entry and len(entry.signatures) == 1 else []
        moved = (index for index, name in enumerate(places) if name in own and own.index(name) != index)
        return places[: next(moved, None)]

    def _passed_around(self, forms: list[Form], reference: Reference) -> Ported:
        """A class or function whose calls cannot be seen is direct only if all of them would be."""
        steps = []
        for form in forms:
            named = [param.name for param in form.source if not param.name.startswith("*")]
            spread = [param.name[1:] for param in form.source if param.kind is ParamKind.VAR_POSITIONAL]
            spread = [name for name in spread if form.row(name)]
            every = [_stand_in(name, name) for name in named]
            by_place = [_stand_in(name) for name in [*(p.name for p in form.source if p.kind in POSITIONAL), *spread]]
            needed = [one for one in every if form.source_default(one.keyword) is None]
            for arguments in (every, by_place if form.rows else [], needed):
                call = Call(form, arguments, lambda _: Given(), self._target)
                self._translate(call, reference)
                steps += call.ported.steps
        hard_ones = [step.param or "its result" for step in steps if step.effort is not Effort.DIRECT]
        if hard := ", ".join(dict.fromkeys(hard_ones)):
            return _only(Effort.UNKNOWN, f"kb cannot see where it is called. Check {hard} at each call.")
        if reference.role is Role.BASE and not is_class(forms[0].target_api or ""):
            return _only(Effort.UNKNOWN, f"{forms[0].target_api} is not a class, so it cannot be subclassed.")
        texts = (f"Where it is called: {step.text[0].lower()}{step.text[1:]}" for step in steps)
        return Ported(forms[0].target_api, [Step(None, Effort.DIRECT, text) for text in texts])


def _only(effort: Effort, text: str) -> Ported:
    return Ported(steps=[Step(None, effort, text)])


def _stand_in(name: str, keyword: str | None = None) -> Argument:
    node = ast.Name(name)
    return Argument(node, node, keyword)


def _has_constructor(subclass: ast.AST) -> bool:
    """Then the base's own is called only there, where the call can be seen."""
    body = subclass.body if isinstance(subclass, ast.ClassDef) and len(subclass.bases) == 1 else ()
    return any(isinstance(item, ast.FunctionDef) and item.name == "__init__" for item in body)


def _is_composed(form: Form) -> bool:
    return form.mapping.category == "composite" or (bool(form.mapping.examples) and not form.target_api)


def _form_steps(call: Call) -> None:
    """A method can become a function or an attribute, and an attribute a call."""
    form, ported, target = call.form, call.ported, call.form.target_api or ""
    if target != form.mapping.target_api:
        ported.step(None, Effort.DIRECT, f"Call {target} for these arguments.", EditKind.NAME)
    known = form.source_signature is not None and form.target_signature is not None
    if known and is_attribute(form.source_signature) != is_attribute(form.target_signature):
        ported.called = is_attribute(form.source_signature)
        text = f"Call it: {target} is not" if ported.called else f"Do not call it: {target} is"
        possible = ported.called or (form.is_member and not ported.slots and not ported.values)
        ported.step(None, Effort.DIRECT, f"{text} an attribute.", EditKind.NAME if possible else None)
    if form.becomes_function:
        ported.takes_receiver = True
        text = "Pass the object as the first argument" + (f", {form.receiver}." if form.receiver else ".")
        ported.step(None, Effort.DIRECT, text, EditKind.NAME if form.receiver or not form.target else None)


def _keyword_steps(call: Call, places: list[str]) -> None:
    """An argument stays in its place while that is its place in the target too."""
    form, ported = call.form, call.ported
    place, in_step, anywhere = int(form.receiver is not None), True, not form.target and not form.rows
    for number, argument in enumerate(call.arguments, 1):
        target = ported.slots.get(argument)
        if target is None:
            in_step = in_step and not anywhere
        elif not target or argument in ported.packed[1:]:
            continue
        elif argument.keyword:
            if argument.keyword != target:
                ported.keywords[argument] = target
                if target not in ported.values:
                    kind = None if form.is_variadic(target) else EditKind.KEYWORD
                    ported.step(argument.keyword, Effort.DIRECT, f"Rename {argument.keyword}= to {target}=.", kind)
        elif in_step and (anywhere or places[place : place + 1] == [target]):
            place += not form.is_variadic(target)
        else:
            in_step, ported.keywords[argument] = False, target
            possible = (argument in ported.packed or not argument.stars) and not form.is_variadic(target)
            name = next(name for name, found in call.passed.items() if argument in found)
            text = f"Pass argument {number} by name, as {target}=."
            ported.step(name, Effort.DIRECT, text, EditKind.KEYWORD if possible else None)

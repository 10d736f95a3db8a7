"""What one use of an API takes to port, from its mapping and its own arguments."""

from collections.abc import Iterator, Sequence
from functools import cache

from kb.code.parsing import literal
from kb.code.references import Argument
from kb.mappings.names import heading_params, is_class, param_names
from kb.model.mapping_categories import WITHOUT_EQUIVALENT
from kb.model.mappings import Action
from kb.model.results.details import Param
from kb.model.results.mappings import Mapping, MappingExample, MappingParam
from kb.names.dotted import owner_of
from kb.port.advice import examples_about, with_example
from kb.port.binding import Binding, bind
from kb.port.results import Effort, Step

_NEED_A_TABLE = ("usage-differs", "type-differs", "source-more-args", "default-differs")


def steps_for(mapping: Mapping, arguments: Sequence[Argument] | None) -> list[Step]:
    """`arguments` is None where the API is named and not called."""
    if mapping.category in WITHOUT_EQUIVALENT:
        why = "In development." if mapping.category == "in-development" else "No equivalent."
        return [Step(None, Effort.NO_EQUIVALENT, mapping.remark or why)]
    if mapping.category == "deletable":
        return [Step(None, Effort.DIRECT, "Delete it.")]
    if mapping.category == "composite" or (mapping.examples and not mapping.target_api):
        return [Step(None, Effort.REWRITE, with_example("Compose it of other calls", mapping, mapping.examples))]
    if not mapping.target_api:
        return [Step(None, Effort.UNKNOWN, "Its mapping names no equivalent.")]
    if arguments is None:
        return list(_form_steps(mapping, None))
    binding, *rivals = bind(mapping, arguments)
    steps = list(_call_steps(mapping, binding))
    for rival in rivals:
        target = mapping.overloads[rival.overload].target_api
        if target and target != mapping.overloads[binding.overload].target_api:
            steps.append(Step(None, Effort.DIRECT, f"If it passes ({', '.join(rival.passed)}), call {target} instead."))
    return sorted(dict.fromkeys(steps), key=lambda step: step.effort.rank)


def _call_steps(mapping: Mapping, binding: Binding) -> Iterator[Step]:
    rows = [row for row in mapping.params if row.overload == binding.overload]
    examples = [example for example in mapping.examples if example.overload == binding.overload]
    yield from _form_steps(mapping, binding)
    for row in rows:
        yield from _row_steps(row, binding, mapping, examples)
    if mapping.category == "return-differs" and not any(row.returns for row in rows):
        yield Step(None, Effort.REWRITE, with_example("The return value differs", mapping, examples))
    elif not rows and mapping.category in _NEED_A_TABLE:
        yield Step(None, Effort.REWRITE, with_example("Write the call another way", mapping, examples))
    yield from _uncovered(binding, rows)


def _form_steps(mapping: Mapping, binding: Binding | None) -> Iterator[Step]:
    """A method can become a function or an attribute, and a class a function."""
    overload = mapping.overloads[binding.overload if binding else 0]
    target = overload.target_api or mapping.target_api or ""
    sides = (overload.source_signatures, overload.target_signatures)
    calls = ["(" in "".join(signatures) for signatures in sides if signatures]
    if target != mapping.target_api:
        yield Step(None, Effort.DIRECT, f"Call {target} for these arguments.")
    if binding is None:
        if calls == [False, True]:
            yield Step(None, Effort.DIRECT, f"Call it: {target} is no attribute.")
        elif is_class(mapping.source_api) and not is_class(target) and calls == [True, True]:
            yield Step(None, Effort.DIRECT, f"Where it is a type, name the target's class: {target} is only for calls.")
    elif calls == [True, False]:
        yield Step(None, Effort.DIRECT, f"Do not call it: {target} is an attribute.")
    elif _takes_receiver(binding, mapping):
        yield Step(None, Effort.DIRECT, f"Pass the object as the first argument, {binding.target[0].name}.")


def _uncovered(binding: Binding, rows: list[MappingParam]) -> Iterator[Step]:
    covered = {name for row in rows for name in param_names(row.source)} | {param.name for param in binding.target}
    missed = [argument for argument in binding.strays if argument.keyword not in covered]
    if rows and not any((row.source or "").startswith("**") for row in rows):
        missed += [found[0] for name, found in binding.passed.items() if found[0].keyword and name not in covered]
    for argument in missed:
        what = argument.keyword or "so many arguments"
        yield Step(argument.keyword, Effort.UNKNOWN, f"The mapping does not cover {what}.")
    risky = [row.source for row in rows if row.source and row.action in (Action.REWRITE, Action.UNSUPPORTED)]
    unseen = [source for source in risky if set(param_names(source)) - set(binding.passed)]
    if binding.hidden and unseen:
        yield Step(None, Effort.UNKNOWN, f"Check the unpacked arguments for {', '.join(unseen)}.")


def _row_steps(row: MappingParam, binding: Binding, mapping: Mapping, examples: list[MappingExample]) -> Iterator[Step]:
    names = param_names(row.source or row.target)
    fitting = examples_about(row, examples, binding)
    passed = [name for name in names if row.source and name in binding.passed]
    if row.returns:
        # A heading such as "the return value with dim" says when it differs.
        when = {name for example in fitting for name in heading_params(example.title)}
        when &= {param.name for param in binding.source}
        if row.action != Action.SAME and (not when or when & set(binding.passed)):
            yield Step(None, Effort.REWRITE, with_example("The return value differs", mapping, fitting, row.note))
    elif not row.source:
        if row.action != Action.KEEP_DEFAULT and not _is_receiver(row, binding, mapping):
            text = _setting(row.target, row.value) or with_example(f"Set {row.target}", mapping, fitting, row.note)
            yield Step(row.target, Effort.REWRITE, text)
    elif not passed:
        yield from _left_out(row, binding)
    elif row.action == Action.DROP or (not row.target and all(_is_default(name, binding) for name in passed)):
        yield Step(row.source, Effort.DIRECT, f"Drop {', '.join(passed)}.")
    elif row.action == Action.UNSUPPORTED:
        extent = "is supported only in part" if row.target else "has no equivalent"
        yield Step(row.source, Effort.NO_EQUIVALENT, f"{row.source} {extent}. {row.note if row.target else ''}".strip())
    elif row.action == Action.REWRITE and not _is_packed(row, binding.passed[passed[0]]):
        lead = f"Rewrite {row.source}" + (f" to {row.target}" if row.target not in (None, row.source) else "")
        yield Step(row.source, Effort.REWRITE, with_example(lead, mapping, fitting, row.note))
    elif row.target:
        yield from _renamed(passed[0], row.target, binding, mapping)


def _renamed(source: str, target: str, binding: Binding, mapping: Mapping) -> Iterator[Step]:
    if binding.passed[source][0].keyword:
        if source != target.lstrip("*"):
            yield Step(source, Effort.DIRECT, f"Rename {source}= to {target}=.")
        return
    before, after = _position(source, binding.source), _position(target, binding.target)
    if before is not None and after is not None and before + _takes_receiver(binding, mapping) != after:
        yield Step(source, Effort.DIRECT, f"Pass argument {before + 1} by name, as {target}=.")


def _left_out(row: MappingParam, binding: Binding) -> Iterator[Step]:
    """A default that differs changes the result in silence, so the signatures count even where the note is quiet."""
    source, target = _default(row.source, binding.source), _default(row.target, binding.target)
    numbers = [value for text in (source, target) if isinstance(value := _literal(text or ""), int | float)]
    plain = row.action in (Action.SAME, Action.RENAME)
    if row.default_differs or (plain and len(numbers) == 2 and numbers[0] != numbers[1]):
        value = row.value or (source if row.action != Action.REWRITE else None)
        if value and target and _literal(value) == _literal(target):
            return
        text = (
            _setting(row.target, value, ": the defaults differ") or f"The default of {row.target} differs. {row.note}"
        )
        yield Step(row.target, Effort.REWRITE, text)


def _setting(name: str | None, value: str | None, reason: str = "") -> str | None:
    return value and f"Set {name} to {value.removeprefix(f'{name}=')}{reason}."


def _position(name: str, params: Sequence[Param]) -> int | None:
    return next((index for index, param in enumerate(params) if param.name.lstrip("*") == name.lstrip("*")), None)


def _default(name: str | None, params: Sequence[Param]) -> str | None:
    return next((param.default for param in params if param.name == name), None)


def _is_default(name: str, binding: Binding) -> bool:
    default = _default(name, binding.source)
    return default is not None and _literal(default) == _literal(binding.passed[name][0].text)


def _takes_receiver(binding: Binding, mapping: Mapping) -> bool:
    """Whether a method becomes a function, whose first parameter is then the object."""
    if not binding.target or not is_class(owner_of(mapping.source_api)) or is_class(owner_of(mapping.target_api or "")):
        return False
    first = binding.target[0].name
    taken = any(row.source not in (None, "self") and first in param_names(row.target) for row in mapping.params)
    return not taken and all(param.name != first for param in binding.source)


def _is_receiver(row: MappingParam, binding: Binding, mapping: Mapping) -> bool:
    return _takes_receiver(binding, mapping) and binding.target[0].name == row.target


def _is_packed(row: MappingParam, arguments: list[Argument]) -> bool:
    """`zeros((2, 3))` already has the list that `zeros(2, 3)` needs."""
    single = len(arguments) == 1 and arguments[0].text[0] + arguments[0].text[-1] in ("()", "[]")
    return single and (row.source or "").startswith("*") and len(param_names(row.target)) == 1


@cache
def _literal(text: str) -> object:
    """The value, or the text itself where it is no literal."""
    return literal(text, text)

"""What every view of a mapping says, whatever its layout."""

import re
from dataclasses import dataclass

from kb.model.mapping_categories import category_line
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam
from kb.names.dotted import library_of

_VERDICTS = {
    "identical": "Only the library's name changes.",
    "call-differs": "The arguments stay as they are, and the name or the way of calling changes.",
    "no-args": "Neither takes an argument, so only the name changes.",
    "same-args": "Both take the same arguments, so only the name changes.",
    "args-renamed": "Both take the same arguments, some under other keywords.",
    "target-more-args": "The target takes more arguments. Some may have to be set.",
    "default-differs": "An argument that you leave out gets another value, so pass it.",
    "source-more-args": "The target lacks some arguments. Each is dropped, rewritten or unsupported.",
    "usage-differs": "Some arguments mean something else or take another form, so rewrite them.",
    "type-differs": "Some arguments take another type, so convert them.",
    "return-differs": "The target returns something else, so the code that uses the result changes too.",
    "composite": "No one API does this. Compose it as the example shows.",
    "missing": "It has no equivalent.",
    "in-development": "It has no equivalent yet.",
    "deletable": "Delete the call: nothing needs to take its place.",
}
_ACTIONS = {"keep-default": "keep the default", "set-value": "set a value"}
_EXPLANATIONS = {
    "same": "Pass it as it is.",
    "rename": "Only its name changes.",
    "rewrite": "Change the call.",
    "drop": "Leave it out.",
    "unsupported": "The target cannot do this.",
    "keep-default": "Only the target has it, and its default is right.",
    "set-value": "Set it, even where your call does not.",
}
_SENTENCE_END = re.compile(r"(?<=[a-z)`]{2}[.!?])\s")


@dataclass(frozen=True, slots=True)
class Part:
    """An overload, with its rows and examples."""

    title: str
    libraries: tuple[str, str]
    overload: MappingOverload
    params: list[MappingParam]
    examples: list[MappingExample]


def parts(mapping: Mapping) -> list[Part]:
    count = len(mapping.overloads)
    target = library_of(mapping.target_api) if mapping.target_api and "." in mapping.target_api else "ported"
    return [
        Part(
            title=f"Overload {number + 1} of {count}" if count > 1 else "",
            libraries=(library_of(mapping.source_api), target),
            overload=overload,
            params=[param for param in mapping.params if param.overload == number],
            examples=[example for example in mapping.examples if example.overload == number],
        )
        for number, overload in enumerate(mapping.overloads)
    ]


def is_from(mapping: Mapping, name: str) -> bool:
    """Of the mappings that a look-up of `name` gave, whether this is from it, under any alias, and not to it."""
    targets = [overload.target_api for overload in mapping.overloads]
    return mapping.source_api == name or (library_of(mapping.source_api) == library_of(name) and name not in targets)


def headline(mapping: Mapping) -> str:
    return f"{mapping.source_api} → {mapping.target_api}" if mapping.target_api else mapping.source_api


def category_text(mapping: Mapping) -> str:
    return category_line(mapping.category_labels) + (f" (alias of {mapping.alias_of})" if mapping.alias_of else "")


def verdict(mapping: Mapping) -> str:
    overridden = mapping.overridden_by and f'Not used: "{mapping.overridden_by}" is later in kb.yaml, and maps it too.'
    return " ".join(filter(None, [overridden, _VERDICTS.get(mapping.category or "")]))


def param_cells(param: MappingParam) -> list[str]:
    action = f"set to {param.value}" if param.value and param.action == "set-value" else param.action
    return [param.source or "-", param.target or "-", _ACTIONS.get(action, action), _note(param)]


def _note(param: MappingParam) -> str:
    """One that is not in English comes after the parameter's description, and what its action means."""
    if param.note and sum(not letter.isascii() for letter in param.note if letter.isalpha()) < 2:
        return param.note
    explanation = _EXPLANATIONS[param.action]
    if param.returns and param.action == "rewrite":
        explanation = "The return value differs."
    elif param.opposite:
        explanation = "The two mean the opposite of each other."
    elif param.default_differs:
        explanation = "The defaults differ, so pass it."
    described = _SENTENCE_END.split(" ".join((param.description or "").split()))[0]
    ended = described + "." if described[-1:].isalnum() else described
    return " ".join(filter(None, [ended, explanation if param.note else "", param.note]))

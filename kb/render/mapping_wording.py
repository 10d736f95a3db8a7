"""The words for a mapping's category, and for what becomes of its parameters."""

import re

from kb.model.mapping_categories import category_line
from kb.model.results.mappings import Mapping, MappingParam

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


def headline(mapping: Mapping) -> str:
    return f"{mapping.source_api} → {mapping.target_api}" if mapping.target_api else mapping.source_api


def category_text(mapping: Mapping) -> str:
    return category_line(mapping.category_labels) + (f" (alias of {mapping.alias_of})" if mapping.alias_of else "")


def verdict(mapping: Mapping) -> str:
    overridden = mapping.overridden_by and f'Not used: "{mapping.overridden_by}" is later in kb.yaml, and maps it too.'
    return " ".join(filter(None, [overridden, _VERDICTS.get(mapping.category or "")]))


def action_text(param: MappingParam) -> str:
    if param.value and param.action == "set-value":
        return f"set to {param.value}"
    return _ACTIONS.get(param.action, param.action)


def note_text(param: MappingParam) -> str:
    """A note that is not in English comes after the parameter's description, and what its action means."""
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

"""What every view of a mapping says, whatever its layout."""

from dataclasses import dataclass

from kb.model.mapping_categories import category_line
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam
from kb.names.dotted import library_of

_VERDICTS = {
    "missing": "It has no equivalent.",
    "in-development": "It has no equivalent yet.",
    "deletable": "Delete the call: nothing needs to take its place.",
}
_ACTIONS = {"keep-default": "keep the default", "set-value": "set a value"}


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
    return _VERDICTS.get(mapping.category or "", "")


def param_cells(param: MappingParam) -> list[str]:
    action = f"set to {param.value}" if param.value and param.action == "set-value" else param.action
    return [param.source or "-", param.target or "-", _ACTIONS.get(action, action), param.note]

"""What KnowledgeBase returns. `dataclasses.asdict` of a result is its JSON; docs/python-api.md lists the fields.

Defining the classes is much of a look-up's time, so it imports only the modules that it needs.
"""

from dataclasses import dataclass, field, fields
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from kb.model.results import changes as changes

_Result = TypeVar("_Result")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def result(cls: type[_Result]) -> type[_Result]:
    """`dataclass(frozen=True)` in 0.4 ms, not 0.7. That would compile these three methods anew for each class."""
    for name, method in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _repr)):
        setattr(cls, name, method)
    return dataclass(frozen=True, eq=False, repr=False)(cls)


def _values(self: Any) -> tuple[object, ...]:
    return tuple(getattr(self, own.name) for own in fields(self))


def _equals(self: object, other: object) -> Any:
    return _values(self) == _values(other) if type(self) is type(other) else NotImplemented


def _hash(self: object) -> int:
    return hash(_values(self))


def _repr(self: Any) -> str:
    shown = ", ".join(f"{own.name}={getattr(self, own.name)!r}" for own in fields(self))
    return f"{type(self).__qualname__}({shown})"


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """For a hint that names `results.changes`, which is then imported only by whoever reads the hint."""
        if name != "changes":
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f"{__name__}.{name}")

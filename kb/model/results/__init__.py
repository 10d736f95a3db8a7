"""What KnowledgeBase returns. `dataclasses.asdict` of a result is its JSON; docs/python-api.md lists the fields.

Defining the classes is much of a look-up's time, so a look-up imports only the modules that it needs.
"""

from dataclasses import fields
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kb.model.results import changes as changes
else:

    def __getattr__(name: str) -> object:
        """For a hint that names `results.changes`, which is then imported only by whoever reads the hint."""
        if name != "changes":
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f"{__name__}.{name}")


class Result:
    """The comparison and repr of the results of look-ups. `dataclass` would compile them anew for each class."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash(tuple(_values(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in _values(self).items())})"


def _values(result: Any) -> dict[str, object]:
    return {field.name: getattr(result, field.name) for field in fields(result)}

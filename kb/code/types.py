"""Following simple types: the class of the value whose member some code uses."""

from collections.abc import Callable

from kb.code import references
from kb.code.references import BUILTIN, Declared, Either, Literal, Operation, Reference, Result, Route, Value, is_none

BUILTIN_MEMBERS = references.BUILTIN_MEMBERS
_ANY = ""  # Agrees with every class: None, and a variable on the way to its own value.
_DEEPEST = 100


class Types:
    """`result(name, reference)` is the class of what an API gives at that reference, or None where that is not sure.

    For an operator, the name is such as `pandas.Series.__add__`, and there is no reference.
    """

    def __init__(self, result: Callable[[str, Reference | None], str | None]) -> None:
        self._result = result
        self._known: dict[Value, str | None] = {}
        self._open: dict[Value, str] = {}

    def names(self, reference: Reference) -> list[str]:
        """The qualified names that a reference stands for: the first that exists. Empty where the type is unknown."""
        if reference.route is Route.IMPORT:
            return [reference.name]
        owners = [self.of(reference.owner)] if reference.route is Route.VALUE else [*reference.origins]
        return [f"{owner}.{reference.name}" for owner in owners if owner]

    def of(self, value: Value | None) -> str | None:
        """The value's class, if it has the same one on every path through the code."""
        return self._of(value) or None

    def _of(self, value: Value | None) -> str | None:
        if value is None or len(self._open) > _DEEPEST:
            return None
        if isinstance(value, Declared):
            return value.name
        if isinstance(value, Literal):
            return _ANY if is_none(value) else BUILTIN.name
        if value in self._open:
            return self._open[value]
        if value in self._known:
            return self._known[value]
        self._open[value] = _ANY
        found = self._worked_out(value)
        del self._open[value]
        self._known[value] = found
        return found

    def _worked_out(self, value: Result | Operation | Either) -> str | None:
        if isinstance(value, Either):
            return self._common(value)
        if isinstance(value, Operation):
            kinds = [self._of(operand) for operand in value.operands]
            kind = next((kind for kind in kinds if kind and kind != BUILTIN.name), None)
            return self._result(f"{kind}.{value.method}", None) if kind else None
        results = (self._result(name, value.of) for name in self.names(value.of)) if value.of.certain else ()
        return next(filter(None, results), None)

    def _common(self, variable: Either) -> str | None:
        """Later assignments may use the variable itself, as in `x = x.sum()`, so they assume the first one's class."""
        known = len(self._known)
        for option in variable.options:
            kind = self._of(option)
            if kind is None or (kind and self._open[variable] not in (_ANY, kind)):
                while len(self._known) > known and self._open[variable]:  # What rested on the assumption.
                    self._known.popitem()
                return None
            self._open[variable] = kind or self._open[variable]
        return self._open[variable]

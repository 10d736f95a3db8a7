"""Which parameter each argument of a call goes to, by Python's rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from kb.code.references import Argument
from kb.code.signatures import POSITIONAL
from kb.model.results.details import Param, ParamKind


class Misfit(Enum):
    """Why no parameter takes an argument."""

    TOO_MANY = auto()  # No place is left for it.
    UNKNOWN_KEYWORD = auto()
    POSITIONAL_ONLY = auto()  # Its keyword names a parameter that takes none.
    TWICE = auto()  # Its keyword names a parameter that already has a value.


@dataclass(frozen=True, slots=True)
class Binding:
    params: tuple[Param, ...]
    passed: dict[str, list[Argument]]  # By the parameter's name, with its stars. Only a variadic one has several.
    strays: list[tuple[Argument, Misfit]]
    hidden: list[Argument]  # Those that are unpacked, or follow such a one, so that their parameters are not known.

    @property
    def missing(self) -> list[Param]:
        """The required parameters that get no value. With hidden arguments, none is sure to be missing."""
        required = (param for param in self.params if param.default is None and not param.name.startswith("*"))
        return [] if self.hidden else [param for param in required if param.name not in self.passed]

    @property
    def fits(self) -> bool:
        return not self.strays and not self.missing


def bind(params: Sequence[Param], arguments: Sequence[Argument]) -> Binding:
    """A parameter of no known kind takes an argument either way."""
    slots = [param for param in params if param.kind in (*POSITIONAL, ParamKind.VAR_POSITIONAL, None)]
    named = {param.name: param for param in params if not param.name.startswith("*")}
    rest = next((param for param in params if param.kind is ParamKind.VAR_KEYWORD), None)
    binding = Binding(tuple(params), {}, [], [])
    for argument in arguments:
        taker: Param | Misfit
        if argument.keyword:
            taker = named.get(argument.keyword) or rest or Misfit.UNKNOWN_KEYWORD
            if isinstance(taker, Param) and taker.kind is ParamKind.POSITIONAL_ONLY:
                taker = rest or Misfit.POSITIONAL_ONLY
            elif isinstance(taker, Param) and taker is not rest and taker.name in binding.passed:
                taker = Misfit.TWICE
        elif slots and slots[0].kind is ParamKind.VAR_POSITIONAL and argument.stars != "**":
            taker = slots[0]
        elif argument.stars or binding.hidden:
            binding.hidden.append(argument)
            continue
        else:
            taker = slots.pop(0) if slots else Misfit.TOO_MANY
        if isinstance(taker, Misfit):
            binding.strays.append((argument, taker))
        else:
            binding.passed.setdefault(taker.name, []).append(argument)
    return binding


def best_bindings(overloads: Sequence[Sequence[Param]], arguments: Sequence[Argument]) -> list[tuple[int, Binding]]:
    """The overloads that fit best, each with its index. Without types, `max(a, b)` fits several."""
    bindings = [bind(params, arguments) for params in overloads]
    faults = [(len(binding.strays), len(binding.missing)) for binding in bindings]
    return [(index, binding) for index, binding in enumerate(bindings) if faults[index] == min(faults)]

"""Which of a package's own functions are worth following into, and their bodies."""

import re

from ingest.python.modules import Modules
from ingest.python.outline import body_of
from ingest.python.statements import Statement
from ingest.python.values import UNKNOWN, Api, Value

_COSTLY_STEPS = 20_000  # A function that took more is filling some registry, and is not followed again.
_SHORT_FUNCTION = 30  # Lines. A longer one is not just putting text together.
_NESTED_DEFINITION = re.compile(r"\n\s+(?:class|def) ")

_Place = tuple[str, int]


class Functions:
    def __init__(self, modules: Modules, docstring_functions: frozenset[str]) -> None:
        calls = "|".join(map(re.escape, sorted({"setattr", "globals", *docstring_functions})))
        self._shaping = re.compile(rf"__doc__|__all__|\b(?:{calls})\(|^ +[A-Z]\w*\.\w+ = ", re.MULTILINE)
        self._modules = modules
        self._shapes: dict[_Place, bool] = {}
        self._bodies: dict[_Place, tuple[Statement, ...]] = {}
        self._costly: set[_Place] = set()

    def is_worth(self, function: Api, arguments: list[Value]) -> bool:
        if not function.scope or function.scope.module.is_stub or (function.path, function.line) in self._costly:
            return False
        if self.is_shaping(function):
            return True
        definition = function.definitions[0]
        is_short = definition.last_line - definition.line < _SHORT_FUNCTION
        return UNKNOWN not in arguments and (is_short or bool(_NESTED_DEFINITION.search(self._source(function))))

    def is_shaping(self, function: Api) -> bool:
        """Whether it may change a docstring, a class or a module's exports."""
        place = (function.path, function.line)
        if place not in self._shapes:
            self._shapes[place] = bool(self._shaping.search(self._source(function)))
        return self._shapes[place]

    def body(self, function: Api) -> tuple[Statement, ...]:
        """Outlines leave bodies out, since hardly any is needed."""
        place = (function.path, function.line)
        if place not in self._bodies:
            self._bodies[place] = body_of(self._source(function), function.line)
        return self._bodies[place]

    def note_cost(self, function: Api, steps: int) -> None:
        if steps > _COSTLY_STEPS and not self.is_shaping(function):
            self._costly.add((function.path, function.line))

    def _source(self, function: Api) -> str:
        definition = function.definitions[0]
        return "\n".join(self._modules.lines(function.path)[definition.line - 1 : definition.last_line])

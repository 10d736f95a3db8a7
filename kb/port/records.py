"""What a scan of someone's code hands to the planner."""

from dataclasses import dataclass
from enum import Enum, auto

from kb.port.results import PortWarning


@dataclass(frozen=True, slots=True)
class Argument:
    text: str
    keyword: str | None = None
    unpacked: bool = False  # *args or **kwargs, whose contents cannot be seen.


class Route(Enum):
    """How the code reaches a name."""

    IMPORT = auto()  # The name is qualified.
    STAR = auto()  # A bare name, perhaps of one of the modules in `origins`.
    SELF = auto()  # A member that a class does not define, perhaps of one of the bases in `origins`.
    VALUE = auto()  # A member of some value, which `origins` may have made.


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    route: Route
    path: str
    line: int
    code: str
    arguments: tuple[Argument, ...] | None = None  # None where it is not called.
    origins: tuple[str, ...] = ()
    cell: int | None = None


@dataclass(frozen=True, slots=True)
class Scan:
    files: int
    references: tuple[Reference, ...]
    libraries: frozenset[str]  # All that any of the files imports.
    warnings: tuple[PortWarning, ...]

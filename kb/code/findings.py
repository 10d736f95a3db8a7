"""What checking some code gives."""

from dataclasses import dataclass
from enum import StrEnum

from kb.model.records import Problem

_MOST_NAMED = 10


class MisuseKind(StrEnum):
    UNKNOWN_NAME = "unknown-name"
    BAD_ARGUMENT = "bad-argument"
    MISSING_AWAIT = "missing-await"
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True)
class Misuse:
    kind: MisuseKind
    line: int
    name: str  # Of the API, as the code reaches it.
    message: str
    argument: str = ""  # The keyword or the position, for a bad argument.
    path: str = ""


class Findings(list[Misuse]):
    """The misuses, and how much was looked at."""

    def __init__(self) -> None:
        self.checked = 0  # Uses of libraries.
        self.unchecked: list[Problem] = []  # Calls that may be such uses. The message is the name that is called.
        self.libraries: set[str] = set()  # Those that were checked against, less the standard library.
        self.not_found: set[str] = set()  # Imported libraries that are neither installed nor stored.
        self.problems: list[Problem] = []  # What could not be read.

    @property
    def faults(self) -> list[Misuse]:
        """Those at which the code fails."""
        return [one for one in self if one.kind is not MisuseKind.DEPRECATED]

    def coverage(self) -> str:
        """How much was checked, and the first things that were not."""
        calls = [f"{one.message} ({f'{one.path}:' if one.path else 'line '}{one.line})" for one in self.unchecked]
        more = f", and {len(calls) - _MOST_NAMED:,} more" if len(calls) > _MOST_NAMED else ""
        lines = [f"Checked {self.checked:,} {'use' if self.checked == 1 else 'uses'} of libraries."]
        if self.not_found:
            lines.append(f"Not checked: {', '.join(sorted(self.not_found))}. kb has no code for that.")
        if calls:
            lines.append(f"Not checked, since kb cannot tell what is called: {', '.join(calls[:_MOST_NAMED])}{more}.")
        return "\n".join(lines)

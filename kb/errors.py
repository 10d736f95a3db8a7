"""The errors that kb raises on purpose. Each message names the place, the cause and the way out."""

from collections.abc import Sequence


class KbError(Exception):
    """A wrong call or unusable input."""


class NotFound(KbError):
    """No entry has that name. `suggestions` holds near names."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)


class Ambiguous(NotFound):
    """Several entries fit the name equally well. `suggestions` holds a name for each."""


class Unbuilt(KbError):
    """The project has no store yet."""


class Unreadable(KbError):
    """One file cannot be used. A build turns this into a warning, and goes on."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

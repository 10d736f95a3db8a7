"""The errors that kb raises on purpose. Each message names the place, the cause and the way out."""

import re
from collections.abc import Sequence

# Over SSH a user's name is part of the address. Over HTTP it is often a token. A password may hold "@" or "/".
_LOGIN = r"(?i)(ssh://[^\s/@:]+)(?::[^\s/]*)?(?=@)|(://)(?:[^\s/:@\[]+:(?!\d*/)[^\s@]*(?=@))?[^\s/]*@"
_SECRET_PARAMETER = r"(?i)(?<=[?&])(?:\w*token|password|secret|api_?key|sig)=[^\s&#\"']*&?"
INSTALL_EXTRA = 'Install docs-kb[{0}] as you installed kb, such as with `pipx install --force ".[{0}]"` in its checkout'


def without_credentials(text: str) -> str:
    """The text, less the logins and tokens in its addresses."""
    if "://" not in text:
        return text
    text, count = re.subn(_SECRET_PARAMETER, "", re.sub(_LOGIN, r"\1\2", text))
    return text.rstrip("?&") if count else text


class KbError(Exception):
    """A wrong call or unusable input."""

    def __init__(self, message: str = "") -> None:
        super().__init__(without_credentials(message))


class NotFound(KbError):
    """No entry has that name. `suggestions` holds near names."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)


class Ambiguous(NotFound):
    """Several entries fit the name equally well. `suggestions` holds a name for each."""


class Unbuilt(KbError):
    """The project has no store yet."""


class MissingSource(KbError):
    """A source is not on this machine, and cannot be fetched."""


class Untrusted(KbError):
    """kb.yaml asks for something that the user has not allowed."""


class Busy(KbError):
    """Another build of the project is running."""


class Unwritable(KbError):
    """The store is read-only, or its disk is full."""


class Unreadable(KbError):
    """One file cannot be used. A build turns this into a warning, and goes on."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

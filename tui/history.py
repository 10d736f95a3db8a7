"""Where the reader has been."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """An entry, by id or name, and where to open it: at a section, or at a block and a line of that block."""

    entry: str
    lang: str | None = None
    anchor: str | None = None
    section: str | None = None
    position: tuple[int, int] | None = None
    marks: tuple[str, ...] = ()  # The words that a search found.
    reading: str | None = None  # The user's language then, so that Back undoes a switch.


class History:
    """The places that Back and Forward lead to."""

    def __init__(self) -> None:
        self.behind: list[Place] = []
        self.ahead: list[Place] = []

    def leave(self, here: Place) -> None:
        self.behind.append(here)
        self.ahead.clear()

    def step(self, here: Place | None, *, back: bool) -> Place | None:
        taken, given = (self.behind, self.ahead) if back else (self.ahead, self.behind)
        if not taken:
            return None
        if here:
            given.append(here)
        return taken.pop()

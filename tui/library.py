"""What every screen works with."""

from collections.abc import Callable
from dataclasses import dataclass

from kb import KnowledgeBase, Project


@dataclass(slots=True)
class Library:
    """The open knowledge base, its project, and the language that the user reads."""

    base: KnowledgeBase
    lang: str = "en"  # The language to read, where an entry has it. It changes when the user switches.
    project: Project | None = None  # None for a store file on its own, which can only be read.
    rebuild: Callable[[], object] = lambda: None  # Called on a thread. It prints nothing, and may raise KbError.
    has_changes: Callable[[], bool] = lambda: False  # Whether a source has changed since the build.
    is_chosen: bool = False  # The user asked for `lang`, so it holds for hits and for translated pages too.

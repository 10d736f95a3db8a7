"""A docs-as-data knowledge base. `kb.open` reads one and `kb.Project` builds one; `__all__` is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.base import KnowledgeBase, open
    from kb.errors import Ambiguous, KbError, NotFound
    from kb.project import Project

__version__ = "0.3.0"
__all__ = ["Ambiguous", "KbError", "KnowledgeBase", "NotFound", "Project", "open"]

_HOMES = {"Project": "kb.project", "KnowledgeBase": "kb.base", "open": "kb.base"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name is imported when it is first used, so that a look-up does not pay for the build."""
        if name not in __all__:
            raise AttributeError(f"module 'kb' has no attribute '{name}'")
        return getattr(import_module(_HOMES.get(name, "kb.errors")), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

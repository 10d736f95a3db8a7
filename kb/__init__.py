"""A docs-as-data knowledge base. `kb.open` is the way in; what `__all__` lists is the public API."""

from kb.base import KnowledgeBase, open
from kb.errors import Ambiguous, KbError, NotFound

__version__ = "0.1.0"
__all__ = ["Ambiguous", "KbError", "KnowledgeBase", "NotFound", "open"]

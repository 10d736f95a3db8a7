"""What KnowledgeBase returns. `dataclasses.asdict` of a result is its JSON; docs/python-api.md lists the fields.

Defining the classes is much of a look-up's time, so a look-up imports only the modules that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.model.results import changes as changes
else:

    def __getattr__(name: str) -> object:
        """For a hint that names `results.changes`, which is then imported only by whoever reads the hint."""
        if name != "changes":
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f"{__name__}.{name}")

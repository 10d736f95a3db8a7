"""What a method may inherit from a class outside the project."""

import importlib

from kb.audit.context import Context
from kb.model.records import Entry
from kb.names.dotted import last_part, owner_of

# Only these are imported to look at a class: a name in someone's source must not choose what kb runs.
_STANDARD = frozenset({"builtins", "abc", "typing", "enum", "collections", "collections.abc", "io", "contextlib"})


def overrides_standard(entry: Entry, context: Context) -> bool:
    """As `keys` does in a subclass of dict."""
    return any(last_part(entry.title) in dir(_standard(base)) for base in _outside_bases(entry, context))


def unseen_base(entry: Entry, context: Context) -> str | None:
    """A base of its class whose members are unknown."""
    return next((base for base in _outside_bases(entry, context) if _standard(base) is None), None)


def _outside_bases(entry: Entry, context: Context) -> list[str]:
    holder = context.class_of(entry.title) if entry.type in ("method", "property") else None
    return [value for key, value in holder.properties if key == "extends"] if holder else []


def _standard(name: str) -> object | None:
    module = (owner_of(name) or "builtins").replace("typing_extensions", "typing")
    return getattr(importlib.import_module(module), last_part(name), None) if module in _STANDARD else None

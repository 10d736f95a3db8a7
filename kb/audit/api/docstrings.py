"""missing-doc, and which APIs need a text at all."""

import importlib
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.inputs import names_of, texts_of
from kb.audit.rule import Fault, Severity
from kb.model.records import Entry, Kind, Listing, ListingKind, Origin
from kb.names.dotted import last_part, owner_of
from kb.names.existence import is_code

# Only these are imported to look at a class: a name in someone's source must not choose what kb runs.
_STANDARD = frozenset({"builtins", "abc", "typing", "enum", "collections", "collections.abc", "io", "contextlib"})
_FOR_NATIVE = "Attach one or, if the binary has one, read the installed package with `inspect: true`."


def needs_text(entry: Entry, context: Context) -> bool:
    if entry.kind is not Kind.API or entry.type == "module" or any(map(context.is_internal, names_of(entry))):
        return False
    if not entry.texts and (_is_constant(entry) or _overrides_standard(entry, context)):
        return False
    if context.is_shown(entry):
        return True
    # A variable has no place for a docstring, and a binary's cannot be seen.
    is_opaque = not entry.texts and (entry.type == "attribute" or entry.native)
    return not is_opaque and context.is_public(entry)


def _is_constant(entry: Entry) -> bool:
    """Whether it is named as a constant is. The type of `VERSION = other.__version__` cannot be seen."""
    name = last_part(entry.title)
    return entry.type in ("attribute", None) and (name.isupper() or (name.startswith("__") and name.endswith("__")))


def inherited_from(entry: Entry, context: Context) -> list[Entry]:
    """An override that says nothing shows the docstring of what it overrides. A class needs its own."""
    return [] if entry.type == "class" or entry.texts else context.related(entry, "see")


def missing(entry: Entry, context: Context) -> Iterator[Fault]:
    if not is_code(entry) or texts_of(entry, Origin.DOCSTRING) or not needs_text(entry, context):
        return
    if inherited_from(entry, context):
        return
    if entry.texts:
        if not entry.native and entry.type != "attribute" and not context.related(entry, "see"):
            message = f"{entry.title} has no docstring, so help() lacks what {entry.texts[0].path} says. Add one."
            yield Fault(entry.line, message, severity=Severity.WARNING)
    elif entry.native:
        yield Fault(entry.line, f"{entry.title} is compiled, and has no docstring. {_FOR_NATIVE}")
    elif base := _unseen_base(entry, context):
        message = f"{entry.title} has no docstring. Add one, unless it overrides a member of {base}."
        yield Fault(entry.line, message, severity=Severity.WARNING)
    else:
        # A variable may be described by a comment, or by the page that lists it.
        severity = None if context.is_published(entry) and entry.type != "attribute" else Severity.WARNING
        yield Fault(entry.line, f"{entry.title} has no docstring. Add one, or make it private.", severity=severity)


def is_native_member(listing: Listing, context: Context) -> bool:
    """Whether it lists a member that may be in a binary, where reading the source cannot see it."""
    if listing.entry_id or listing.kind is not ListingKind.API or last_part(listing.target).startswith("_"):
        return False
    holder = context.class_of(listing.target)
    is_native = holder and any(one.native for one in (holder, *context.related(holder, "base")))
    return bool(is_native) and not context.is_internal(listing.target)


def missing_native(listing: Listing, context: Context) -> Iterator[Fault]:
    if is_native_member(listing, context) and not last_part(listing.target).isupper():
        yield Fault(listing.line, f"{listing.target} is listed, but no source gives it a docstring. {_FOR_NATIVE}")


def _overrides_standard(entry: Entry, context: Context) -> bool:
    """Whether a member overrides one from the standard library, as `keys` does in a subclass of dict."""
    return any(last_part(entry.title) in dir(_standard(base)) for base in _outside_bases(entry, context))


def _unseen_base(entry: Entry, context: Context) -> str | None:
    """A base of its class whose members are unknown."""
    return next((base for base in _outside_bases(entry, context) if _standard(base) is None), None)


def _outside_bases(entry: Entry, context: Context) -> list[str]:
    holder = context.class_of(entry.title) if entry.type in ("method", "property") else None
    return list(holder.facts.unread_bases) if holder and holder.facts else []


def _standard(name: str) -> object | None:
    module = (owner_of(name) or "builtins").replace("typing_extensions", "typing")
    return getattr(importlib.import_module(module), last_part(name), None) if module in _STANDARD else None

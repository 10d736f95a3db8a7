"""What the docs list, against what there is: should-not-export, uncategorised and dangling-name."""

from collections.abc import Iterator

from kb.audit.api.docstrings import is_native_member
from kb.audit.context import Context
from kb.audit.inputs import names_of, texts_of
from kb.audit.rule import Fault, Severity
from kb.model.records import Entry, Kind, Listing, ListingKind, Origin
from kb.names.dotted import last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, exists, is_code, names_without_entry

_PRIVATE = "has a private name, but is published. Remove it from the docs, or give it a public name."
_INTERNAL = "matches audit.internal, but is published. Take it out of the docs, or start its name with an underscore."


def exported(entry: Entry, context: Context) -> Iterator[Fault]:
    if entry.kind is not Kind.API or not context.is_published(entry):
        return
    if any(map(context.is_internal, names_of(entry))):
        yield Fault(entry.line, f"{entry.title} {_INTERNAL}")
    elif context.is_shown(entry) and all(map(_is_private, names_of(entry))):
        # Some are there to be overridden or called, as a named tuple's _replace is.
        yield Fault(entry.line, f"{entry.title} {_PRIVATE}", severity=Severity.WARNING)


def exported_row(listing: Listing, context: Context) -> Iterator[Fault]:
    """What is private is not harvested, so its row names nothing."""
    if listing.kind is ListingKind.API and not listing.entry_id:
        if context.is_internal(listing.target):
            yield Fault(listing.line, f"{listing.target} {_INTERNAL}")
        elif _is_private(listing.target):
            yield Fault(listing.line, f"{listing.target} {_PRIVATE}", severity=Severity.WARNING)


def _is_private(name: str) -> bool:
    return last_part(name).startswith("_") and not name.endswith("__")


def uncategorised(entry: Entry, context: Context) -> Iterator[Fault]:
    is_callable = entry.type in ("function", "class") and not any(map(context.is_internal, names_of(entry)))
    if is_callable and entry.texts and context.is_left_out(entry):
        message = f"{entry.title} is not listed in the docs, unlike other APIs of {owner_of(entry.title)}. Add it."
        yield Fault(entry.line, message)


def dangling_row(listing: Listing, context: Context) -> Iterator[Fault]:
    if listing.entry_id:
        return
    name = listing.target
    if listing.kind is not ListingKind.API:
        # A toctree's rows are also links, which the linker has judged. A nav's are not.
        if listing.path.endswith((".yml", ".yaml")) and name.endswith(".md") and not name.startswith(".."):
            message = f'The page "{name.lstrip("/")}" is listed, but does not exist. Correct or remove it.'
            yield Fault(listing.line, message, name)
    elif not (is_native_member(listing, context) or context.is_internal(name) or "._" in name):
        yield from _absent(name, listing.line, context)


def dangling_page(entry: Entry, context: Context) -> Iterator[Fault]:
    """A page describes a function or a class that its module lacks."""
    if entry.type in ("function", "class") and not is_code(entry) and texts_of(entry, Origin.REFERENCE):
        module = context.api(owner_of(entry.title))
        if module and module.type == "module" and is_code(module) and not module.native and "._" not in entry.title:
            answer = exists(entry.title, lambda name: None if name == entry.title else context.api(name))
            cause = _unseen(module.title, "it") if answer is Answer.NOT_KNOWN else f"{module.title} does not export it."
            message = f"{entry.title} has a page, but {cause} Correct or remove the page."
            yield Fault(entry.line, message, severity=Severity.WARNING)


def _absent(name: str, line: int, context: Context) -> Iterator[Fault]:
    holder = next(filter(context.api, prefixes(name)), "")
    found = context.api(holder)
    if found and is_code(found):
        lacking = library_of(name[len(holder) + 1 :])
        answer = exists(f"{holder}.{lacking}", context.api)
        if answer is Answer.YES or lacking in names_without_entry(found):
            return
        # Other code may set it on an instance of a class.
        severity = None if answer is Answer.NO and found.type == "module" else Severity.WARNING
        cause = f'{holder} has no "{lacking}".' if answer is Answer.NO else _unseen(holder, f'"{lacking}"')
        yield Fault(line, f"{name} is listed, but {cause} Correct or remove it.", severity=severity)


def _unseen(holder: str, member: str) -> str:
    return f"the source of {holder} does not show {member}. Whether it exists at run time is not known."

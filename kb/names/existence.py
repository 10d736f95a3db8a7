"""Whether a name exists. Links, the audit, checks, comparisons and porting all ask here, so they agree."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from kb.limits import NESTING
from kb.model.apis import Dynamic, Facts, Gap
from kb.names.dotted import depth, last_part, owner_of

if TYPE_CHECKING:
    from kb.model.records import Entry

FindApi = Callable[[str], "Entry | None"]  # By a qualified name, which may go through an alias or be inherited.

# Bases from Python's standard library that bring no members, and those that bring a built-in class's.
_EMPTY_BASES = ("abc.ABC", "typing.Generic", "typing.Protocol")
_LIKE_BUILTIN = {"typing.TypedDict": "dict", "typing.NamedTuple": "tuple"}


class Answer(Enum):
    YES = auto()
    NO = auto()
    NOT_KNOWN = auto()


def exists(name: str, find: FindApi, earlier: FindApi | None = None) -> Answer:
    """Whether a qualified name works. Nothing is known of a library that has no entry.

    `earlier` finds the APIs of a version that had the name, which settles more. A stub or a manual may leave names
    out, but one that it has dropped is gone. A class's `__getattr__` that was there before is for something else.
    """
    if find(name):
        return Answer.YES
    if not (owner_name := owner_of(name)) or depth(name) > NESTING:
        return Answer.NOT_KNOWN
    if owner := find(owner_name):
        return _has_member(owner, last_part(name), earlier(owner_name) if earlier else None)
    return Answer.NO if exists(owner_name, find, earlier) is Answer.NO else Answer.NOT_KNOWN


def names_without_entry(owner: Entry | None) -> tuple[str, ...]:
    """The members that the code of a module or class names, though they are no public API."""
    return (*owner.facts.other_names, *owner.facts.dynamic_names) if owner and owner.facts else ()


def needs_import(facts: Facts | None) -> bool:
    """Whether a module or class has members that only importing it would show."""
    return facts is not None and Gap.MEMBERS in facts.gaps


def is_code(entry: Entry) -> bool:
    """Whether a package defines an API, and not only a page."""
    is_page = any(text.path == entry.path and text.origin != "docstring" for text in entry.texts)
    return entry.kind == "api" and not is_page and (entry.native or entry.path.endswith((".py", ".pyi")))


def _has_member(owner: Entry, member: str, before: Entry | None) -> Answer:
    """The answer for a member that has no entry."""
    facts = owner.facts or Facts()
    inherited = {_base_has(base, member) for base in facts.unread_bases}
    if member in facts.other_names or Answer.YES in inherited:
        return Answer.YES
    was_dynamic = owner.type != "module" and before and before.facts and before.facts.dynamic
    # A `__getattr__` often knows a name only to say that it is gone.
    may_be_made = member in facts.dynamic_names or (facts.dynamic is Dynamic.ANY and not was_dynamic)
    is_private = member.startswith("_") and not before  # Few such names are recorded.
    is_open = may_be_made or is_private or needs_import(facts) or Answer.NOT_KNOWN in inherited
    return Answer.NO if _shows_members(owner, is_compared=before is not None) and not is_open else Answer.NOT_KNOWN


def _shows_members(owner: Entry, *, is_compared: bool) -> bool:
    """Whether what was read of it would have shown the member."""
    if owner.facts and owner.facts.members_read:
        return is_compared or (not owner.native and owner.type != "property")
    return is_compared and not is_code(owner) and owner.type in ("module", "class", "property")


def _base_has(base: str, member: str) -> Answer:
    base = base.replace("typing_extensions.", "typing.")
    if base in _EMPTY_BASES:
        return Answer.NO
    builtin = getattr(builtins, _LIKE_BUILTIN.get(base, base), None)
    if not isinstance(builtin, type):
        return Answer.NOT_KNOWN
    return Answer.YES if hasattr(builtin, member) else Answer.NO

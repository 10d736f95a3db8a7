"""The heading of each API, against its signature and its link."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from kb.audit.context import Context
from kb.audit.mapping.sides import halves, is_method
from kb.audit.rule import Fault
from kb.code.signatures import signature_name
from kb.mappings.names import is_class, is_qualified
from kb.model.mappings import MappingRecord
from kb.names.dotted import depth, last_part, library_of, owner_of, parts

_PAGE_ENDING = re.compile(r"(?:[_.-](?:cn|en|zh))?\.(?:html?|md|rst)$")
_INDEXES = ("index", "overview", "readme", "api", "reference")


def against_signature(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        heading = half.side.name
        names = [signature_name(code.text) for code in half.side.signatures]
        names = [name for name in names if re.fullmatch(r"[\w.]+", name, re.ASCII)]
        if is_qualified(heading) and names and not any(_is_same(heading, name, context) for name in names):
            message = f"The heading says {heading}, but the signature under it is of {names[0]}. Fix one of them."
            yield Fault(half.side.line, message, heading)
        elif half.is_source and is_qualified(heading) and not _is_same(heading, mapping.source_api, context):
            message = f"The heading says {heading}, but the title says {mapping.source_api}. Fix one of them."
            yield Fault(half.side.line, message, heading)


def _is_same(heading: str, name: str, context: Context) -> bool:
    """Whether two names mean one API. A signature may leave out modules, or name those where it is defined."""
    if (api := context.api(heading)) and api is context.api(name):
        return True
    shorter, longer = sorted((parts(heading), parts(name)), key=len)
    remaining = iter(longer)
    return shorter[-1] == longer[-1] and all(part in remaining for part in shorter)


def against_link(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        heading = half.side.name
        if is_qualified(heading) and (other := _other_api(heading, half.side.url or "")):
            yield Fault(half.side.line, f"The heading {heading} links to {other}. Link to its own page.", heading)


def _other_api(name: str, url: str) -> str | None:
    """The API that an address names, if that is not this one. An index page, or an anchor such as id7, names none."""
    address, _, anchor = unquote(url).partition("#")
    folder, _, file = address.partition("?")[0].rpartition("/")
    page = _PAGE_ENDING.sub("", file)
    if "://" not in address or page == file:
        return None
    if linked := next(
        (one for one in (anchor, page) if is_qualified(one) and library_of(one) == library_of(name)), None
    ):
        is_section = linked == page and _has_words(anchor, last_part(name))
        return None if is_section or _covers(linked, name) else linked
    if _letters(page) == _letters(last_part(name)) or _has_words(anchor, last_part(name)):
        return None
    if _letters(page) in map(_letters, parts(owner_of(name))):
        # On a class's page, a member's anchor is made of its signature.
        is_signature = is_method(name) and anchor.isascii() and anchor.count("-") > 2 and not _has_words(anchor, page)
        return f"#{anchor}" if is_signature else None
    # A page about one API is in its library's folder, or has its name for a title and so for an anchor.
    is_of_api = _letters(page) == _letters(anchor) if anchor else library_of(name) in folder.split("/")[3:]
    return page if is_of_api and page.isidentifier() and page.lower() not in _INDEXES else None


def _covers(linked: str, name: str) -> bool:
    """Whether it is that API, what holds it, a member of it, or its twin: a method for a function, or the like."""
    if f"{name}.".startswith(f"{linked}.") or (is_class(name) and last_part(owner_of(linked)) == last_part(name)):
        return True
    is_elsewhere = depth(linked) > depth(name) and not linked.startswith(f"{owner_of(name)}.")
    return _letters(last_part(linked)) == _letters(last_part(name)) and (is_method(name) or not is_elsewhere)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _has_words(anchor: str, name: str) -> bool:
    def spaced(text: str) -> str:
        return f" {' '.join(re.findall('[a-z0-9]+', text.lower()))} "

    return spaced(name) in spaced(anchor)

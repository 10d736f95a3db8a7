"""orphan-page: the linker has found the pages that no navigation lists, and this follows the links to them."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from kb.audit.inputs import AuditInput, File
from kb.audit.rules import ORPHAN
from kb.model.records import LinkKind, Origin, Text

_NO_LINKS = (LinkKind.MENTION, LinkKind.USE, LinkKind.UNDEFINED, LinkKind.IMAGE)


def linked_pages(records: AuditInput) -> set[File]:
    """The unlisted pages that a reader can come to. One that only an orphan leads to is fixed with that orphan."""
    unlisted = {(one.source, one.path): one.root for one in records.problems if one.rule == ORPHAN}
    leads: dict[File, set[File]] = defaultdict(set)
    for origin, page in _links(records, unlisted) if unlisted else ():
        if page != origin:
            leads[origin].add(page)
    led_to = set().union(*leads.values())
    pending, reached = [origin for origin in leads if origin not in unlisted or origin not in led_to], set()
    while pending:
        pending += (new := leads.pop(pending.pop(), set()))
        reached |= new
    return reached


def _links(records: AuditInput, unlisted: dict[File, str]) -> Iterator[tuple[File, File]]:
    """A link to an API leads to the pages that show it. One that kb cannot follow may mean any page of that name."""
    pages: dict[str | None, list[File]] = defaultdict(list)
    places: list[tuple[str | None, File]] = [(_name(page[1]), page) for page in unlisted]
    places += ((entry.id, (one.source, one.path)) for entry in records.entries for one in (entry, *entry.texts))
    places += ((row.entry_id, (row.source, row.path)) for row in records.listings if row.shown_in == "")
    for key, page in places:
        if key and page in unlisted:
            pages[key].append(page)
    for text in (text for entry in records.entries for text in entry.texts if text.origin is not Origin.THREAD):
        for source, path in (page for key in _keys(text) for page in pages.get(key, ())):
            # A README beside the site leads nobody there.
            if text.origin is not Origin.PAGE or text.source != source or text.path.startswith(unlisted[source, path]):
                yield (text.source, text.path), (source, path)


def _keys(text: Text) -> Iterator[str]:
    links = (link for link in text.links if link.kind not in _NO_LINKS and (link.doubt or not link.broken))
    return (link.entry_id or _name(link.target) for link in links if link.entry_id or link.kind is not LinkKind.API)


def _name(path: str) -> str:
    """What a page's path and its address have in common."""
    folder, name = posixpath.split(posixpath.splitext(unquote(path.partition("#")[0]).rstrip("/"))[0])
    return posixpath.basename(folder) if name in ("index", "README") else name

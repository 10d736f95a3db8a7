"""What each link of an entry leads to."""

import re
from collections.abc import Iterable

from kb.ingest.formats import PAGES
from kb.ingest.link.files import BROKEN, UNKNOWN, Target
from kb.ingest.link.targets import Targets
from kb.model.record import replace
from kb.model.records import GLOSSARY, Entry, Link, LinkKind, Origin, Text
from kb.yamlfile import shipped

MENTIONS = (LinkKind.MENTION, LinkKind.USE)
_TO_FILES = (LinkKind.URL, LinkKind.IMAGE, LinkKind.FILE)
_LONGEST_LABEL = 200  # That may spell an API. Each way to cut one into a name is tried.

Links = list[list[Link]]  # For each text of an entry, its distinct links. Each has only 1 or 0 for its line.


def links_of(texts: Iterable[Iterable[Link]]) -> Links:
    """The links without their places, and without what they lead to. It is empty if no text has any."""
    found = [dict.fromkeys([(link.kind, link.target, link.line and 1) for link in links]) for links in texts]
    return [[Link(*link) for link in links] for links in found] if any(found) else []


def resolved(links: Links, entry: Entry, targets: Targets) -> tuple[Links, list[str]]:
    """Resolve the links of an entry, given by its interface. Return too the files whose texts that depended on."""
    targets.consulted.clear()
    texts = zip(links, entry.texts, strict=True)
    return [[_resolved(link, text, entry, targets) for link in own] for own, text in texts], sorted(targets.consulted)


def _resolved(link: Link, text: Text, entry: Entry, targets: Targets) -> Link:
    if link.kind in MENTIONS:
        named = targets.mention(link.target)
        return Link(link.kind, link.target, link.line, named.id) if named and named.id != entry.id else link
    target = _target(link, text, targets)
    is_broken = target.broken and bool(link.line) and not _is_broken_in_include(link, text, targets)
    if target.entry:
        title = target.title if link.kind in (LinkKind.LABEL, LinkKind.DOCUMENT) else ""
        return Link(
            link.kind, link.target, link.line, target.entry.id, target.anchor, is_broken, 0, target.doubt, title
        )
    link = replace(link, broken=True, doubt=target.doubt + _unseen(link, text, targets)) if is_broken else link
    return _spelled_out(link, targets) if link.kind is LinkKind.LABEL else link


def _unseen(link: Link, text: Text, targets: Targets) -> tuple[str, ...]:
    """What may have the target of a broken link, where the source is only a part of its repository."""
    sites = targets.read_sources[text.source].sites
    is_by_name = link.kind in (LinkKind.DOCUMENT, LinkKind.LABEL)
    if is_by_name and not sites.around and any(read.sites.found for read in targets.read_sources.values()):
        return ("a site in another source, which may include this page",)
    roots = tuple(site.root for site in sites.found)  # A site that comes with it has all its pages.
    is_to_page = is_by_name or "." not in link.target or link.target.partition("#")[0].endswith(PAGES)
    may_lack = (is_by_name or link.kind in _TO_FILES) and not (is_to_page and text.path.startswith(roots))
    return ("the files that a source distribution leaves out",) if sites.is_sdist and may_lack else ()


def _is_broken_in_include(link: Link, text: Text, targets: Targets) -> bool:
    """Whether a page that this one includes has the same broken link, which is then reported there, on its own line."""
    includers = targets.read_sources[text.source].includers
    paths = (path for path, pages in includers.items() if text.path in pages and text.path not in includers)
    return any(_target(link, other, targets).broken for path in paths for other in _having(link, text, path, targets))


def _having(link: Link, text: Text, path: str, targets: Targets) -> list[Text]:
    """The texts of another file of the same source that have such a link."""
    texts = targets.texts_in(text.source, path)
    return [other for other in texts if any((one.kind, one.target) == (link.kind, link.target) for one in other.links)]


def _spelled_out(link: Link, targets: Targets) -> Link:
    """A reference to a label that no page has gets words, and leads to the API that the label spells, if any."""
    if len(link.target) > _LONGEST_LABEL or not (prefix := re.match(shipped("markup")["api_label"], link.target)):
        return replace(link, title=link.target.replace("_", " ").strip()) if "_" in link.target else link
    spelling = link.target[prefix.end() :]
    names = targets.spelled(spelling)
    if len(names) == 1 and (api := targets.named(names[0])):
        return replace(link, entry_id=api.id, title=names[0])
    lost = {name.replace(".", "_"): [name] for name in shipped("markup")["lost_modules"]}
    for cut in (n for n in range(len(spelling) - 2, 0, -1) if spelling[n] == "_"):
        if owners := targets.spelled(spelling[:cut]) or lost.get(spelling[:cut]):
            return replace(link, title=f"{owners[0]}.{spelling[cut + 1 :]}")
    return replace(link, title=spelling)


def _target(link: Link, text: Text, targets: Targets) -> Target:
    read = targets.read_sources[text.source]
    match link.kind:
        case LinkKind.UNDEFINED:  # A page that includes the file may define it.
            is_lacking = all(_having(link, text, page, targets) for page in read.includers.get(text.path, ()))
            return BROKEN if is_lacking and not read.sites.builder(text.path).may_define(link.target) else UNKNOWN
        case LinkKind.API if link.target.startswith(GLOSSARY) and text.origin in (Origin.PAGE, Origin.REFERENCE):
            return targets.term(text.source, text.path, link.target)
        case LinkKind.API:
            return targets.api(link.target, text.name)
        case LinkKind.EXAMPLE:
            return targets.api(link.target.partition(":")[0])
        case LinkKind.LABEL:
            found = targets.label(text.source, link.target, text.path)
            # A docstring's labels are in its project's site, which need not be a source.
            return UNKNOWN if found.broken and text.origin is Origin.DOCSTRING else found
    if text.origin in (Origin.DOCSTRING, Origin.THREAD) and "://" not in link.target:
        return UNKNOWN  # Relative to a page that is not this file.
    find = {LinkKind.DOCUMENT: targets.document, LinkKind.FILE: targets.file}.get(link.kind, targets.url)
    found = find(text.source, text.path, link.target)
    # A file that pages include is written for one of those.
    pages = read.includers.get(text.path, ()) if found.broken else ()
    return next((other for page in pages if not (other := find(text.source, page, link.target)).broken), found)

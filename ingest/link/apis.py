"""One API, one entry: its docstrings, reference pages, translations and operators, joined."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from kb.ingest.formats import HTML
from kb.ingest.link.deprecations import stated_deprecation
from kb.ingest.link.groups import Group
from kb.ingest.markup.text import text_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Contribution, Draft, Entry, Kind, Origin, Signature, Text
from kb.render.plain.document import plain

_ORDER = {origin: index for index, origin in enumerate(Origin)}
_NEW_WORDS = 0.2  # The share of a block's words that building it may add, as in labels and the titles of links.


def joined_api(key: str, group: Group, sourced: Sequence[tuple[str, Draft]]) -> Entry:
    """`sourced` are the group's drafts, each with its source."""
    (source, first), own = sourced[0], group.published_name
    drafts = sorted(
        (draft for _, draft in sourced), key=lambda draft: (draft.name not in (own, group.name), draft.secondary)
    )
    written = [
        replace(d.text, name=own) if d.name == group.name != own else d.text
        for d in drafts
        if d.text and d.text.sections
    ]
    texts = written
    if len(written) > 1:
        texts = sorted(_without_repeats(list(_distinct(written))), key=lambda text: _ORDER[text.origin])
    # The defining draft's signatures stand first, in their own order.
    others = (signature for draft in drafts if draft is not first for signature in draft.signatures)
    signatures = (*first.signatures, *sorted(others, key=lambda signature: _ORDER[signature.origin]))
    names = dict.fromkeys(name for draft in drafts for name in (draft.name, *draft.aliases))
    published = sorted(
        (d.text for d in drafts if d.text and d.text.url), key=lambda t: t.origin is not Origin.REFERENCE
    )
    marked = next((draft.deprecated for draft in (first, *drafts) if draft.deprecated), None)
    stated = stated_deprecation(texts, [param.name for signature in signatures for param in signature.params])
    return Entry(
        id=key,
        kind=Kind.API,
        name=own,
        title=own,
        summary=next((text.summary for text in texts if text.summary), ""),
        source=source,
        path=first.path,
        line=first.line,
        url=published[0].url if published else None,
        type=first.type,
        native=first.native,
        internal=first.internal,
        language=first.language,
        facts=first.facts,
        messages=first.messages,
        aliases=tuple(name for name in names if name and name != own),
        signatures=tuple(signature.renamed(group.name, own) for signature in signatures),
        texts=tuple(texts),
        contributions=tuple(_contribution(*pair, signatures) for pair in sourced),
        relations=group.relations,
        unpublished=first.unpublished if all(draft.unpublished for draft in drafts) else None,
        deprecated=replace(marked, since=marked.since or stated.since) if marked and stated else marked or stated,
    )


def _contribution(source: str, draft: Draft, signatures: Sequence[Signature]) -> Contribution:
    """What one draft adds to an entry that has these `signatures`."""
    return Contribution(
        source,
        draft.path,
        draft.unpublished,
        names=(draft.name or "", *draft.aliases),
        signatures=tuple(n for n, signature in enumerate(signatures) if signature in draft.signatures),
        deprecated=draft.deprecated,
    )


def _distinct(texts: list[Text]) -> Iterator[Text]:
    """A file that a page includes may be read as a page too."""
    alike = defaultdict(list)
    for text in texts:
        alike[text.source, text.name, *(section.plain for section in text.sections)].append(text)
    for same in alike.values():
        published = max(reversed(same), key=lambda text: (not text.unpublished, text.url is not None))
        yield replace(published, copies=len(same) - 1)


def _without_repeats(texts: list[Text]) -> Iterator[Text]:
    """A built page shows the docstring or the source that it was made from. Only what it adds to those is kept."""
    sources = [text for text in texts if not text.path.lower().endswith(HTML)]
    yield from sources
    said = Counter(_words(" ".join(s.title + " " + s.plain for text in sources for s in text.sections)))
    for text in (text for text in texts if text.path.lower().endswith(HTML)):
        blocks = tree.unpack(*text.sections) if sources else ()
        added = [block for block in blocks if not _is_repeat(block, said)]
        if len(added) == len(blocks):
            yield text
        elif any(type(block) not in (tree.Anchor, tree.Heading) for block in added):
            rest = text_of(added, text.origin, text.path)
            yield replace(text, summary=rest.summary, sections=rest.sections, links=rest.links, formulas=rest.formulas)


def _is_repeat(block: tree.Block, said: Counter[str]) -> bool:
    """A generator adds types and defaults to a list of fields, so there only the meanings count."""
    fields = [node for node in tree.walk([block]) if type(node) is tree.Field]
    own = Counter(_words(plain([part for one in fields for part in one.children] if fields else [block])))
    return type(block) is not tree.Anchor and (own - said).total() <= own.total() * _NEW_WORDS


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|[^\W_]", text.lower())

"""A text without its hidden sections, and without what the linker copied into it from something left out."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kb.ingest.link.categories import own_title
from kb.ingest.link.references import example_of, may_only_point
from kb.ingest.markup.params import with_params
from kb.ingest.markup.text import summary_of, text_of, with_blocks
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Entry, Link, LinkKind, Origin, Section, Text
from kb.render.plain.document import words

_OMISSION = "…"  # It stands for a link that had no words but its target's title.
_BY_NAME = (LinkKind.API, LinkKind.MENTION, LinkKind.USE)  # Such a link is only the name that its author wrote.


class PublicTexts:
    def __init__(self, before: Mapping[str, Entry], kept: Mapping[str, Entry]) -> None:
        """`before` has every entry by its id, and `kept` those that stay, with the texts that stay."""
        self._before, self._kept = before, kept
        self._reduced = {
            key
            for key, entry in before.items()
            if key not in kept or kept[key].texts != entry.texts or any(map(_hidden_sections, entry.texts))
        }

    def public(self, text: Text) -> Text:
        doubtful = [link for link in text.links if link.entry_id in self._reduced]
        if not doubtful and not _hidden_sections(text):
            return text
        dead = {link for link in doubtful if self._leads_to_hidden(link)}
        sections = self._sections(text, dead)
        public = replace(text, links=tuple(link for link in text.links if link not in dead))
        if sections != text.sections:
            return _with_sections(public, sections)
        # A text that only says "See x" has the summary of x.
        is_pointer = text.origin is not Origin.PAGE and may_only_point(text)
        if is_pointer and any(self._was_summary(link, text.summary) for link in doubtful):
            return replace(public, summary=summary_of(tree.unpack(*sections)))
        return public

    def _leads_to_hidden(self, link: Link) -> bool:
        whole, target = self._before[link.entry_id or ""], self._kept.get(link.entry_id or "")
        if not target:
            return True
        if link.kind is LinkKind.EXAMPLE:
            return example_of(whole, link.target) != example_of(target, link.target)
        sections = [section for text in target.texts for section in text.sections if not section.unpublished]
        titles = {"", own_title(target), *target.aliases, *(section.title for section in sections)}
        return link.title not in titles or link.anchor not in {None, *(section.anchor for section in sections)}

    def _was_summary(self, link: Link, summary: str) -> bool:
        """Return whether the summary may be that of a text which the link's target has lost."""
        target = self._kept.get(link.entry_id or "")
        whole = [text for text in target.texts if not _hidden_sections(text)] if target else []
        return all(text.summary != summary for text in whole)

    def _sections(self, text: Text, dead: set[Link]) -> tuple[Section, ...]:
        """Return the public sections. A dead link keeps only its author's words, since its target is a path."""
        unlinked = {(x.kind, x.target): x for x in dead if x.kind not in _BY_NAME and "://" not in x.target}
        examples = [example_of(self._before[x.entry_id or ""], x.target) for x in dead if x.kind is LinkKind.EXAMPLE]

        def is_generated(node: tree.Node) -> bool:
            """Whether it is a built page's link that has the title of a page which is left out."""
            if type(node) is not tree.Reference or node.line or not (link := unlinked.get((node.kind, node.target))):
                return False
            return words(node.children) == self._before[link.entry_id or ""].title

        def change(node: tree.Node) -> Sequence[tree.Node] | None:
            if type(node) is tree.Reference and (link := unlinked.get((node.kind, node.target))):
                is_title = node.children in ((), (link.title,)) or is_generated(node)
                return [_OMISSION] if is_title else tree.transformed(node.children, change)
            return [] if type(node) is tree.CodeBlock and node in examples else None

        public = [section for section in text.sections if not section.unpublished]
        public = list(_without_teasers(public, is_generated)) if unlinked else public
        if len(public) == len(text.sections) and not unlinked:
            return text.sections
        # All are rendered again: as it was typed, one section's Markdown may hold the address of another's link.
        return tuple(with_blocks(section, tree.transformed(tree.unpack(section), change)) for section in public)


def _without_teasers(sections: Sequence[Section], is_generated: Callable[[tree.Node], bool]) -> Iterator[Section]:
    """A list of posts gives each a heading that links to it, and below that its opening."""
    teaser_level = 0
    for section in sections:
        if not 0 < teaser_level < section.level:
            teaser_level = section.level if any(map(is_generated, tree.walk(tree.unpack(section)[:1]))) else 0
        if not teaser_level:
            yield section


def _hidden_sections(text: Text) -> list[Section]:
    return [section for section in text.sections if section.unpublished]


def _with_sections(text: Text, sections: tuple[Section, ...]) -> Text:
    """Return the text with these sections, and with all that was drawn from its old ones drawn again."""
    blocks = tree.unpack(*sections)
    fresh = text_of(blocks, text.origin, text.path, text.line)
    targets = {(link.kind, link.target) for link in fresh.links}
    is_from_front_matter = text.origin is Origin.PAGE and text.summary != summary_of(tree.unpack(*text.sections))
    public = replace(
        text,
        sections=sections,
        summary=text.summary if is_from_front_matter else fresh.summary,
        links=tuple(link for link in text.links if (link.kind, link.target) in targets),
        formulas=fresh.formulas,
        example="" if _hidden_sections(text) else text.example,
    )
    return with_params(public, blocks) if text.params or text.returns else public

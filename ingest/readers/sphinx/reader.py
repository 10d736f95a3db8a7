"""One reStructuredText file: a page, the APIs on it, or one API that has the page to itself."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from docutils import nodes

from ingest.files import SourceFile
from ingest.markup.doctree import Directive, Heading
from ingest.markup.examples import example_markers, with_example_links
from ingest.markup.page import page
from ingest.markup.rst import BlockReader
from ingest.markup.text import text_of, without_embedded_files
from ingest.readers.sphinx import objects
from ingest.readers.sphinx.listings import listings
from ingest.sites.sphinx import sphinx_id
from kb.model import tree
from kb.model.records import Draft, LinkKind, Listing, ListingKind, Origin, Reading
from kb.names.dotted import qualified
from kb.render.plain.document import words

SUFFIXES = (".rst",)


def read(file: SourceFile) -> Reading:
    reader = SphinxReader(file)
    document = reader.start(without_embedded_files(file.text()))
    reader.subject_node = _sole_subject(document)
    blocks = (*reader.blocks(document.children), *reader.take_labels())
    if reader.subject:
        drafts = [*_subject_with_members(reader.subject, blocks, file.path), *reader.drafts]
    else:
        drafts = [reader.page(blocks), *(_with_following(draft, blocks) for draft in reader.drafts)]
    return Reading(tuple(drafts), tuple(reader.listings))


class SphinxReader(BlockReader):
    """Takes each described API out of the page, leaving a link, and notes what the page lists."""

    def __init__(self, file: SourceFile) -> None:
        super().__init__()
        self.path = file.path
        self.drafts: list[Draft] = []
        self.listings: list[Listing] = []
        self.subject: objects.Declaration | None = None
        self.subject_node: Directive | None = None
        self._site = file.settings.site
        self._markers = example_markers(file)
        self._scope: str | None = None
        self._headings: list[tuple[int, str]] = []

    def embedded(self, rst: str, line: int) -> tree.Blocks:
        """Read directives that stand in a page of another format."""
        return (*self.blocks(self.start("\n" * (line - 1) + rst).children), *self.take_labels())

    def page(self, blocks: tree.Blocks, line: int = 1, properties: tuple[tuple[str, str], ...] = ()) -> Draft:
        text = text_of(blocks, Origin.PAGE, self.path, line)
        return page(replace(text, links=(*text.links, *self.unseen)), properties)

    def block(self, node: Any) -> tree.Blocks:
        if isinstance(node, Directive | nodes.table):
            self.listings += listings(node, self._titles, self._scope, self._site)
        blocks = super().block(node)
        if isinstance(node, Heading):
            self._headings = [heading for heading in self._headings if heading[0] < node["level"]]
            self._headings.append((node["level"], words(tree.as_inlines(blocks))))
            if self._site.name == "sphinx" and isinstance(heading := blocks[0], tree.Heading):
                return (tree.Heading(heading.level, heading.children, heading.line, _sphinx_anchor(node, heading)),)
        elif self._markers and isinstance(node, nodes.paragraph) and any(m in node.rawsource for m in self._markers):
            return with_example_links(blocks, self._markers, self.inline.places)
        return blocks

    @property
    def _titles(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings)

    def directive(self, name: str, node: Directive) -> tree.Blocks:
        if name in ("module", "currentmodule", "automodule"):
            self._scope = node["argument"].partition("\n")[0] if node["argument"] != "None" else None
        declared = objects.declaration(node, self._scope)
        outer = self._scope
        if name == "autoclass" or (declared and declared.type == "class"):
            self._scope = declared.name if declared else qualified(node["argument"].partition("(")[0], outer)
        blocks = self._declared(declared, node) if declared else super().directive(name, node)
        if declared or name == "autoclass":
            self._scope = outer
        return blocks

    def _declared(self, declared: objects.Declaration, node: Directive) -> tree.Blocks:
        position = len(self.drafts)
        blocks = (*self.take_labels(), *tree.paragraph(declared.prose, line=declared.line), *self.blocks(node.children))
        if node is self.subject_node:
            self.subject = declared
            return blocks
        draft = objects.api(declared, blocks, self.path)
        self.drafts.insert(position, draft)
        self.listings.append(Listing(ListingKind.API, declared.name, declared.line, self._titles))
        label = tree.Code(declared.signatures[0].text if declared.signatures else declared.name)
        link = tree.Reference(LinkKind.API, declared.name, (label,), declared.line)
        return tree.paragraph(link, " ", draft.text.summary if draft.text else "", line=declared.line)


def _sphinx_anchor(node: Heading, heading: tree.Heading) -> str:
    """A numbered id moves whenever the page does, so a label before the heading is better."""
    own: str = node["ids"][0]
    labels = (sphinx_id(child.name) for child in heading.children if isinstance(child, tree.Anchor))
    return next(filter(None, labels), own) if re.fullmatch(r"id\d+", own) else own


def _title(heading: Heading) -> str:
    return " ".join(heading.astext().split())


def _sole_subject(document: Any) -> Directive | None:
    """The directive of the one API that the page is about: its title names it, or nothing else precedes it."""
    found = [(i, d) for i, n in enumerate(document) if isinstance(n, Directive) and (d := objects.declaration(n, None))]
    if not found or any(declared.type not in ("method", "property", "attribute") for _, declared in found[1:]):
        return None
    index, declared = found[0]
    titles = [_title(node) for node in document[:index] if isinstance(node, Heading)]
    is_named = declared.name.rpartition(".")[2] in re.findall(r"\w+", "".join(titles), re.ASCII)
    is_first = not any(isinstance(node, nodes.paragraph) for node in document[:index])
    # Where all is said inside the directive, the page is an ordinary one that holds an API.
    runs_on = any(isinstance(node, Heading | nodes.paragraph) for node in document[index + 1 :])
    return document[index] if len(titles) <= 1 and (is_named or (is_first and runs_on)) else None


def _subject_with_members(subject: objects.Declaration, blocks: tree.Blocks, path: str) -> list[Draft]:
    members = list(objects.members(subject, blocks)) if subject.type == "class" else []
    return [objects.api(subject, blocks, path), *(objects.api(m, blocks[span], path) for m, span in members)]


def _with_following(draft: Draft, blocks: tree.Blocks) -> Draft:
    """A directive with no content is described by the paragraphs after it."""
    if not draft.text or draft.text.sections or not draft.name:
        return draft
    start = next((n for n, block in enumerate(blocks) if _link_line(block) == draft.line), len(blocks)) + 1
    following = takewhile(lambda block: not (type(block) is tree.Heading or _link_line(block)), blocks[start:])
    declared = objects.Declaration(draft.name, draft.type or "", draft.line, draft.signatures)
    return objects.api(declared, [block for block in following if type(block) is not tree.Anchor], draft.path)


def _link_line(block: tree.Block) -> int | None:
    """For a paragraph that opens with a link to an API, as each does that stands for a directive."""
    first = block.children[0] if isinstance(block, tree.Paragraph) else None
    return first.line if isinstance(first, tree.Reference) and first.kind is LinkKind.API else None

"""One reStructuredText file: a page, the APIs on it, or one API that has the page to itself."""

import re
from dataclasses import replace
from typing import Any

from docutils import nodes

from ingest.files import SourceFile
from ingest.markup.anchors import site_of, sphinx_id
from ingest.markup.doctree import Directive, Heading, parse_rst
from ingest.markup.markdown import without_embedded_files
from ingest.markup.page import page
from ingest.markup.pieces import Piece, join
from ingest.markup.rst import BlockWriter
from ingest.readers.sphinx import objects
from ingest.readers.sphinx.listings import listings
from kb.model.records import Draft, LinkKind, Listing, ListingKind, Origin, Reading
from kb.names.dotted import qualified
from kb.render import markdown as writing

SUFFIXES = (".rst",)


def read(file: SourceFile) -> Reading:
    document = parse_rst(without_embedded_files(file.text()))
    writer = _PageWriter(document, file.path, with_ids=site_of(file.path, file.settings.site) == "sphinx")
    pieces = writer.pieces(document.children)
    if writer.subject:
        drafts = _subject_with_members(writer.subject, document.children, pieces, file.path)
    else:
        drafts = [page(join(pieces, Origin.PAGE, file.path, 1, converted=True))]
        drafts += [_with_following(draft, pieces) for draft in writer.drafts]
        writer.drafts.clear()
    return Reading((*drafts, *writer.drafts), tuple(writer.listings))


def read_embedded(rst: str, path: str) -> tuple[list[Piece], Reading]:
    """The directives in a page of another format: what they show there, and the APIs and the outline that they give."""
    document = parse_rst(rst)
    writer = _PageWriter(document, path, has_subject=False)
    pieces = writer.pieces(document.children)
    return pieces, Reading(tuple(writer.drafts), tuple(writer.listings))


class _PageWriter(BlockWriter):
    """Takes each described API out of the page, leaving a link, and notes what the page lists."""

    def __init__(self, document: Any, path: str, *, with_ids: bool = False, has_subject: bool = True) -> None:
        super().__init__(document)
        self.path = path
        self.drafts: list[Draft] = []
        self.listings: list[Listing] = []
        self.subject: objects.Declaration | None = None
        self._subject_node = _sole_subject(document) if has_subject else None
        self._with_ids = with_ids
        self._scope: str | None = None
        self._headings: list[tuple[int, str]] = []
        self._labels: list[str] = []

    def pieces(self, children: list[Any]) -> list[Piece]:
        """One piece for each node, empty where the node shows nothing."""
        pieces = []
        links, formulas = self.inline.links, self.inline.formulas
        for node in children:
            first_link, first_formula = len(links), len(formulas)
            line = next((part.line for part in node.findall() if part.line), self.inline.line)
            markdown = self.block(node)
            labels, self._labels = (self._labels, []) if markdown else ([], self._labels)
            anchor = _sphinx_anchor(node, labels) if self._with_ids and isinstance(node, Heading) else None
            found = (tuple(links[first_link:]), tuple(formulas[first_formula:]))
            pieces.append(Piece(markdown, line, tuple(labels), *found, anchor))
            del links[first_link:], formulas[first_formula:]
        return pieces

    def block(self, node: Any) -> str:
        if isinstance(node, nodes.target) and "refuri" not in node:
            self._labels += node["names"] + node["dupnames"]
        elif isinstance(node, Heading):
            self._headings = [heading for heading in self._headings if heading[0] < node["level"]]
            self._headings.append((node["level"], _title(node)))
        elif isinstance(node, Directive | nodes.table):
            self.listings += listings(node, self._titles, self._scope)
        return super().block(node)

    @property
    def _titles(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings)

    def directive(self, name: str, node: Directive) -> str:
        if name in ("module", "currentmodule", "automodule"):
            self._scope = node["argument"].partition("\n")[0] if node["argument"] != "None" else None
        declared = objects.declaration(node, self._scope)
        outer = self._scope
        if name == "autoclass" or (declared and declared.type == "class"):
            self._scope = declared.name if declared else qualified(node["argument"].partition("(")[0], outer)
        markdown = self._declared(declared, node) if declared else super().directive(name, node)
        if declared or name == "autoclass":
            self._scope = outer
        return markdown

    def _declared(self, declared: objects.Declaration, node: Directive) -> str:
        prose = writing.paragraph(writing.escape(declared.prose))
        if node is self._subject_node:
            self.subject = declared
            return f"{prose}\n\n{self.blocks(node.children)}".strip()
        lead = Piece(prose, declared.line, tuple(self._labels))
        self._labels, position = [], len(self.drafts)
        draft = objects.api(declared, [lead, *self.pieces(node.children)], self.path)
        self.drafts.insert(position, draft)
        self.listings.append(Listing(ListingKind.API, declared.name, declared.line, self._titles))
        self.inline.move_to(declared.line)
        label = writing.code(declared.signatures[0].text if declared.signatures else declared.name)
        summary = writing.escape(draft.text.summary) if draft.text else ""
        return f"{self.inline.link(label, LinkKind.API, declared.name)} {summary}".strip()


def _sphinx_anchor(heading: Heading, labels: list[str]) -> str:
    """A numbered id moves whenever the page does, so a label before the heading is better."""
    own: str = heading["ids"][0]
    return next(filter(None, map(sphinx_id, labels)), own) if re.fullmatch(r"id\d+", own) else own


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


def _subject_with_members(
    subject: objects.Declaration, blocks: list[Any], pieces: list[Piece], path: str
) -> list[Draft]:
    headings = [
        (index, node["level"], _title(node), pieces[index].line)
        for index, node in enumerate(blocks)
        if isinstance(node, Heading) and pieces[index].line > subject.line
    ]
    members = list(objects.members(subject.name, headings, len(pieces))) if subject.type == "class" else []
    own = members[0][1].start if members else None
    return [objects.api(subject, pieces, path, own), *(objects.api(m, pieces[span], path) for m, span in members)]


def _with_following(draft: Draft, pieces: list[Piece]) -> Draft:
    """A directive with no content is described by the paragraphs after it."""
    if not draft.text or draft.text.sections or not draft.name:
        return draft
    following = []
    for piece in (piece for piece in pieces if piece.line > draft.line):
        if piece.markdown.startswith(("#", "[`")):
            break
        following.append(replace(piece, labels=(), links=(), formulas=()))
    declared = objects.Declaration(draft.name, draft.type or "", draft.line, draft.signatures)
    return objects.api(declared, following, draft.path)

"""One reStructuredText file: a page, the APIs on it, or one API that has the page to itself."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from docutils import nodes

from kb.ingest.files import SourceFile
from kb.ingest.markup.doctree import Directive, Heading
from kb.ingest.markup.examples import with_example_links
from kb.ingest.markup.extensions import LinesReader
from kb.ingest.markup.includes import Includes, copied
from kb.ingest.markup.omissions import Omissions
from kb.ingest.markup.page import keyword_properties, page
from kb.ingest.markup.rst import BlockReader, labelled, read_rst
from kb.ingest.markup.text import text_of, without_embedded_files
from kb.ingest.readers.sphinx import faults, objects
from kb.ingest.readers.sphinx.declarations import Declaration, Namespace, declarations
from kb.ingest.readers.sphinx.listings import listings
from kb.ingest.sites.unpublished import marks_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, LinkKind, Listing, ListingKind, Origin, Reading, Text
from kb.model.results.details import Deprecation
from kb.names.dotted import qualified, split_first
from kb.names.languages import PYTHON
from kb.render.plain.document import words
from kb.yamlfile import shipped

_NO_INDEX = frozenset({"noindex", "no-index"})
_MAIL_HEADER = re.compile(r"\A(?:[A-Z][\w-]*:(?:[ \xa0].*)?\n(?:[ \t]+\S.*\n)*){2,}")


def read(file: SourceFile) -> Reading:
    reader = SphinxReader(file)
    # A PEP opens with a header like a mail's. As a list of fields, it keeps its lines apart.
    text = _MAIL_HEADER.sub(lambda found: re.sub(r"(?m)^(?=\S)", ":", found[0].replace("\xa0", " ")), file.text())
    document = reader.start(without_embedded_files(text))
    reader.subject_node = objects.sole_subject(document)
    blocks = (*reader.blocks(document.children), *reader.take_labels())
    metadata = _metadata(document)
    reader.unseen += faults.undefined(document, reader.markers)
    if reader.subject:
        own = list(objects.subject_with_members(reader.subject, blocks, file.path))
        own[0] = replace(own[0], text=own[0].text and reader.with_unseen(own[0].text))
    else:
        own = [reader.page(blocks, properties=(*keyword_properties(metadata), *_index_entries(document)))]
    drafts = (*own, *reader.apis(blocks))
    return Reading(
        drafts,
        tuple(reader.listings),
        tuple(faults.malformed(document, file.path)),
        marks_of(metadata),
        reader.omissions.names(),
    )


class SphinxReader(BlockReader):
    """Takes each described API out of the page, leaving a link, and notes what the page lists."""

    def __init__(self, file: SourceFile) -> None:
        super().__init__(Includes(file.includes), Omissions(file.settings.builder.conditions))
        self.path = file.path
        self.drafts: list[Draft] = []
        self.listings: list[Listing] = []
        self.subject: Declaration | None = None
        self.subject_node: Directive | None = None
        self._site = file.settings.site
        markers = file.settings.example_markers
        self.markers = shipped("markup")["example_markers"] if markers is None else tuple(filter(None, markers))
        self._scope = Namespace()
        self._headings: list[tuple[int, str]] = []
        self._definition: LinesReader | None = None

    def embedded(self, rst: str, line: int, definition: LinesReader | None = None) -> tree.Blocks:
        """Read directives that stand in a page of another format, in which `definition` reads those of a glossary."""
        outer, self._definition = self._definition, definition
        blocks = self.blocks(self.start("\n" * (line - 1) + rst).children)
        self._definition = outer
        return (*blocks, *self.take_labels())

    def page(
        self, blocks: tree.Blocks, line: int = 1, properties: tuple[tuple[str, str], ...] = (), typed: str | None = None
    ) -> Draft:
        return page(self.with_unseen(text_of(blocks, Origin.PAGE, self.path, line, typed)), properties)

    def with_unseen(self, text: Text) -> Text:
        return replace(text, links=(*text.links, *self.unseen))

    def apis(self, blocks: tree.Blocks) -> list[Draft]:
        return list(objects.with_following(self.drafts, blocks))

    def block(self, node: Any) -> tree.Blocks:
        if isinstance(node, Directive | nodes.table):
            self.listings += listings(node, self._titles, self._scope.python, self._site)
        blocks = super().block(node)
        if isinstance(node, Heading):
            self._headings = [heading for heading in self._headings if heading[0] < node["level"]]
            self._headings.append((node["level"], words(tree.as_inlines(blocks))))
            if isinstance(heading := blocks[0], tree.Heading):
                labels = (child.name for child in heading.children if isinstance(child, tree.Anchor))
                anchor = self._site.rst_anchor(node["ids"][0], labels)
                return (tree.Heading(heading.level, heading.children, heading.line, anchor),)
        elif self.markers and isinstance(node, nodes.paragraph) and any(m in node.rawsource for m in self.markers):
            return with_example_links(blocks, self.markers, self.inline.places)
        return blocks

    @property
    def _titles(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings)

    def directive(self, name: str, node: Directive) -> tree.Blocks:
        argument = node["argument"].partition("\n")[0].strip()
        named = None if argument in ("", "None", "NULL", "0") else argument
        if name in ("module", "currentmodule", "automodule"):
            self._scope = replace(self._scope, module=named)
            if name == "module" and named and _NO_INDEX.isdisjoint(node["options"]):
                return self._module(named, node)
        elif name == "program":
            self._scope = replace(self._scope, program=named)
        elif name in shipped("markup")["command_directives"] and named:
            self._scope = replace(self._scope, program=named.split()[0])
            return (*tree.paragraph(tree.Code(f"{name} {named}"), line=node.line or 0), *self.blocks(node.children))
        elif name == "c:namespace":
            self._scope = replace(self._scope, c_owner=named)
        elif declared := declarations(node, self._scope):
            return self._inside(declared[-1].inside or self._scope, partial(self._declared, declared, node))
        elif name == "autoclass":
            owner = qualified(argument.partition("(")[0], self._scope.python).removeprefix(f"{self._scope.module}.")
            return self._inside(replace(self._scope, owner=owner), partial(super().directive, name, node))
        return super().directive(name, node)

    def _inside(self, scope: Namespace, read: Callable[[], tree.Blocks]) -> tree.Blocks:
        outer, self._scope = self._scope, scope
        blocks = read()
        # A `module` in there holds from then on.
        self._scope = outer if self._scope.module == scope.module else replace(outer, module=self._scope.module)
        return blocks

    def _module(self, name: str, node: Directive) -> tree.Blocks:
        """Declare a module, and leave an anchor after which its description is looked for."""
        declared = Declaration(name, "module", node.line or 1, anchor=f"module-{name}", language=PYTHON)
        synopsis = tree.as_inlines(read_rst(node["options"].get("synopsis", "")))
        text = objects.reference_text(copied(tree.paragraph(*synopsis), declared.line), self.path, declared.line)
        deprecated = Deprecation() if "deprecated" in node["options"] else None
        self.drafts.append(replace(objects.api(declared, text), deprecated=deprecated))
        self.listings.append(Listing(ListingKind.MODULE, name, declared.line, self._titles))
        return (tree.Anchor(f"module-{name}"), *self.blocks(node.children))

    def _declared(self, declared: list[Declaration], node: Directive) -> tree.Blocks:
        position, line = len(self.drafts), declared[0].line
        blocks: tree.Blocks = (*self.take_labels(), *tree.paragraph(declared[0].prose, line=line))
        if self._definition and node["name"] == "term":
            blocks += self._definition(node["content"], node["content_line"])
        else:
            blocks += self.blocks(node.children)
        facts = ((key.capitalize(), node["options"].get(key)) for key in ("type", "default", "value"))
        blocks += tuple(
            block for key, value in facts if value for block in labelled(key, copied(read_rst(value), line), line)
        )
        if node is self.subject_node:
            self.subject = declared[0]
            return blocks
        text = objects.reference_text(blocks, self.path, line, [each.name for each in declared])
        drafts = [objects.api(each, text) for each in declared]
        if not _NO_INDEX.isdisjoint(node["options"]):  # It repeats what another page declares, and has no anchor.
            drafts = [replace(draft, anchor="", secondary=True) for draft in drafts]
        self.drafts[position:position] = drafts
        self.listings += (Listing(ListingKind.API, each.name, line, self._titles) for each in declared)
        links = [part for each in declared for part in (", ", _link(each))]
        return tree.paragraph(*links[1:], text.summary and f" - {text.summary}", line=line)


def _link(declared: Declaration) -> tree.Reference:
    shown = declared.signatures[0].text if declared.signatures else declared.name
    label = tree.Styled("strong", (split_first(shown)[2],)) if declared.type == "term" else tree.Code(shown)
    return tree.Reference(LinkKind.API, declared.name, (label,), declared.line)


def _index_entries(document: nodes.document) -> list[tuple[str, str]]:
    """What the page's `index` directives list it under, less the type of each entry, such as `pair:`."""
    found = (node for node in document.children if isinstance(node, Directive) and node["name"] == "index")
    lines = (line.strip() for node in found for line in (*node["argument"].splitlines(), *node["content"]))
    return [("index", line.partition(": ")[2] or line) for line in dict.fromkeys(lines) if line]


def _metadata(document: nodes.document) -> dict[str, str]:
    """Sphinx takes the fields at the top of a file, such as `:nosearch:`, for its metadata. So is a `meta`."""
    shown = (node for node in document.children if not isinstance(node, nodes.Invisible | Directive))
    first = next(shown, None)
    fields = first.children if isinstance(first, nodes.field_list) else ()
    values = {field.children[0].astext(): field.children[1].astext() for field in fields}
    for node in document.children:
        if isinstance(node, Directive) and node["name"] == "meta":
            values |= node["options"]
    return values

"""The APIs that a page describes, as drafts: one in a directive, a module, or one that has the page to itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from docutils import nodes

from kb.code.signatures import parse_signature, signature_name
from kb.ingest.markup.doctree import Directive, Heading
from kb.ingest.markup.examples import lead_example
from kb.ingest.markup.params import member_title, with_params
from kb.ingest.markup.text import text_of
from kb.ingest.readers.sphinx.declarations import Declaration, Namespace, declarations
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, LinkKind, Origin, Text
from kb.names.dotted import last_part

_MEMBERS = ("method", "property", "attribute")
_OPENING_BLOCKS = 8  # Of a module's page, as the module's own text.


def api(declared: Declaration, text: Text) -> Draft:
    name, place = declared.name, (text.path, declared.line)
    return Draft(
        Kind.API,
        name,
        name,
        *place,
        text,
        declared.aliases,
        declared.signatures,
        declared.type,
        anchor=declared.anchor,
        language=declared.language,
        facts=declared.facts,
    )


def reference_text(blocks: Sequence[tree.Block], path: str, line: int, names: Sequence[str] = ()) -> Text:
    text = with_params(text_of(blocks, Origin.REFERENCE, path, line), blocks)
    return replace(text, example=lead_example(blocks, [last_part(name) for name in names])) if names else text


def sole_subject(document: Any) -> Directive | None:
    """The directive of the one API that the page is about: its title names it, or nothing else precedes it."""
    directives = [(index, node) for index, node in enumerate(document) if isinstance(node, Directive)]
    found = ((index, declared) for index, node in directives for declared in declarations(node, Namespace()))
    index, subject = next(found, (0, None))
    if not subject or subject.type not in ("function", "class", "envvar", *_MEMBERS):
        return None
    if any(at == index or other.type not in _MEMBERS for at, other in found):
        return None
    titles = [node.astext() for node in document[:index] if isinstance(node, Heading)]
    is_first = not any(isinstance(node, nodes.paragraph) for node in document[:index])
    if not is_first and any(node["name"] in ("module", "py:module") for _, node in directives):
        return None  # Its title names the module, as in fnmatch.fnmatch.
    is_named = last_part(subject.name) in re.findall(r"\w+", " ".join(titles), re.ASCII)
    # Where all is said inside the directive, the page is an ordinary one that holds an API.
    runs_on = any(isinstance(node, Heading | nodes.paragraph) for node in document[index + 1 :])
    return document[index] if len(titles) <= 1 and (is_named or (is_first and runs_on)) else None


def subject_with_members(subject: Declaration, blocks: tree.Blocks, path: str) -> Iterator[Draft]:
    """On a class's page, each heading that is a name or a signature starts a member."""
    yield api(subject, reference_text(blocks, path, subject.line, [subject.name]))
    headings = [(n, node) for n, node in enumerate(blocks) if type(node) is tree.Heading and node.line > subject.line]
    for position, (index, heading) in enumerate(headings if subject.type == "class" else ()):
        if title := member_title(heading):
            stop = next((n for n, later in headings[position + 1 :] if later.level <= heading.level), len(blocks))
            name, called = f"{subject.name}.{signature_name(title)}", not title.isidentifier()
            signatures = (parse_signature(f"{subject.name}.{title.rstrip(':：')}", Origin.REFERENCE),) if called else ()
            member = Declaration(
                name, "method" if called else "attribute", heading.line, signatures, language=subject.language
            )
            yield api(member, reference_text(blocks[index:stop], path, heading.line, [name]))


def with_following(drafts: Sequence[Draft], blocks: tree.Blocks) -> Iterator[Draft]:
    """A module, and a directive with no content, are described by the paragraphs after them."""
    modules = {block.name: index for index, block in enumerate(blocks) if type(block) is tree.Anchor}
    others = {link.line: index for index, block in enumerate(blocks) if (link := _opening_link(block))}
    title = next((block for block in blocks if type(block) is tree.Heading), None)
    for draft in drafts:
        is_module = draft.type == "module"
        start = modules.get(draft.anchor or "") if is_module else others.get(draft.line)
        if start is None or not draft.text or (draft.text.sections and not is_module):
            yield draft
            continue
        after = (blocks[index] for index in range(start + 1, len(blocks)))
        # A module's directive may stand above its page's title.
        shown = (block for block in after if type(block) is not tree.Anchor and not (is_module and block is title))
        following = takewhile(lambda block: type(block) is not tree.Heading and not _opening_link(block), shown)
        own = (*tree.unpack(*draft.text.sections), *islice(following, _OPENING_BLOCKS if is_module else None))
        yield replace(draft, text=reference_text(own, draft.path, draft.line, [draft.title]))


def _opening_link(block: tree.Block) -> tree.Reference | None:
    """The link that opens a paragraph which stands for a directive. A role that opens prose is none."""
    first = block.children[0] if isinstance(block, tree.Paragraph) and block.children else None
    is_link = isinstance(first, tree.Reference) and first.kind is LinkKind.API
    return first if isinstance(first, tree.Reference) and is_link and not first.column else None

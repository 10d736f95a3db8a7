"""What a text gains for a reader who browses: links on its types and on the names in its code, and code to copy."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from msgspec import structs

from kb.code.examples import imported_names, is_python, typed_lines, whole_examples, without_flags
from kb.cues import section_titles
from kb.model import tree
from kb.model.records import LinkKind
from kb.model.results.details import Detail, EntryText, TextLink
from kb.names.dotted import NAME, last_part, library_of, owner_of
from kb.names.languages import PYTHON
from kb.render.blocks import Block, Code, Group, Line, Link, Passage, Signatures, Span, Table

_NAME = re.compile(rf"(?P<name>{NAME})")
# A string, a comment and a keyword argument name nothing.
_IN_PYTHON = re.compile(rf"""(?s:\"\"\".*?\"\"\")|"[^"\n]*"|'[^'\n]*'|#.*|(?<=[(,])\s*\w+=(?!=)|{_NAME.pattern}""")
_BRACKETED = re.compile(r"\s*[(（].*?[)）](?=\s*(?:[-–—:：]|$))")


def with_links(entry: Detail, layout: Iterable[Block]) -> Iterator[Block]:
    types = {other.name: other.id for other in entry.related if other.relation == "type" and other.name}
    texts = {id(text): _LinkedText(entry, text, types) for text in entry.texts}

    def cell(line: Line) -> Line:
        if not isinstance(line, Span) or line.style != "type":
            return line
        return [Span(part, "", Link(key) if key else None) for part, key in _parts(line.text, types)]

    def linked(block: Block) -> Block:
        match block:
            case Group():
                return block.replace(blocks=[*map(linked, block.blocks)])
            case Signatures():
                return block.replace(types=types)
            case Table():
                return block.replace(rows=[[*map(cell, row)] for row in block.rows])
            case Code():
                excerpts = (text.excerpt(block.text) for text in texts.values())
                return block.replace(linked=next(filter(None, excerpts), None))
            case Passage() if text := texts.get(id(block.text)):
                return block.replace(text=text.text, nodes=lambda: text.nodes(block.nodes(), block.title))
        return block

    return map(linked, layout)


def linked_spans(code: str, ids: Mapping[str, str] | None, pattern: re.Pattern[str] = _NAME) -> tree.Spans:
    """The start, end and id of each of these names in some text."""
    names = ((found.start(), found["name"]) for found in pattern.finditer(code)) if ids else ()
    return tuple((start, start + len(name), ids[name]) for start, name in names if ids and name in ids)


def _parts(text: str, ids: Mapping[str, str]) -> Iterator[tuple[str, str | None]]:
    done = 0
    for start, end, key in linked_spans(text, ids):
        yield from ((text[done:start], None), (text[start:end], key))
        done = end
    yield text[done:], None


class _LinkedText:
    """One text of an entry. Its code is read when a renderer first asks for some."""

    def __init__(self, entry: Detail, text: EntryText, types: Mapping[str, str]) -> None:
        self._entry, self._types = entry, types
        self.text = replace(text, links=[*(TextLink(f"py:{name}", types[name], None) for name in types), *text.links])

    def nodes(self, nodes: tree.Blocks, title: str = "") -> tree.Blocks:
        """A section's nodes with their links."""
        if _is_result(title):
            nodes = tree.transformed(nodes, self._in_result)
        return tree.transformed(nodes, self._changed)

    def code(self, block: tree.CodeBlock) -> tree.LinkedCode:
        if not is_python(block):
            return tree.LinkedCode(block.text, block.language)
        lines = zip(block.text.split("\n"), typed_lines(block.text), strict=True)
        typed = "\n".join(" " * len(line) if said is None else line for line, said in lines)
        spans = linked_spans(typed, self._ids, _IN_PYTHON)
        return tree.LinkedCode(block.text, block.language, spans=spans, whole=self._wholes.get(block.text, ""))

    def excerpt(self, example: str) -> tree.LinkedCode | None:
        """A few lines of one of the text's examples, which are copied as all of it. None if it has no such example."""
        lines = set(example.split("\n")) - {"…"}
        whole = next((code for code in self._codes if lines <= set(without_flags(code).split("\n"))), None)
        if not whole:
            return None
        return structs.replace(self.code(tree.CodeBlock(example, "python")), whole=self._wholes[whole])

    def _changed(self, node: tree.Node) -> Sequence[tree.Node] | None:
        match node:
            case tree.CodeBlock():
                return [self.code(node)]
            case tree.Field():
                return [tree.Field(node.name, self._typed(node.head), tree.transformed(node.children, self._changed))]
            case tree.Topic(kind="returns" | "yields"):
                return [structs.replace(node, children=self.nodes(node.children, "returns"))]
            case tree.Paragraph((tree.Styled() | tree.Code() as name, str(said), *rest)) if self._types:
                end = found.end() if (found := _BRACKETED.match(said)) else 0  # As in "**x** (Tensor) - Its input."
                return [tree.Paragraph((name, *self._typed((said[:end],)), said[end:], *rest))]
            case tree.Paragraph():
                return [node]
        return None

    def _in_result(self, node: tree.Node) -> Sequence[tree.Node] | None:
        return [tree.Paragraph(self._typed(node.children))] if isinstance(node, tree.Paragraph) else None

    def _typed(self, nodes: tree.Inlines) -> tree.Inlines:
        found: list[tree.Inline] = []
        for node in nodes:
            parts = _parts(node, self._types) if isinstance(node, str) else ()
            found += [tree.Reference(LinkKind.API, part, (part,)) if key else part for part, key in parts] or [node]
        return tuple(found)

    @cached_property
    def _codes(self) -> list[str]:
        nodes = tree.walk(tree.unpack(*self.text.sections))
        return [node.text for node in nodes if isinstance(node, tree.CodeBlock) and is_python(node)]

    @cached_property
    def _ids(self) -> dict[str, str]:
        links = (link for text in self._entry.texts for link in text.links)  # A page may copy the docstring's example.
        ids = {link.href.removeprefix("py:"): link.id for link in links if link.href.startswith("py:")}
        ids = {name: key for name, key in ids.items() if owner_of(name)}
        ids |= {written: ids.get(name, "") for written, name in imported_names(self._codes).items()}
        return {name: key for name, key in ids.items() if key not in ("", self._entry.id)}

    @cached_property
    def _wholes(self) -> dict[str, str]:
        """A docstring's examples are run with its module's names, so they often import nothing."""
        known: dict[str, str] = {}
        if self._entry.language == PYTHON and (name := self._entry.title):
            own = owner_of(name) if self._entry.type in ("method", "property") else name
            known = {last_part(own): own, library_of(name): library_of(name)}
        return dict(zip(self._codes, whole_examples(self._codes, known), strict=True))


def _is_result(title: str) -> bool:
    return section_titles().get(title.lower().rstrip(":： ")) in ("Returns", "Return type")

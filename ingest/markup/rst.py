"""reStructuredText to a tree."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from textwrap import dedent
from typing import Any

from docutils import nodes

from kb.ingest.markup.doctree import ADMONITIONS, CODE, VERSIONS, Directive, Heading, parse_rst
from kb.ingest.markup.includes import UNREAD, Includes, copied
from kb.ingest.markup.omissions import Omissions
from kb.ingest.markup.rst_inline import InlineReader, Places, code, titled
from kb.model import tree
from kb.model.records import Link, LinkKind
from kb.render.plain.document import words
from kb.text.elements import math_block
from kb.text.hidden import shown_html, shown_markdown
from kb.text.html.fragments import html_blocks
from kb.text.markdown import parse
from kb.yamlfile import shipped

_HIDDEN = frozenset(
    {"contents", "index", "meta", "highlight", "currentmodule", "module", "role", "default-role", "sectnum"}
    | {"testsetup", "testcleanup", "tabularcolumns", "rst-class", "cssclass", "title", "default-domain", "todolist"}
    | {"moduleauthor", "sectionauthor", "codeauthor", "program", "c:namespace", "c:namespace-push", "c:namespace-pop"}
)
GLOB = re.compile(r"[*?[]")  # In a toctree's row.
_MOST_MARKS = 20  # Labels and the like, in a row above one heading.
_PARAM_FIELDS = ("param", "parameter", "arg", "argument", "key", "keyword", "kwarg", "kwparam")
# An accident of indentation also makes a definition list, but its "term" is a sentence or a label.
_TERM = re.compile(r"[ -~]{1,80}(?<![.:,;])")


def read_rst(text: str, line: int = 1, margin: int = 0) -> tree.Blocks:
    """The text starts on `line` of its file, and `margin` columns were cut from each of its lines."""
    reader = BlockReader()
    return reader.blocks(reader.start(text, line, margin).children)


def admonition(kind: str, blocks: tree.Blocks, argument: str = "") -> tree.Admonition:
    """The argument is a version, where the kind takes one, and else a title."""
    if kind in VERSIONS:
        title = f"{VERSIONS[kind]} {argument}" if argument else VERSIONS[kind].split()[0]
        return tree.Admonition(kind.removesuffix("-removed"), (title,), blocks, argument.partition(",")[0])
    return tree.Admonition(kind, (argument or kind.replace("seealso", "see also").capitalize(),), blocks)


def labelled(label: str, blocks: tree.Blocks, line: int) -> tree.Blocks:
    """A field such as ":Author: ...", with its label in bold."""
    first = blocks[0] if blocks and isinstance(blocks[0], tree.Paragraph) else None
    own = tree.paragraph(tree.Styled("strong", (label,)), ": ", *(first.children if first else ()), line=line)
    return (*own, *blocks[bool(first) :])


def listed(node: Directive) -> list[tuple[str, int]]:
    """The rows of a toctree or autosummary, with their lines."""
    rows = enumerate((text.strip() for text in node["content"]), node["content_line"])
    return [(text, line) for line, text in rows if text and not text.startswith((":", ".. "))]


class BlockReader:
    inline: InlineReader

    def __init__(self, includes: Includes | None = None, omissions: Omissions | None = None) -> None:
        self.omissions = omissions or Omissions()
        self.includes = includes or Includes()
        self._conf: dict[str, object] = dict(self.omissions.conditions.values)
        self.unseen: list[Link] = []  # Those that show as no link and can still be broken, as a hidden toctree's.
        self._labels: tuple[tree.Anchor, ...] = ()

    def start(self, text: str, line: int = 1, margin: int = 0) -> Any:
        """Parse a text, whose nodes `blocks` then takes."""
        document = parse_rst(text, self.includes, self.omissions)
        self.inline = InlineReader(document, Places(text.split("\n"), line, margin), line, self._conf)
        return document

    def blocks(self, children: Iterable[Any]) -> tree.Blocks:
        found: list[tree.Block] = []
        for node in children:
            waiting, blocks = self._labels, self.block(node)
            blocks = copied(blocks, self.inline.move_to(node.line), checked=True) if node.get("included") else blocks
            found += (*self.take_labels(), *blocks) if blocks and waiting is self._labels else blocks
        return tuple(found)

    def take_labels(self) -> tuple[tree.Anchor, ...]:
        """A label waits for the next thing that shows."""
        labels, self._labels = self._labels, ()
        return labels

    def block(self, node: Any) -> tree.Blocks:
        line = self.inline.move_to(node.line)
        if isinstance(node, Heading):
            title = self.inline.read(node)
            if not isinstance(node.parent, nodes.document):
                return (tree.Topic(title),)
            return (tree.Heading(min(node["level"], 6), (*title, *self.take_labels()), line),)
        if isinstance(node, Directive):
            return self.directive(node["name"].removeprefix("py:"), node)
        match node.tagname:
            case "literal_block" | "doctest_block":
                text = node.astext()
                is_last = node.tagname == "doctest_block"  # docutils gives the line on which it ends.
                first = self.inline.places.find(text, line - text.count("\n") if is_last else line)[0]
                return (tree.CodeBlock(text, "python" if text.startswith(">>>") else "", first),)
            case "bullet_list" | "option_list" | "enumerated_list":
                items = tuple(tree.Item(self.blocks(item.children)) for item in node)
                start = min(node.get("start", 1), 999_999_999)  # Markdown's largest.
                return (tree.List(items, start if node.tagname == "enumerated_list" else None),)
            case "definition_list_item":
                return self._definition_item(node, line)
            case "field_list":
                return tuple(self._fields(node, line))
            case "table":
                rows = [row for part in node[0] if isinstance(part, nodes.thead | nodes.tbody) for row in part]
                return self._table(rows, sum(isinstance(row.parent, nodes.thead) for row in rows))
            case "line_block":
                return tree.paragraph(*tree.as_inlines(self.blocks(node.children)), line=line)
            case "footnote" | "citation":
                body = self.blocks(child for child in node if not isinstance(child, nodes.label))
                return (tree.Footnote(self.inline.footnote_label(node), body),)
            case "system_message":
                # What docutils could not parse, such as a ragged table, it quotes. A warning's text is also parsed.
                quoted = node.findall(nodes.literal_block) if node["level"] > 2 else ()
                return tuple(tree.CodeBlock(part.astext(), "text", line) for part in quoted)
            case "target" if "refuri" not in node:
                self._labels += tuple(map(tree.Anchor, node["names"] + node["dupnames"]))
                return ()
            case "comment" | "target" | "substitution_definition" | "transition":
                return ()
        if isinstance(node, nodes.TextElement):
            return tree.paragraph(*self.inline.read(node), line=line)
        # Block quotes are unwrapped too: in real documents nearly all are only indented lists and paragraphs.
        return self.blocks(node.children)

    def _definition_item(self, node: Any, line: int) -> tree.Blocks:
        self.inline.move_to(node[0].line)
        head = tree.merged([part for term in node[:-1] for part in (" : ", *self.inline.read(term))][1:])
        body = self.blocks(node[-1].children)
        is_term = _TERM.fullmatch(words(head))
        return (tree.Definition(head, body),) if is_term else (*tree.paragraph(*head, line=line), *body)

    def _table(self, rows: list[Any], header_rows: int) -> tree.Blocks:
        def cell(entry: Any) -> tree.Cell:
            return tree.Cell(self.blocks(entry.children), entry.get("morecols", 0) + 1, entry.get("morerows", 0) + 1)

        return (tree.Table(tuple(tree.Row(tuple(map(cell, row))) for row in rows), header_rows),) if rows else ()

    def _fields(self, node: Any, line: int) -> Iterator[tree.Block]:
        fields = [(field[0].astext().split() or [""], self.blocks(field[1].children)) for field in node]
        types = {name[-1]: tree.as_inlines(body) for name, body in fields if name[0] == "type"}
        params = tuple(
            tree.Field(name[-1], types.get(name[-1]) or tree.merged([" ".join(name[1:-1])]), body)
            for name, body in fields
            if name[0] in _PARAM_FIELDS and len(name) > 1
        )
        if params:
            yield tree.Topic(("Parameters",), (tree.FieldList(params),), "parameters")
        for name, body in fields:
            if body and name[0] not in ("type", "tocdepth") and not (name[0] in _PARAM_FIELDS and len(name) > 1):
                label = {"rtype": "return type", "return": "returns"}.get(name[0], " ".join(name))
                yield from labelled(label[:1].upper() + label[1:], body, line)

    def directive(self, name: str, node: Any) -> tree.Blocks:
        argument, options, line = node["argument"], node["options"], self.inline.line
        content = dedent("\n".join(node["content"]))
        first = line + node["content_line"] - node.line + len(content) - len(content.lstrip("\n"))
        if name == "default-role":
            self._conf["default_role"] = argument
        if name in _HIDDEN:
            return self.blocks(node.children) if name in ("module", "rst-class") else ()
        if name in CODE:
            language = argument or ("python" if ">>>" in content else "text")
            label = f"name={options['name']}" if options.get("name") else ""
            return (tree.CodeBlock(content.strip("\n"), language, first, label),)
        if name == "math":  # Sphinx sets each paragraph of the directive as a formula of its own.
            parts = re.split(r"\n\s*\n", f"{argument}\n{content}")
            return tuple(math_block(part.strip(), line) for part in parts if part.strip())
        if name in ("include", "literalinclude") and (included := self._included(name, argument, options)):
            return copied(included, line)
        if name == "raw":  # Its addresses are those of the built site, so they get no line for the audit to check.
            html = shown_html(content, self.omissions.sources) if argument == "html" else ""
            return copied(tree.transformed(html_blocks(html, first), _as_topic), line)
        if name in ("toctree", "autosummary"):
            return self._listing(node)
        if name in ("csv-table", "list-table"):
            rows = node.children if name == "csv-table" else [row[0] for rows in node for row in rows if len(row)]
            given = options.get("header-rows", "0").strip()
            header_rows = ("header" in options) + (int(given[:9]) if given.isdecimal() else 1)
            if all(isinstance(row, nodes.row | nodes.bullet_list) for row in rows):
                return (*tree.paragraph(argument, line=line), *self._table(rows, header_rows))
        title = self.inline.read(node["title"]) if "title" in node else tree.merged([" ".join(argument.split())])
        head, body = self._directive_head(name, node), self.blocks(node.children)
        if name in ADMONITIONS or name in VERSIONS:
            return (admonition(name, body, argument),)
        if name == "admonition":
            return (tree.Admonition(name, title, body),)
        if name == "changelog" and options.get("version"):  # SQLAlchemy's extension makes a section of each release.
            return (tree.Heading(2, (options["version"],), line), *body)
        if name in ("rubric", "topic", "sidebar"):
            return (tree.Topic(title, body),)
        if name in shipped("markup")["labelled_directives"]:
            return labelled(name.replace("-", " ").capitalize(), (*tree.paragraph(*title, line=line), *body), line)
        if content.strip() and not node.children:
            body = (tree.CodeBlock(content.strip("\n"), name, first),)
        if head is None and not body and _precedes_heading(node):  # It names that section, as Django's `setting` does.
            self._labels += (tree.Anchor(f"{name}-{argument}"),)
            return ()
        return (*tree.paragraph(*(title if head is None else head), line=line), *body)

    def _directive_head(self, name: str, node: Directive) -> tree.Inlines | None:
        """What a directive shows of its argument, or None where that is only text."""
        argument, line, find = node["argument"], self.inline.line, self.inline.places.find
        if name in ("image", "figure"):
            alt, width = (node["options"].get(option) or "" for option in ("alt", "width"))
            place = (0, 0) if argument.endswith(".*") else find(argument, line)  # Sphinx picks a file for "name.*".
            return (tree.Image(argument, alt, *place, width),)
        if name in ("include", "literalinclude"):
            link = tree.Reference(LinkKind.URL, argument, (code(argument),), *find(argument, line))
            return (link, UNREAD) if name == "include" else (link,)
        if name.startswith("auto") and argument:
            target = re.split(r"[\s(]", argument)[0]
            return (tree.Reference(LinkKind.API, target, (code(target),), line),)
        if argument and (name in ("describe", "object") or ":" in name):
            return tree.merged(part for text in argument.split("\n") for part in (code(text), tree.Break()))
        return () if name in ("only", "ifconfig", "container") or not argument else None

    def _included(self, name: str, argument: str, options: dict[str, str]) -> tree.Blocks:
        """Code or Markdown. Included reStructuredText is in the document already."""
        if name == "literalinclude":
            return tuple(filter(None, [self.includes.code(argument, options)]))
        with self.includes.opened(argument, options) as text:
            if text and "parser" in options:
                return parse(shown_markdown(text, is_myst=True))
            is_code = text and options.keys() & {"literal", "code"}
            return (tree.CodeBlock(text.strip("\n"), options.get("code") or "text"),) if text and is_code else ()

    def _listing(self, node: Directive) -> tree.Blocks:
        links = []
        for text, line in listed(node):
            place = self.inline.places.find(text, self.inline.move_to(line))
            title, target = titled(text)
            if node["name"] == "autosummary":
                name = re.split(r"[\s(]", target.lstrip("~"))[0]
                links.append(tree.Reference(LinkKind.API, name, (code(name),), *place))
            elif "://" in target:
                links.append(tree.Reference(LinkKind.URL, target, (title or target,), *place))
            elif not GLOB.search(target) and target != "self":
                links.append(tree.Reference(LinkKind.DOCUMENT, target, (title,) if title else (), *place))
        if "hidden" in node["options"]:
            self.unseen += (Link(link.kind, link.target, link.line, column=link.column) for link in links)
            return ()
        return (tree.List(tuple(tree.Item(tree.paragraph(link, line=link.line)) for link in links)),) if links else ()


def _precedes_heading(node: Any) -> bool:
    later = islice(node.findall(include_self=False, descend=False, siblings=True), _MOST_MARKS)
    shown = (other for other in later if not isinstance(other, nodes.target | Directive) or other.children)
    return isinstance(next(shown, None), Heading)


def _as_topic(node: tree.Node) -> list[tree.Node] | None:
    return [tree.Topic(node.children)] if isinstance(node, tree.Heading) else None

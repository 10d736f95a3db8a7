"""reStructuredText as Markdown."""

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from docutils import nodes

from ingest.markup.doctree import ADMONITIONS, CODE, VERSIONS, Directive, Heading, parse_rst
from ingest.markup.rst_inline import InlineWriter, titled
from kb.model.records import Formula, Link, LinkKind
from kb.render import markdown as writing
from kb.render.plain.document import plain
from kb.text.html import html_blocks

_COPY_FROM = re.compile(r"COPY-FROM:\s*([\w.]+(?::[\w.-]+)?)", re.ASCII)
_HIDDEN = frozenset(
    {"contents", "index", "meta", "highlight", "currentmodule", "module", "role", "default-role", "sectnum"}
    | {"testsetup", "testcleanup", "tabularcolumns", "rst-class", "cssclass", "title", "default-domain"}
)
_PARAM_FIELDS = ("param", "parameter", "arg", "argument", "key", "keyword")


@dataclass(frozen=True, slots=True)
class Converted:
    markdown: str
    links: tuple[Link, ...]
    formulas: tuple[Formula, ...]


def rst_to_markdown(text: str, line: int = 1) -> Converted:
    """`line` is where the text starts in its file."""
    document = parse_rst(text)
    writer = BlockWriter(document, line)
    markdown = writer.blocks(document.children)
    return Converted(markdown + "\n", tuple(writer.inline.links), tuple(writer.inline.formulas))


def listed(node: Directive) -> list[tuple[str, int]]:
    """The rows of a toctree or autosummary, with their lines."""
    rows = enumerate((text.strip() for text in node["content"]), node["content_line"])
    return [(text, line) for line, text in rows if text and not text.startswith((":", ".. "))]


class BlockWriter:
    def __init__(self, document: Any, first_line: int = 1) -> None:
        self.inline = InlineWriter(document, first_line)

    def blocks(self, children: list[Any]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: Any) -> str:
        self.inline.move_to(node.line)
        if isinstance(node, Heading):
            title = self.inline.write(node).strip()
            top = isinstance(node.parent, nodes.document)
            return f"{'#' * min(node['level'], 6)} {title}" if top else f"**{title}**"
        if isinstance(node, Directive):
            return self.directive(node["name"].removeprefix("py:"), node)
        match node.tagname:
            case "paragraph" if "COPY-FROM:" in node.rawsource:
                return self._copies(node)
            case "literal_block" | "doctest_block":
                return writing.fence(node.astext(), "python" if node.astext().startswith(">>>") else "")
            case "bullet_list" | "option_list":
                return "\n".join(writing.item(self.blocks(item.children)) for item in node)
            case "enumerated_list":
                numbered = enumerate(node, node.get("start", 1))
                return "\n".join(writing.item(self.blocks(item.children), f"{n}. ") for n, item in numbered)
            case "field_list":
                return self._fields(node)
            case "table":
                return self._table(list(node.findall(nodes.row)), header=any(node.findall(nodes.thead)))
            case "line_block":
                return "\\\n".join(filter(None, map(self.block, node.children)))
            case "system_message":
                # What docutils could not parse, such as a ragged table, it quotes. A warning's text is also parsed.
                quoted = node.findall(nodes.literal_block) if node["level"] > 2 else ()
                return "\n\n".join(writing.fence(part.astext()) for part in quoted)
            case "comment" | "target" | "substitution_definition" | "transition":
                return ""
        if isinstance(node, nodes.TextElement):
            return writing.paragraph(self.inline.write(node))
        # Block quotes are unwrapped too: in real documents nearly all are only indented lists and paragraphs.
        return self.blocks(node.children)

    def _copies(self, node: Any) -> str:
        """Each COPY-FROM becomes a paragraph that is one link, which the linker replaces with the example."""
        rest = re.sub(r"COPY-FROM:\s*\S+", "", self.inline.write(node))
        names = _COPY_FROM.findall(node.rawsource)
        labels = [f"From the docstring of {writing.code(name.partition(':')[0])}" for name in names]
        links = [self.inline.link(label, LinkKind.EXAMPLE, name) for label, name in zip(labels, names, strict=True)]
        return "\n\n".join(filter(None, [writing.paragraph(rest), *links]))

    def _table(self, rows: list[Any], *, header: bool) -> str:
        def cell(entry: Any) -> str:
            texts = [part for part in entry.findall(nodes.TextElement) if not isinstance(part, nodes.Inline)]
            return " ".join(
                writing.code(part.astext()) if isinstance(part, nodes.FixedTextElement) else self.block(part)
                for part in texts
                if part.parent.tagname != "system_message"
            )

        return writing.table([[cell(entry) for entry in row] for row in rows], header=header)

    def _fields(self, node: Any) -> str:
        fields = [(field[0].astext().split(), self.blocks(field[1].children)) for field in node]
        types = {words[-1]: body for words, body in fields if words[0] == "type"}
        params, others = [], []
        for words, body in fields:
            if words[0] in _PARAM_FIELDS and len(words) > 1:
                kind = types.get(words[-1]) or writing.escape(" ".join(words[1:-1]))
                name = writing.escape(words[-1])
                params.append(writing.item(f"**{name}** ({kind}) - {body}" if kind else f"**{name}** - {body}"))
            elif words[0] != "type" and body:
                name = {"rtype": "return type", "return": "returns"}.get(words[0], " ".join(words))
                separator = " " if body[0].isalnum() else "\n\n"
                others.append(f"**{writing.escape(name[0].upper() + name[1:])}**:{separator}{body}")
        return "\n\n".join([*(["**Parameters**", "\n".join(params)] if params else []), *others])

    def directive(self, name: str, node: Any) -> str:
        argument, options, content = node["argument"], node["options"], dedent("\n".join(node["content"]))
        if name in _HIDDEN:
            return self.blocks(node.children) if name in ("module", "rst-class") else ""
        if name in CODE:
            label = f" name={options['name']}" if options.get("name") else ""
            return writing.fence(content, (argument or ("python" if ">>>" in content else "text")) + label)
        if name == "math":
            return self._math(f"{argument}\n{content}")
        if name == "raw":
            return writing.paragraph(writing.escape(plain(html_blocks(content, 0)))) if argument == "html" else ""
        if name in ("toctree", "autosummary"):
            return self._listing(node)
        if name in ("csv-table", "list-table"):
            rows = node.children if name == "csv-table" else [row[0] for rows in node for row in rows if len(row)]
            has_header = "header" in options or options.get("header-rows", "0") != "0"
            if all(isinstance(row, nodes.row | nodes.bullet_list) for row in rows):
                caption = writing.paragraph(writing.escape(argument))
                return f"{caption}\n\n{self._table(rows, header=has_header)}".strip()
        head, body = self._directive_head(name, node), self.blocks(node.children)
        if name in ADMONITIONS or name in VERSIONS or name == "admonition":
            return writing.quote(f"{head}\n\n{body}".strip())
        return f"{head}\n\n{body if node.children or not content.strip() else writing.fence(content)}".strip()

    def _directive_head(self, name: str, node: Directive) -> str:
        argument = node["argument"]
        if name in ("image", "figure"):
            return "!" + self.inline.link(writing.escape(node["options"].get("alt", "")), LinkKind.IMAGE, argument)
        if name in ("include", "literalinclude"):
            return self.inline.link(writing.code(argument), LinkKind.URL, argument)
        if name in ADMONITIONS:
            return f"**{name.replace('seealso', 'see also').capitalize()}**"
        if name in VERSIONS:
            return f"**{VERSIONS[name]} {writing.escape(argument)}**"
        if name.startswith("auto") and argument:
            target = re.split(r"[\s(]", argument)[0]
            return self.inline.link(writing.code(target), LinkKind.API, target)
        if name in ("only", "container") or not argument:
            return ""
        text = writing.escape(" ".join(argument.split()))
        return f"**{text}**" if name in ("rubric", "topic", "admonition", "sidebar") else writing.paragraph(text)

    def _math(self, content: str) -> str:
        """Sphinx sets each paragraph of the directive as a formula of its own."""
        parts = [part.strip() for part in re.split(r"\n\s*\n", content) if part.strip()]
        self.inline.formulas.extend(Formula(part, self.inline.line, display=True) for part in parts)
        return "\n\n".join(writing.fence(part, "math") for part in parts)

    def _listing(self, node: Directive) -> str:
        items = []
        for text, line in listed(node):
            self.inline.move_to(line)
            title, target = titled(text)
            if node["name"] == "autosummary":
                name = re.split(r"[\s(]", target.lstrip("~"))[0]
                items.append(self.inline.link(writing.code(name), LinkKind.API, name))
            elif "*" not in target and target != "self":
                kind = LinkKind.URL if "://" in target else LinkKind.DOCUMENT
                items.append(self.inline.link(writing.escape(title or target), kind, target))
        return "" if "hidden" in node["options"] else "\n".join(map(writing.item, items))

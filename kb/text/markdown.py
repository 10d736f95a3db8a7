"""Markdown to a tree, through pyromark."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pyromark

from kb.errors import Unreadable
from kb.model import tree
from kb.text.elements import Element, as_blocks, check_depth, height, math, math_block, nodes_of
from kb.text.hidden import UNSEARCHED
from kb.text.html.fragments import Fragment, with_html

PLACEHOLDER = "<!--kb-->"
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_TASKLISTS
)
_TAGS = {"Paragraph": "p", "Item": "li", "Table": "table", "TableRow": "tr", "TableCell": "td", "Link": "a"}
_TAGS |= {"Image": "img", "Emphasis": "em", "Strong": "strong", "Strikethrough": "del", "BlockQuote": "blockquote"}
_TAGS |= {"TableHead": "tr", "FootnoteDefinition": "footnote"}
# After a heading's marks, a Mac keyboard or a Chinese input method types another space than Markdown wants.
_WIDE_SPACE = re.compile("^(#{1,6})[\u00a0\u3000]", re.MULTILINE)
_PIPE = re.compile(r"(?<!\\)\|")
_DEFINITION = re.compile(r"""^ *((\[(\^)?[^]\n]+\]):(?(3)| *\S+(?: +["'(].*["')])? *$))""", re.MULTILINE)
_LINK_START = re.compile(rb"(?<![\w\])])!?\[(?![\d^ ,-]*\]|\^)")  # Not `x[a][b]`, or a citation as in `[1][2]`.
_WORDS = re.compile(r"(?!`?[A-Za-z_]\w*(\.\w+)+`?$)[\w`]")  # A dotted name is a link to an API.
_COMPONENT = re.compile(r"<([A-Z]+[a-z][\w.]*|[a-z]+-[\w-]+)(?:\s[^=]*?)?(=.*|/)?>", re.DOTALL)
_ROLE = re.compile(r"\{([\w:-]+)\}$")
_ATTRIBUTES = re.compile(r"\{:? *(?:[.#][\w-]|[\w-]+=)[^{}]*\}")


@dataclass(frozen=True, slots=True)
class Extensions:
    """What a site's generator adds to Markdown."""

    embedded: Mapping[int, tree.Blocks] = field(default_factory=dict)  # For the PLACEHOLDER on each of these lines.
    role: Callable[[str, str, int, int], tree.Inlines] | None = None  # Given {name}`text`, its line and its column.
    definitions: Mapping[str, str] = field(default_factory=dict)  # Those of the whole file, where this is a part.


def link_definitions(markdown: str) -> dict[str, str]:
    """The line that defines each link or footnote, by its label in lower case."""
    return {label.lower(): line for line, label, _ in _DEFINITION.findall(markdown)[::-1]} if "]:" in markdown else {}


def parse(markdown: str, line: int = 1, margin: int = 0, extensions: Extensions | None = None) -> tree.Blocks:
    """The Markdown starts on `line` of its file, and `margin` columns were cut from each of its lines."""
    if "#\u00a0" in markdown or "#\u3000" in markdown:
        markdown = _WIDE_SPACE.sub(r"\1 ", markdown)
    return _Parser(markdown, line, margin, extensions or Extensions()).parse()


def undefined_references(markdown: str) -> list[tuple[str, int]]:
    """The label of each `[text][label]` that has no definition, and how many lines stand above it."""
    data, lowered, found = markdown.encode(), markdown.lower(), {}

    def note(link: Any) -> None:
        start = link["span"]["start"]
        # Where a page defines none, those that open a line are tags, as in "* [Fix][core] ...".
        is_tag = b"]:" not in data and not data[data.rfind(b"\n", 0, start) + 1 : start].strip(b" *-")
        is_link = link["link_type"] != "Shortcut" and _LINK_START.match(data, start) and not is_tag
        if is_link and _WORDS.match(link["reference"]):
            found[start] = link["reference"], data.count(b"\n", 0, start)

    list(pyromark.events(markdown, options=_OPTIONS, broken_link_callback=note))
    # A definition may be indented, or hold a template.
    return [(label, above) for label, above in found.values() if f"[{label.lower()}]:" not in lowered]


def parse_leniently(markdown: str, line: int = 1, extensions: Extensions | None = None) -> tree.Blocks:
    """Parse Markdown that is no file of its own, such as a comment. What is nested too deeply is shown as typed."""
    try:
        return parse(markdown, line, 0, extensions)
    except Unreadable:
        return (tree.CodeBlock(markdown.strip("\n"), "text", line),)


class _Parser:
    def __init__(self, markdown: str, line: int, margin: int, extensions: Extensions) -> None:
        self._extensions, self._margin = extensions, margin
        lowered = markdown.lower() if extensions.definitions else ""
        used = "".join(f"{text}\n\n" for label, text in extensions.definitions.items() if label in lowered)
        self._lead = used and f"{used}{PLACEHOLDER}\n"  # The comment ends a footnote's definition.
        self._first = line - self._lead.count("\n")
        self._stack = [Element("body")]
        self._events = self._read(self._lead + markdown)
        if "|" in markdown and (whole := self._with_whole_rows()):
            self._events = self._read(whole)

    def _read(self, markdown: str) -> Any:
        self._data = markdown.encode()
        self._starts = [0, *(match.end() for match in re.finditer(b"\n", self._data))]
        named = self._object_link if "][" in markdown else None
        return list(pyromark.events_with_range(markdown, options=_OPTIONS, merge_text=True, broken_link_callback=named))

    def parse(self) -> tree.Blocks:
        stack, own = self._stack, len(self._lead.encode())
        events = iter(self._events)
        value: Any
        for event, span in events:
            kind, value = (event, "") if type(event) is str else event.popitem()
            if span["start"] < own:
                continue
            if kind == "Text":
                children = stack[-1].children
                if value[:1] == "{" and children and type(children[-1]) in (tree.Reference, tree.Image):
                    value = self._without_attributes(value)
                children.append(value)
            elif kind == "End":
                nodes = nodes_of(self._close())
                stack[-1].children += nodes
            elif kind == "Start":
                kind, value = (value, "") if type(value) is str else value.popitem()
                self._start(kind, value, span, events)
            else:
                self._leaf(kind, value, span["start"])
        return as_blocks(self._close().children, 0)

    def _open(self, element: Element) -> None:
        self._stack.append(element)
        check_depth(len(self._stack), element.line)

    def _close(self) -> Element:
        element = self._stack.pop()
        if Fragment in map(type, element.children):
            is_heading = element.tag[1:].isdecimal()
            children = _without_components(element.children) if is_heading else element.children
            element.children = with_html(children, self._extensions.embedded, len(self._stack))
        return element

    def _line(self, offset: int) -> int:
        return self._first + bisect_right(self._starts, offset) - 1

    def _place(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        return self._first + index, self._margin + len(self._data[self._starts[index] : offset].decode()) + 1

    def _start(self, kind: str, value: Any, span: Any, events: Any) -> None:
        line = self._line(span["start"])
        if kind in ("Link", "Image"):
            target = ("mailto:" if value["link_type"] == "Email" else "") + value["dest_url"]
            self._open(Element(_TAGS[kind], *self._place(span["start"]), target))
        elif kind == "TableCell":
            self._open(Element("th" if self._stack[-1].value else "td", line))
        elif kind in _TAGS:
            self._open(Element(_TAGS[kind], line, 0, kind == "TableHead" or value))
        elif kind == "List":
            self._open(Element("ul" if value is None else "ol", line, 0, value))
        elif kind == "Heading":
            # Braces that hold no attributes are part of the title, as in "GET /users/{id}".
            source = self._data[span["start"] : span["end"]].decode().rstrip()
            braces = None if value["id"] else re.search(r" ?\{(?! *[:.])[^{}]+\}$", source)
            is_unsearched = any(name == UNSEARCHED for name, _ in value["attrs"])
            is_text = braces and not is_unsearched and not _ATTRIBUTES.fullmatch(braces[0].strip())
            ending = braces[0] if braces and is_text else ""
            self._open(Element(value["level"].lower(), line, 0, value["id"], ending, is_unsearched))
        elif kind == "HtmlBlock":
            self._stack[-1].children += [Fragment(_verbatim(events), *self._place(span["start"]), True), None]
        else:
            self._stack[-1].children += self._code(value, _verbatim(events), line)

    def _code(self, value: Any, text: str, line: int) -> tree.Blocks:
        if value == "Indented":
            numbers = range(line, line + text.count("\n") + 1)
            embedded = [block for number in numbers for block in self._extensions.embedded.get(number, ())]
            check_depth(len(self._stack) + height(embedded), line)
            text = text.replace(PLACEHOLDER, "").rstrip() if embedded else text.rstrip("\n")
            return (tree.CodeBlock(text, "", line), *embedded) if text else tuple(embedded)
        language, _, options = value["Fenced"].strip("{ ").removeprefix(".").partition(" ")
        if UNSEARCHED in value["Fenced"]:
            return ()
        if language.rstrip("}") == "math":
            return (math_block(text.rstrip("\n"), line),)
        first = line + 1 + len(text) - len(text.lstrip("\n"))
        return (tree.CodeBlock(text.strip("\n"), language.rstrip("}"), first, options.strip()),)

    def _leaf(self, kind: str, value: Any, offset: int) -> None:
        children = self._stack[-1].children
        match kind:
            case "SoftBreak":
                children.append("\n")
            case "Code":
                before = children[-1] if self._extensions.role and children and type(children[-1]) is str else ""
                if self._extensions.role and before.endswith("}") and (role := _ROLE.search(before)):
                    line, column = self._place(offset)
                    children[-1:] = (
                        before[: role.start()],
                        *self._extensions.role(role[1], value, line, column - len(role[0])),
                    )
                else:
                    children.append(tree.Code(value))
            case "InlineHtml":
                children.append(Fragment(value, *self._place(offset)))
            case "InlineMath" | "DisplayMath":
                children.append((math if kind == "InlineMath" else math_block)(value, self._line(offset)))
            case "HardBreak" | "Rule":
                children.append(tree.Rule() if kind == "Rule" else tree.Break())
            case "FootnoteReference":
                children.append(tree.FootnoteReference(value))
            case "TaskListMarker":
                next(element for element in self._stack[::-1] if element.tag == "li").value = value

    def _without_attributes(self, text: str) -> str:
        """`{ width=300 }` after a link or an image, in MkDocs, MyST and kramdown."""
        if not (attributes := _ATTRIBUTES.match(text)):
            return text
        self._stack[-1].children += map(tree.Anchor, re.findall(r"(?<=[{: ])#([\w.:-]+)", attributes[0]))
        return text[attributes.end() :]

    def _object_link(self, link: Any) -> tuple[str, str] | None:
        """mkdocstrings links `[text][package.name]` with no definition. `x[0][a.b]` is no link."""
        name, start = link["reference"].strip("`"), link["span"]["start"]
        is_index = re.match(rb"[\w\])]", self._data[max(start - 1, 0) : start])
        is_object = link["link_type"] != "Shortcut" and re.fullmatch(r"[A-Za-z_]\w*(\.\w+)+", name)
        return (f"py:{name}", "") if is_object and not is_index else None

    def _with_whole_rows(self) -> str | None:
        """Escape the pipes that give a row more cells than its header, since GFM drops those cells."""
        lines, columns, is_changed = self._data.decode().split("\n"), 0, False
        if len({len(_inner_pipes(line)) for line in lines if "|" in line}) == 1:
            return None
        for event, span in self._events:
            if type(event) is dict and (kind := event.get("Start")):
                if type(kind) is dict:
                    columns = len(kind.get("Table", ())) or columns
                elif kind == "TableRow":
                    text = lines[index := self._line(span["start"]) - self._first]
                    if len(_inner_pipes(text)) >= columns:
                        text = re.sub(r"`[^`]+`|\$[^$]+\$", lambda part: _PIPE.sub(r"\\|", part[0]), text)
                        for position in reversed(_inner_pipes(text)[columns - 1 :]):
                            text = f"{text[:position]}\\{text[position:]}"
                        lines[index], is_changed = text, True
        return "\n".join(lines) if is_changed else None


def _without_components(children: list[Any]) -> list[Any]:
    """A heading without tags such as `<Badge text="new" />`, unless that is all of it. The `<Item>` of a type stays."""
    tags = [child.source for child in children if type(child) is Fragment]
    unseen = {tag[0] for tag in map(_COMPONENT.fullmatch, tags) if tag and (tag[2] or f"</{tag[1]}>" in tags)}
    return [child for child in children if type(child) is not Fragment or child.source not in unseen] or children


def _verbatim(events: Any) -> str:
    """The text up to the end of a block of code or HTML."""
    parts = []
    for event, _ in events:
        if "End" in event:
            break
        parts += event.values()
    return "".join(parts)


def _inner_pipes(row: str) -> list[int]:
    start, end = len(row) - len(row.lstrip(" >")), len(row.rstrip(" |\t"))
    return [match.start() for match in _PIPE.finditer(row, start + 1, end)]

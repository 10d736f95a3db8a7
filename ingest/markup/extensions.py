"""Markdown with the blocks that MkDocs, MyST, Docusaurus and MDX add. Each such block is read on its own, and a
placeholder keeps its place, so that the parser still sees which list it stands in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from textwrap import indent

from kb.ingest.includes import BRACED, SNIPPET
from kb.ingest.markup import mdx
from kb.ingest.markup.doctree import ADMONITIONS, CODE, VERSIONS
from kb.ingest.markup.includes import UNREAD, Includes, copied, snippet_of
from kb.ingest.markup.omissions import Omissions, removed_parts
from kb.ingest.markup.rst import admonition, read_rst
from kb.ingest.markup.rst_inline import role
from kb.model import tree
from kb.model.records import LinkKind
from kb.text.elements import math_block
from kb.text.front_matter import BadFrontMatter, front_matter
from kb.text.hidden import shown_markdown
from kb.text.markdown import PLACEHOLDER, Extensions, link_definitions, parse

_DEEPEST = 16
_BRACE_SIGNS = ("\n{.", "{#", "{: ", "{ #", "{*", "{!")
_BOX_SIGNS = ("!!!", "???", ":::", '=== "', '===+ "', "///", "<figure")
_SIGNS = ("--8<--", "`{", "~{", ")=", *_BOX_SIGNS, *_BRACE_SIGNS)
_FENCE = re.compile(r"( *)(`{3,}+(?!.*`)|~{3,}+|:{3,}+(?= *\{)) *+(?:\{([\w:-]+)\} *+(.*+))?.*+")
_CLASSES = r'(?:(?: [a-z-]++)++(?= ")|(?: (?:inline|end|annotate))++$)?'  # As in `!!! tip inline end "Title"`.
_INDENTED = re.compile(rf'( *)(?:(?:!!!|\?\?\?\+?) *([\w-]+){_CLASSES}(?: ++"?(.*?)"?)?|===\+? +"(.*)")')
_KINDS = "|".join(sorted(ADMONITIONS | {"info", "details", "success", "secondary"}))
_CONTAINER = re.compile(rf"( *)(?:(:::+) *({_KINDS})\b(?!\.) *+\[?(.*?)\]?|(///+) *([a-z]+) *(?:\| *+(.*))?)")
_OBJECT = re.compile(r"( *|#+ ):::(?: +|(?=\w+\.\w))([A-Za-z_][\w.]*) *")
_PLUG_IN = re.compile(r" *:::++ *+(\{[^{}]*\}|[A-Za-z_]\S*+) *+(.*)")  # Any other block that colons open.
_FIGURE = re.compile(r" *<figure(?=[^<>]* markdown[ =>])[^<>]*> *")
_LABEL = re.compile(r"( *)\(([^()\s][^()]*)\)= *")
_NOISE = re.compile(r" *(--8<--.*+|\{:? *[.#][\w-]+( [^{}]*)?\}|:::+) *")
_ID = re.compile(r"\{(?:[^{}]*[: ])?#([\w.:-]+)")
_OPTION = re.compile(r" *:([\w-]+):(?: (.*))?")
_ITEM = re.compile(r" {1,3}\S| *([-*+]|\d+[.)]) ")
_MYST = re.compile(r"^(?:(?:```++|:::++)\{[a-z-]++\}|\([\w-]++\)=$)", re.MULTILINE)
_HIDDEN_DIV = re.compile(r" *:::+ *\{(?=[^{}]*\.(?:content-)?hidden\b)[^{}]*\} *")  # Quarto's.
_SPHINX = re.compile(
    r"toctree|(current)?module|auto\w+|(py|c|std):\w+|envvar|confval|option|program|glossary|(csv|list)-table|literalinclude"
)

Read = tuple[tree.Blocks, int]  # Blocks, and the index of the line after them.
LinesReader = Callable[[list[str], int], tree.Blocks]  # Given lines, and the number of the first.


@dataclass(slots=True)
class MarkdownReader:
    """Reads one file, or one cell of a notebook."""

    # Reads directives, given their text, its first line, and what reads a glossary's definitions if they are Markdown.
    sphinx: Callable[[str, int, LinesReader | None], tree.Blocks] = lambda rst, line, _: read_rst(rst, line)
    includes: Includes = field(default_factory=Includes)
    omissions: Omissions = field(default_factory=Omissions)
    is_myst: bool = False
    is_mdx: bool = False
    objects: list[tuple[str, int, str]] = field(default_factory=list)  # Each `::: name`, with its line and options.
    _definitions: dict[str, str] = field(default_factory=dict)

    def read(self, markdown: str, line: int = 1) -> tree.Blocks:
        self.is_mdx = self.is_mdx or mdx.is_mdx(markdown)
        self.is_myst = self.is_myst or (("%" in markdown or "+++" in markdown) and bool(_MYST.search(markdown)))
        if not self.is_mdx and not any(map(f"\n{markdown}".__contains__, _SIGNS)):
            return parse(self._shown(markdown), line, 0, Extensions(role=role))
        self._definitions = link_definitions(self._shown(markdown))
        blocks = self._blocks(markdown.split("\n"), line, 0, 0)
        return tree.transformed(blocks, self._with_snippets) if "8<-" in markdown or "{!" in markdown else blocks

    def _shown(self, markdown: str) -> str:
        is_template = self.is_mdx or self.omissions.conditions.is_template
        return shown_markdown(markdown, is_myst=self.is_myst, is_template=is_template, hidden=self.omissions.sources)

    def _with_snippets(self, node: tree.Node) -> list[tree.Node] | None:
        def text(snippet: re.Match[str]) -> str:
            with self.includes.opened(snippet[2], {}) as whole:
                return snippet[0] if whole is None else indent(snippet_of(whole, snippet[3]), snippet[1])

        def braced(line: re.Match[str]) -> str:
            return indent(block.text, line[1]) if line[2] == "!" and (block := self.braced_code(line)) else line[0]

        if isinstance(node, tree.CodeBlock) and (code := SNIPPET.sub(text, BRACED.sub(braced, node.text))) != node.text:
            return [tree.CodeBlock(code, node.language, 0, node.options)]
        return None

    def braced_code(self, line: re.Match[str]) -> tree.CodeBlock | None:
        return self.includes.code(line[3], {"lines": line[4].replace(":", "-")} if line[4] else {})

    def _blocks(self, lines: list[str], first: int, margin: int, depth: int) -> tree.Blocks:
        lines = self._shown("\n".join(lines)).split("\n")  # Again at each depth: to the one above, these were code.
        kept: list[str] = []
        embedded: dict[int, tree.Blocks] = {}
        is_in_list = False
        while (index := len(kept)) < len(lines):
            line = lines[index]
            if line.strip() and not line.startswith(("    ", "\t")):
                is_in_list = bool(_ITEM.match(line))
            is_code = line.startswith("    ") and not is_in_list and not self.is_mdx
            fence = _FENCE.fullmatch(line)
            if is_code or depth > _DEEPEST or not line:
                kept.append(line)
            elif fence and line.strip("` ") == "mdx-code-block":  # Docusaurus reads what is in it as MDX.
                end = _end_of_fence(lines, index, fence[2]) - 1
                lines[index] = ""
                lines[end] = "" if _closes(lines[end], fence[2]) else lines[end]
            elif fence and _HIDDEN_DIV.fullmatch(line):
                end = _end_of_div(lines, index)
                self.omissions.sources.append("\n".join(lines[index:end]))
                kept += [""] * (end - index)
            elif fence and not fence[3] and fence[2][0] != ":":
                kept += lines[index : _end_of_fence(lines, index, fence[2])]
            elif _FIGURE.fullmatch(line) and (end := _end_of_figure(lines, index)) > index + 1:
                figure = _Block(self, lines, index, first + index, margin, depth + 1)
                embedded[first + index + 1] = figure.inner(lines[index + 1 : end])  # Its tags stay, and may hide it.
                kept += [line, " " * _indent(line) + PLACEHOLDER, *[""] * (end - index - 2)]
            elif found := _Block(self, lines, index, first + index, margin, depth + 1).read():
                embedded[first + index], end = found
                kept += [" " * _indent(line) + PLACEHOLDER, *[""] * (end - index - 1)]
            elif _NOISE.fullmatch(line):
                kept.append("")
            else:
                kept.append(mdx.without_tags(line) if self.is_mdx else line)
        definitions = self._definitions if depth or embedded else {}
        return parse("\n".join(kept), first, margin, Extensions(embedded, role, definitions))


@dataclass(frozen=True, slots=True)
class _Block:
    """What may start on one line."""

    reader: MarkdownReader
    lines: list[str]
    index: int
    line: int
    margin: int
    depth: int

    def read(self) -> Read | None:
        lines, index, text = self.lines, self.index, self.lines[self.index]
        if (fence := _FENCE.fullmatch(text)) and fence[3]:
            end = _end_of_fence(lines, index, fence[2])
            body = lines[index + 1 : end - (end > index + 1 and _closes(lines[end - 1], fence[2]))]
            return self._directive(fence[3], fence[4].strip(), [line.removeprefix(fence[1]) for line in body]), end
        if opener := _INDENTED.fullmatch(text.rstrip(" ")):
            end = _end_of_indented(lines, index)
            return self._box(opener[2] or "tab", opener[4] or opener[3] or "", lines[index + 1 : end]), end
        if container := _CONTAINER.fullmatch(text.rstrip(" ")):
            marks, kind, title = container.group(2, 3, 4) if container[2] else container.group(5, 6, 7)
            end = _end_of_container(lines, index, marks)
            return self._box(kind, title or "", lines[index + 1 : end]), min(end + 1, len(lines))
        if shown := _OBJECT.fullmatch(text):
            end = _end_of_indented(lines, index)
            self.reader.objects.append((shown[2], self.line, "\n".join(lines[index + 1 : end])))
            link = tree.Reference(LinkKind.API, shown[2], (tree.Code(shown[2]),), self.line, shown.start(2) + 1)
            level = shown[1].count("#")
            block = tree.Heading(min(level, 6), (link,), self.line) if level else tree.Paragraph((link,), self.line)
            return (block,), end
        if other := _PLUG_IN.fullmatch(text):
            return self._plug_in(other[1], other[2].strip())
        if named := _LABEL.fullmatch(text):
            return (tree.Anchor(named[2]),), index + 1
        if _NOISE.fullmatch(text) and (own := _ID.search(text)):  # The attributes of the block before or after.
            return (tree.Anchor(own[1]),), index + 1
        if snippet := SNIPPET.fullmatch(text):
            with self.reader.includes.opened(snippet[2], {}) as whole:
                return (UNREAD,) if whole is None else self._included(snippet_of(whole, snippet[3])), index + 1
        if braced := BRACED.fullmatch(text):
            if braced[2] == "*" and (code := self.reader.braced_code(braced)):
                return (code,), index + 1
            with self.reader.includes.opened(braced[3], {}) as whole:
                if whole is not None:
                    return self._included(whole), index + 1
        if self.reader.is_mdx and (part := mdx.part(lines, index)):
            blocks = self.inner(part.body, part.first - index)
            return ((admonition(part.kind, blocks, part.title),) if part.kind else blocks), part.end
        return None

    def _plug_in(self, name: str, title: str) -> Read:
        """A container gives its content. A line that nothing closes stands for a plug-in's output, and has options."""
        lines, index = self.lines, self.index
        end = _end_of_div(lines, index)
        if end > index + 1 and _closes(lines[end - 1], ":::"):
            return (*([tree.Topic((title,))] if title else ()), *self.inner(lines[index + 1 : end - 1])), end
        return tree.paragraph(tree.Code(f"{name} {title}".strip()), line=self.line), _end_of_indented(lines, index)

    def _definition(self, body: list[str], line: int) -> tree.Blocks:
        indented = self.lines[self.index + line - self.line :]  # Sphinx's reader has cut the margin of `body`.
        return self.inner(indented[: len(body)], line - self.line)

    def inner(self, body: list[str], offset: int = 1) -> tree.Blocks:
        body = [line.expandtabs(4) if line.startswith("\t") else line for line in body]
        cut = min((_indent(line) for line in body if line.strip()), default=0)
        return self.reader._blocks([line[cut:] for line in body], self.line + offset, self.margin + cut, self.depth)

    def _included(self, markdown: str, *, checked: bool = True) -> tree.Blocks:
        # Sphinx's directives in it are only shown, since what they list or declare has no line in this file.
        outer = self.reader
        reader = MarkdownReader(includes=outer.includes, omissions=outer.omissions, is_myst=outer.is_myst)
        return copied(reader.read(_without_front_matter(markdown)), self.line, checked=checked)

    def _box(self, kind: str, title: str, body: list[str]) -> tree.Blocks:
        box = admonition(kind.lower(), self.inner(body), title)
        if title and kind not in VERSIONS and re.search(r"[`*\[]", title):
            head = tree.as_inlines(parse(title, self.line, 0, Extensions(role=role)))
            box = tree.Admonition(box.kind, head, box.children)
        return (box,)

    def _directive(self, name: str, argument: str, body: list[str]) -> tree.Blocks:
        """Read one of MyST's directives."""
        options, start = _options(body)
        content = [*[""] * start, *body[start:]]
        if self.reader.omissions.omits(name, argument, options, body):
            return ()
        if name == "code-cell":  # Its tags may be a list of YAML's, in either style.
            tags = re.findall(r"[\w-]+", " ".join(body[:start]))
            if "input" in removed_parts(tags, options, "\n".join(content)):
                return ()
        if name == "eval-rst":
            return self.reader.sphinx("\n".join(body), self.line + 1, None)
        if name == "include" and not options.keys() & {"literal", "code"}:
            with self.reader.includes.opened(argument, options) as included:
                if included is not None:  # With these options MyST rewrites its links, which its own file then tells.
                    return self._included(included, checked=not options.keys() & {"relative-docs", "relative-images"})
        if _SPHINX.fullmatch(name) or name == "include":
            head = [f":{key}: {value}" for key, value in options.items()]
            rest = [*head, *[""] * (start - len(head)), *body[start:]]
            return self.reader.sphinx("\n   ".join([f".. {name}:: {argument}", *rest]), self.line, self._definition)
        if name in CODE or name in ("math", "code-cell", "mermaid"):
            argument = name if name == "mermaid" else argument
            text = "\n".join(content)
            first, text = self.line + 1 + len(text) - len(text.lstrip("\n")), text.strip("\n")
            return (
                math_block(text or argument, self.line) if name == "math" else tree.CodeBlock(text, argument, first),
            )
        if name in ("image", "figure"):
            image = tree.Image(argument, options.get("alt", ""), self.line, width=options.get("width", ""))
            return (*tree.paragraph(image, line=self.line), *self.inner(content))
        if name in ADMONITIONS and argument:  # Its text starts on the fence's line.
            return (admonition(name, self.inner([argument, *content], 0)),)
        if name in VERSIONS:
            version, _, said = argument.partition(" ")
            return (admonition(name, self.inner([said, *content], 0), version),)
        if name in ADMONITIONS or name in ("admonition", "dropdown", "tab", "tab-item", "topic", "sidebar"):
            return self._box(name.removesuffix("-item"), argument, content)
        title = (
            (tree.Topic((argument,)),) if re.search(r"[^\d\s]", argument) and name not in ("only", "ifconfig") else ()
        )
        return () if name in ("contents", "raw") else (*title, *self.inner(content))


def _without_front_matter(markdown: str) -> str:
    try:
        return markdown[front_matter(markdown)[1] :]
    except BadFrontMatter as error:
        return markdown[error.end :]


def _options(body: list[str]) -> tuple[dict[str, str], int]:
    """`:name: value` lines, or YAML between two rules; and the index of the line after them."""
    if body[:1] == ["---"] and "---" in body[1:]:
        end = body.index("---", 1)
        pairs = (line.partition(":") for line in body[1:end])
        return {key.strip(): value.strip(" \"'") for key, colon, value in pairs if colon}, end + 1
    options: dict[str, str] = {}
    for index, line in enumerate(body):
        if not (option := _OPTION.fullmatch(line)):
            return options, index
        options[option[1]] = (option[2] or "").strip().strip("\"'")
    return options, len(body)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _closes(line: str, marks: str) -> bool:
    return line.strip().startswith(marks) and not line.strip().strip(marks[0])


def _end_of_fence(lines: list[str], index: int, marks: str) -> int:
    return next((at + 1 for at in range(index + 1, len(lines)) if _closes(lines[at], marks)), len(lines))


def _end_of_div(lines: list[str], index: int) -> int:
    """The line after one of Pandoc's `:::` blocks. Those inside it may have as many colons."""
    depth = 0
    for at in range(index, len(lines)):
        if lines[at].lstrip().startswith(":::"):
            depth += 1 if lines[at].strip(": ") else -1
            if not depth:
                return at + 1
    return len(lines)


def _end_of_figure(lines: list[str], index: int) -> int:
    """The line that closes it, or 0 if the next of a figure's tags is not such a line."""
    end = next((at for at in range(index + 1, len(lines)) if re.search("</?figure", lines[at])), 0)
    return end if lines[end].strip() == "</figure>" else 0


def _end_of_container(lines: list[str], index: int, marks: str) -> int:
    """The line that closes it. One that nothing closes ends with its paragraph."""
    depth = 1
    for at in range(index + 1, len(lines)):
        if (text := lines[at].strip()).startswith(marks) and text[len(marks) : len(marks) + 1] != marks[0]:
            depth += -1 if text == marks else bool(_CONTAINER.fullmatch(text))
            if not depth:
                return at
            if depth > _DEEPEST:
                break
    return next((at for at in range(index + 1, len(lines)) if not lines[at].strip()), len(lines))


def _end_of_indented(lines: list[str], index: int) -> int:
    """The line after the last one that is indented under this one."""
    margin, end = _indent(lines[index]), index + 1
    for number in range(index + 1, len(lines)):
        if lines[number].strip():
            if not lines[number].expandtabs(4).startswith(" " * (margin + 2)):
                break
            end = number + 1
    return end

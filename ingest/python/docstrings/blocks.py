"""The blocks of a docstring, as nodes. Prose, lists, code and formulas are read here, and forgive the loose
indentation that docstrings have. All else goes through docutils."""

import re

from kb import limits
from kb.code.parsing import parse_python
from kb.errors import Unreadable
from kb.ingest.markup.doctree import ADMONITIONS, CODE, VERSIONS
from kb.ingest.markup.pymdown import ICON
from kb.ingest.markup.rst import admonition, labelled, read_rst
from kb.ingest.python.docstrings.inline import DEFINITION, ProseReader
from kb.ingest.python.docstrings.lines import Line, end_of_indented, end_of_paragraph, hanging, source_of, trimmed
from kb.model import tree
from kb.text.elements import math_block
from kb.yamlfile import shipped

Read = tuple[tree.Blocks, int]  # Blocks, and the index of the line after them.

_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?:: *(.*)")
# To Sphinx it is a comment, but its author meant it to be read.
_ONE_COLON = re.compile(rf"\.\. +({'|'.join(sorted(ADMONITIONS | CODE))}|math) ?: *(.*)", re.IGNORECASE)
_OPTION = re.compile(r":([\w-]+):(?: ++(.*))?$")
_ITEM = re.compile(r"(?:[-*+•]|\(?(\d{1,3}|#)[.)]) +(.*)")
_TABLE = re.compile(r"\+[-=+]+\+$|=+(?: +=+)+$")
_LABEL = re.compile(rf"(?!{ICON.pattern}):([A-Za-z][^:`]{{0,60}}):(?: |$)")  # A field, such as ":Author: ...".
# Docstrings for MkDocs are Markdown.
_HEADING = re.compile(r"#{2,6} +(\w.*)")
_BOX = re.compile(r'(?:!!!|\?\?\?\+?) +(\w+)(?: +"(.+)")?')
_TAB = re.compile(r'=== "(?::\w+: )?(.+)"$')
_SLASHED = re.compile(r"(///+) ([\w-]+)(?: \| v?(?=\d)(\S+).*| \| (.+))?$")
_PIPE_RULE = re.compile(r"\|[ :]*-[-|: ]*$")
_FOOTNOTE = re.compile(r"\.\. \[([\w#*-]+)\](.*)")
_TARGET = re.compile(r"\.\. _`?([^:`]+)`?:$")
RULE = re.compile(r"([-=~^*#+])\1{2,}$")
_STATEMENT = re.compile(r"assert |import |from [\w.]+ import |[\w.]+ = [\w.]+\(")
_MARKERS = re.compile("|".join(map(re.escape, shipped("docstrings")["code_markers"])))
_CODE_START = re.compile(r"(?:>>>|import |from [\w.]+ import |def |class |with |@|#|[\w., ]+ = |[\w.]+\()")


class BlockReader:
    def __init__(self, docstring: str, line: int) -> None:
        self.prose = ProseReader(docstring, line).prose
        self.signatures: list[str] = []  # Of `.. function::` directives, with which a docstring shows overloads.
        self._depth = 0

    def blocks(self, lines: list[Line]) -> tree.Blocks:
        self._depth += 1
        if self._depth > limits.NESTING // 2:
            raise Unreadable(f"a docstring is nested more than {limits.NESTING // 2} levels deep. Flatten it.")
        found: list[tree.Block] = []
        index = 0
        while index < len(lines):
            blocks, index = self.block(lines, index) if lines[index].text else ((), index + 1)
            found += blocks
        self._depth -= 1
        return tuple(found)

    def block(self, lines: list[Line], index: int) -> Read:
        text, number = lines[index].text, lines[index].number
        if text.startswith(".. ") or text == "..":
            return self._explicit(lines, index)
        if text.startswith(">>>"):
            end = end_of_paragraph(lines, index)
            while end + 1 < len(lines) and lines[end + 1].text.startswith(">>>"):
                end = end_of_paragraph(lines, end + 1)
            return code(lines[index:end], "python"), end
        if text.startswith("```") and "`" not in text.lstrip("`"):
            end = next((at for at in range(index + 1, len(lines)) if lines[at].text.startswith("```")), len(lines))
            language, _, options = text.lstrip("` ").partition(" ")
            body = lines[index + 1 : end]
            return self._math(trimmed(body)) if language == "math" else code(body, language, options), end + 1
        if _ITEM.match(text):
            return self._list(lines, index)
        if _TABLE.match(text):
            end = end_of_paragraph(lines, index)
            if text[0] == "=":  # Its rows may have blank lines between them.
                borders = [at for at in range(end - 1, len(lines)) if _TABLE.match(lines[at].text)]
                end = end_of_paragraph(lines, borders[0]) if borders else end
            return _through_docutils(lines[index:end]), end
        if label := _LABEL.match(text):
            end = end_of_indented(lines, index)
            said = self.blocks(hanging(lines[index], text[label.end() :], lines[index + 1 : end]))
            return labelled(label[1], said, number), end
        if heading := _HEADING.match(text):
            return (tree.Topic(self.prose(heading[1], number)),), index + 1
        if box := _BOX.match(text):
            end = end_of_indented(lines, index)
            return (admonition(box[1].lower(), self.blocks(lines[index + 1 : end]), box[2] or ""),), end
        if tab := _TAB.match(text):
            end = end_of_indented(lines, index)
            return (tree.Topic(self.prose(tab[1], number), self.blocks(lines[index + 1 : end])),), end
        if box := _SLASHED.match(text):
            end = next((at for at in range(index + 1, len(lines)) if lines[at].text == box[1]), len(lines))
            kind = box[2].replace("version-deprecated", "deprecated").replace("version-", "version")
            return (admonition(kind, self.blocks(lines[index + 1 : end]), box[3] or box[4] or ""),), end + 1
        if text.startswith("|") and index + 1 < len(lines) and _PIPE_RULE.match(lines[index + 1].text):
            end = end_of_paragraph(lines, index)
            return (tree.Table(tuple(map(self._row, [lines[index], *lines[index + 2 : end]]))),), end
        if RULE.match(text) or DEFINITION.match(text):
            return (), index + 1
        if index + 1 < len(lines) and RULE.match(lines[index + 1].text):
            return (tree.Topic(self.prose(text, number)),), index + 2
        return self._paragraph(lines, index)

    def starts_block(self, lines: list[Line], index: int) -> bool:
        """Whether this line ends a paragraph, though no blank line does."""
        line, before = lines[index], lines[index - 1]
        if (
            line.text.startswith((".. ", ">>>", "```", "!!! ", "/// "))
            or _TABLE.match(line.text)
            or _LABEL.match(line.text)
        ):
            return True
        return bool(_ITEM.match(line.text)) and (line.indent != before.indent or before.text.endswith((":", ".", "：")))

    def _row(self, line: Line) -> tree.Row:
        cells = (self.prose(cell, line.number) for cell in line.text.strip("|").split("|"))
        return tree.Row(tuple(tree.Cell(tree.paragraph(*cell, line=line.number)) for cell in cells))

    def _paragraph(self, lines: list[Line], index: int) -> Read:
        end = index + 1
        while end < len(lines) and lines[end].text and not lines[end - 1].text.endswith("::"):
            if self.starts_block(lines, end):
                break
            end += 1
        own, number = lines[index:end], lines[index].number
        text = "\n".join([line.text for line in own])
        if text.endswith("::"):
            after = end_of_indented([Line(0, min(own[0].indent, own[-1].indent), ""), *lines[end:]], 0) + end - 1
            text = text[:-1] if text[-3:-2].strip() else text[:-2]
            return (*tree.paragraph(*self.prose(text, number), line=number), *code(lines[end:after])), after
        if len(own) > 1 and _STATEMENT.match(text) and _is_python(source_of(own)):  # Its author did not indent it.
            return code(own, "python"), end
        if len(own) > 1 and _is_laid_out(own):
            nodes = (node for line in own for node in (*self.prose(line.text, line.number), tree.Break()))
            return tree.paragraph(*nodes, line=number), end
        return ((tree.Paragraph(children, number),) if (children := self.prose(text, number)) else ()), end

    def _list(self, lines: list[Line], index: int) -> Read:
        items: list[tree.Item] = []
        indent, start = lines[index].indent, None
        while index < len(lines) and lines[index].indent == indent and (match := _ITEM.match(lines[index].text)):
            if items and bool(match[1]) != (start is not None):
                break
            end = end_of_indented(lines, index)
            while end < len(lines) and lines[end - 1].text and lines[end].indent == indent:
                if _ITEM.match(lines[end].text) or self.starts_block(lines, end):
                    break
                end = end_of_indented(lines, end)  # A continuation that its author did not indent.
            start = int(match[1].replace("#", "1")) if match[1] and not items else start
            items.append(tree.Item(self.blocks(hanging(lines[index], match[2], lines[index + 1 : end]))))
            index = end
        return (tree.List(tuple(items), start),), index

    def _explicit(self, lines: list[Line], index: int) -> Read:
        first, end = lines[index], end_of_indented(lines, index)
        body = lines[index + 1 : end]
        if footnote := _FOOTNOTE.match(first.text):
            return (tree.Footnote(footnote[1].lstrip("#") or "#", self.blocks(hanging(first, footnote[2], body))),), end
        if not (match := _DIRECTIVE.match(first.text) or _ONE_COLON.match(first.text)):
            target = None if trimmed(body) else _TARGET.match(first.text)
            return ((tree.Anchor(target[1]),) if target else ()), end  # Else a comment, or a link's address.
        name, argument = match[1].lower().removeprefix("py:"), match[2]
        if name == "todo" or (name in CODE and any(line.text == ":hide:" for line in body[:3])):
            return (), end  # A docstring belongs to no one site, so no site is known to show these.
        if name in ADMONITIONS or (name in VERSIONS and name != "deprecated-removed"):
            version, _, argument = argument.partition(" ") if name in VERSIONS else ("", "", argument)
            return (admonition(name, self.blocks(hanging(first, argument, body)), version),), end
        if name not in CODE and name not in ("math", "function", "method"):
            return _through_docutils(lines[index:end]), end
        options = {}
        while body and (option := _OPTION.match(body[0].text)):
            options[option[1]], body = option[2] or "", body[1:]
        if name in ("function", "method"):
            self.signatures.append(argument)
            return (*tree.paragraph(argument and tree.Code(argument), line=first.number), *self.blocks(body)), end
        if name == "math":
            return self._math(hanging(first, argument, body)), end
        label = f"name={options['name']}" if options.get("name") else ""
        return code(body, argument.replace("pycon", "python") or "python", label), end

    def _math(self, lines: list[Line]) -> tree.Blocks:
        """Sphinx sets each paragraph of the directive as a formula of its own, unless an environment goes on."""
        formulas = []
        while lines:
            end = end_of_paragraph(lines, 0)
            if end < len(lines) and _is_open(lines[:end]):
                lines = lines[:end] + lines[end + 1 :]
                continue
            formulas.append(math_block(source_of(lines[:end]), lines[0].number))
            lines = trimmed(lines[end:])
        return tuple(formulas)


def _through_docutils(lines: list[Line]) -> tree.Blocks:
    return read_rst(source_of(lines), lines[0].number, min(line.indent for line in lines if line.text))


def code(lines: list[Line], language: str | None = None, options: str = "") -> tree.Blocks:
    if not (lines := trimmed(lines)):
        return ()
    if language is None:
        language = "python" if is_code(lines) else "text"
    return (tree.CodeBlock(_MARKERS.sub("", source_of(lines)), language, lines[0].number, options),)


def is_code(lines: list[Line]) -> bool:
    return bool(lines and _CODE_START.match(lines[0].text))


def _is_python(text: str) -> bool:
    try:
        parse_python(text)
    except SyntaxError:
        return False
    return True


def _is_open(latex: list[Line]) -> bool:
    return sum(line.text.count("\\begin{") - line.text.count("\\end{") for line in latex) > 0


def _is_laid_out(lines: list[Line]) -> bool:
    """Rows of `name -- meaning` or of aligned columns, which would be unreadable if run together."""
    return all(" -- " in line.text or "   " in line.text for line in lines)

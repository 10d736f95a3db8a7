"""The blocks of a docstring, as Markdown. Prose, lists, code and formulas are written here, and forgive the loose
indentation that docstrings have. All else goes through docutils."""

import re

from ingest.markup.doctree import ADMONITIONS, CODE
from ingest.markup.rst import rst_to_markdown
from ingest.python.docstrings.inline import ProseWriter
from ingest.python.docstrings.lines import (
    Line,
    as_typed,
    end_of_indented,
    end_of_paragraph,
    hanging,
    source_of,
    trimmed,
)
from kb import limits
from kb.errors import Unreadable
from kb.model.records import Formula
from kb.render import markdown as writing

Block = tuple[str, int]  # Markdown, and the index of the line after it.

_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?:: *(.*)")
# To Sphinx it is a comment, but its author meant it to be read.
_ONE_COLON = re.compile(rf"\.\. +({'|'.join(sorted(ADMONITIONS | CODE))}|math) ?: *(.*)", re.IGNORECASE)
_OPTION = re.compile(r":([\w-]+):(?: +(.*))?$")
_ITEM = re.compile(r"(?:[-*+•]|\(?(\d{1,3}|#)[.)]) +(.*)")
_TABLE = re.compile(r"\+[-=+]+\+$|=+(?: +=+)+$")
_LABEL = re.compile(r":([A-Za-z][^:`]{0,60}):(?: |$)")  # A field, such as ":Author: ...".
BLOCK_MARKS = ("```", "- ", "> ", "|", "1. ")
# Docstrings for MkDocs are Markdown.
_HEADING = re.compile(r"#{2,6} +(\w.*)")
_BOX = re.compile(r'(?:!!!|\?\?\?\+?) +(\w+)(?: +"(.+)")?')
_PIPE_RULE = re.compile(r"\|[ :]*-[-|: ]*$")
_FOOTNOTE = re.compile(r"\.\. (\[[\w#*-]+\].*)")
RULE = re.compile(r"([-=~^*#+])\1{2,}$")
_CODE_START = re.compile(r"(?:>>>|import |from [\w.]+ import |def |class |with |@|#|[\w., ]+ = |[\w.]+\()")


class BlockWriter:
    def __init__(self, docstring: str) -> None:
        self.inline = ProseWriter(docstring)
        self.signatures: list[str] = []  # Of `.. function::` directives, with which a docstring shows overloads.
        self._depth = 0

    def blocks(self, lines: list[Line]) -> str:
        self._depth += 1
        if self._depth > limits.NESTING // 2:
            raise Unreadable(f"a docstring is nested more than {limits.NESTING // 2} levels deep. Flatten it.")
        parts, index = [], 0
        while index < len(lines):
            if lines[index].text:
                markdown, index = self.block(lines, index)
                parts.append(markdown)
            else:
                index += 1
        self._depth -= 1
        return "\n\n".join(filter(None, parts))

    def block(self, lines: list[Line], index: int) -> Block:
        text = lines[index].text
        if text.startswith(".. ") or text == "..":
            return self._explicit(lines, index)
        if text.startswith(">>>"):
            end = end_of_paragraph(lines, index)
            while end + 1 < len(lines) and lines[end + 1].text.startswith(">>>"):
                end = end_of_paragraph(lines, end + 1)
            return code(lines[index:end], "python"), end
        if text.startswith("```") and "`" not in text.lstrip("`"):
            end = next((at for at in range(index + 1, len(lines)) if lines[at].text.startswith("```")), len(lines))
            return code(lines[index + 1 : end], text.lstrip("`")), end + 1
        if _ITEM.match(text):
            return self._list(lines, index)
        if _TABLE.match(text):
            end = end_of_paragraph(lines, index)
            if text[0] == "=":  # Its rows may have blank lines between them.
                borders = [at for at in range(end - 1, len(lines)) if _TABLE.match(lines[at].text)]
                end = end_of_paragraph(lines, borders[0]) if borders else end
            return self._through_docutils(lines[index:end]), end
        if label := _LABEL.match(text):
            end = end_of_indented(lines, index)
            body = self.blocks(hanging(lines[index], text[label.end() :], lines[index + 1 : end]))
            separator = "\n\n" if body.startswith(BLOCK_MARKS) else " "
            return f"**{writing.escape(label[1])}**:{separator}{body}".strip(), end
        if heading := _HEADING.match(text):
            return f"**{self.inline.prose(heading[1], lines[index].number)}**", index + 1
        if box := _BOX.match(text):
            end = end_of_indented(lines, index)
            return self.admonition(writing.escape(box[2] or box[1]), lines[index + 1 : end]), end
        if text.startswith("|") and index + 1 < len(lines) and _PIPE_RULE.match(lines[index + 1].text):
            end = end_of_paragraph(lines, index)
            rows = [lines[index], *lines[index + 2 : end]]
            cells = [[self.inline.prose(cell, row.number) for cell in row.text.strip("|").split("|")] for row in rows]
            return writing.table(cells), end
        if RULE.match(text):
            return "", index + 1
        if index + 1 < len(lines) and RULE.match(lines[index + 1].text):
            return f"**{self.inline.prose(text, lines[index].number)}**", index + 2
        return self._paragraph(lines, index)

    def starts_block(self, lines: list[Line], index: int) -> bool:
        """Whether this line ends a paragraph, though no blank line does."""
        line, before = lines[index], lines[index - 1]
        if line.text.startswith((".. ", ">>>", "```", "!!! ")) or _TABLE.match(line.text) or _LABEL.match(line.text):
            return True
        return bool(_ITEM.match(line.text)) and (line.indent != before.indent or before.text.endswith((":", ".", "：")))

    def _paragraph(self, lines: list[Line], index: int) -> Block:
        end = index + 1
        while end < len(lines) and lines[end].text and not lines[end - 1].text.endswith("::"):
            if self.starts_block(lines, end):
                break
            end += 1
        own = lines[index:end]
        text = "\n".join(line.text for line in own)
        if text.endswith("::"):
            after = end_of_indented([Line(0, min(own[0].indent, own[-1].indent), ""), *lines[end:]], 0) + end - 1
            literal = trimmed(lines[end:after])
            text = text[:-1] if text[-3:-2].strip() else text[:-2]
            head = writing.paragraph(self.inline.prose(text, own[0].number))
            return f"{head}\n\n{code(literal) if literal else ''}".strip(), after
        if len(own) > 1 and _is_laid_out(own):
            rows = (writing.paragraph(self.inline.prose(line.text, line.number)) for line in own)
            return "\\\n".join(rows), end
        return writing.paragraph(self.inline.prose(text, own[0].number)), end

    def _list(self, lines: list[Line], index: int) -> Block:
        items: list[str] = []
        indent = lines[index].indent
        while index < len(lines) and lines[index].indent == indent and (match := _ITEM.match(lines[index].text)):
            end = end_of_indented(lines, index)
            while end < len(lines) and lines[end - 1].text and lines[end].indent == indent:
                if _ITEM.match(lines[end].text) or self.starts_block(lines, end):
                    break
                end = end_of_indented(lines, end)  # A continuation that its author did not indent.
            number = match[1] and match[1].replace("#", str(len(items) + 1))
            body = self.blocks(hanging(lines[index], match[2], lines[index + 1 : end]))
            items.append(writing.item(body, f"{number}. " if number else "- "))
            index = end
        return "\n".join(items), index

    def _explicit(self, lines: list[Line], index: int) -> Block:
        first, end = lines[index], end_of_indented(lines, index)
        body = lines[index + 1 : end]
        if footnote := _FOOTNOTE.match(first.text):
            return self.blocks(hanging(first, footnote[1], body)), end
        if not (match := _DIRECTIVE.match(first.text) or _ONE_COLON.match(first.text)):
            return "", end  # A comment or a target.
        name, argument = match[1].lower().removeprefix("py:"), match[2]
        if name in ADMONITIONS:
            return self.admonition(name, hanging(first, argument, body)), end
        if name not in CODE and name not in ("math", "function", "method"):
            return self._through_docutils(lines[index:end]), end
        options = {}
        while body and (option := _OPTION.match(body[0].text)):
            options[option[1]], body = option[2] or "", body[1:]
        if name in ("function", "method"):
            self.signatures.append(argument)
            return f"{writing.code(argument)}\n\n{self.blocks(body)}".strip(), end
        if name == "math":
            return self._math(hanging(first, argument, body)), end
        if not trimmed(body):
            return "", end
        label = f" name={options['name']}" if options.get("name") else ""
        return code(body, (argument.replace("pycon", "python") or "python") + label), end

    def admonition(self, name: str, lines: list[Line]) -> str:
        return writing.quote(f"**{name.replace('seealso', 'see also').capitalize()}**\n\n{self.blocks(lines)}".strip())

    def _math(self, lines: list[Line]) -> str:
        """Sphinx sets each paragraph of the directive as a formula of its own, unless an environment goes on."""
        fences = []
        while lines:
            end = end_of_paragraph(lines, 0)
            if end < len(lines) and _is_open(lines[:end]):
                lines = lines[:end] + lines[end + 1 :]
                continue
            self.inline.formulas.append(Formula(source_of(lines[:end]), lines[0].number, display=True))
            fences.append(code(lines[:end], "math"))
            lines = trimmed(lines[end:])
        return "\n\n".join(fences)

    def _through_docutils(self, lines: list[Line]) -> str:
        converted = rst_to_markdown(source_of(lines), lines[0].number)
        self.inline.links += converted.links
        self.inline.formulas += converted.formulas
        return as_typed(converted.markdown.strip())


def code(lines: list[Line], info: str | None = None) -> str:
    lines = trimmed(lines)
    return writing.fence(as_typed(source_of(lines)), ("python" if is_code(lines) else "text") if info is None else info)


def is_code(lines: list[Line]) -> bool:
    return bool(lines and _CODE_START.match(lines[0].text))


def _is_open(latex: list[Line]) -> bool:
    return sum(line.text.count("\\begin{") - line.text.count("\\end{") for line in latex) > 0


def _is_laid_out(lines: list[Line]) -> bool:
    """Rows of `name -- meaning` or of aligned columns, which would be unreadable if run together."""
    return all(" -- " in line.text or "   " in line.text for line in lines)

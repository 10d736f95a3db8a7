"""Google, NumPy, Sphinx and Epytext sections. One docstring may mix them."""

import re
from itertools import accumulate
from typing import TypeGuard

from kb.cues import cue, cues, section_titles
from kb.ingest.markup.rst import admonition
from kb.ingest.python.docstrings.blocks import RULE, BlockReader, Read, code, is_code
from kb.ingest.python.docstrings.lines import Line, end_of_indented, end_of_paragraph, hanging, trimmed
from kb.model import tree

PARAMETERS, RETURNS, EXAMPLES = "Parameters", "Returns", "Examples"
TITLES = section_titles()
_TYPE = re.compile(cues()["patterns"]["type"])
_ASIDE = re.compile(rf"{cue('only_pointer')}|\W*https?://")
_LISTS = frozenset({PARAMETERS, "Raises", "Warns", "Attributes", "Methods"})
_HEADER = re.compile(r"\**([^\W\d][\w ]{0,22}?)\** ?[:：]{1,2}\**(?: ++(.*))?$")
_HEADING = re.compile(r"#{1,6} ++([\w ]+):?$")
_FIELD = re.compile(
    r"[:@](param|parameter|arg|argument|key|keyword|kwarg|kwparam|type|returns?|rtype|raises?|yields?|i?var)\b"
    r"((?:[^:]|:[\w:]+:(?=`))*):(?!`)(.*)"
)
_NAME = r"(?::\w+:)?[`\\*]*[A-Za-z_][\w.]*(?:\\_)?[`*]*"
_NAMES = re.compile(rf"(?:[-*] +)?({_NAME}(?: *[,，] *{_NAME})*) *", re.ASCII)
_SEPARATOR = re.compile(r" *(?:[:：–—]|--?(?= )|$) *")
_MARKS = re.compile(r":\w+:(?=`)|[`\\]")


class SectionReader(BlockReader):
    _inside: str | None = None

    def blocks(self, lines: list[Line]) -> tree.Blocks:
        blocks: list[tree.Block] = []
        for block in super().blocks(lines):
            # Keyword arguments go on with the list that is there.
            if _is_parameters(block) and blocks and _is_parameters(last := blocks[-1]):
                blocks[-1] = tree.Topic(last.head, _joined(last.children, block.children), last.kind)
            else:
                blocks.append(block)
        return tuple(blocks)

    def block(self, lines: list[Line], index: int) -> Read:
        first = lines[index]
        if _FIELD.match(first.text):
            return self._fields(lines, index)
        if (heading := _HEADING.match(first.text)) and (title := TITLES.get(heading[1].lower())):
            end = next((at for at in range(index + 1, len(lines)) if _HEADING.match(lines[at].text)), len(lines))
            if title in _LISTS:
                return self._section(title, trimmed(lines[index + 1 : end]), numpy=False), end
        if title := _numpy_title(lines, index):
            end = next((at for at in range(index + 2, len(lines)) if _is_title(lines, at)), len(lines))
            body = trimmed(lines[index + 2 : end])
            is_google = title in _LISTS and body and re.match(r"\w+ \(.*\): ", body[0].text)  # But for its underline.
            return self._section(title, body, numpy=not is_google), end
        if header := self._header(first):
            title, rest = header
            end = end_of_indented(lines, index)
            if not trimmed(lines[index + 1 : end]) and (title in _LISTS or rest):  # Its author did not indent it.
                last = end_of_paragraph(lines, index if rest else end)
                end = next((at for at in range(end, last) if self._header(lines[at])), last)
            return self._section(title, hanging(first, rest, lines[index + 1 : end]), numpy=False), end
        return super().block(lines, index)

    def starts_block(self, lines: list[Line], index: int) -> bool:
        line = lines[index]
        header = self._header(line) if line.text.endswith((":", "：")) and not line.text[0].islower() else None
        is_section = header or _FIELD.match(line.text) or _numpy_title(lines, index)
        return bool(is_section) or super().starts_block(lines, index)

    def _header(self, line: Line) -> tuple[str, str] | None:
        match = _HEADER.match(line.text)
        if not match or not (title := TITLES.get(match[1].lower())):
            return None
        # Inside a section, or with more on its line, "shape: ..." is more likely a name or the start of a sentence.
        if self._inside and (match[2] or title not in (PARAMETERS, RETURNS, EXAMPLES) or line.text[0].islower()):
            return None
        if match[2] and (line.text[0].islower() or title not in (PARAMETERS, RETURNS, "Note", "Warning", "Deprecated")):
            return None
        return title, match[2] or ""

    def _section(self, title: str, lines: list[Line], *, numpy: bool) -> tree.Blocks:
        if title == "Todo":  # Sphinx makes a `todo` directive of it.
            return ()
        outer, self._inside = self._inside, title
        if title in _LISTS or (numpy and title in (RETURNS, "Yields", "See also")):
            body = self._items(title, lines, numpy=numpy)
        elif title == EXAMPLES and is_code(lines) and not any(line.text.startswith((">>>", "..")) for line in lines):
            body = code(lines, "python")
        else:
            body = self.blocks(lines)
        self._inside = outer
        if title == "Deprecated" or (title in ("Note", "Warning") and not numpy):
            return (admonition(title.lower(), body),)
        # A section that its author indented too far is still one of the docstring's own.
        end = next((n for n, block in enumerate(body) if isinstance(block, tree.Topic) and block.kind), len(body))
        return (_topic("Notes" if title == "Note" else title, body[:end]), *body[end:])

    def _items(self, title: str, lines: list[Line], *, numpy: bool) -> tree.Blocks:
        heads = {}
        margin = None
        for index, line in enumerate(lines):
            if not line.text or (margin is not None and line.indent > margin + 1):
                continue
            if self._header(line) and index:
                return (*self._items(title, trimmed(lines[:index]), numpy=numpy), *self.blocks(lines[index:]))
            if head := _numpy_head(line.text, title) if numpy else _google_head(line.text):
                heads[index] = head
                margin = line.indent if margin is None else min(margin, line.indent)
        starts = [*heads, len(lines)]
        lead = self.blocks(lines[: starts[0]])
        fields = tuple(
            self._field(names, kind, lines[start].number, hanging(lines[start], rest, lines[start + 1 : end]))
            for (names, kind, rest), start, end in zip(heads.values(), starts, starts[1:], strict=False)
        )
        return (*lead, tree.FieldList(fields)) if fields else lead

    def _field(self, names: str, kind: str, line: int, lines: list[Line]) -> tree.Field:
        names = names if names.isidentifier() else re.sub(r"\*\*(\w+)\*\*", r"\1", _MARKS.sub("", names))
        return tree.Field(names, self.prose(kind, line), self.blocks(lines))

    def _fields(self, lines: list[Line], index: int) -> Read:
        fields = []
        while index < len(lines) and (match := _FIELD.match(lines[index].text)):
            first, end = lines[index], end_of_indented(lines, index)
            fields.append((match[1], match[2].split(), first.number, hanging(first, match[3], lines[index + 1 : end])))
            index = end
        types = {
            words[-1]: " ".join(line.text for line in body) for tag, words, _, body in fields if tag == "type" and words
        }
        lists: dict[str, list[tree.Field]] = {}
        others: list[tree.Block] = []
        for tag, words, number, body in fields:
            if tag == "type":
                continue
            if words and not tag.startswith(("return", "rtype", "yield")):
                title = "Attributes" if tag.endswith("var") else TITLES.get(tag, PARAMETERS)
                kind = types.get(words[-1]) or " ".join(words[:-1])
                name, _, default = words[-1].partition("=")
                kind = f"{kind}, default {default}".removeprefix(", ") if default else kind
                lists.setdefault(title, []).append(self._field(name, kind, number, body))
            elif body:
                others += self._section(TITLES.get(tag, PARAMETERS), body, numpy=False)
        return (*(_topic(title, (tree.FieldList(tuple(own)),)) for title, own in lists.items()), *others), index


def _topic(title: str, blocks: tree.Blocks) -> tree.Topic:
    return tree.Topic((title,), blocks, title.lower())


def _is_parameters(block: tree.Block) -> TypeGuard[tree.Topic]:
    return type(block) is tree.Topic and block.kind == "parameters"


def _joined(first: tree.Blocks, second: tree.Blocks) -> tree.Blocks:
    if first and second and isinstance(first[-1], tree.FieldList) and isinstance(second[0], tree.FieldList):
        return (*first[:-1], tree.FieldList(first[-1].children + second[0].children), *second[1:])
    return first + second


def _is_title(lines: list[Line], index: int) -> bool:
    if index + 1 >= len(lines) or not lines[index].text or lines[index].indent != lines[index + 1].indent:
        return False
    return bool(RULE.match(lines[index + 1].text)) and (
        lines[index].text.lower() in TITLES or not lines[index - 1].text
    )


def _numpy_title(lines: list[Line], index: int) -> str | None:
    is_underlined = index + 1 < len(lines) and RULE.match(lines[index + 1].text)
    return TITLES.get(lines[index].text.lower().rstrip(":")) if is_underlined else None


def _google_head(text: str) -> tuple[str, str, str] | None:
    """`name (type): description`, as its names, type and description."""
    if not (names := _NAMES.match(text)):
        return None
    rest, kind = text[names.end() :], ""
    if rest.startswith(("(", "（")):
        depths = accumulate((char in "(（") - (char in ")）") for char in rest)
        end = next((index for index, depth in enumerate(depths) if not depth), None)
        if end is None:
            return (names[1], "", rest) if re.match(r".[\w:]", rest) else None  # The type goes on in the next line.
        kind, rest = rest[1:end], rest[end + 1 :]
        if _ASIDE.match(kind) and not (rest.strip() and _SEPARATOR.match(rest)):
            return None  # A description that goes on without indentation: "`a`, `b` (see the guide)".
    separator = _SEPARATOR.match(rest)
    if not separator or not (kind or rest) or rest.startswith("://") or (not kind and _is_sentence(names[1])):
        return (names[1], kind, rest) if kind and _TYPE.search(kind) else None
    return names[1], kind, rest[separator.end() :]


def _is_sentence(word: str) -> bool:
    return word in ("Default", "Defaults", "Note", "NOTE", "Example", "Warning", "Shape")


def _numpy_head(text: str, title: str) -> tuple[str, str, str] | None:
    """`name : type`. A result may have only a type, and under See Also the name has a description."""
    names = _NAMES.match(text)
    rest = text[names.end() :] if names else text
    if names and (not rest or rest.startswith(":")):
        return (names[1], "", rest[1:]) if title == "See also" else (names[1], rest[1:].strip(), "")
    return ("", text, "") if title in (RETURNS, "Yields") and not text.startswith("..") else None

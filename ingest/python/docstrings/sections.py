"""Google, NumPy and Sphinx sections. One docstring may mix them."""

import re
from itertools import accumulate

from ingest.python.docstrings.blocks import BLOCK_MARKS, RULE, Block, BlockWriter, code, is_code
from ingest.python.docstrings.lines import Line, end_of_indented, end_of_paragraph, hanging, trimmed
from kb.model.results.details import Param
from kb.render import markdown as writing
from kb.render.plain.document import plain
from kb.text.markdown import parse

PARAMETERS, RETURNS, EXAMPLES = "Parameters", "Returns", "Examples"
_SPELLINGS = {
    PARAMETERS: "args,arg,arguments,parameters,parameter,params,keyword args,keyword arguments,keyword parameters,"
    "kwargs,other parameters,参数,关键字参数",
    RETURNS: "returns,return,返回,返回值",
    EXAMPLES: "examples,example,for example,code examples,示例,代码示例",
    "Yields": "yields,yield",
    "Raises": "raises,raise",
    "Warns": "warns",
    "Attributes": "attributes",
    "Methods": "methods",
    "Shape": "shape,shapes",
    "Inputs": "inputs",
    "Outputs": "outputs",
    "Return type": "return type,rtype,返回类型",
    "See also": "see also",
    "References": "references,reference",
    "Note": "note,notes,注意",
    "Warning": "warning,warnings,警告",
}
TITLES = {spelling: title for title, spellings in _SPELLINGS.items() for spelling in spellings.split(",")}
_LISTS = frozenset({PARAMETERS, "Raises", "Warns", "Attributes", "Methods"})
_HEADER = re.compile(r"\**([^\W\d][\w ]{0,20}?)\** ?[:：]{1,2}\**(?: +(.*))?$")
_FIELD = re.compile(
    r":(param|parameter|arg|argument|key|keyword|type|returns?|rtype|raises?|yields?|i?var)\b([^:]*):(?!`)(.*)"
)
_NAME = r"(?::\w+:)?[`\\*]*[A-Za-z_][\w.]*(?:\\_)?[`*]*"
_NAMES = re.compile(rf"(?:[-*] +)?({_NAME}(?: *[,，] *{_NAME})*) *", re.ASCII)
_SEPARATOR = re.compile(r" *(?:[:：–—]|--?(?= )|$) *")
_OPTIONAL = re.compile(r"(?:^|[,，;] *)(?:optional|可选)\b\.?", re.IGNORECASE)
_DEFAULT = re.compile(r"(?:^|, *)default(?: *[:=] *| +)(.+)$", re.IGNORECASE)
_SIMPLE = re.compile(r"\\(.)|`([^`]+)`")
_RICH = re.compile(r"[`*$\n\[]")
_MARKS = re.compile(r":\w+:(?=`)|[`\\]")


class SectionWriter(BlockWriter):
    def __init__(self, docstring: str) -> None:
        super().__init__(docstring)
        self.params: dict[str, Param] = {}
        self.returns: str | None = None
        self._inside: str | None = None
        self._after_parameters: Line | None = None

    def block(self, lines: list[Line], index: int) -> Block:
        markdown, end = self._block(lines, index)
        # Keyword arguments go on with the list that is there.
        label, is_continued = f"**{PARAMETERS}**\n\n", self._after_parameters is lines[index]
        if markdown.startswith(label):
            self._after_parameters = next((line for line in lines[end:] if line.text), None)
        return markdown.removeprefix(label) if is_continued else markdown, end

    def _block(self, lines: list[Line], index: int) -> Block:
        first = lines[index]
        if _FIELD.match(first.text):
            return self._fields(lines, index)
        if title := _numpy_title(lines, index):
            end = next((at for at in range(index + 2, len(lines)) if _is_title(lines, at)), len(lines))
            return self._section(title, trimmed(lines[index + 2 : end]), numpy=True), end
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
        if match[2] and (line.text[0].islower() or title not in (PARAMETERS, RETURNS, "Note", "Warning")):
            return None
        return title, match[2] or ""

    def _section(self, title: str, lines: list[Line], *, numpy: bool) -> str:
        outer, self._inside = self._inside, title
        try:
            if title in ("Note", "Warning") and not numpy:
                return self.admonition(title, lines)
            if title in _LISTS or (numpy and title in (RETURNS, "Yields", "See also")):
                body = self._items(title, lines, numpy=numpy)
            elif (
                title == EXAMPLES and is_code(lines) and not any(line.text.startswith((">>>", "..")) for line in lines)
            ):
                body = code(lines, "python")
            else:
                body = self.blocks(lines)
        finally:
            self._inside = outer
        if title == RETURNS and self.returns is None:
            self.returns = _plain(body.partition(f"**{EXAMPLES}**")[0]).removeprefix("- ") or None
        return f"**{'Notes' if title == 'Note' else title}**\n\n{body}".strip()

    def _items(self, title: str, lines: list[Line], *, numpy: bool) -> str:
        heads = {}
        margin = None
        for index, line in enumerate(lines):
            if not line.text or (margin is not None and line.indent > margin + 1):
                continue
            if self._header(line) and index:
                return f"{self._items(title, trimmed(lines[:index]), numpy=numpy)}\n\n{self.blocks(lines[index:])}"
            if head := _numpy_head(line.text, title) if numpy else _google_head(line.text):
                heads[index] = head
                margin = line.indent if margin is None else min(margin, line.indent)
        starts = [*heads, len(lines)]
        items = [
            self._item(names, kind, hanging(lines[start], rest, lines[start + 1 : end]), record=title == PARAMETERS)
            for (names, kind, rest), start, end in zip(heads.values(), starts, starts[1:], strict=False)
        ]
        return f"{self.blocks(lines[: starts[0]])}\n\n{chr(10).join(items)}".strip()

    def _item(self, names: str, kind: str, lines: list[Line], *, record: bool) -> str:
        names, description = _MARKS.sub("", names), self.blocks(lines)
        names = re.sub(r"\*\*(\w+)\*\*", r"\1", names)
        written_kind = self.inline.prose(kind, lines[0].number if lines else self.inline.line)
        if record:
            kind = _OPTIONAL.sub("", _plain(written_kind)).strip(" ,")
            default = _DEFAULT.search(kind)
            for name in re.split(r" *[,，] *", names):
                param = Param(name, _DEFAULT.sub("", kind) or None, default and default[1], _plain(description) or None)
                self.params.setdefault(name, param)
        head = f"**{writing.escape(names)}** ({written_kind})" if names and written_kind else ""
        head = head or (f"**{writing.escape(names)}**" if names else written_kind)
        separator = "\n\n" if description.startswith(BLOCK_MARKS) else " - "
        return writing.item(head + separator + description if description else head)

    def _fields(self, lines: list[Line], index: int) -> Block:
        fields = []
        while index < len(lines) and (match := _FIELD.match(lines[index].text)):
            end = end_of_indented(lines, index)
            fields.append((match[1], match[2].split(), hanging(lines[index], match[3], lines[index + 1 : end])))
            index = end
        types = {
            words[-1]: " ".join(line.text for line in body) for tag, words, body in fields if tag == "type" and words
        }
        lists: dict[str, list[str]] = {}
        others = []
        for tag, words, body in fields:
            if tag == "type":
                continue
            if words and not tag.startswith(("return", "yield")):
                title = "Raises" if tag.startswith("raise") else "Attributes" if tag.endswith("var") else PARAMETERS
                kind = types.get(words[-1]) or " ".join(words[:-1])
                lists.setdefault(title, []).append(self._item(words[-1], kind, body, record=title == PARAMETERS))
            elif body:
                others.append(self._section(TITLES.get(tag, PARAMETERS), body, numpy=False))
        return "\n\n".join([*("\n".join([f"**{title}**\n", *items]) for title, items in lists.items()), *others]), index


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
    separator = _SEPARATOR.match(rest)
    if not separator or not (kind or rest) or rest.startswith("://") or (not kind and _is_sentence(names[1])):
        return (names[1], kind, rest) if kind and re.search(r"optional|Tensor|^(int|float|bool|str)\b", kind) else None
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


def _plain(markdown: str) -> str:
    """Most descriptions have only escapes and code, which are not worth a second parse."""
    if _RICH.search(_SIMPLE.sub("", markdown)):
        return plain(parse(markdown).children, "\n")
    return _SIMPLE.sub(lambda match: match[1] or match[2], markdown)

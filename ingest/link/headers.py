"""The status, authors and date of a design doc, from its front matter or from an RFC or ADR header."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from itertools import chain, islice, pairwise

from kb.cues import cues
from kb.model import tree
from kb.model.records import Entry, Text
from kb.render.plain.document import words

Properties = tuple[tuple[str, str], ...]

_NAMES = cues()["header"]
_FIELDS = {name: field for field, names in _NAMES.items() for name in names}
# Most pages have no header, and this finds that out cheaply.
_NAME_AND_VALUE = re.compile(
    rf"(?:{'|'.join(re.escape(name.split()[-1]) for name in _FIELDS)})[ \t*_`\\]*(?:[:：|<\]#]|$)", re.MULTILINE
)
_HEADER_LINES = 30
_HEADER_CHARS = 4000
_VALUE_CHARS = 60
_NEXT_FIELD = re.compile(r"(?<![ ,;|·])[ ,;|·]* (?=[A-Z][\w-]+: )")
_NUMERIC_DATE = re.compile(cues()["patterns"]["date"])
_WRITTEN_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def with_header(page: Entry) -> Properties:
    """The page's properties, led by status, authors and date under those names. Front matter wins over a header."""
    given = [(field, value) for key, value in page.properties if (field := _field(key))]
    header: dict[str, str] = {}
    for key, value in _header_pairs(page.texts[0]):
        if (field := _field(key)) and value.strip():
            header.setdefault(field, value)
    facts = []
    for field in _NAMES:
        values = [value for name, value in given if name == field] or [header.get(field, "")]
        cleaned = list(dict.fromkeys(fact for value in values for fact in _facts(field, value)))
        facts += [(field, fact) for fact in (cleaned if field == "authors" else cleaned[:1])]
    known = dict(facts)
    return (*facts, *((key, value) for key, value in page.properties if _field(key) not in known))


def _field(key: str) -> str | None:
    return _FIELDS.get(" ".join(key.lower().replace("-", " ").replace("_", " ").split()).strip(" :："))


def _header_pairs(text: Text) -> Iterator[tuple[str, str]]:
    """`Key: value` lines, rows and columns of a table, and a heading or term with its value below."""
    if not _NAME_AND_VALUE.search(text.markdown[:_HEADER_CHARS].lower()):
        return
    blocks = chain.from_iterable(map(tree.unpack, text.sections))
    written = (line for index, block in enumerate(blocks) for line in _lines(block, is_opening=index < 2))
    lines = [part for line in islice(written, _HEADER_LINES) for part in _one_field_a_line(line[:500].strip()) if part]
    for index, (line, following) in enumerate(pairwise([*lines, ""])):
        if line.startswith("|"):
            cells, below = ([cell.strip() for cell in row.strip("|").split("|")] for row in (line, following))
            if sum(bool(_field(cell)) for cell in cells) > 1:
                yield from zip(cells, below, strict=False)
            elif len(cells) == 2:
                yield cells[0], cells[1]
            continue
        key, value = [*re.split("[:：]", line.lstrip("#>-+: "), maxsplit=1), ""][:2]
        if value.strip():
            wrapped = value.endswith((",", "，", " and"))
            yield key, " ".join([value, *_continuation(lines[index + 1 :])]) if wrapped else value
        elif _field(key) and not re.match(r"[#|]|.*[:：]( |$)", following):
            yield key, ", ".join(_list_items(lines[index + 1 :])) or following.lstrip("> ")


def _one_field_a_line(line: str) -> list[str]:
    """reStructuredText joins the lines of a PEP's header, and some people write all the fields on one."""
    key, colon, rest = line.partition(": ")
    first, *others = _NEXT_FIELD.split(rest)
    return [key + colon + first, *others]


def _lines(block: tree.Block, *, is_opening: bool = False) -> Iterator[str]:
    """A block's lines, with "#", "- " or "|" before a heading, an item or a row. Only opening code counts."""
    match block:
        case tree.CodeBlock() if is_opening:
            yield from block.text.split("\n")
        case tree.Heading():
            yield f"# {words(block.children)}"
        case tree.Paragraph():
            yield from "".join(map(_typed, tree.walk(block.children))).split("\n")
        case tree.Table():
            yield from ("|" + "|".join(words(tree.as_inlines(c.children)) for c in r.children) for r in block.children)
        case tree.List():
            for item in block.children:
                lines = chain.from_iterable(map(_lines, item.children))
                yield from (line if index else f"- {line}" for index, line in enumerate(lines))
        case tree.Definition() | tree.Topic() | tree.Admonition() | tree.Quote():
            yield "" if isinstance(block, tree.Quote) else words(block.head)
            yield from chain.from_iterable(map(_lines, block.children))


def _typed(node: tree.Node) -> str:
    """A node's text with the ends of its lines, which a renderer would run together."""
    if isinstance(node, tree.Code | tree.Break):
        return node.text if isinstance(node, tree.Code) else "\n"
    return node if isinstance(node, str) else ""


def _continuation(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if re.search("^#|[:：]", line):
            return
        yield line
        if not line.endswith((",", "，", " and")):
            return


def _list_items(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if not line.startswith("- ") or re.search("[:：]", line):
            return
        yield line[2:]


def _facts(field: str, value: str) -> list[str]:
    value = " ".join(value.split())
    if field == "authors":
        names = re.split(r"[,;，；、]| and | & | (?=@)", re.sub(r"\([^)]*\)|<[^>]*>| [\w.+-]+@[\w.-]+", "", value))
        return [name.strip() for name in names if 0 < len(name.strip()) <= _VALUE_CHARS and re.search(r"\w", name)]
    if not 0 < len(value) <= _VALUE_CHARS:
        return []  # Prose under a heading such as "State".
    if field == "status":
        return [value.lower() if value.isupper() else value[0].lower() + value[1:].rstrip(".。")]
    return [_date(value.strip("()"))] if re.search(r"\d{4}", value) else []


def _date(value: str) -> str:
    """ISO 8601 where there is only one way to read it, and otherwise as written."""
    if numbers := _NUMERIC_DATE.search(value):
        try:
            return date(*map(int, numbers.groups())).isoformat()
        except ValueError:
            return value
    for layout in _WRITTEN_DATES:
        try:
            return datetime.strptime(" ".join(re.findall(r"\w+", value)), layout).date().isoformat()
        except ValueError:
            continue
    return value

"""What the front matter and the header of an ADR, an RFC or a PEP say. Their words are in data/decisions.yaml."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice, pairwise, takewhile

from kb.cues import any_of, cues
from kb.model import tree
from kb.model.record import Record
from kb.model.records import Text
from kb.render.plain.document import words
from kb.yamlfile import shipped

Properties = tuple[tuple[str, str], ...]

WORDS = shipped("decisions")
_FIELDS = {name: field for field, names in WORDS["fields"].items() for name in names}
_STATUSES = {word: status for status, said in WORDS["statuses"].items() for word in said}
_DATED = r"(?:[\W_]|\d{4}[-/.]\d\d?[-/.]\d\d?)*"
# "Accepted values are" starts a sentence.
_STATUS = re.compile(rf"{_DATED}({any_of(sorted(_STATUSES, key=len, reverse=True))})(?![a-z]|{WORDS['sentence']})")
# Most pages have no header. This finds that out in a reversed text, where `re` can skip to the mark after a name.
_NAME_AND_VALUE = re.compile(rf"[:：|<\]#\n][ \t*_`\\]*+{any_of(name.split()[-1][::-1] for name in _FIELDS)}")
SERIES = rf"[A-Z]{{1,2}}[EI]P|(?i:{any_of(WORDS['series'])})"  # Most are enhancement or improvement proposals.
_NUMBER_FIELD = re.compile(rf"([A-Z]{{3,5}}|{SERIES})(?:[-_ ]number)?:(\d{{1,6}})")
_NUMBERED_TITLE = re.compile(rf"({SERIES})[-_: #]*(\d{{1,6}})(?![\d.]\d)")
_PROSE = re.compile(WORDS["prose"])
_HEADER_LINES = 40
_HEADER_CHARS = 4000
_VALUE_CHARS = 60
_NEXT_FIELD = re.compile(r"(?<![ ,;|·])[ ,;|·]* (?=[A-Z][\w-]+: )")
_NUMERIC_DATE = re.compile(cues()["patterns"]["date"])
_DATES = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class Header(Record, frozen=True):
    facts: Properties  # The status as it is written, the authors and the date.
    status: str | None
    title: str
    serial: str  # Such as "PEP 8", where a field or the title gives it. Only "RFC" where one gives only that.
    is_decision: bool


def header_of(text: Text, properties: Properties = ()) -> Header:
    """Front matter wins over a header."""
    sections = [section for section in text.sections if not section.unpublished]
    headings = {plain_name(section.title) for section in sections}
    has_template = len(headings.intersection(WORDS["sections"])) > 1
    has_fields = _NAME_AND_VALUE.search("\n" + text.markdown[:_HEADER_CHARS].lower()[::-1])
    blocks = chain.from_iterable(map(tree.unpack, sections))
    written = list(pairs_in(islice(lines_of(blocks), _HEADER_LINES))) if has_fields else []
    if sum(field_of(key) == "status" and bool(_STATUS.match(value.lower())) for key, value in written) > 2:
        written = []  # A list of records.
    elif has_template:  # Some templates have the status after the decision.
        written += pairs_in(lines_of(tree.unpack(*(one for one in sections if field_of(one.title) == "status"))))
    given = {field: [value for key, value in properties if field_of(key) == field] for field in WORDS["fields"]}
    for field, values in given.items():
        values += [] if values else [value for key, value in written if field_of(key) == field and value.strip()][:1]
    stages = (value for value in given["stage"] if plain_name(value) in _STATUSES)
    word, dated = _status(next(chain(given["status"], map(plain_name, stages)), ""))
    authors = dict.fromkeys(name for value in given["authors"] for name in _names(value))
    dates = [_date(value.strip("() ")) for value in given["date"] if len(value) <= _VALUE_CHARS] or [dated]
    facts = [("status", word), *(("authors", name) for name in authors), ("date", dates[0])]
    fields = (f"{key}:{value.strip()}" for key, value in (*properties, *written[:2]))
    numbered = next(filter(None, map(_NUMBER_FIELD.fullmatch, fields)), None)
    titled = _NUMBERED_TITLE.match(next(filter(None, [*given["title"], *(s.title for s in text.sections)]), ""))
    serial = f"{found[1].upper()} {int(found[2])}" if (found := numbered or titled) else "RFC" * bool(given["request"])
    is_decision = (
        bool(given["request"] or (numbered and word))
        or word in WORDS["verdicts"]
        or (word in _STATUSES and bool(serial or has_template))
        or any(map(headings.issuperset, WORDS["templates"]))
    )
    title = re.sub('^"([^"]*)"$', r"\1", " ".join("".join(given["title"][-1:]).split()))
    known = tuple(pair for pair in facts if pair[1])
    return Header(known, _STATUSES.get(word), title, serial, is_decision and not is_blank(text.path))


def is_blank(path: str) -> bool:
    """Whether a file is the form that records are copied from."""
    return bool(re.fullmatch(WORDS["blank"], path.rpartition("/")[2].lower()))


def plain_name(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").replace("_", " ").split()).strip(" #:：")


def field_of(key: str) -> str | None:
    return _FIELDS.get(plain_name(key))


def lines_of(blocks: Iterable[tree.Block]) -> Iterator[str]:
    written = (line for index, block in enumerate(blocks) for line in _lines(block, is_opening=index < 2))
    return (part for line in written for part in _one_field_a_line(line[:500].strip()) if part)


def pairs_in(written: Iterable[str]) -> Iterator[tuple[str, str]]:
    """`Key: value` lines, rows and columns of a table, and a heading or term with its value below."""
    lines = list(written)
    for index, (line, following) in enumerate(pairwise([*lines, ""])):
        if line.startswith("|"):
            cells, below = ([cell.strip() for cell in row.strip("|").split("|")] for row in (line, following))
            if sum(bool(field_of(cell)) for cell in cells) > 1:
                is_list = "".join(lines[index + 2 : index + 3]).startswith("|")
                yield from () if is_list else zip(cells, below, strict=False)
            elif len(cells) == 2:
                yield cells[0], cells[1]
            continue
        key, value = [*re.split("[:：]", line.lstrip("#>-+: "), maxsplit=1), ""][:2]
        later = lines[index + 1 : index + _HEADER_LINES]
        if value.strip():
            while value.endswith((",", "，", " and")) and later and not re.search("^#|[:：]", later[0]):
                value += f" {later.pop(0)}"
            yield key, value
        elif field_of(key) == "status":
            yield key, "\n".join(takewhile(lambda line: not line.startswith(("#", "|")), later))
        elif field_of(key) and not re.match(r"[#|]|.*[:：]( |$)", following):
            items = takewhile(re.compile("- [^:：]*").fullmatch, later)
            yield key, ", ".join(item[2:] for item in items) or following.lstrip("> ")


def _one_field_a_line(line: str) -> list[str]:
    """reStructuredText joins the lines of a header, and some people write all the fields on one."""
    key, colon, rest = line.partition(": ")
    first, *others = [rest] if line.startswith("#") or field_of(key) == "title" else _NEXT_FIELD.split(rest)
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
    return node if isinstance(node, str) else "\n" if isinstance(node, tree.Break) else getattr(node, "text", "")


def _status(value: str) -> tuple[str, str]:
    """The word for a status, and its date. Of a history with one on each line, the furthest in a decision's life."""
    lines = [" ".join(line.lower().split()) for line in value.strip().split("\n")]
    parts = (part for line in lines for part in re.split("[|/,]", line) if not re.search(r"\d", part))
    if len({_STATUSES[found[1]] for part in parts if (found := _STATUS.match(part))}) > 2:
        return "", ""  # A template's choices, or what each means.
    # Further down, a sentence may start with such a word by chance.
    said = [found for line in lines if (line is lines[0] or not _PROSE.match(line)) and (found := _STATUS.match(line))]
    if not said:
        is_word = len(lines[0]) <= _VALUE_CHARS and not re.search("[:：]", lines[0])
        return lines[0].strip("-.。 ") if is_word else "", ""
    last = max(said, key=lambda found: list(WORDS["statuses"]).index(_STATUSES[found[1]]))
    dated = _NUMERIC_DATE.search(last.string)
    return last[1], _date(dated[0]) if dated else ""


def _names(value: str) -> list[str]:
    bare = re.sub(r"\([^)]*\)|<[^>]*>| [\w.+-]+@[\w.-]+", "", " ".join(value.split()))
    names = re.split(r"[,;，；、]| and | & | (?=@)", bare)
    return [name.strip() for name in names if 0 < len(name.strip()) <= _VALUE_CHARS and re.search(r"\w", name)]


def _date(value: str) -> str:
    """ISO 8601 where there is only one way to read it, and otherwise as written."""
    parts = numbers.groups() if (numbers := _NUMERIC_DATE.search(value)) else re.findall(r"\w+", value)
    for layout in _DATES:
        with suppress(ValueError):
            return datetime.strptime(" ".join(parts), layout).date().isoformat()
    return value if re.search(r"\d{4}", value) else ""

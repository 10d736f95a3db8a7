"""Gives design docs their status and number, and relates them to those that they replace and to classes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from kb.cues import any_of
from kb.ingest.markup.headers import SERIES, WORDS, Header, field_of, lines_of, pairs_in, plain_name
from kb.model import tree
from kb.model.record import Record, replace
from kb.model.records import Entry, Kind, Relation
from kb.names.dotted import last_part
from kb.names.languages import inherits_members

_OPPOSITE = {"supersedes": "superseded-by", "superseded-by": "supersedes"}
_PHRASE = any_of(name for kind in _OPPOSITE for name in WORDS["fields"][kind]).replace(r"\ ", "[-_ ]")
_MAY_CLAIM = re.compile(_PHRASE, re.IGNORECASE)
_IN_STATUS = re.compile(rf"(?i)(?<!ly )(?<!not )({_PHRASE})[:： ]*(.*)")  # Not "partly superseded by".
# In prose, only a sentence about the page itself counts. One with no subject is that only in a template's sections.
_IN_PROSE = re.compile(rf"(?:^\W*(?=[A-Z])|({WORDS['subject']}))(?i:({_PHRASE})):? (.*)")
_OWN_SECTIONS = {*WORDS["sections"], *WORDS["link_sections"]}
# A record that is linked, or is named by its file or its number. "3 servers" and a date are none.
_RECORD = re.compile(
    r"[\s\[#]*+(?:<(?P<id>\w+)>|(?:.*\]\()?(?P<file>[^\s(]+\.(?:md|rst))\b"
    r"|(?P<series>[A-Za-z]{2,5})?[-_ #]*(?P<number>\d{1,6})(?(series)\b|(?![-.]?\d| [a-z])))"
)
_FILE_NUMBER = re.compile(rf"(?i)(?:({SERIES})[-_]?)?(\d{{1,5}})(?:[-_](?!\d\d[-_]\d\d)|$)")
_CLASS_IN_CODE = re.compile(r"([A-Z]\w+)(?:\.\w+)?(?:\(.*\))?")
_CLASS_IN_PROSE = re.compile(r"(?<![\w./-])(?:[A-Z][a-z\d]+){2,}\b", re.ASCII)


class Said(Record, frozen=True):
    """What a design doc's text says of other entries."""

    claims: list[tuple[str, str]]
    class_names: list[str]
    linked: list[str]  # Their ids.


def said_by(page: Entry) -> Said:
    linked = {link.entry_id for link in page.texts[0].links if link.entry_id}
    return Said(_claims(page), _class_names(page), sorted(linked))


def decisions(
    docs: Iterable[tuple[Entry, Header]], said: Callable[[str], Said], classes: Mapping[str, list[str]]
) -> Iterator[Entry]:
    """Yield the interface of each design doc with its status, its number and its new relations."""
    pages = {page.id: _numbered(page, header) for page, header in docs}
    added: dict[str, list[Relation]] = defaultdict(list)
    for old, new in _replacements(pages, said):
        added[old.id].append(Relation("superseded-by", new.id))
        added[new.id].append(Relation("supersedes", old.id))
    for key, page in pages.items():
        is_replaced = any(relation.kind == "superseded-by" for relation in added[key])
        status = "superseded" if is_replaced and page.status != "rejected" else page.status
        named = [classes[name][0] for name in said(key).class_names if len(classes.get(name, ())) == 1]
        added[key] += [Relation("mentions", api) for api in named if api not in said(key).linked]
        yield replace(page, status=status, relations=tuple(added[key]))


def _claims(page: Entry) -> list[tuple[str, str]]:
    """Each "supersedes" and "superseded-by" that a page states, with the words after it. A link is `<ID>` there."""
    text = page.texts[0]
    ids = {(link.kind, link.target): link.entry_id for link in text.links if link.entry_id}

    def as_id(node: tree.Node) -> list[tree.Node] | None:
        key = ids.get((node.kind, node.target)) if isinstance(node, tree.Reference) else None
        return [f"<{key}>"] if key else None

    said, pairs = [], list(page.properties)
    for index, section in enumerate(text.sections):
        if not section.unpublished and _MAY_CLAIM.search(section.markdown):
            lines = list(lines_of(tree.transformed(tree.unpack(section), as_id)))
            is_own = index < 2 or field_of(section.title) or plain_name(section.title) in _OWN_SECTIONS
            said += [(found[2], found[3]) for found in map(_IN_PROSE.search, lines) if found and (is_own or found[1])]
            pairs += pairs_in(lines) if is_own else ()
    for key, value in pairs:
        said += _IN_STATUS.findall(value.strip()) if field_of(key) == "status" else [(key, value)]
    return [(kind, value) for key, value in said if (kind := field_of(key) or "") in _OPPOSITE]


def _class_names(page: Entry) -> list[str]:
    """The words that may name a class: a capitalised one as code, and one like OrderLedger anywhere."""
    nodes = list(tree.walk(tree.unpack(*(section for section in page.texts[0].sections if not section.unpublished))))
    as_code = (_CLASS_IN_CODE.fullmatch(node.text) for node in nodes if isinstance(node, tree.Code))
    in_prose = _CLASS_IN_PROSE.findall(" ".join(node for node in nodes if isinstance(node, str)))
    return sorted({*(found[1] for found in as_code if found), *in_prose})


def with_facts(page: Entry, header: Header) -> Entry:
    """The page with its status, authors and date under those names, ahead of its other properties."""
    known = {key for key, _ in header.facts}
    others = (pair for pair in page.properties if field_of(pair[0]) not in known)
    return replace(page, properties=(*header.facts, *others))


def _numbered(page: Entry, header: Header) -> Entry:
    """A number that the header does not give comes from the file's name or the title, and its series from a folder."""
    series, _, number = header.serial.partition(" ")
    *folders, name = re.sub(r"(/index|/readme)?\.\w+$", "", page.path.lower()).split("/")
    if not number and (found := _FILE_NUMBER.match(name) or re.match(r"()(\d{1,5})\. ", page.title)):
        places = map(plain_name, (*folders[::-1], page.source))
        named = (key for place in places for key, names in WORDS["series"].items() if place in names)
        series = (found[1] or "").upper() or series or next(named, "ADR" if header.is_decision else "")
        number = found[2] if header.is_decision or series in WORDS["series"] else ""
    return replace(page, status=header.status, serial=f"{series} {int(number)}" if number else None)


def _replacements(pages: Mapping[str, Entry], said: Callable[[str], Said]) -> Iterator[tuple[Entry, Entry]]:
    """Each old record with a newer one. What is only proposed, was rejected or is not published replaces nothing."""
    known: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for page in pages.values():
        for key in {page.id, page.path, page.serial or page.id}:
            known["" if key == page.id else page.source, key].append(page)
    for page in pages.values():
        for kind, value in said(page.id).claims:
            for other in _named(value, page, known):
                old, new = (other, page) if kind == "supersedes" else (page, other)
                is_in_force = new.status not in ("proposed", "rejected") and (old.unpublished or not new.unpublished)
                if old is not new and (old is page or is_in_force):
                    yield old, new


def _named(value: str, page: Entry, known: Mapping[tuple[str, str], list[Entry]]) -> Iterator[Entry]:
    """The records in a list such as "ADR-2, 3 and 5". Of several with one number, the nearest to the page is meant."""

    def nearness(other: Entry) -> tuple[int, bool]:
        shared = posixpath.commonpath([posixpath.dirname(one.path) for one in (page, other)])
        return len(shared), other.texts[0].lang == page.texts[0].lang

    for found in filter(None, map(_RECORD.match, re.split(r"[,;，、&]| and ", value))):
        series = (found["series"] or page.serial or "").partition(" ")[0].upper()
        path = found["file"] and posixpath.normpath(posixpath.join(posixpath.dirname(page.path), found["file"]))
        key = ("", found["id"]) if found["id"] else (page.source, path or f"{series} {int(found['number'])}")
        ranked = sorted(known.get(key, ()), key=nearness, reverse=True)
        if ranked and all(nearness(other) != nearness(ranked[0]) for other in ranked[1:]):
            yield ranked[0]


def classes_of(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """The ids of the classes, in their newest versions, by their bare names."""
    found = defaultdict(list)
    for entry in entries:
        if entry.kind is Kind.API and not entry.superseded and inherits_members(entry.type, entry.language):
            for name in {last_part(name) for name in (entry.title, *entry.aliases)}:
                found[name].append(entry.id)
    return found

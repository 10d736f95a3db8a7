"""A text as a page, with its title."""

import re
from pathlib import PurePosixPath

from kb.cues import cue
from kb.ingest.markup.headers import WORDS, field_of, header_of, lines_of, plain_name
from kb.ingest.markup.text import summary_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, Text
from kb.text.sentences import first_sentence
from kb.yamlfile import shipped

_NUMBER = re.compile(rf"{cue('first_number')}\s*")
_KEY = re.compile(r"(?:- )?([\w()-]+(?: [\w-]+){0,2})(?::(?: |$)|：)")
_NUMBERED_FILE = re.compile(r"(\d{3,5})[-_]([A-Za-z])(\S*)")
_NEXT_NUMBER = re.compile(cue("next_number"))


def page(text: Text, properties: tuple[tuple[str, str], ...] = ()) -> Draft:
    """A page is titled by its front matter or header, else by its first heading, else by its file's name."""
    given, header = dict(properties), header_of(text, properties)
    if description := given.get("description") or given.get("summary"):
        text = replace(text, summary=first_sentence(description))
    elif header.facts or header.is_decision:
        text = replace(text, summary=_summary(text, WORDS["sections"] if header.is_decision else []))
    stated = " ".join(given.get("title", "").split()) or (header.title if header.is_decision else "")
    title = stated or _heading(text) or _file_title(text.path)
    if header.is_decision and (numbered := _NUMBERED_FILE.fullmatch(title)):  # Rust's RFCs have no other title.
        title = f"{int(numbered[1])}. {numbered[2].upper()}{re.sub('[-_]+', ' ', numbered[3])}"
    return Draft(Kind.PAGE, None, title, text.path, 1, text, properties=properties)


def keyword_properties(metadata: object) -> tuple[tuple[str, str], ...]:
    """The keywords and tags in Sphinx's metadata, where a key may be `keywords lang=en`."""
    given = metadata.items() if isinstance(metadata, dict) else ()
    found = ((str(key).lower().partition(" ")[0], str(value or "")) for key, value in given)
    pairs = ((key, word.strip()) for key, value in found for word in re.split("[,，]", value))
    return tuple((key, word) for key, word in pairs if key in ("keywords", "tags") and word)


def _summary(text: Text, preferred: list[str]) -> str:
    """The opening of the first preferred section that says something, or else of what follows the header."""
    sections = [section for section in text.sections if not section.unpublished and not field_of(section.title)]
    names = [plain_name(section.title).lstrip("0123456789. ") for section in sections]
    chosen = (sections[names.index(name)] for name in preferred if name in names)
    for section in (*chosen, *sections):
        blocks = [block for block in tree.unpack(section) if not _is_field(block, is_first=section is sections[0])]
        if summary := summary_of(blocks):
            return summary
    return ""


def _is_field(block: tree.Block, *, is_first: bool) -> bool:
    """Whether a block belongs to a header, which may have fields that kb does not know."""
    key = _KEY.match(next(lines_of([block]), ""))
    return bool(key and (is_first or field_of(key[1])))


def _heading(text: Text) -> str | None:
    """The first heading, unless it is a section's: a lesser one after some prose, or the first of a row of parts."""
    titled = [section for section in text.sections if section.title and not section.unpublished]
    if not titled or (titled[0].level > 1 and titled[0] is not text.sections[0]):
        return None
    first, *others = titled
    peers = [section.title for section in others if section.level <= first.level]
    number = _NUMBER.match(first.title)
    name = first.title[number.end() if number else 0 :].rstrip(":： ").lower()
    is_part = name in shipped("markup")["section_titles"] or (number and any(map(_NEXT_NUMBER.match, peers)))
    return None if peers and is_part and name != _file_title(text.path).lower() else first.title


def _file_title(path: str) -> str:
    """An index is named after its folder."""
    file = PurePosixPath(path)
    stem = re.sub(r"(?<=.)[._-](?:en|cn|zh)$", "", file.stem)
    return file.parent.name if stem.lower() in ("index", "readme", "_index") and file.parent.name else stem

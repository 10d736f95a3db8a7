"""What the docs say to do about a change: a deprecation message, or the release note that mentions the name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kb.changes.versions import PackageVersion
from kb.cues import saying
from kb.index.fields import headings_above
from kb.model import tree
from kb.model.records import Entry, Text
from kb.model.results.changes import Change, ChangeKind
from kb.names.dotted import depth, ends_with, last_part, library_of, owner_of, split_first
from kb.render.plain.document import words

# The paths of pages that are release notes.
RELEASE_NOTES = re.compile(
    r"change[-_ ]?(?:log|s)|release|what.?s[-_ ]?new|(?:^|/)(?:news|history)\b|migrat|upgrad|deprecat", re.IGNORECASE
)
_NAME = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_ENDS = re.compile(f"{saying('gone')}|{saying('deprecated')}", re.IGNORECASE)
_VERSION = re.compile(r"(?<![\w.])v?(\d+(?:\.\d+)+)")
_DEPRECATED = re.compile(r"Deprecated\b.*", re.IGNORECASE | re.DOTALL)
_SINCE = re.compile(r"^(Deprecated since [\d.]*\d)(?=\s|$)")
_OF_PARAMETERS = re.compile(f"{saying('default')}|keyword|position|required|order", re.IGNORECASE)
_OFTEN_DEPRECATED = (ChangeKind.REMOVED, ChangeKind.NOT_SEEN, ChangeKind.PARAM_REMOVED)
_LONGEST = 400


@dataclass(frozen=True, slots=True)
class _Note:
    text: str
    place: str
    ends_something: bool  # It, or its heading, speaks of removing or renaming.
    code: frozenset[str]  # The names that are marked as code or as references.
    version: tuple[int, ...] | None


class Notes:
    """The paragraphs of release notes, by the names in them. `read` is only called if one is needed."""

    def __init__(self, read: Callable[[], Sequence[Text]]) -> None:
        self._read = read

    @cached_property
    def _by_word(self) -> dict[str, list[_Note]]:
        found = defaultdict(list)
        for note in (note for text in self._read() for note in _notes(text)):
            for word in {last_part(name) for name in _NAME.findall(note.text)}:
                found[word].append(note)
        return found

    def about(self, change: Change, is_module: bool, old: str | None, new: str | None) -> _Note | None:
        """The note on a change: one from between the two versions, or else an earlier one that deprecates it."""
        first, last = _number(old), _number(new)
        param = re.compile(rf"(?<![\w.]){re.escape((change.param or '').lstrip('*'))}(?!\w)")

        def is_earlier(note: _Note) -> bool:
            return bool(note.version and first and note.version <= first)

        def fits(note: _Note) -> bool:
            if (note.version and last and note.version[: len(last)] > last) or (
                change.param and not param.search(note.text)
            ):
                return False
            if is_earlier(note):
                return "deprecat" in note.text.lower() and change.change in _OFTEN_DEPRECATED
            return note.ends_something or (bool(change.param) and bool(_OF_PARAMETERS.search(note.text)))

        named = (note for name in (change.name, *change.aliases) for note in self._mentioning(name, is_module))
        return min(filter(fits, named), key=lambda note: (is_earlier(note), "instead" not in note.text), default=None)

    def _mentioning(self, name: str, is_module: bool) -> list[_Note]:
        return [note for note in self._by_word.get(last_part(name), ()) if _mentions(note, name, is_module)]


def advised(change: Change, old: PackageVersion, new: PackageVersion, notes: Notes) -> Change:
    if change.change in (ChangeKind.ADDED, ChangeKind.PARAM_ADDED):
        return change
    if change.advice and (place := new.find(change.name) or new.find(owner_of(change.name))):  # What its code says.
        return replace(
            change, advice=_short(change.advice), advice_from=f"{new.about.source}:{place.path}:{place.line}"
        )
    version = new if change.change is ChangeKind.DEPRECATED else old
    if (entry := version.find(change.name)) and (said := _own_advice(entry, change, version)):
        return replace(change, advice=_short(said), advice_from=f"{version.about.source}:{entry.path}:{entry.line}")
    note = notes.about(change, entry is not None and entry.type == "module", old.about.version, new.about.version)
    return replace(change, advice=_short(note.text), advice_from=note.place) if note else change


def _own_advice(entry: Entry, change: Change, version: PackageVersion) -> str | None:
    if not change.param:
        return entry.deprecated.message if entry.deprecated else None
    if change.change not in (ChangeKind.PARAM_REMOVED, ChangeKind.NOT_SEEN):
        return None
    params = (param for text in version.with_texts(entry).texts for param in text.params if param.name == change.param)
    found = (said[0] for param in params if (said := _DEPRECATED.search(param.description or "")))
    return next((_SINCE.sub(r"\1.", said) for said in found), None)


def _mentions(note: _Note, name: str, is_module: bool) -> bool:
    """Whether a note has enough of the name: `DataFrame.append`, `np.alltrue`, or a function's own as code."""
    is_member = last_part(owner_of(name))[:1].isupper()
    for said in (said for said in _NAME.findall(note.text) if last_part(said) == last_part(name)):
        if not depth(said):
            if not is_member and not is_module and (said in note.code or "_" in said):
                return True
        elif ends_with(name, said) or (len(library_of(said)) < 4 and split_first(said)[2] == split_first(name)[2]):
            return True
    return False


def _notes(text: Text) -> Iterator[_Note]:
    version = _number(text.path.rpartition("/")[2])
    for section, above in zip(text.sections, headings_above(text), strict=True):
        own = next(filter(None, map(_number, [*above, section.title])), version)
        for node in tree.walk(tree.unpack(section)):
            if isinstance(node, tree.Paragraph | tree.Row):
                said = words(node.children) if isinstance(node, tree.Paragraph) else _row(node)
                marked = (words((one,)) for one in tree.walk([node]) if isinstance(one, tree.Code | tree.Reference))
                code = frozenset(name for one in marked for name in _NAME.findall(one))
                ends = bool(_ENDS.search(f"{section.title} {said}"))
                yield _Note(said, f"{text.source}:{text.path}:{section.line}", ends, code, own)


def _row(row: tree.Row) -> str:
    return ": ".join(words(tree.as_inlines(cell.children)) for cell in row.children)


def _number(text: str | None) -> tuple[int, ...] | None:
    match = _VERSION.search(text or "")
    return tuple(map(int, match[1].split("."))) if match else None


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1].rpartition(" ")[0] + "…"

"""The ways in which a whole page is kept off its site: by the site's settings, or by keys in front matter."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

import yaml

from kb.errors import Unreadable
from kb.globs import composed, glob_spec
from kb.model.record import replace
from kb.model.records import Draft
from kb.text.front_matter import front_matter
from kb.yamlfile import load_yaml, shipped

# Each key that decides whether a page is published, with the reason that its value gives, or None if it gives none.
# Of two with one key the later counts, so that a page can undo what its folder says.
Marks = tuple[tuple[str, str | None], ...]

UNSEARCHED = "not searchable"  # The reason for a page that is built all the same.
INVALID_SETTINGS = "invalid site settings"
BY_SETTINGS = (
    "excluded",
    INVALID_SETTINGS,
)  # The reasons that a built page overrules, since its generator knew better.
ORPHAN = ("orphan", None)  # The mark of a page to which nothing needs to lead.
_FRONT_MATTER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(---|\+\+\+)(.*?)\n\1", re.DOTALL)
_DATE = re.compile(r"""(?:^|\b(?=created))(\w+) *[:=] *["']?(\d{4}-\d\d-\d\d)""", re.MULTILINE)
_DATED_NAME = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)-")
_spec = cache(glob_spec)


def known_marks() -> Any:
    return shipped("unpublished", as_typed=True)


@dataclass(frozen=True)
class Exclusion:
    """The files that one setting keeps off a site."""

    reason: str
    globs: tuple[str, ...] = ()  # As in .gitignore.
    regexes: tuple[str, ...] = ()
    is_inverse: bool = False  # Whether the patterns name the files that stay.

    def covers(self, path: str) -> bool:
        path = composed(path)
        patterns = filter(None, map(compiled, self.regexes))
        matches = _spec(self.globs).match_file(path) or any(pattern.search(path) for pattern in patterns)
        return matches != self.is_inverse


@dataclass(frozen=True)
class Defaults:
    """Front matter that is written once for many pages."""

    glob: str
    marks: Marks

    def marks_for(self, path: str) -> Marks:
        return self.marks if _spec((self.glob,)).match_file(composed(path)) else ()


def marks_of(values: object) -> Marks:
    """Read the keys of front matter, or of other metadata."""
    found = []
    for reason, keys in known_marks()["front_matter"].items():
        for key, counted in keys.items():
            for value in _values_at(values, key):
                word = str(value).lower()
                word = str(yaml.SafeLoader.bool_values.get(word, word)).lower()
                counts = word != "false" if "*" in counted else not {*counted}.isdisjoint(re.split(r" *, *", word))
                found.append((key, reason if counts else None))
    return (*found, *(ORPHAN for key in ("orphan", "nbsphinx.orphan") for _ in _values_at(values, key)))


def dated_marks(path: str, page: bytes, more_keys: Collection[str], folders: Collection[str]) -> Marks:
    """Mark a page whose day has not come, or has passed. Every build asks again, so the page is not parsed for it."""
    front, today, known = _FRONT_MATTER.match(page), date.today().isoformat(), known_marks()
    days = dict(_DATE.findall(front[2].decode("ascii", "ignore").lower()) if front else ())
    if folders and not any(f"/{folder}/" in f"/{path}" for folder in folders):
        more_keys = ()
    elif folders and (named := _DATED_NAME.match(path.rpartition("/")[2])):
        days.setdefault("date", "-".join(part.zfill(2) for part in named.groups()))
    found = []
    for key, day in days.items():
        if day > today and (key in known["first_day"] or key in more_keys):
            found.append((key, "scheduled"))
        elif day <= today and key in known["expiry_day"]:
            found.append((key, "expired"))
    return tuple(found)


def reason_in(marks: Marks) -> str | None:
    return min(filter(None, dict(marks).values()), key=BY_SETTINGS.__contains__, default=None)


def marked(draft: Draft, reason: str) -> Draft:
    return replace(draft, unpublished=reason, text=draft.text and replace(draft.text, unpublished=reason))


def folder_defaults(path: str, text: str) -> Iterator[Defaults]:
    """Read a file such as Material's .meta.yml, or Hugo's _index.md with its `cascade`."""
    folder = escaped(path[: path.rfind("/") + 1])
    is_page = path.endswith(".md")
    if is_page and "cascade" not in text:
        return
    try:
        values = front_matter(text)[0].get("cascade") if is_page else {"values": load_yaml(text, as_typed=True)}
    except Unreadable:
        yield Defaults(f"/{folder}**", ((path, f"invalid {path.rpartition('/')[2]}"),))
        return
    yield from scoped_defaults(values, folder)


def scoped_defaults(rules: object, folder: str = "") -> Iterator[Defaults]:
    """Read Hugo's `cascade` or Jekyll's `defaults`: tables of keys, each perhaps with the pages that it is for."""
    for rule in map(table, rules if isinstance(rules, list) else [rules]):
        scope = table(rule.get("scope") or rule.get("target") or rule.get("_target"))
        marks = marks_of(rule.get("values", rule))
        if marks and "page" in str(scope.get("kind", "page")):
            inside = re.sub(r"\{[^{}]*\}", "*", str(scope.get("path") or "")).strip("/")
            if not inside and "scope" in rule and scope.get("type") not in (None, "pages"):
                inside = f"_{scope['type']}"
            yield Defaults(f"**/{inside}" if inside else f"/{folder}**", marks)


def defaults_files(paths: Collection[str]) -> list[str]:
    """The files that `folder_defaults` reads, the outermost first."""
    names = tuple(f"/{name}" for name in (*known_marks()["folder_files"], "_index.md"))
    return sorted((path for path in paths if f"/{path}".endswith(names)), key=lambda path: (path.count("/"), path))


def escaped(path: str) -> str:
    """The path as a part of a glob."""
    return re.sub(r"[][*?\\]", r"\\\g<0>", path)


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """The texts in a setting that may be one of them, a list, or the keys of a table."""
    return [item for item in (value if isinstance(value, list | dict) else [value]) if isinstance(item, str)]


def _values_at(values: object, key: str) -> Iterator[object]:
    first, _, rest = key.partition(".")
    for name, value in values.items() if isinstance(values, Mapping) else ():
        if str(name).lower() == first:
            yield from _values_at(value, rest) if rest else [value]


@cache
def compiled(regex: str) -> re.Pattern[str] | None:
    """None for one that Python refuses. The site's generator may be written in another language, and take it."""
    with suppress(re.error, ValueError, OverflowError, RecursionError):
        return re.compile(regex)
    return None

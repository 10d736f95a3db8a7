"""The CSS selectors that say which part of a page is what. Each generator or theme has a file in data/themes/."""

import re
from functools import cache
from pathlib import Path

import msgspec
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from kb.errors import Unreadable
from kb.resources import DATA
from kb.yamlfile import checked_text, load_yaml

Selectors = tuple[str, ...]
_FOR_ANY_PAGE = "any"


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Some words on a page: an element's text or attribute, and of that the last group that `match` finds."""

    select: str = ""
    attribute: str = ""
    match: str = ".+"


class ObjectRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a generator writes some types of documented objects."""

    heads: dict[str, str]  # By type.
    language: str = ""
    page: bool = False  # The whole page is about it, and `scope` is its name.
    scope: tuple[Value, ...] = ()
    separator: str = "."
    name: Value = Value()  # With nothing to select, it is read from the anchor.
    named: str = "{name}"
    signature: Value = Value()
    bases: Value = Value()
    same_as: Value = Value()
    deprecated: str = ""
    until: str = ""


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """docs/built-sites.md describes each key."""

    detect: Selectors = ()  # With none, it is for every page.
    content: Selectors = ()
    around: Selectors = ()
    ignore: Selectors = ()
    unwrap: Selectors = ()
    code: Selectors = ()
    math: Selectors = ()
    admonitions: Selectors = ()
    titles: Selectors = ()
    tab_labels: Selectors = ()
    tab_panels: Selectors = ()
    sidebar: Selectors = ()
    groups: Selectors = ()
    captions: Selectors = ()
    current: Selectors = ()
    breadcrumbs: Selectors = ()
    parent: Selectors = ()
    next: Selectors = ()
    outline: Selectors = ()
    skip: dict[str, Selectors] = {}  # By what such a page is.
    skip_files: dict[str, tuple[str, ...]] = {}
    search_index: str = ""  # Only kb's own themes name one.
    objects: tuple[ObjectRule, ...] = ()


def themes_of(document: LexborHTMLParser, own: str | None = None) -> list[Theme]:
    """Those that recognise a page: the source's `own`, then kb's, and last the one for any page."""
    known = (_load(own), *_shipped()) if own else _shipped()
    return [theme for theme in known if not theme.detect or document.css_first(", ".join(theme.detect))]


def theme_text(path: str, folder: Path) -> str:
    """The YAML of a user's file of selectors, relative to `folder`."""
    file, way_out = folder / Path(path).expanduser(), "Name a file relative to kb.yaml."
    return checked_text(file, path, lambda text: _check(_load(text)), "selectors", way_out)


@cache
def _shipped() -> tuple[Theme, ...]:
    paths = sorted((DATA / "themes").glob("*.yaml"), key=lambda path: (path.stem == _FOR_ANY_PAGE, path.stem))
    return tuple(_load(path.read_text("utf-8")) for path in paths)


@cache
def _load(text: str) -> Theme:
    try:
        return msgspec.convert(load_yaml(text) or {}, Theme)
    except msgspec.ValidationError as error:
        keys = ", ".join(Theme.__struct_fields__)
        raise Unreadable(f'{error}. Give each key a list, as in `content: ["#text"]`. The keys: {keys}.') from error


def _check(value: object) -> None:
    if isinstance(value, Theme):
        _check(
            [item for key, item in msgspec.structs.asdict(value).items() if key not in ("skip_files", "search_index")]
        )
    elif isinstance(value, ObjectRule):
        _check([value.heads, value.scope, value.name, value.signature, value.bases, value.same_as])
        _check(list(filter(None, (value.deprecated, value.until))))
    elif isinstance(value, Value):
        _check(value.select or None)
        try:
            re.compile(value.match)
        except re.error as error:
            raise Unreadable(f'"{value.match}" is no regular expression: {error}. Correct it.') from error
    elif isinstance(value, dict):
        _check(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            _check(item)
    elif isinstance(value, str):
        try:
            LexborHTMLParser("").css(value)
        except SelectolaxError as error:
            raise Unreadable(f'"{value}" is no CSS selector that kb can use. Correct it.') from error

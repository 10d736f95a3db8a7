"""The tags that a page can have, and the cues for each. docs/classifying.md describes the file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from kb.errors import KbError
from kb.resources import DATA
from kb.yamlfile import checked_text, compose_yaml, line_of, load_yaml

_Kind = TypeVar("_Kind")
_LISTS = ("labels", "places", "words", "untagged", "fillers")
# The name that a taxonomy uses, and how a reason says it.
SHAPES = {
    "among-code": "lies among the code, outside the docs folder",
    "no-code": "has no code",
    "much-code": "is largely code",
    "commands": "gives shell commands",
    "native-code": "shows C++, Go, Rust or protocol definitions",
    "project-commands": "gives commands that build, test or commit the project",
    "short-title": "is named after one thing",
    "steps": "has numbered steps",
    "short": "is short",
    "long": "is long",
}


class Part(StrEnum):
    """Where on a page a cue is looked for."""

    PLACE = "place"
    TITLE = "title"
    HEADINGS = "headings"
    OPENING = "opening"
    TEXT = "text"
    SHAPE = "shape"


class Cue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    part: Part = msgspec.field(name="in")
    words: tuple[str, ...]
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Tag:
    """A tag, or a topic of one."""

    slug: str
    title: str
    labels: tuple[str, ...] = ()
    introduction: str = ""
    places: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()
    topics: tuple[Tag, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.slug, self.title, *self.labels)


@dataclass(frozen=True, slots=True)
class Taxonomy:
    tags: tuple[Tag, ...] = ()
    untagged: tuple[str, ...] = ()  # Places and titles of pages that take no tag.
    fillers: tuple[str, ...] = ()  # Words that do not change what a place is, as in "design docs".

    def walk(self) -> Iterator[tuple[Tag, Tag | None]]:
        """Each tag and then its topics, with the tag that a topic belongs to."""
        for tag in self.tags:
            yield tag, None
            yield from ((topic, tag) for topic in tag.topics)

    def names(self) -> dict[str, str]:
        """The slug for each name of a tag or topic, as `folded` writes it."""
        return {folded(name): tag.slug for tag, _ in self.walk() for name in tag.names}


def folded(name: str) -> str:
    return "-".join(re.findall(r"[^\s_-]+", name.casefold()))


class _TopicSettings(msgspec.Struct, forbid_unknown_fields=True):
    title: str | None = None
    labels: tuple[str, ...] = ()
    introduction: str | None = None
    places: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()


class _TagSettings(_TopicSettings):
    topics: dict[str, object] | None = None


class _Settings(msgspec.Struct, forbid_unknown_fields=True):
    replace: bool = False
    tags: dict[str, object] | None = None
    untagged: tuple[str, ...] = ()
    fillers: tuple[str, ...] = ()


def load_taxonomy(path: Path | None, topics: tuple[str, ...] = ()) -> Taxonomy:
    """The tags that ship, with these sets of topics, extended or replaced by a project's file."""
    return _File(path).applied_to(_shipped(topics)) if path else _shipped(topics)


@cache
def _shipped(topics: tuple[str, ...]) -> Taxonomy:
    taxonomy = _File(DATA / "taxonomy.yaml").applied_to(Taxonomy())
    files = {file.stem: file for file in sorted((DATA / "topics").glob("*.yaml"))}
    for name in dict.fromkeys(topics):
        if name not in files:
            raise KbError(
                f'kb.yaml: "topics" names "{name}", which kb does not have. It has: {", ".join(files)}. '
                'Your own topics go in the file that "taxonomy" names.'
            )
        taxonomy = _File(files[name]).applied_to(taxonomy)
    return taxonomy


def _with_lists(value: object) -> object:
    """The settings as kb.yaml reads them: one word stands for a list of one, and one with no value is not set."""
    if not isinstance(value, dict):
        return {} if value is None else value
    settings = {key: item for key, item in value.items() if item is not None}
    if isinstance(settings.get("cues"), list):
        settings["cues"] = [_with_lists(cue) for cue in settings["cues"]]
    return {key: [item] if key in _LISTS and isinstance(item, str) else item for key, item in settings.items()}


class _File:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = checked_text(
            path, str(path), load_yaml, "taxonomy", 'Correct "taxonomy" in kb.yaml, or remove it.'
        )

    def applied_to(self, base: Taxonomy) -> Taxonomy:
        settings = self._checked(load_yaml(self._text), _Settings, ())
        base = Taxonomy() if settings.replace else base
        tags = self._merged(base.tags, settings.tags or {}, ("tags",))
        taxonomy = Taxonomy(tags, (*base.untagged, *settings.untagged), (*base.fillers, *settings.fillers))
        owners: dict[str, Tag] = {}
        for tag, parent in taxonomy.walk():
            for name in tag.names:
                if (owner := owners.setdefault(folded(name), tag)) is not tag:
                    keys = ("tags", parent.slug, "topics", tag.slug) if parent else ("tags", tag.slug)
                    raise self._error(keys, f'"{name}" names both {owner.slug} and {tag.slug}. Rename one.')
        return taxonomy

    def _merged(self, base: tuple[Tag, ...], values: dict[str, object], keys: tuple[str, ...]) -> tuple[Tag, ...]:
        tags = {tag.slug: tag for tag in base}
        for slug, value in values.items():
            here = (*keys, slug)
            if not re.fullmatch(r"\w+(-\w+)*", slug):
                raise self._error(here, f'"{slug}" is no slug. Use letters, digits and hyphens, and add a "title".')
            settings = self._checked(value, _TagSettings if keys == ("tags",) else _TopicSettings, here)
            old = tags.get(slug) or Tag(slug, slug.replace("-", " ").capitalize())
            cues = [self._cue(cue, (*here, "cues", str(index))) for index, cue in enumerate(settings.cues)]
            topics = settings.topics if isinstance(settings, _TagSettings) else None
            tags[slug] = replace(
                old,
                title=settings.title or old.title,
                labels=(*old.labels, *settings.labels),
                introduction=settings.introduction or old.introduction,
                places=(*old.places, *settings.places),
                cues=(*old.cues, *cues),
                topics=self._merged(old.topics, topics or {}, (*here, "topics")),
            )
        return tuple(tags.values())

    def _cue(self, cue: Cue, keys: tuple[str, ...]) -> Cue:
        if cue.part is Part.SHAPE and (unknown := [word for word in cue.words if word not in SHAPES]):
            raise self._error(keys, f'"{unknown[0]}" is no shape. Use one of: {", ".join(SHAPES)}.')
        if not abs(cue.weight) <= 100:
            raise self._error(keys, "a weight must lie between -100 and 100. Most are between 0.5 and 3.")
        return cue

    def _checked(self, value: object, kind: type[_Kind], keys: tuple[str, ...]) -> _Kind:
        try:
            return msgspec.convert(_with_lists(value), kind)
        except msgspec.ValidationError as error:
            cause, _, where = str(error).partition(" - at ")
            inner = re.findall(r"\w+", where.rpartition("$")[2])
            unknown = re.findall(r"unknown field `(.*)`", cause)
            cause = cause.replace("`object`", "a mapping").replace("`array`", "a list").replace("`str`", "text")
            cause = f'"{unknown[0]}" is no setting' if unknown else cause[0].lower() + cause[1:].replace("`", '"')
            place = ".".join((*keys, *inner))
            message = f"{cause}{f' (at {place})' if place else ''}. See docs/classifying.md for the format."
            raise self._error((*keys, *inner, *unknown), message) from error

    def _error(self, keys: tuple[str, ...], message: str) -> KbError:
        return KbError(f"{self._path}:{line_of(compose_yaml(self._text), keys)}: {message}")

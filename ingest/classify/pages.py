"""A page as classification sees it."""

from dataclasses import dataclass
from enum import StrEnum

from kb.ingest.classify.features import Features
from kb.ingest.classify.places import Place
from kb.ingest.markup.headers import Header


class By(StrEnum):
    """How a tag was decided, the strongest first."""

    LABEL = "label"
    FRONT_MATTER = "front-matter"
    HEADER = "header"
    PLACE = "place"
    TRANSLATION = "translation"
    LEARNED = "learned"
    CONTENT = "content"


@dataclass(frozen=True, slots=True)
class Label:
    """What kb.yaml says of a page. With no slug, it says that the page takes no tag."""

    key: str
    slugs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Page:
    source: str
    path: str
    title: str
    lang: str
    features: Features
    places: tuple[Place, ...]  # Outermost first, and the file's name last.
    header: Header
    properties: tuple[tuple[str, str], ...] = ()
    label: Label | None = None

    @property
    def folder(self) -> str:
        return f"{self.source}:{self.path.rpartition('/')[0]}"

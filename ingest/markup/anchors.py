"""The anchors that each kind of site gives to a page's headings."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from kb.config.model import Site
from kb.model.records import Draft, Kind, Section


def site_of(path: str, given: Site | None) -> Site:
    return given or ("sphinx" if path.lower().endswith(".rst") else "github")


def anchored(drafts: Sequence[Draft], site: Site) -> tuple[Draft, ...]:
    """The drafts of one file. They share its anchors, since a class's text holds its methods' sections too."""
    # The mappings that an overview lists are not headings of it, and a thread is not published as its file.
    kinds = (Kind.API, Kind.PAGE if any(draft.kind is Kind.PAGE for draft in drafts) else Kind.MAPPING)
    texts = [draft.text for draft in drafts if draft.text and draft.kind in kinds]
    places = sorted({(s.line, s.title) for text in texts for s in text.sections if s.title and not s.anchor})
    known = dict(zip(places, anchors([title for _, title in places], site), strict=True))

    def with_anchor(section: Section) -> Section:
        return section if section.anchor else replace(section, anchor=known.get((section.line, section.title)))

    return tuple(
        replace(draft, text=replace(draft.text, sections=tuple(map(with_anchor, draft.text.sections))))
        if draft.text and known
        else draft
        for draft in drafts
    )


def anchors(titles: Sequence[str], site: Site) -> list[str]:
    """For all headings of one page, in order."""
    found: dict[str, None] = {}
    numbers = count(1)
    choices: dict[str, Iterator[str]] = {}  # A repeated heading goes on from where the last one stopped.
    for title in titles:
        own = choices.setdefault(title, _CHOICES[site](title, numbers))
        found[next(anchor for anchor in own if anchor and anchor not in found)] = None
    return list(found)


def _github(title: str, _: Iterator[int]) -> Iterator[str]:
    slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    yield slug
    yield from (f"{slug}-{number}" for number in count(1))


def _mkdocs(title: str, _: Iterator[int]) -> Iterator[str]:
    slug = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _ascii(title)).strip().lower())
    yield slug
    numbered = re.fullmatch(r"(.*)_(\d+)", slug)
    stem, first = (numbered[1], int(numbered[2]) + 1) if numbered else (slug, 1)
    yield from (f"{stem}_{number}" for number in count(first))


def _sphinx(title: str, numbers: Iterator[int]) -> Iterator[str]:
    yield sphinx_id(title)
    yield from (f"id{number}" for number in numbers)


def sphinx_id(name: str) -> str:
    return re.sub(r"^[-\d]+|-+$", "", re.sub(r"[^a-z0-9]+", "-", _ascii(name.lower())))


def _ascii(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


_CHOICES: dict[Site, Callable[[str, Iterator[int]], Iterator[str]]] = {
    "github": _github,
    "mkdocs": _mkdocs,
    "sphinx": _sphinx,
}

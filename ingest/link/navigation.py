"""What the pages of a built site say of one another: their outline, their order and their translations."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urlsplit

from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.targets import Targets
from kb.model.record import replace
from kb.model.records import Branch, Category, Entry, Listing, ListingKind, Place, Relation

_LONGEST_PATH = 24


def site_categories(targets: Targets) -> Iterator[Category]:
    for navigation in _navigations(targets):
        yield from navigation.categories()


def site_listings(read_sources: Sequence[ReadSource], categories: Sequence[Category]) -> Iterator[Listing]:
    """A row, in no file, for each page in a built site's outline. By these an export knows the public titles."""
    places = ((read.source.name, p) for read in read_sources for own in read.readings.values() for p in own.places)
    shown = {(name, title.rstrip(":： ")) for name, place in places for title in (place.label, *(place.titles or ()))}
    for one in (one for one in categories if one.branch is Branch.OUTLINE and (one.path[0], one.path[-1]) in shown):
        for key in one.entry_ids:
            yield Listing(ListingKind.DOCUMENT, "", 0, one.path[1:], source=one.path[0], entry_id=key)


def declared_translations(targets: Targets) -> dict[str, tuple[Relation, ...]]:
    """By id. Two pages must name each other, since some themes name the other languages' home pages on every page."""
    named = {}
    for navigation in _navigations(targets):
        for path, place in navigation.places.items():
            others = {navigation.path_of(path, href) for href in place.translations} - {None, path}
            named[navigation.pages[path].id] = sorted(navigation.pages[other].id for other in others if other)
    return {
        key: relations
        for key, others in named.items()
        if (relations := tuple(Relation("translation", other) for other in others if key in named.get(other, ())))
    }


def _navigations(targets: Targets) -> list["_Navigation"]:
    sources = targets.read_sources.values()
    return [_Navigation(read, targets) for read in sources if read.sites.is_built or read.sites.build]


class _Navigation:
    def __init__(self, read: ReadSource, targets: Targets) -> None:
        self._read = read
        self.pages: dict[str, Entry] = {
            path: e for (name, path), e in targets.files.items() if name == read.source.name
        }
        self.places: dict[str, Place] = {}
        rows = [(path, place) for path, reading in read.readings.items() for place in reading.places]
        for path, place in sorted(rows, key=lambda row: bool(row[1].page)):  # A table of contents has the last word.
            if own := self.path_of(path, place.page) if place.page else path in self.pages and path:
                old = self.places.get(own, place)
                self.places[own] = replace(old, titles=place.titles, label=place.label, order=place.order)

    def path_of(self, path: str, href: str) -> str | None:
        """The page that a link on the one at `path` leads to. The host may be that of another copy of the site."""
        site = self._read.sites.of(path)
        try:
            location = unquote(urlsplit(href).path)
        except ValueError:
            return None
        files = (file for meant in site.meanings(path, location, "") for file in site.files(meant.target))
        if build := self._read.sites.build:
            return next((file for file in build.reached(path, location) if location and file in self.pages), None)
        return next((file for file in files if file in self.pages), None) if location else None

    def categories(self) -> Iterator[Category]:
        """Each language but the commonest stands under its code. A page with others below it comes first among them."""
        trails = {path: trail for path in self._ordered() if (trail := self._trail(path)) is not None}
        languages = {path: page.texts[0].lang for path, page in self.pages.items()}
        counts = Counter(languages.values())
        main = languages.get("index.html") or max(sorted(counts), key=counts.__getitem__, default="")
        has_several = any(place.translations for place in self.places.values())
        inner = {trail[:depth] for trail in trails.values() for depth in range(1, len(trail) + 1)}
        for path, trail in trails.items() if inner else ():
            own = (*trail, self.places[path].label or self.pages[path].title)
            folder = re.search(rf"(?<![^/]){languages[path]}(?:[-_]\w+)?(?=/)", path)
            is_apart = languages[path] != main and bool(folder or has_several)
            above = (self._read.source.name, *[folder[0] if folder else languages[path]] * is_apart)
            yield Category((*above, *(own if own in inner else trail)), Branch.OUTLINE, (self.pages[path].id,))

    def _trail(self, path: str) -> tuple[str, ...] | None:
        """The titles above a page, or None where it does not say. The home page's is not among them."""
        if (titles := self.places[path].titles) is not None:
            return titles[:_LONGEST_PATH]
        above = [path]
        while above[-1] in self.places and (parent := self.path_of(above[-1], self.places[above[-1]].parent)):
            if parent in above or len(above) > _LONGEST_PATH:
                break
            above.append(parent)
        titles = tuple(self.pages[parent].title for parent in above[:0:-1] if parent != "index.html")
        return titles if len(above) > 1 else None

    def _ordered(self) -> list[str]:
        """As a reader who follows "next" meets them, and else as the sidebar has them."""
        following = {path: self.path_of(path, place.next) for path, place in self.places.items()}
        followers = set(following.values())
        met: dict[str, None] = {}
        path: str | None
        for path in sorted(following, key=lambda path: (path in followers, self.places[path].order, path)):
            while path in following and path not in met and path:
                met[path], path = None, following[path]
        return list(met)

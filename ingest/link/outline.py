"""The categories of the outline that authors wrote. Those of a translated outline are the same ones, with titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kb.ingest.link.targets import Targets
from kb.ingest.link.translations import is_index, language_folders, translation_groups
from kb.ingest.markup.text import BUILT_IN
from kb.model.record import Record
from kb.model.records import Branch, Category, Entry, Kind, Listing, ListingKind, Section

Path = tuple[str, ...]
_File = tuple[str, str]
_LONGEST_PATH = 24


class Introduction(Record, frozen=True):
    """A section of a page, with the prose between its heading and its first list, table or code."""

    path: str
    title: str
    line: int
    words: str


IntroductionsOf = Callable[[str], Sequence[Introduction]]  # By a page's id.


class Outline:
    def __init__(
        self, listings: Sequence[Listing], targets: Targets, entries: Mapping[str, Entry], sections: IntroductionsOf
    ) -> None:
        """`entries` are the targets' entries by id, with their placements."""
        self._sources, self._sections = targets.read_sources, sections
        self._pages = {file: entries[page.id] for file, page in targets.files.items()}
        self._by_file: dict[_File, list[Listing]] = defaultdict(list)
        for listing in listings:
            if listing.entry_id and listing.kind is not ListingKind.EXCLUDED:
                self._by_file[listing.source, listing.path].append(listing)
        groups = translation_groups([entry for entry in entries.values() if entry.kind is Kind.PAGE])
        # The id that a page shares with its translations.
        self.keys = {page.id: group[0].id for group in groups if len(group) > 1 for page in group}
        self._language_folders = language_folders([entries[key] for key in self.keys])
        self._file_of = {page.id: file for file, page in self._pages.items() if page.kind is Kind.PAGE}
        self._file_of |= {self._pages[file].id: file for file in self._by_file if file in self._pages}
        listed = {listing.entry_id for listing in listings}
        rest = (file for file, page in self._pages.items() if page.id not in listed and not is_index(file[1]))
        self._unlisted_in = {own[:depth] for own in set(map(self._folders, rest)) for depth in range(len(own) + 1)}
        self._seen: set[_File] = set()
        self._homes: dict[Path, Path] = {}  # The category that a folder's index opens, which stands for the folder.
        self._opened: dict[str, Path] = {}  # By a page's key.
        self._beside: dict[tuple[str, Path, str], Path] = {}  # By a page's key, a category, and the key of a row in it.

    def categories(self) -> Iterator[Category]:
        """Each source's outline stands under its name. A file that no other lists stands under its folder."""
        listed = {self._child(listing) for listings in self._by_file.values() for listing in listings}

        def order(file: _File) -> tuple[int, ...]:
            return file in listed, len(self._folders(file)), "index" not in file[1], self._lang(file) != "en"

        for source in self._sources:
            files = sorted((file for file in self._by_file if file[0] == source), key=order)
            roots = [file for file in files if file not in listed or file is files[0]]
            top = [file for file in roots if len(self._folders(file)) == len(self._folders(roots[0]))]
            # The title of the one page at the top only repeats the source's name. So do those of its translations.
            is_one = len({self._key(self._pages[file].id) if file in self._pages else file for file in top}) == 1
            for file in files:
                if file not in self._seen:
                    is_top = is_one and file in top and self._lists_documents(file)
                    yield from self._branch(file, (source,) if is_top else self._above(file), skip=int(is_top))

    def folder(self, file: _File, up: int = 0) -> Path:
        """The category of a file's folder, or of one further up."""
        folders = self._folders(file)
        folders = folders[: max(len(folders) - up, 1)]
        depth = next((n for n in range(len(folders), 1, -1) if folders[:n] in self._homes), 1)
        return *self._homes.get(folders[:depth], folders[:1]), *folders[depth:]

    def _folders(self, file: _File) -> Path:
        # A built page often has a folder to itself.
        folders = file[1].removesuffix("/index.html").split("/")[:-1]
        return file[0], *(name for name in folders if (file[0], name) not in self._language_folders)

    def _above(self, file: _File) -> Path:
        return self.folder(file, up=int(self._stands_for_folder(file) and self._folders(file) not in self._homes))

    def _stands_for_folder(self, file: _File) -> bool:
        """An index does, and so does a page such as "demo.nn" in the folder nn."""
        page = self._pages.get(file)
        return bool(page and (is_index(file[1]) or page.title.endswith(f".{self._folders(file)[-1]}")))

    def _lang(self, file: _File) -> str | None:
        page = self._pages.get(file)
        return page.texts[0].lang if page and page.id in self.keys else None

    def _key(self, entry_id: str | None) -> str:
        return self.keys.get(entry_id or "", entry_id or "")

    def _lists_documents(self, file: _File) -> bool:
        return any(listing.kind is ListingKind.DOCUMENT for listing in self._by_file[file])

    def _child(self, listing: Listing) -> _File | None:
        """The file whose page opens a category: it has an outline, or is the index of pages that none lists."""
        file = self._file_of.get(listing.entry_id or "") if listing.kind is ListingKind.DOCUMENT else None
        if not file or file in self._by_file:
            return file
        parent = listing.source, listing.path
        is_below = parent in self._pages and len(self._folders(file)) > len(self._folders(parent))
        return file if is_below and is_index(file[1]) and self._folders(file) in self._unlisted_in else None

    def _branch(self, file: _File, above: Path, skip: int = 0) -> Iterator[Category]:
        self._seen.add(file)
        page, lang, rows = self._pages.get(file), self._lang(file), self._by_file.get(file, [])
        sections = [one for one in self._sections(page.id) if one.path == file[1]] if page else []
        title = next((section.title for section in sections if section.title), None)
        trails = [row.headings for row in rows] or [()]
        if page:  # A page whose later headings are of its title's level still holds them.
            trails = [t if t[:1] == (title,) or (t and not title) else (title or page.title, *t) for t in trails]
        key = self._key(page.id) if page else ""
        places: dict[Path, Path] = {(): above}
        if page:
            own = places[trails[0][:1]] = self._opened.setdefault(key, (*above, *trails[0][skip:1]))
            if self._stands_for_folder(file) and len(own) > 1:
                self._homes.setdefault(self._folders(file), own)
            yield Category(own, Branch.OUTLINE, (page.id,))
        described = set()
        for index, trail in enumerate(trails):
            for headings in (trail[:depth] for depth in range(1, len(trail) + 1) if trail[:depth] not in described):
                described.add(headings)
                if headings not in places:
                    parent = places[headings[:-1]]
                    below = [row for row, its in zip(rows, trails, strict=True) if its[: len(headings)] == headings]
                    twin = self._twin(key, parent, below) if lang else None
                    places[headings] = twin or (*parent, *headings[skip:][-1:])
                    if lang and not twin:
                        self._beside |= {(key, parent, self._key(row.entry_id)): places[headings] for row in below}
                path = places[headings]
                line = rows[index].line if rows else sections[0].line
                words = next((s.words for s in reversed(sections) if s.title == headings[-1] and s.line <= line), "")
                said = ((lang, headings[-1] if headings[skip:] else path[-1], words),) if lang else ()
                yield Category(path, Branch.OUTLINE, (), words, translations=said)
            child = self._child(rows[index]) if rows else None
            if child and child not in self._seen and len(places[trail]) < _LONGEST_PATH:
                yield from self._branch(child, places[trail])
            elif rows:
                yield Category(places[trail], Branch.OUTLINE, (rows[index].entry_id or "",))

    def _twin(self, key: str, parent: Path, rows: list[Listing]) -> Path | None:
        """The category under `parent` in which a translation of the page has most of these rows."""
        votes = Counter(filter(None, (self._beside.get((key, parent, self._key(row.entry_id))) for row in rows)))
        return next((path for path, count in votes.most_common(1) if 2 * count >= len(rows)), None)


def introductions(page: Entry) -> list[Introduction]:
    return [Introduction(text.path, s.title, s.line, _opening(s)) for text in page.texts for s in text.sections]


def _opening(section: Section) -> str:
    paragraphs: list[str] = []
    for block in section.plain.split("\n\n"):
        is_prose = "\n" not in block and not re.match(r"- | |\d+\. |[\w.]+(\(|$)", block, re.ASCII)
        if not is_prose or BUILT_IN.search(block) or len(paragraphs) == 3:
            break
        paragraphs.append(block)
    return "\n\n".join(paragraphs)

"""Categories: the outline that authors wrote, and modules and folders for all that it leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from kb.ingest.link.navigation import site_categories
from kb.ingest.link.targets import Targets
from kb.ingest.link.translations import translation_groups
from kb.model.record import replace
from kb.model.records import Branch, Category, Entry, Kind, Listing, ListingKind, Section
from kb.names.dotted import owner_of, parts

_Path = tuple[str, ...]
_File = tuple[str, str]
_LONGEST_PATH = 24
_INTERNALS = "(internal)"  # One category holds all of a library's, and comes last.


def categories(listings: Sequence[Listing], targets: Targets) -> list[Category]:
    by_file: dict[_File, list[Listing]] = defaultdict(list)
    for listing in listings:
        if listing.entry_id and listing.kind is not ListingKind.EXCLUDED:
            by_file[listing.source, listing.path].append(listing)
    found = _without_repeats([*_Outline(by_file, targets).categories(), *site_categories(targets)])
    placed = {entry_id for category in found for entry_id in category.entry_ids}
    rest: dict[tuple[Branch, _Path], list[Entry]] = defaultdict(list)
    for entry in targets.by_id.values():
        if entry.id not in placed and entry.kind is not Kind.MAPPING:
            rest[fallback_place(entry)].append(entry)
    parents = {path[:depth] for _, path in rest for depth in range(len(path))}
    for (branch, path), entries in list(rest.items()):
        # A module with nothing in it needs no category of its own.
        if len(path) > 1 and path not in parents and [entry.type for entry in entries] == ["module"]:
            rest[branch, path[:-1]] += rest.pop((branch, path))
    for (branch, path), entries in sorted(rest.items(), key=lambda item: _order(item[0][1])):
        ids = tuple(entry.id for entry in sorted(entries, key=lambda entry: (entry.name or entry.path).casefold()))
        owner = targets.named(".".join(path)) if branch is Branch.MODULE else None
        found.append(Category(path, branch, ids, owner.summary if owner else ""))
    return found


def _without_repeats(found: list[Category]) -> list[Category]:
    """No title follows itself in a path, and an entry that has a place in a category has none in those above it."""
    found = [replace(c, path=(c.path[0], *(title for title, _ in groupby(c.path[1:])))) for c in found]
    above = {(key, c.path[:depth]) for c in found for key in c.entry_ids for depth in range(1, len(c.path))}
    return [replace(c, entry_ids=()) if c.entry_ids and (c.entry_ids[0], c.path) in above else c for c in found]


def _order(path: _Path) -> list[tuple[bool, str]]:
    return [(part == _INTERNALS, part.casefold()) for part in path]


def fallback_place(entry: Entry) -> tuple[Branch, _Path]:
    if entry.kind is Kind.API and (module := entry.title if entry.type == "module" else owner_of(entry.title)):
        path = tuple(parts(module))
        return Branch.MODULE, ((path[0], _INTERNALS, *path[1:]) if entry.internal else path)
    # A built page often has a folder to itself.
    return Branch.FOLDER, (entry.source, *entry.path.removesuffix("/index.html").split("/")[:-1])


class _Outline:
    def __init__(self, by_file: dict[_File, list[Listing]], targets: Targets) -> None:
        self._by_file, self._targets = by_file, targets
        self._file_of = {targets.files[file].id: file for file in by_file if file in targets.files}
        self._seen: set[_File] = set()

    def categories(self) -> Iterator[Category]:
        """Each source's outline stands under its name. A file that no other lists stands under its folder."""
        listed = {self._child(listing) for listings in self._by_file.values() for listing in listings}
        ordered = sorted(self._by_file, key=lambda file: (file in listed, file[1].count("/"), "index" not in file[1]))
        pages = self._targets.files
        for source in self._targets.read_sources:
            files = [file for file in ordered if file[0] == source]
            roots = [file for file in files if file not in listed or file is files[0]]
            groups = translation_groups([pages[file] for file in roots if file in pages])
            translated = {page.id: group for group in groups if len(group) > 1 for page in group}
            # The title of the one page at the top only repeats the source's name. So do those of its translations.
            top = [file for file in roots if file[1].count("/") == roots[0][1].count("/")]
            is_one = len(top) == len(translated.get(pages[top[0]].id, "1") if top and top[0] in pages else "1")
            for file in files:
                if file not in self._seen:
                    is_top = is_one and file in top and self._lists_documents(file)
                    above = (source,) if is_top else self._folder(file)
                    page = pages.get(file)
                    lang = page.texts[0].lang if page and page.id in translated else None
                    for category in self._branch(file, above, skip=int(is_top)):
                        yield replace(category, lang=lang) if lang and len(category.path) > len(above) else category

    def _folder(self, file: _File) -> _Path:
        """A page such as "demo.nn", in the folder nn, stands for that folder."""
        folders, page = file[1].split("/")[:-1], self._targets.files.get(file)
        is_named = folders and page and page.title.endswith(f".{folders[-1]}")
        return file[0], *(folders[:-1] if is_named else folders)

    def _lists_documents(self, file: _File) -> bool:
        return any(listing.kind is ListingKind.DOCUMENT for listing in self._by_file[file])

    def _child(self, listing: Listing) -> _File | None:
        return self._file_of.get(listing.entry_id or "") if listing.kind is ListingKind.DOCUMENT else None

    def _branch(self, file: _File, above: _Path, skip: int = 0) -> Iterator[Category]:
        self._seen.add(file)
        page = self._targets.files.get(file)
        sections = [s for text in page.texts if text.path == file[1] for s in text.sections] if page else []
        title = next((section.title for section in sections if section.title), None)
        for index, listing in enumerate(self._by_file[file]):
            headings = listing.headings
            # A page whose later headings are of its title's level still holds them.
            if page and headings[:1] != (title,) and (title or not headings):
                headings = (title or page.title, *headings)
            paths = [(*above, *headings[skip:depth]) for depth in range(1, len(headings) + 1)] or [above]
            if page and not index:
                yield Category(paths[0], Branch.OUTLINE, (page.id,))
            if not index or listing.headings != self._by_file[file][index - 1].headings:
                for path, heading in zip(paths, headings, strict=False):
                    yield Category(path, Branch.OUTLINE, (), _introduction(sections, heading, listing.line))
            child = self._child(listing)
            if child and child not in self._seen and len(paths[-1]) < _LONGEST_PATH:
                yield from self._branch(child, paths[-1])
            else:
                yield Category(paths[-1], Branch.OUTLINE, (listing.entry_id or "",))


def _introduction(sections: list[Section], heading: str, line: int) -> str:
    """The prose between a heading and its first list, table or code."""
    section = next((s for s in reversed(sections) if s.title == heading and s.line <= line), None)
    paragraphs: list[str] = []
    for block in section.plain.split("\n\n") if section else ():
        if "\n" in block or re.match(r"- | |\d+\. |[\w.]+(\(|$)", block, re.ASCII) or len(paragraphs) == 3:
            break
        paragraphs.append(block)
    return "\n\n".join(paragraphs)

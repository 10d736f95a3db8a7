"""The outline and the categories of the entries that are kept.

The store merges the categories of one path, so none says which file made it. Therefore a title or an introduction
stays only if something that is kept has the same words.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kb.ingest.link.categories import INTERNALS, fallback_place, own_title
from kb.ingest.link.mappings import mapping_categories
from kb.ingest.public.withheld import Withheld
from kb.model.record import replace
from kb.model.records import Branch, Category, Entry, Kind, Listing, Text


def public_listings(
    listings: Sequence[Listing], kept: Mapping[str, Entry], gone: Sequence[Entry], withheld: Withheld
) -> tuple[Listing, ...]:
    """Return the rows that name a kept entry from a public place. `gone` are the pages that are left out."""
    files = {(page.source, page.path) for page in gone}
    pages = {(text.source, text.path): text for e in kept.values() if e.kind is Kind.PAGE for text in e.texts}
    # A preview's sidebar names its drafts too, perhaps after a number.
    titles = {own_title(page).casefold() for page in gone}
    return tuple(
        row
        for row in listings
        if row.entry_id in kept
        and (row.source, row.path) not in files
        and (row.path or titles.isdisjoint(t.casefold().lstrip(n) for t in row.headings for n in ("", "0123456789. ")))
        and not withheld.has_file(row.source, row.path)
        and not _is_in_hidden_section(row.line, pages.get((row.source, row.path)))
    )


def _is_in_hidden_section(line: int, page: Text | None) -> bool:
    above = [section for section in page.sections if section.line <= line] if page else []
    return bool(above) and above[-1].unpublished


def public_categories(
    categories: Sequence[Category], entries: Sequence[Entry], listings: Sequence[Listing]
) -> tuple[Category, ...]:
    """An entry that loses its place in the outline stands under its module or its folder."""
    ids = {entry.id for entry in entries}
    categories = [replace(one, entry_ids=tuple(filter(ids.__contains__, one.entry_ids))) for one in categories]
    titles, openings = set(_titles(entries, listings)), _openings(entries)
    outline = [
        replace(
            one,
            introduction=_if_opening(one.introduction, openings),
            translations=tuple(
                (lang, title, _if_opening(words, openings))
                for lang, title, words in one.translations
                if title in titles
            ),
        )
        for one in categories
        if one.branch not in (Branch.TAG, Branch.MAPPING) and titles.issuperset(one.path)
    ]
    placed = {key for category in outline for key in category.entry_ids}
    homeless = [(*fallback_place(e), e.id) for e in entries if e.id not in placed and e.kind is not Kind.MAPPING]
    outline += [Category(path, branch, (key,)) for branch, path, key in sorted(homeless, key=lambda row: row[1])]
    found = [*outline, *mapping_categories(entries), *(one for one in categories if one.branch is Branch.TAG)]
    filled = {one.path[: depth + 1] for one in found if one.entry_ids for depth in range(len(one.path))}
    return tuple(category for category in found if category.path in filled)


def _titles(entries: Sequence[Entry], listings: Sequence[Listing]) -> Iterator[str]:
    for entry in entries:
        yield from (entry.source, own_title(entry), *fallback_place(entry)[1], INTERNALS)
        yield from (section.title for text in entry.texts for section in text.sections)
    for row in listings:
        yield from (row.source, *row.path.split("/")[:-1], *row.headings)


def _openings(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """Return each section's text and each summary, by its first line."""
    found = defaultdict(list)
    for entry in entries:
        for words in (entry.summary, *(section.plain for text in entry.texts for section in text.sections)):
            found[words.partition("\n")[0]].append(words)
    return found


def _if_opening(introduction: str, openings: dict[str, list[str]]) -> str:
    is_kept = any(words.startswith(introduction) for words in openings.get(introduction.partition("\n")[0], ()))
    return introduction if is_kept else ""

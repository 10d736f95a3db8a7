"""Categories: the authors' outline, a module for each API, and folders for the pages that the outline leaves out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from kb.ingest.link.navigation import site_categories
from kb.ingest.link.outline import IntroductionsOf, Outline, Path
from kb.ingest.link.targets import Targets
from kb.model.record import replace
from kb.model.records import Branch, Category, Entry, Kind, Listing, ListingKind
from kb.names.dotted import owner_of, parts, prefixes
from kb.yamlfile import shipped

INTERNALS = "(internal)"  # One category holds all of a library's, and comes last.


def categories(
    listings: Sequence[Listing],
    targets: Targets,
    entries: Sequence[Entry],
    introductions_of: IntroductionsOf,
    summary_of: Callable[[str], str],
) -> list[Category]:
    """`entries` are interfaces, so their prose is asked for by id."""
    by_id = {entry.id: entry for entry in entries}
    shown = list(site_categories(targets))
    navigated = {category.path[0] for category in shown}  # The sources whose built pages give their outline.
    listings = [row for row in listings if row.kind is not ListingKind.DOCUMENT or row.source not in navigated]
    outline = Outline(listings, targets, by_id, introductions_of)
    found = _without_repeats([*map(_tidied, (*outline.categories(), *shown))])
    placed = {entry_id: category.path for category in reversed(found) for entry_id in category.entry_ids}
    twins = {outline.keys[key]: path for key, path in placed.items() if key in outline.keys}
    titles = {_plain(c.path[:depth]): c.path[:depth] for c in found for depth in range(len(c.path) + 1)}
    unpublicised = set(_unpublicised(entries))
    rest: dict[tuple[Branch, Path], list[Entry]] = defaultdict(list)
    for entry in entries:
        branch, path = fallback_place(entry, not unpublicised.isdisjoint([entry.title, *prefixes(entry.title)]))
        if branch is Branch.MODULE:
            rest[branch, path].append(entry)
        elif entry.id not in placed and entry.kind is not Kind.MAPPING:
            path = twins.get(outline.keys.get(entry.id, "")) or _telling(outline.folder((entry.source, entry.path)))
            rest[branch, _merged(path, titles)].append(entry)
    parents = {path[:depth] for _, path in rest for depth in range(len(path))}
    for (branch, path), own in list(rest.items()):
        # A module with nothing in it needs no category of its own.
        if len(path) > 1 and path not in parents and [entry.type for entry in own] == ["module"]:
            rest[branch, path[:-1]] += rest.pop((branch, path))
    for (branch, path), own in sorted(rest.items(), key=lambda item: _order(item[0][1])):
        ids = tuple(entry.id for entry in sorted(own, key=lambda entry: (entry.name or entry.path).casefold()))
        owner = targets.named(".".join(path)) if branch is Branch.MODULE else None
        found.append(Category(path, branch, ids, summary_of(owner.id) if owner else ""))
    return found


def fallback_place(entry: Entry, is_internal: bool = False) -> tuple[Branch, Path]:
    if entry.kind is Kind.API and (module := entry.title if entry.type == "module" else owner_of(entry.title)):
        # Names in C and C++ need not start with their library's, and each struct would be a category at the top.
        path = (entry.source, *parts(module)) if entry.language in ("c", "cpp") else tuple(parts(module))
        return Branch.MODULE, ((path[0], INTERNALS, *path[1:]) if entry.internal or is_internal else path)
    return Branch.FOLDER, _telling((entry.source, *entry.path.removesuffix("/index.html").split("/")[:-1]))


def _telling(path: Path) -> Path:
    """A path without the steps that say nothing, as "Contents:" and the folders of docs/source do."""
    known = shipped("sites")["no_category"]
    titles = (title.rstrip(":： ") or title for title in path[1:] if title not in known["folders"])
    return path[0], *(title for title in titles if title.casefold() not in known["captions"])


def _tidied(category: Category) -> Category:
    """What a category that is left out says of itself must not go to the one above it."""
    path = _telling(category.path)
    if len(category.path) > 1 and path == _telling(category.path[:-1]):
        return Category(path, category.branch, category.entry_ids)
    return replace(category, path=path)


def _unpublicised(entries: Sequence[Entry]) -> Iterator[str]:
    """The modules that show no sign of being meant for users, in a package that declares its API."""
    modules = {entry.title: entry for entry in entries if entry.type == "module"}
    declaring = {name for name, module in modules.items() if module.facts and module.facts.declares_exports}
    meant = [*declaring, *(e.title for e in entries if e.kind is Kind.API and not e.unlisted)]
    holders = {*meant, *(owner for name in meant for owner in prefixes(name))}
    return (name for name, e in modules.items() if name not in holders and not e.texts and owner_of(name) in declaring)


def _without_repeats(found: list[Category]) -> list[Category]:
    """No title follows itself in a path, and an entry that has a place in a category has none in those above it."""
    found = [replace(c, path=(c.path[0], *(title for title, _ in groupby(c.path[1:])))) for c in found]
    above = {(key, c.path[:depth]) for c in found for key in c.entry_ids for depth in range(1, len(c.path))}
    return [replace(c, entry_ids=()) if c.entry_ids and (c.entry_ids[0], c.path) in above else c for c in found]


def _plain(path: Path) -> Path:
    return tuple(title.casefold().replace("_", " ").replace("-", " ") for title in path)


def _merged(path: Path, titles: Mapping[Path, Path]) -> Path:
    """The folder user_guide is the outline's "User Guide"."""
    depth = next((depth for depth in range(len(path), 1, -1) if _plain(path[:depth]) in titles), 0)
    return (*titles[_plain(path[:depth])], *path[depth:]) if depth else path


def _order(path: Path) -> list[tuple[bool, str]]:
    return [(part == INTERNALS, part.casefold()) for part in path]


def section_names(entries: Sequence[Entry], found: Sequence[Category]) -> dict[str, str]:
    """By id, the new titles of pages such as "Overview", which get their category's before their own."""
    paths = {key: category.path for category in reversed(found) for key in category.entry_ids}
    translated = {(c.path, lang): title for c in reversed(found) for lang, title, _ in c.translations}

    named = {}
    for page in (e for e in entries if e.kind is Kind.PAGE and e.texts and _is_general(e.title)):
        path = paths.get(page.id, ())
        titles = (translated.get((path[:n], page.texts[0].lang), path[n - 1]) for n in range(len(path), 1, -1))
        if section := next((title for title in titles if not _is_general(title)), None):
            named[page.id] = f"{section}: {page.title}"
    return named


def own_title(entry: Entry) -> str:
    """An entry's title without a section's name."""
    last = entry.title.rpartition(": ")[2]
    written = {dict(entry.properties).get("title"), *(s.title for text in entry.texts for s in text.sections)}
    return last if _is_general(last) and entry.title not in written else entry.title


def _is_general(title: str) -> bool:
    return title.casefold() in shipped("markup")["general_titles"]

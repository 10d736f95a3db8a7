"""Several versions of one package. Each older version is linked on its own, so nothing of one gets into another."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from packaging.version import InvalidVersion
from packaging.version import Version as Number

from kb.ingest.kept import LastBuild
from kb.ingest.link.linked import Linked
from kb.ingest.link.linker import Linker
from kb.ingest.link.navigation import site_listings
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.site_versions import split_versions, with_versions
from kb.ingest.runner import Runner
from kb.model.record import replace
from kb.model.records import Branch, Category, Entry, Kind
from kb.model.results.summaries import Version
from kb.names.dotted import library_of, owner_of
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable


def link_versions(read_sources: Sequence[ReadSource], last: LastBuild, runner: Runner) -> Linked:
    """The newest version keeps the ids that it would have alone."""
    families = _families(read_sources)
    older = {read.source.name: [read] for family in families for read in family[1:]}
    newest: list[ReadSource] = []
    for read in (read for read in read_sources if read.source.name not in older):
        (older[named] if (named := _older_version_named(read, families)) else newest).append(read)
    sites = {read.source.name: split_versions(read) for read in newest}
    parts = {"": Linker([next(iter(versions.values())) for versions in sites.values()], (), last, runner)}
    parts |= {name: Linker(group, (name,), last, runner) for name, group in older.items()}
    places: dict[str, Callable[[Category], Category]] = {name: partial(_under, name) for name in older}
    for name, versions in sites.items():
        for label, read in list(versions.items())[1:]:
            parts[f"{name}:{label}"] = Linker([read], (name, label), last, runner)
            places[f"{name}:{label}"] = partial(_under_version, name, label)
    for read in read_sources:
        read.drafts.heads.release()
    order = last.kept("versions", list[list[str]])
    order.put("", [list(parts), *([read.source.name for read in family] for family in families)])
    placed: dict[str, list[Entry]] = {}
    if order.changed or any(part.is_reshaped for part in parts.values()):
        numbers = {read.source.name: read.version for read in read_sources if (read.version or "")[:1].isdigit()}
        placed = {key: [_numbered(entry, numbers) for entry in part.placed()] for key, part in parts.items()}
        for family in families:
            _cross_reference(family, placed)
        for name, (current, *others) in sites.items():
            if others:
                labelled = [(current, placed[""]), *((label, placed[f"{name}:{label}"]) for label in others)]
                with_versions(sites[name][current], labelled)
    for key, part in parts.items():
        if key in placed:
            part.place(placed.pop(key))
        part.link()
    categories = [places[key](one) if key else one for key, part in parts.items() for one in part.categories]
    linked = Linked(list(parts.values()), categories, bool(order.changed), last)
    linked.rest = replace(linked.rest, listings=(*linked.rest.listings, *site_listings(read_sources, categories)))
    return linked


def _numbered(entry: Entry, numbers: dict[str, str | None]) -> Entry:
    number = numbers.get(entry.source) if entry.kind is Kind.API else None
    is_lenders = entry.path.startswith(f"../{library_of(entry.title)}")  # Its own version was not read.
    return replace(entry, version=number) if number and not is_lenders else entry


def _families(read_sources: Sequence[ReadSource]) -> list[list[ReadSource]]:
    """The groups of sources that hold different code for one package, each with the newest first."""
    families: list[list[ReadSource]] = []
    with_code = [read for read in read_sources if "" in read.readings]
    modules = {read.source.name: _modules(read) for read in with_code} if len(with_code) > 1 else {}
    for read in with_code if modules else ():
        for family in families:
            if any(modules[read.source.name] & modules[other.source.name] for other in family):
                if not any(_is_copy(read, other) for other in family):
                    family.append(read)
                break
        else:
            families.append([read])
    return [_newest_first(family) for family in families if len(family) > 1]


def _is_copy(one: ReadSource, other: ReadSource) -> bool:
    """Whether one has the other's files, or a part of them."""
    numbers_differ = one.version and other.version and one.version != other.version
    return not numbers_differ and (one.code <= other.code or other.code <= one.code)


def _modules(read: ReadSource) -> set[str]:
    """The modules that have objects of their own. Namespace packages and stubs are shared with other distributions."""
    heads = [head for head in read.drafts.heads.get("", ()) if not head.secondary and head.type != "module"]
    is_stubs = all(head.path.endswith(".pyi") for head in heads)
    return set() if is_stubs else {owner_of(head.title) for head in heads}


def _newest_first(family: list[ReadSource]) -> list[ReadSource]:
    """The versions in order. Where the numbers do not tell, the later in kb.yaml is the newer."""
    try:
        return sorted(family, key=lambda read: Number(read.version or ""))[::-1]
    except InvalidVersion:
        return family[::-1]


def _older_version_named(read: ReadSource, families: list[list[ReadSource]]) -> str | None:
    """The older version that a source of texts describes. `1.5` names 1.5.3, as does the name of its source."""
    if not read.version or _modules(read):
        return None
    for family in families:
        for age, member in enumerate(family):
            if read.version == member.source.name or f"{member.version}.".startswith(f"{read.version}."):
                return member.source.name if age else None
    return None


def _under(source: str, category: Category) -> Category:
    """An older version's modules stand under the name of its source."""
    return replace(category, path=(source, *category.path)) if category.branch is Branch.MODULE else category


def _under_version(source: str, label: str, category: Category) -> Category:
    """All that an older version of a built site has stands under its name."""
    return replace(category, path=(source, label, *(title for title in category.path if title not in (source, label))))


def _cross_reference(family: list[ReadSource], entries: dict[str, list[Entry]]) -> None:
    """Tell each entry of these versions about itself in the others. `entries` has those of the newest under ""."""
    keys = ["", *(read.source.name for read in family[1:])]
    libraries = {library_of(e.title) for key in keys[1:] for e in entries[key] if e.kind is Kind.API}
    finders = [_Counterparts(entries[key]) for key in keys]
    for age, key in enumerate(keys):
        entries[key] = list(_with_versions(entries[key], age, family, finders, libraries))


def _with_versions(
    entries: list[Entry], age: int, family: list[ReadSource], finders: list["_Counterparts"], libraries: set[str]
) -> Iterator[Entry]:
    for entry in entries:
        is_api = entry.kind is Kind.API and library_of(entry.title) in libraries
        if not is_api and not age:
            yield entry
            continue
        ids = [entry.id if index == age else finder.of(entry) for index, finder in enumerate(finders)]
        versions = (Version(read.source.name, read.version, key) for read, key in zip(family, ids, strict=True))
        yield replace(entry, age=age, superseded=any(ids[:age]), versions=tuple(versions) if is_api else ())


class _Counterparts:
    """Finds, among the entries of one version, an entry of another."""

    def __init__(self, entries: list[Entry]) -> None:
        self._names = Resolver(MemoryTable.of_entries(entries))
        self._files = {_file_key(entry): entry.id for entry in entries if _is_file(entry)}

    def of(self, entry: Entry) -> str | None:
        if _is_file(entry):
            return self._files.get(_file_key(entry))
        found = next(filter(None, map(self._names.api, (entry.title, *entry.aliases))), None)
        return found.id if found else None


def _is_file(entry: Entry) -> bool:
    return entry.kind is not Kind.API or entry.type == "module"


def _file_key(entry: Entry) -> tuple[Kind, str]:
    return entry.kind, entry.name or entry.path

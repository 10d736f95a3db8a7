"""The audit's one input: records, whether from a store, from files, or from a build that was not stored."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from kb.code.signatures import signature_name
from kb.model.record import replace
from kb.model.records import TO_FILES, Corpus, Entry, Kind, Listing, ListingKind, Origin, Problem, Text
from kb.names.dotted import prefixes
from kb.names.existence import is_code
from kb.names.resolver import Resolver
from kb.store.corpus import api_ids, api_reader, listed_names, member_ids, read_corpus
from kb.store.names import resolver

File = tuple[str, str]  # A source, and a path in it.
_NOTHING = Corpus(())


@dataclass(frozen=True, slots=True)
class AuditInput:
    entries: Sequence[Entry]  # These two are checked.
    listings: Sequence[Listing]
    # Where those are a part of a project, the rest tell the rules what else it holds.
    around: Corpus = _NOTHING
    listed: Collection[str] = ()  # The names of all APIs that its docs list.
    other_api: Callable[[str], Entry | None] = lambda name: None
    all_names: Resolver | None = None
    files: Collection[File] | None = None  # Where only the findings in these count.
    problems: Sequence[Problem] = ()


def whole(corpus: Corpus) -> AuditInput:
    return AuditInput(corpus.entries, corpus.listings, problems=corpus.problems)


def of_store(db: sqlite3.Connection, entry_id: str | None = None) -> AuditInput:
    """The whole store, or one entry of it."""
    if entry_id is None:
        return whole(read_corpus(db))
    return _in_store(db, whole(read_corpus(db, [entry_id])))


def of_files(corpus: Corpus, files: Collection[File], db: sqlite3.Connection | None) -> AuditInput:
    """Files that were read by themselves. The last build, where there is one, supplies the rest of the project."""
    entries = [replace(entry, texts=tuple(map(_with_file_links, entry.texts))) for entry in corpus.entries]
    listings = [row for row in corpus.listings if row.kind in (ListingKind.API, ListingKind.EXCLUDED)]
    if not db:
        return AuditInput(entries, listings, files=files, problems=corpus.problems)
    stored = api_reader(db)
    entries = [_joined(entry, stored(entry.title), files) if entry.kind is Kind.API else entry for entry in entries]
    listings = [replace(row, entry_id=api.id) if (api := stored(row.target)) else row for row in listings]
    return _in_store(db, AuditInput(entries, listings, files=files, problems=corpus.problems))


def _with_file_links(text: Text) -> Text:
    """A label or an API may be in a file that was not given."""
    return replace(text, links=tuple(link for link in text.links if link.kind in TO_FILES))


def _joined(entry: Entry, stored: Entry | None, files: Collection[File]) -> Entry:
    """An API as these files have it, with what the project's other files say of it."""
    if not stored or not is_code(stored) or (stored.type == "module") != (entry.type == "module"):
        return entry
    if is_code(entry) and stored.source != entry.source:  # Another version of the package.
        return entry
    origins = {signature.origin for signature in entry.signatures}
    own = {(text.source, text.path) for text in entry.texts}.union(files)
    return replace(
        entry if is_code(entry) else stored,
        id=stored.id,
        aliases=stored.aliases,
        relations=stored.relations,
        texts=(*entry.texts, *(text for text in stored.texts if (text.source, text.path) not in own)),
        signatures=(*entry.signatures, *(one for one in stored.signatures if one.origin not in origins)),
    )


def _in_store(db: sqlite3.Connection, part: AuditInput) -> AuditInput:
    """Add what these records name, what holds that, and the classes' members and bases."""
    names = [*_names(part.entries), *(row.target for row in part.listings)]
    ids = api_ids(db, (outer for name in names for outer in (name, *prefixes(name))))
    near = read_corpus(db, ids)
    ids |= {relation.entry_id for entry in near.entries for relation in entry.relations}
    # A class may have hundreds of members, which matter only to one that the docs do not show.
    listed = {row.entry_id for row in near.listings if row.kind in (ListingKind.API, ListingKind.LABEL)}
    unshown = (entry for entry in part.entries if entry.id not in listed and not texts_of(entry, Origin.REFERENCE))
    holders = {outer for entry in unshown if entry.kind is Kind.API for outer in prefixes(entry.title)}
    for entry in near.entries:
        if entry.type == "class" and entry.title in holders:
            ids |= member_ids(db, entry.title)
    return replace(
        part, around=read_corpus(db, ids), listed=listed_names(db), other_api=api_reader(db), all_names=resolver(db)
    )


def _names(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from (entry.name or "", *entry.aliases)
        for overload in entry.mapping.overloads if entry.mapping else ():
            for side in filter(None, (overload.source, overload.target)):
                yield side.name
                yield from (signature_name(code.text) for code in side.signatures)


def names_of(entry: Entry) -> tuple[str, ...]:
    return entry.title, *entry.aliases


def texts_of(entry: Entry, origin: Origin) -> list[Text]:
    return [text for text in entry.texts if text.origin is origin]

"""The audit of a store."""

import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from kb.audit.context import Context, texts_of
from kb.audit.engine import run_audit
from kb.code.signatures import signature_name
from kb.config.load import config_text, parse_config
from kb.config.model import AuditSettings, Config
from kb.config.project import Project
from kb.mappings.dialect import dialect_text
from kb.model.records import Corpus, Entry, Kind, Origin
from kb.model.results.audit import Audit
from kb.names.dotted import owner_of, prefixes
from kb.store.records import api_ids, listed_names, member_ids, read_corpus

_parsed = lru_cache(maxsize=1)(parse_config)


def audit_store(db: sqlite3.Connection, store: Path, entry_id: str | None) -> Audit:
    """Of one entry, or with None of all. The settings are those of the project that holds the store, if one does."""
    project, config = project_around(store)
    texts = dialect_texts(config, project.folder)
    return _audit_entry(db, entry_id, config.audit, texts) if entry_id else audit_all(db, config.audit, texts)


def project_around(store: Path) -> tuple[Project, Config]:
    """A store that was copied out of its project has the default settings."""
    project = Project(store.parent.parent)
    is_inside = project.store == store and project.config.is_file()
    return project, _parsed(config_text(project.config)) if is_inside else Config()


def dialect_texts(config: Config, folder: Path) -> dict[str, str]:
    return {source.name: dialect_text(source.dialect, folder) for source in config.sources if source.dialect}


def audit_all(db: sqlite3.Connection, settings: AuditSettings, dialects: dict[str, str]) -> Audit:
    corpus = read_corpus(db)
    return run_audit(corpus.entries, corpus.listings, Context(corpus, settings, dialects))


def _audit_entry(db: sqlite3.Connection, entry_id: str, settings: AuditSettings, dialects: dict[str, str]) -> Audit:
    own = read_corpus(db, [entry_id])
    listed = listed_names(db)
    around = _surroundings(db, own)
    return run_audit(own.entries, own.listings, Context(around, settings, dialects, listed))


def _surroundings(db: sqlite3.Connection, own: Corpus) -> Corpus:
    """All that a rule may ask about: what these records name, what holds that, and the classes' members and bases."""
    names = [*mapped_names(own.entries), *(e.name or "" for e in own.entries), *(row.target for row in own.listings)]
    names += [alias for entry in own.entries for alias in entry.aliases]
    ids = {entry.id for entry in own.entries} | api_ids(
        db, (outer for name in names for outer in (name, *prefixes(name)))
    )
    near = read_corpus(db, ids).entries
    ids |= {relation.entry_id for entry in near for relation in entry.relations}
    # A class may have hundreds of members, which matter only to one that the docs do not show.
    listed = {row.entry_id for row in own.listings}
    unshown = (entry for entry in own.entries if entry.id not in listed and not texts_of(entry, Origin.REFERENCE))
    holders = {owner_of(entry.title) for entry in unshown if entry.kind is Kind.API}
    for entry in near:
        if entry.type == "class" and any(f"{holder}.".startswith(f"{entry.title}.") for holder in holders):
            ids |= member_ids(db, entry.title)
    return read_corpus(db, ids)


def mapped_names(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        for overload in entry.mapping.overloads if entry.mapping else ():
            for side in filter(None, (overload.source, overload.target)):
                yield side.name
                yield from (signature_name(code.text) for code in side.signatures)

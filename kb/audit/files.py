"""The audit of a few files, which cannot tell what the rest of a project holds."""

import sqlite3
from collections.abc import Collection
from dataclasses import replace

from kb.audit.context import Context, is_code, names_of
from kb.audit.coverage import coverage
from kb.audit.engine import run_audit
from kb.audit.project import mapped_names
from kb.config.model import AuditSettings
from kb.model.records import Corpus, Entry, Kind, LinkKind, ListingKind, Origin
from kb.model.results.audit import Audit
from kb.names.dotted import owner_of
from kb.store.records import api_ids, read_corpus

_TO_FILES = (LinkKind.URL, LinkKind.IMAGE, LinkKind.DOCUMENT)


def audit_files(
    corpus: Corpus,
    files: Collection[tuple[str, str]],
    settings: AuditSettings,
    dialects: dict[str, str],
    db: sqlite3.Connection | None,
) -> Audit:
    """Only findings in `files` count. The last build's store, where there is one, tells what the APIs are like."""
    entries = [_with_file_links(entry) for entry in corpus.entries]
    known: tuple[Entry, ...] = ()
    if db:
        described = [entry.title for entry in entries if entry.kind is Kind.API and not is_code(entry)]
        known = read_corpus(db, api_ids(db, [*mapped_names(entries), *described, *map(owner_of, described)])).entries
        code = {name: api for api in known if is_code(api) and api.type != "module" for name in names_of(api)}
        entries = [_with_code(entry, code.get(entry.title)) for entry in entries]
    context = Context(replace(corpus, entries=(*known, *entries)), _alone(settings), dialects)
    audit = run_audit(entries, [row for row in corpus.listings if row.kind is ListingKind.API], context)
    # An API that is known only from its page would always count as documented.
    defined = [entry for entry in entries if is_code(entry) and (entry.source, entry.path) in files]
    findings = [finding for finding in audit.findings if (finding.source, finding.path) in files]
    return Audit(coverage(defined, (), context), findings)


def _alone(settings: AuditSettings) -> AuditSettings:
    return replace(settings, ignore=(*settings.ignore, "uncategorised", "dangling-name"))


def _with_file_links(entry: Entry) -> Entry:
    """A label or an API may be in a file that was not given."""
    texts = (replace(text, links=tuple(x for x in text.links if x.kind in _TO_FILES)) for text in entry.texts)
    return replace(entry, texts=tuple(texts))


def _with_code(entry: Entry, api: Entry | None) -> Entry:
    if not api or entry.kind is not Kind.API or is_code(entry):
        return entry
    real = (signature for signature in api.signatures if signature.origin is Origin.CODE)
    return replace(entry, type=api.type, native=api.native, signatures=(*real, *entry.signatures))

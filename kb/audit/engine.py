"""Runs the rules on records, wherever those came from."""

from collections.abc import Iterable, Iterator, Sequence

from kb.audit.context import Context
from kb.audit.coverage import coverage
from kb.audit.mapping.source_text import SourceText, read_source_text
from kb.audit.rule import Fault, Rule
from kb.audit.selection import is_suppressed, selected_rules
from kb.model.records import Entry, Kind, Listing, ListingKind
from kb.model.results.audit import Audit, Finding


def run_audit(entries: Sequence[Entry], listings: Sequence[Listing], context: Context) -> Audit:
    distinct: dict[tuple[object, ...], tuple[Finding, Sequence[str]]] = {}
    for finding, aliases in _findings(entries, listings, context):
        place = (finding.source, finding.path, finding.line)
        distinct.setdefault((*place, finding.rule, finding.message), (finding, aliases))
    kept = (finding for finding, aliases in distinct.values() if not is_suppressed(finding, aliases, context.settings))
    return Audit(coverage(entries, listings, context), in_order(kept))


def _findings(
    entries: Sequence[Entry], listings: Sequence[Listing], context: Context
) -> Iterator[tuple[Finding, Sequence[str]]]:
    """Each with the other names of its API."""
    rules = selected_rules(context.settings)
    # A class's page holds its members' sections, so a member comes first and names what both would find.
    for entry in sorted(entries, key=lambda entry: (entry.kind is Kind.PAGE, -entry.title.count("."), entry.title)):
        for rule, fault in _entry_faults(entry, rules, context):
            holder = fault.text or entry
            yield as_finding(rule, fault, entry.name, holder.source, holder.path), entry.aliases
    for listing in listings:
        name = listing.target if listing.kind is ListingKind.API else None
        for rule in rules:
            for fault in rule.listing(listing, context) if rule.listing else ():
                yield as_finding(rule, fault, name, listing.source, listing.path), ()


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.source or "", finding.path, finding.line, finding.rule))


def as_finding(rule: Rule, fault: Fault, name: str | None, source: str | None, path: str) -> Finding:
    severity = (fault.severity or rule.severity).value
    place = (source, path, fault.line)
    return Finding(rule.name, severity, name, *place, fault.message, fault.subject, fixable=bool(fault.edits))


def _entry_faults(entry: Entry, rules: Sequence[Rule], context: Context) -> Iterator[tuple[Rule, Fault]]:
    written = _written(entry, context)
    mapping = written.document.mapping if written else entry.mapping
    # An alias has all that it says from another mapping, and an overview's row has nothing to check.
    if mapping and not written and (mapping.alias_of or not any(o.rows or o.examples for o in mapping.overloads)):
        mapping = None
    for rule in rules:
        faults = [
            *(rule.entry(entry, context) if rule.entry else ()),
            *(rule.mapping(mapping, context) if rule.mapping and mapping else ()),
            *(rule.document(written) if rule.document and written else ()),
        ]
        yield from ((rule, fault) for fault in faults)


def _written(entry: Entry, context: Context) -> SourceText | None:
    """A mapping's document. Only that has a heading: the text of one from an overview or from YAML has none."""
    for text in entry.texts if entry.kind is Kind.MAPPING else ():
        if any(section.title for section in text.sections):
            return read_source_text("\n" * (text.line - 1) + text.markdown, context.dialects(entry.source))
    return None

"""Runs the rules on records, and counts how many of the APIs that need a text have one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from kb.audit.api.docstrings import inherited_from, missing_native, needs_text
from kb.audit.api.examples import misuses
from kb.audit.context import Context
from kb.audit.inputs import AuditInput
from kb.audit.mapping.existence import unmapped
from kb.audit.rule import Fault, Rule, Severity
from kb.audit.rules import CHECKER_FAILED, UNMAPPED, UNREADABLE, is_suppressed, selected_rules
from kb.audit.source_text import SourceText, read_source_text
from kb.config.model import AuditSettings
from kb.errors import KbError
from kb.model.records import Entry, Kind, Listing, ListingKind
from kb.model.results.audit import Audit, Coverage, Finding, ModuleCoverage
from kb.names.dotted import depth, owner_of
from kb.names.existence import is_code
from kb.names.languages import PYTHON

_FOR_ANY_LANGUAGE = ("broken-link", "bad-formula")


def run_audit(records: AuditInput, context: Context) -> Audit:
    settings, rules = context.settings, selected_rules(context.settings)
    entries, listings, files = records.entries, records.listings, records.files
    distinct: dict[tuple[object, ...], tuple[Finding, Sequence[str]]] = {}
    for finding, aliases in chain(_findings(records, context), _of_problems(records, settings)):
        if files is None or (finding.source, finding.path) in files:
            place = (finding.source, finding.path, finding.line)
            distinct.setdefault((*place, finding.rule, finding.message), (finding, aliases))
    kept = in_order(finding for finding, aliases in distinct.values() if not is_suppressed(finding, aliases, settings))
    for rule in (rule for rule in rules if rule.name == UNMAPPED):  # These have an order of their own.
        for api, fault in unmapped(entries, context):
            finding = as_finding(rule, fault, api.name, api.source, api.path)
            kept += [] if is_suppressed(finding, api.aliases, settings) else [finding]
    is_compared = any(rule.name.startswith("translation-") for rule in rules)
    translations = list(context.translations.coverage()) if is_compared else []
    if files is not None:  # An API that is known only from its page would always count as documented.
        entries, listings = [entry for entry in entries if is_code(entry) and (entry.source, entry.path) in files], ()
    return Audit(_coverage(entries, listings, context), kept, translations=translations)


def _findings(records: AuditInput, context: Context) -> Iterator[tuple[Finding, Sequence[str]]]:
    """Each finding, with the other names of its API."""
    rules, entries, listings = selected_rules(context.settings), records.entries, records.listings
    try:
        misused = misuses(records, context) if any(rule.example for rule in rules) else {}
    except KbError as error:  # The type checker has failed. That is said once, and the other rules still run.
        source, path = min(records.files or ((entry.source, entry.path) for entry in entries))
        message = f"In the examples of this and all other files, {error}"
        misused = {}
        yield Finding(UNREADABLE, Severity.ERROR.value, None, source, path, 1, message, CHECKER_FAILED), ()
    # A class's page holds its members' sections, so a member comes first and names what both would find.
    for entry in sorted(entries, key=lambda entry: (entry.kind is Kind.PAGE, -depth(entry.title), entry.title)):
        for rule, fault in _entry_faults(entry, rules, context, misused.get(entry.id, [])):
            holder = fault.text or entry
            yield as_finding(rule, fault, entry.name, holder.source, holder.path), entry.aliases
    for listing in listings:
        name = listing.target if listing.kind is ListingKind.API else None
        for rule in rules:
            for fault in rule.listing(listing, context) if rule.listing else ():
                yield as_finding(rule, fault, name, listing.source, listing.path), ()


def _of_problems(records: AuditInput, settings: AuditSettings) -> Iterator[tuple[Finding, Sequence[str]]]:
    """What the build found. A file that was not read counts whichever rules are selected, since none has seen it."""
    rules = {
        rule.name: rule for rule in selected_rules(replace(settings, select=(*(settings.select or "*"), UNREADABLE)))
    }
    for problem in records.problems:
        if rule := rules.get(UNREADABLE if problem.unread else problem.rule):
            fault = Fault(problem.line or 1, "This was not checked: " * problem.unread + problem.message)
            yield as_finding(rule, fault, None, problem.source, problem.path), ()


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.source or "", finding.path, finding.line, finding.rule))


def as_finding(rule: Rule, fault: Fault, name: str | None, source: str | None, path: str) -> Finding:
    severity = max(rule.severity, fault.severity or rule.severity, key=list(Severity).index).value
    place = (source, path, fault.line)
    return Finding(rule.name, severity, name, *place, fault.message, fault.subject, fault.author, bool(fault.edits))


def _entry_faults(
    entry: Entry, rules: Sequence[Rule], context: Context, misused: Sequence[tuple[str, Fault]]
) -> Iterator[tuple[Rule, Fault]]:
    typed = _source_text(entry, context)
    mapping = typed.document.mapping if typed else entry.mapping
    # An alias has all that it says from another mapping, and an overview's row has nothing to check.
    if mapping and not typed and (mapping.alias_of or not any(o.rows or o.examples for o in mapping.overloads)):
        mapping = None
    is_python = entry.language in (None, PYTHON)
    for rule in (rule for rule in rules if is_python or rule.name in _FOR_ANY_LANGUAGE):
        faults = [
            *(fault for kind, fault in misused if kind == rule.example),
            *(rule.entry(entry, context) if rule.entry else ()),
            *(rule.mapping(mapping, context) if rule.mapping and mapping else ()),
            *(rule.document(typed) if rule.document and typed else ()),
        ]
        yield from ((rule, fault) for fault in faults)


def _source_text(entry: Entry, context: Context) -> SourceText | None:
    """A mapping's document. Only that has a heading: the text of one from an overview or from YAML has none."""
    for text in entry.texts if entry.kind is Kind.MAPPING else ():
        if any(section.title for section in text.sections):
            return read_source_text("\n" * (text.line - 1) + text.markdown, context.dialects(entry.source))
    return None


def _coverage(entries: Sequence[Entry], listings: Sequence[Listing], context: Context) -> Coverage:
    modules: dict[str, list[set[str]]] = defaultdict(list)  # Each API's languages.
    for entry in entries:
        if needs_text(entry, context):
            texts = (text for holder in (entry, *inherited_from(entry, context)) for text in holder.texts)
            modules[_module(entry.title, context)].append({text.lang for text in texts})
    for name in {listing.target for listing in listings if any(missing_native(listing, context))}:
        modules[_module(name, context)].append(set())
    apis = [languages for members in modules.values() for languages in members]
    documented = sum(map(bool, apis))
    return Coverage(
        total=len(apis),
        documented=documented,
        percent=documented * 1000 // len(apis) / 10 if apis else None,  # Rounded down, so that 100 means all.
        languages=_counts(apis),
        modules=[
            ModuleCoverage(module, len(members), sum(map(bool, members)), _counts(members))
            for module, members in sorted(modules.items())
        ],
    )


def _module(name: str, context: Context) -> str:
    while (holder := context.api(owner_of(name))) and holder.type in ("class", "attribute"):
        name = owner_of(name) if depth(holder.title) >= depth(name) else holder.title
    return owner_of(name) or "(no module)"


def _counts(apis: Iterable[set[str]]) -> dict[str, int]:
    return dict(sorted(Counter(language for languages in apis for language in languages).items()))

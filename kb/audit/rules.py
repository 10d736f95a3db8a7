"""Every rule, in the order of docs/audit-rules.md, and what the settings make of them."""

from collections.abc import Iterable
from dataclasses import replace

from kb.audit.api import docstrings, formulas, links, outline, params, signatures
from kb.audit.mapping import calls, categories, examples, existence, headings, markup, reference, sections, tables
from kb.audit.rule import Rule, Severity
from kb.audit.translation import checks
from kb.audit.wording import advice
from kb.code.findings import MisuseKind
from kb.config.model import AuditSettings
from kb.errors import KbError
from kb.globs import composed, shell_matches
from kb.model.results.audit import Finding

ERROR, WARNING, NOTE = Severity
UNREADABLE = "unreadable-file"
CHECKER_FAILED = "type checker"  # The subject of such a finding, where no example was checked.
UNMAPPED = "mapping-missing"

RULES = (
    # APIs and pages
    Rule("missing-doc", ERROR, entry=docstrings.missing, listing=docstrings.missing_native),
    Rule("bad-signature", ERROR, entry=signatures.check),
    Rule("bad-formula", ERROR, entry=formulas.check),
    Rule("should-not-export", ERROR, entry=outline.exported, listing=outline.exported_row),
    Rule("param-mismatch", ERROR, entry=params.check),
    Rule("uncategorised", NOTE, entry=outline.uncategorised),
    Rule("dangling-name", ERROR, entry=outline.dangling_page, listing=outline.dangling_row),
    Rule("broken-link", ERROR, entry=links.check),
    Rule("malformed-rst", WARNING),
    Rule("orphan-page", WARNING),
    Rule(UNREADABLE, ERROR),
    # Their examples
    Rule("example-unknown-name", WARNING, example=MisuseKind.UNKNOWN_NAME),
    Rule("example-bad-argument", WARNING, example=MisuseKind.BAD_ARGUMENT),
    Rule("example-deprecated", WARNING, example=MisuseKind.DEPRECATED),
    # Translations
    Rule("translation-missing-page", NOTE, entry=checks.missing_page, on_request=True),
    Rule("translation-behind", WARNING, entry=checks.behind, on_request=True),
    Rule("translation-missing-section", WARNING, entry=checks.missing_section, on_request=True),
    Rule("translation-code-differs", WARNING, entry=checks.code_differs, on_request=True),
    Rule("translation-missing-param", WARNING, entry=checks.missing_param, on_request=True),
    # The substance of mappings
    Rule("mapping-unknown-api", ERROR, entry=existence.unknown_api),
    Rule("mapping-unknown-param", WARNING, mapping=existence.unknown_param),
    Rule(UNMAPPED, NOTE, on_request=True),
    Rule("table-param-not-in-signature", ERROR, mapping=tables.not_in_signature),
    Rule("signature-param-not-in-table", ERROR, mapping=tables.not_in_table),
    Rule("category-contradicted", ERROR, mapping=categories.contradicted),
    Rule("heading-vs-signature", ERROR, mapping=headings.against_signature),
    Rule("link-names-other-api", ERROR, mapping=headings.against_link),
    Rule("missing-example", ERROR, mapping=examples.missing),
    Rule("example-syntax", ERROR, document=calls.syntax),
    Rule("example-calls-other-api", ERROR, mapping=calls.other_api),
    Rule("example-kwarg-not-in-signature", ERROR, mapping=calls.unknown_keywords),
    Rule("example-heading-unknown-param", ERROR, mapping=examples.heading_unknown_param),
    Rule("signature-vs-reference", WARNING, mapping=reference.check),
    # Their form
    Rule("section-heading", WARNING, document=sections.heading),
    Rule("summary-position", WARNING, document=sections.summary_position),
    Rule("summary-param-not-code", WARNING, document=sections.summary_param_not_code),
    Rule("double-backticks", WARNING, document=markup.double_backticks),
    Rule("html-comment", WARNING, document=markup.html_comment),
    Rule("bad-fence", ERROR, document=markup.bad_fence),
    Rule("code-indented", WARNING, document=markup.code_indented),
    Rule("table-order", WARNING, document=tables.order),
    Rule("example-output-names", WARNING, mapping=examples.output_names),
    Rule("category-lookalike", WARNING, document=categories.lookalike),
)
_NAMES = [rule.name for rule in RULES]
ON_REQUEST = [rule.name for rule in RULES if rule.on_request]


def selected_rules(settings: AuditSettings) -> list[Rule]:
    for rules in settings.suppress.values():
        check_names((rule.partition(":")[0] for rule in rules), "kb.yaml: audit.suppress")
    check_names(settings.select, "kb.yaml: audit.select")
    check_names(settings.ignore, "kb.yaml: audit.ignore")
    check_names(settings.severity, "kb.yaml: audit.severity")
    chosen = (
        rule for rule in RULES if _matches(rule.name, settings.select) or not (settings.select or rule.on_request)
    )
    return [_with_severity(rule, settings) for rule in chosen if not _matches(rule.name, settings.ignore)]


def _with_severity(rule: Rule, settings: AuditSettings) -> Rule:
    """A rule's own name wins over a pattern, and a later pattern over an earlier one."""
    given = [severity for pattern, severity in settings.severity.items() if shell_matches(rule.name, pattern)]
    return replace(rule, severity=Severity(settings.severity.get(rule.name) or given[-1])) if given else rule


def check_names(patterns: Iterable[str], place: str) -> None:
    for pattern in patterns:
        if not any(shell_matches(name, pattern) for name in _NAMES):
            way_out = advice(pattern, _NAMES, f"The rules are: {', '.join(_NAMES)}.")
            raise KbError(f'{place}: there is no rule "{pattern}". {way_out}')


def is_suppressed(finding: Finding, aliases: Iterable[str], settings: AuditSettings) -> bool:
    places = (finding.name or finding.path, *aliases, finding.path, f"{finding.source}:{finding.path}")
    for pattern, waived in settings.suppress.items():
        if any(_matches(composed(place), [composed(pattern)]) for place in places):
            for rule, colon, subject in (item.partition(":") for item in waived):
                if shell_matches(finding.rule, rule) and (not colon or subject.strip() == finding.subject):
                    return True
    return False


def _matches(name: str, patterns: Iterable[str]) -> bool:
    """A file's name may have brackets in it."""
    return any(name == pattern or shell_matches(name, pattern) for pattern in patterns)

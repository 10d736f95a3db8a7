"""Which rules run, and which of their findings the user has waived."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from kb.audit.rule import Rule
from kb.audit.rules import RULES
from kb.audit.wording import advice
from kb.config.model import AuditSettings
from kb.errors import KbError
from kb.model.results.audit import Finding

_NAMES = [rule.name for rule in RULES]


def selected_rules(settings: AuditSettings) -> list[Rule]:
    for rules in settings.suppress.values():
        check_names((rule.partition(":")[0] for rule in rules), "kb.yaml: audit.suppress")
    check_names(settings.select, "kb.yaml: audit.select")
    check_names(settings.ignore, "kb.yaml: audit.ignore")
    return [
        rule for rule in RULES if _matches(rule.name, settings.select or ["*"]) > _matches(rule.name, settings.ignore)
    ]


def check_names(patterns: Iterable[str], place: str) -> None:
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in _NAMES):
            way_out = advice(pattern, _NAMES, f"The rules are: {', '.join(_NAMES)}.")
            raise KbError(f'{place}: there is no rule "{pattern}". {way_out}')


def is_suppressed(finding: Finding, aliases: Iterable[str], settings: AuditSettings) -> bool:
    places = (finding.name or finding.path, *aliases, finding.path, f"{finding.source}:{finding.path}")
    for pattern, waived in settings.suppress.items():
        if any(_matches(place, [pattern]) for place in places):
            for rule, colon, subject in (item.partition(":") for item in waived):
                if fnmatchcase(finding.rule, rule) and (not colon or subject.strip() == finding.subject):
                    return True
    return False


def _matches(name: str, patterns: Iterable[str]) -> bool:
    """A file's name may have brackets in it."""
    return any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)

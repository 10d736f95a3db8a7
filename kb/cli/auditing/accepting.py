"""--baseline and --update-baseline."""

from pathlib import Path

from kb.audit.baseline import accepted, new_findings, read_baseline, write_baseline
from kb.audit.selection import selected_rules
from kb.cli.auditing.scope import Audited
from kb.cli.output import counted, note
from kb.model.results.audit import Finding


def unaccepted(audited: Audited, path: Path, *, update: bool) -> list[Finding]:
    findings, files = audited.audit.findings, audited.files
    known = read_baseline(path) if path.exists() or not update else []
    ran = {rule.name for rule in selected_rules(audited.settings)}
    # An audit of some rules or some files says nothing of the rest.
    unseen = [x for x in known if x.rule not in ran or (files is not None and (x.source, x.path) not in files)]
    if update:
        write_baseline(path, [*unseen, *map(accepted, findings)])
        note(f"{path} now accepts {counted(len(unseen) + len(findings), 'finding')}.")
        return []
    new = new_findings(findings, known)
    excused = len(findings) - len(new)
    gone = len(known) - len(unseen) - excused if files is None else 0
    stale = f" It also lists {gone:,} that kb no longer finds: --update-baseline drops them." if gone > 0 else ""
    note(f"{path} accepts {counted(excused, 'finding')}.{stale}")
    return new

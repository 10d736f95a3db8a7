import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kb.cli.options import AsJson, given_project, project_of, store_of
from kb.cli.output import is_terminal, note, say, say_json
from kb.errors import KbError

if TYPE_CHECKING:
    from kb.cli.auditing.scope import Audited
    from kb.model.results.audit import Audit


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    MARKDOWN = "markdown"
    CSV = "csv"


def command(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Only these files or folders. Needs no project.")
    ] = None,
    select: Annotated[
        list[str] | None,
        typer.Option("--select", metavar="RULES", help="Only these rules: names or patterns, with commas."),
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option("--ignore", metavar="RULES", help="Not these rules.")] = None,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="markdown and csv are a work table.")
    ] = Format.TEXT,
    by_author: Annotated[bool, typer.Option("--by-author", help="Group the findings by author.")] = False,
    no_blame: Annotated[bool, typer.Option("--no-blame", help="Do not ask git for authors.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Show coverage by module, in place of findings.")
    ] = False,
    fail_under: Annotated[
        float | None, typer.Option("--fail-under", metavar="PERCENT", min=0, max=100, help="Fail on less coverage.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option("--baseline", metavar="FILE", help="Report only what this file does not accept.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Accept all findings into that file.")
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Mend the mechanical faults of form.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find faults in the documentation. Errors exit with 1."""
    from kb.audit.blame import with_authors
    from kb.cli.auditing.accepting import unaccepted
    from kb.cli.auditing.mending import mend_files
    from kb.cli.auditing.scope import audit_paths, audit_project

    if as_json and form not in (Format.TEXT, Format.JSON):
        raise KbError(f"--json and --format {form} are two formats. Give one of them.")
    form = Format.JSON if as_json else form
    if diff and form is not Format.TEXT:
        raise KbError("--diff prints a patch. Leave out --json and --format.")
    if update_baseline and not baseline:
        raise KbError("--update-baseline needs a file. Add --baseline FILE.")
    store, rules = store_of(context), (_rules(select, "--select"), _rules(ignore, "--ignore"))

    def run() -> "Audited":
        if paths:
            return audit_paths(paths, store, *rules)
        if _is_project(context):  # Findings on yesterday's files would help nobody.
            project_of(context).build()
        return audit_project(store, *rules)

    audited = run()
    if diff:
        raise typer.Exit(int(mend_files(audited, write=False)))
    if fix and mend_files(audited, write=True):
        audited = run()
    findings = unaccepted(audited, baseline, update=update_baseline) if baseline else audited.audit.findings
    audit = replace(
        audited.audit, findings=findings if no_blame or coverage else with_authors(findings, audited.file_of)
    )
    _print(audit, audited, form, by_author=by_author, coverage=coverage)
    is_under = fail_under is not None and _is_under(audit, fail_under)
    if is_under or (not coverage and any(finding.severity == "error" for finding in findings)):
        raise typer.Exit(1)


def _is_project(context: typer.Context) -> bool:
    """And not a store file, which is audited as it is."""
    given = given_project(context)
    is_store = given and given.is_file() and given.name != "kb.yaml"
    return not is_store and (project_of(context).folder / "kb.yaml").is_file()


def _rules(given: list[str] | None, option: str) -> list[str]:
    from kb.audit.selection import check_names

    names = [name for item in given or () for name in item.replace(",", " ").split()]
    check_names(names, option)
    return names


def _is_under(audit: "Audit", least: float) -> bool:
    coverage = audit.coverage
    if not coverage.total:
        raise KbError("--fail-under needs APIs to count, and there are none. Add the package as a source.")
    if is_under := coverage.documented * 100 < least * coverage.total:
        note(f"kb: coverage is {coverage.percent}%, under {least:g}%.")
    return is_under


def _print(audit: "Audit", audited: "Audited", form: Format, *, by_author: bool, coverage: bool) -> None:
    from kb.audit import report as views
    from kb.audit import report_tables as tables

    if form is Format.JSON:
        say_json(audit)
    elif form is Format.CSV:
        rows = views.coverage_rows(audit.coverage) if coverage else tables.work_rows(audit, audited.place, by_author)
        sys.stdout.write(tables.csv_text(rows, marked=not is_terminal()))
    elif form is Format.MARKDOWN:
        say(tables.coverage_markdown(audit) if coverage else tables.work_markdown(audit, audited.place, by_author))
    elif coverage:
        say(views.coverage_text(audit.coverage))
    elif form is Format.GITHUB:
        say(views.github_text(audit, audited.place))
    elif is_terminal():
        from kb.cli.screen import display

        display(lambda _: views.report_view(audit, audited.place, by_author))
    else:
        say(views.report_text(audit, audited.place, by_author))

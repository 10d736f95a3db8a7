import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import is_terminal, note, say, say_json, say_patch, show
from kb.errors import KbError
from kb.model.results.audit import Audit, ProjectAudit

Format = Literal["text", "json", "github", "markdown", "csv"]


def audit_command(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Check only these files or folders. This needs no project."),
    ] = None,
    select: Annotated[
        list[str] | None,
        typer.Option("--select", metavar="RULES", help="Run only these rules: names or globs, separated by commas."),
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option("--ignore", metavar="RULES", help="Skip these rules.")] = None,
    translations: Annotated[
        bool, typer.Option("--translations", help="List the translations that are missing or behind.")
    ] = False,
    form: Annotated[
        Format,
        typer.Option("--format", case_sensitive=False, help="markdown and csv print a table for assigning the work."),
    ] = "text",
    everything: Annotated[bool, typer.Option("--all", help="In a terminal, list every finding.")] = False,
    by_author: Annotated[bool, typer.Option("--by-author", help="Group the findings by author.")] = False,
    no_blame: Annotated[bool, typer.Option("--no-blame", help="Skip git blame, and show no authors.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Show docstring coverage by module instead of findings.")
    ] = False,
    fail_under: Annotated[
        float | None,
        typer.Option("--fail-under", metavar="PERCENT", min=0, max=100, help="Fail if coverage is below this."),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option("--baseline", metavar="FILE", help="Report only the findings that are not in this file."),
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Write all current findings to the baseline file.")
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Fix the formatting of mapping documents in place.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check the docs for broken links, examples and parameters.

    The exit status is 1 if there is an error. Warnings and notes do not fail the audit.
    """
    if as_json and form not in ("text", "json"):
        raise KbError(f"--json and --format {form} cannot be combined. Give one of them.")
    form = "json" if as_json else form
    if diff and form != "text":
        raise KbError("--diff prints a patch. Leave out --json and --format.")
    if translations and paths:
        raise KbError("--translations compares the pages of a whole project. Leave out the paths.")
    audit = project_of(context).audit(
        paths or (),
        select=_rules(select) + (["translation-*"] if translations else []),
        ignore=_rules(ignore),
        fix=fix,
        diff=diff,
        baseline=baseline,
        update_baseline=update_baseline,
        authors=not (no_blame or coverage),
    )
    errors = [finding for finding in audit.findings if finding.severity == "error"]
    if diff or coverage:  # These print no findings, and fail only for a file that was not checked.
        errors = [finding for finding in errors if finding.rule == "unreadable-file"]
        for finding in errors:
            note(f"kb: {audit.place(finding)}: {finding.message}")
    if diff:
        say_patch(audit.patch)
        raise typer.Exit(1 if audit.patch or errors else 0)
    _print(audit, form, by_author=by_author, coverage=coverage, everything=everything or by_author or bool(select))
    if translations and not audit.translations:
        note("kb: no page or API of this project has a translation.")
    is_under = fail_under is not None and _is_under(audit, fail_under)
    if is_under or errors:
        raise typer.Exit(1)


def _rules(given: list[str] | None) -> list[str]:
    return [name for item in given or () for name in item.replace(",", " ").split()]


def _is_under(audit: Audit, least: float) -> bool:
    coverage = audit.coverage
    if not coverage.total:
        raise KbError("--fail-under needs APIs to count, and there are none. Add the package as a source.")
    if is_under := coverage.documented * 100 < least * coverage.total:
        note(f"kb: coverage is {coverage.percent}%, under {least:g}%.")
    return is_under


def _print(audit: ProjectAudit, form: Format, *, by_author: bool, coverage: bool, everything: bool) -> None:
    from kb.audit import report
    from kb.audit.report_formats import csv_text, github_text, work_rows, write_job_summary

    if form == "json":
        say_json(Audit(audit.coverage, audit.findings, translations=audit.translations))
    elif form == "csv":
        rows = report.coverage_rows(audit.coverage) if coverage else work_rows(audit, audit.place, by_author)
        sys.stdout.write(csv_text(rows, marked=not is_terminal()))
    elif coverage:
        show([report.coverage_block(audit.coverage)], markdown=form == "markdown")
    elif form == "markdown":
        show(report.work_blocks(audit, audit.place, by_author=by_author), markdown=True)
    elif form == "github":
        say(github_text(audit, audit.place))
        write_job_summary(audit, audit.place)
    else:
        everything = everything or not is_terminal()
        show(
            report.report_blocks(audit, audit.place, by_author=by_author, by_file=is_terminal(), everything=everything)
        )

"""A store's state, in words."""

from collections.abc import Iterator
from pathlib import Path

from kb.model.results.builds import BuildReport, FileStatus, Staleness
from kb.model.results.overviews import BuildWarning, SourceStatus, Status
from kb.render.terminal import aligned, counted

_MOST_FILES = _MOST_WARNINGS = 20


def warning_line(warning: BuildWarning) -> str:
    place = ":".join(str(part) for part in (warning.source, warning.path, warning.line) if part)
    return f"warning: {place}: {warning.message}"


def build_lines(report: BuildReport, entries: int, seconds: float, *, was_current: bool) -> Iterator[str]:
    yield from map(warning_line, report.warnings[:_MOST_WARNINGS])
    if len(report.warnings) > _MOST_WARNINGS:
        yield f"… and {len(report.warnings) - _MOST_WARNINGS:,} more warnings, which `kb status` lists."
    counts = {"added": report.added, "changed": report.changed, "removed": report.removed}
    same = "nothing changed" if was_current else "no entry changed"  # The vectors or the index may have.
    what = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count) or same
    yield f"{counted(entries, 'entry', 'entries')} from {counted(report.files, 'file')}: {what} ({seconds:.1f} s)."


def incomplete_line(sources: list[SourceStatus], installed: list[str]) -> str:
    """The note on sources with incomplete entries. `installed` are their packages that can be imported as they are."""
    counts = ", ".join(f"{one.incomplete:,} of {one.entries:,} in {one.name}" for one in sources)
    way = f"`kb add {installed[0] if len(installed) == 1 else 'PACKAGE'} --inspect`"
    return (
        f"note: some entries are incomplete, as their text or members are in a binary or made at run time: {counts}. "
        f"{way} reads those from the {'' if installed else 'installed '}package by importing it, which runs its code."
    )


def file_status_text(file: FileStatus) -> str:
    name = f"{file.source}:{file.path}" if file.source else file.path
    said = (
        f"is in the store, with {counted(file.entries, 'entry', 'entries')}" if file.entries else "is not in the store"
    )
    said = f"is the built page of {file.joined_with}, which {said}" if file.joined_with else said
    old = "A newer version has it too, so a search or an export needs --source for it." if file.superseded else None
    dropped = "The next build drops it." if file.entries and file.reason else None
    hidden = f"It is unpublished ({file.unpublished}), so no export holds it." if file.unpublished else None
    return "\n".join(
        [
            " ".join(filter(None, [f"{name} {said}.", hidden, old, file.reason, dropped])),
            *map(warning_line, file.warnings),
        ]
    )


def status_text(store: Path, status: Status, stale: Staleness | None) -> str:
    return "\n\n".join(_paragraphs(store, status, stale))


def _location(source: SourceStatus) -> str:
    is_news = source.version and source.version not in source.location
    return f"{source.location} ({source.version})" if is_news else source.location


def _paragraphs(store: Path, status: Status, stale: Staleness | None) -> Iterator[str]:
    counts = {"Kinds": status.counts.kind, "Languages": status.counts.lang, "Tags": status.counts.tag}
    rows = [
        [title, ", ".join(f"{name} {n:,}" for name, n in found.items())] for title, found in counts.items() if found
    ]
    yield aligned([["Store", str(store)], ["Entries", f"{status.entries:,}"], *rows])
    sources = [[one.name, f"{one.files:,}", f"{one.entries:,}", _location(one)] for one in status.sources]
    yield aligned([["Source", "Files", "Entries", "Location"], *sources], header=True) if sources else "No sources."
    if pages := [[f"{page.source}:{page.path}", page.reason] for page in status.unpublished]:
        yield aligned([["Unpublished page", "Reason"], *pages[:_MOST_FILES]], header=True)
        if len(pages) > _MOST_FILES:
            yield f"… and {len(pages) - _MOST_FILES:,} more, which `kb status --json` lists."
    if status.warnings:
        yield "\n".join(map(warning_line, status.warnings))
    if stale and stale.reason:
        files = [f"  {file.change:8}{file.source}:{file.path}" for file in stale.files[:_MOST_FILES]]
        if more := len(stale.files) - len(files):
            files.append(f"  … and {counted(more, 'more file')}")
        yield "\n".join([f"Stale: {stale.reason}", *files])
    elif stale:
        yield "Up to date."

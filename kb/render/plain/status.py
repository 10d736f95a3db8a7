"""A store's state, in words."""

from collections.abc import Iterator
from pathlib import Path

from ingest.build import Staleness
from kb.cli.output import counted
from kb.model.results.overviews import BuildWarning, Status
from kb.render.terminal import aligned

_MOST_FILES = 20


def warning_line(warning: BuildWarning) -> str:
    place = ":".join(str(part) for part in (warning.source, warning.path, warning.line) if part)
    return f"warning: {place}: {warning.message}"


def status_text(store: Path, status: Status, stale: Staleness | None) -> str:
    return "\n\n".join(_paragraphs(store, status, stale))


def _paragraphs(store: Path, status: Status, stale: Staleness | None) -> Iterator[str]:
    counts = {"Kinds": status.counts.kind, "Languages": status.counts.lang, "Tags": status.counts.tag}
    rows = [
        [title, ", ".join(f"{name} {n:,}" for name, n in found.items())] for title, found in counts.items() if found
    ]
    yield aligned([["Store", str(store)], ["Entries", f"{status.entries:,}"], *rows])
    sources = [[source.name, f"{source.files:,}", f"{source.entries:,}", source.location] for source in status.sources]
    yield aligned([["Source", "Files", "Entries", "Location"], *sources], header=True) if sources else "No sources."
    if status.warnings:
        yield "\n".join(map(warning_line, status.warnings))
    if stale and stale.reason:
        files = [f"  {file.change:8}{file.source}:{file.path}" for file in stale.files[:_MOST_FILES]]
        more = [f"  … and {counted(len(stale.files) - len(files), 'more file')}"] * (len(stale.files) > len(files))
        yield "\n".join([f"Stale: {stale.reason}", *files, *more])
    elif stale:
        yield "Up to date."

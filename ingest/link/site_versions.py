"""The versions of a built site, which are folders such as 1.2/ and docs/next/ that hold the same pages.

Each is a build of its own, or nearly a copy of another. Otherwise v1/ and v2/ are chapters of one site.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from kb.ingest.built.matching import phrases
from kb.ingest.link.read_source import ReadSource
from kb.ingest.sites.built import site_tops
from kb.model.record import replace
from kb.model.records import Entry, Kind, Reading
from kb.model.results.summaries import Version

_FOLDER = re.compile(r"(?<![^/])(v?\d+(?:\.(?:\d+|x))+[\w.-]*|v\d+|stable|latest|(dev|next|main|master|nightly))/")
_SAMPLE = 12  # So many of a folder's pages are compared, since every build loads them.


def split_versions(read: ReadSource) -> dict[str, ReadSource]:
    """By version, the current one first. That has the pages of no version too, and is "" where it has no folder."""
    holders: dict[str, dict[str, str]] = defaultdict(dict)  # For each page, its path by label.
    paths = read.readings if read.sites.is_built or read.sites.build else ()
    files = {_file(read, path): path for path in sorted(paths) if path and read.drafts.heads[path]}
    found = {file: _FOLDER.search(file) for file in files if file}
    if not any(found.values()):
        return {"": read}
    for file, match in found.items():
        holders[_FOLDER.sub("", file, 1)][match[1] if match else ""] = files[file]
    sizes = Counter(label for labels in holders.values() for label in labels)
    shared = Counter(label for labels in holders.values() if len(labels) > 1 for label in labels)
    # One page is too few to tell a version from a release's notes, or from a folder for developers.
    at_top = {match[1] for match in found.values() if match and not match.start() and not match[2]}
    labels = [one for one in shared if one and shared[one] * 2 >= sizes[one] and (shared[one] > 1 or one in at_top)]
    tops = site_tops(read.sites.build.present if read.sites.build else read.present)
    builds = {match[1] for top in tops if (match := _FOLDER.search(top))}
    labels = [one for one in labels if one in builds or _is_copy(read, one, holders.values())]
    if not labels:
        return {"": read}
    labels.sort(key=_recency, reverse=True)
    if sum({"", labels[0]} <= others.keys() for others in holders.values()) * 2 > sizes[labels[0]]:
        labels.insert(0, "")
    parts: dict[str, dict[str, Reading]] = {label: {} for label in labels}
    for path, reading in read.readings.items():
        match = _FOLDER.search(_file(read, path))
        parts[match[1] if match and match[1] in parts else labels[0]][path] = reading
    return {label: replace(read, readings=readings) for label, readings in parts.items()}


def _is_copy(read: ReadSource, label: str, pages: Iterable[dict[str, str]]) -> bool:
    """Whether at least half of a folder's pages have half of their words in common with a namesake."""

    @cache
    def said(path: str) -> set[tuple[str, str]]:
        return phrases(Reading(tuple(map(read.drafts.of, read.drafts.heads[path]))))

    def is_like(one: str, other: str) -> bool:
        return one != other and len(said(one) & said(other)) * 2 >= max(len(said(one)), len(said(other)))

    sample = [paths for paths in pages if label in paths and len(paths) > 1][:_SAMPLE]
    return sum(any(is_like(paths[label], other) for other in paths.values()) for paths in sample) * 2 >= len(sample)


def with_versions(read: ReadSource, parts: Sequence[tuple[str, list[Entry]]]) -> None:
    """Tell each entry of a source about itself in the other versions. The lists are changed, newest first."""
    source = read.source.name
    ids = [{_key(read, e, label): e.id for e in entries if e.source == source} for label, entries in parts]
    for age, (label, entries) in enumerate(parts):
        for index, entry in enumerate(entries):
            same = [known.get(_key(read, entry, label)) for known in ids] if entry.source == source else []
            if same and (f"/{label}/" in f"/{_file(read, entry.path)}" or sum(map(bool, same)) > 1):
                versions = tuple(Version(source, name or None, key) for (name, _), key in zip(parts, same, strict=True))
                is_old = any(same[:age])
                entries[index] = replace(entry, version=label or None, age=age, superseded=is_old, versions=versions)


def _recency(label: str) -> tuple[int, list[int], str]:
    """A reader wants the newest release, and what is not yet released last."""
    numbers = [int(number) for number in re.findall(r"\d{1,9}", label)]
    return {"stable": 3, "latest": 2}.get(label, int(bool(numbers))), numbers, label


def _file(read: ReadSource, path: str) -> str:
    """The built file of a page, or "" if it has none."""
    if read.sites.build:
        return read.sites.build.files.get(path, "")
    return path if read.sites.is_built else ""


def _key(read: ReadSource, entry: Entry, label: str) -> tuple[str | None, str]:
    if entry.kind is Kind.API:
        return entry.language, entry.title
    return entry.name or "", f"/{_file(read, entry.path) or entry.path}".replace(f"/{label}/", "/", 1)

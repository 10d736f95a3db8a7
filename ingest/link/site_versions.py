"""The versions of a built site, which are folders such as 1.2/ and docs/next/ that hold the same pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from kb.ingest.link.read_source import ReadSource
from kb.model.record import replace
from kb.model.records import Entry, Kind, Reading
from kb.model.results.summaries import Version

_FOLDER = re.compile(r"(?<![^/])(v?\d+(?:\.(?:\d+|x))+[\w.-]*|v\d+|stable|latest|(dev|next|main|master|nightly))/")


def split_versions(read: ReadSource) -> dict[str, ReadSource]:
    """By version, the current one first. That has the pages of no version too, and is "" where it has no folder."""
    holders: dict[str, set[str]] = defaultdict(set)
    paths = read.readings if read.sites.is_built or read.sites.build else ()
    files = (_file(read, path) for path in paths if path and read.drafts.heads[path])
    found = {file: _FOLDER.search(file) for file in files if file}
    if not any(found.values()):
        return {"": read}
    for path, match in found.items():
        holders[_FOLDER.sub("", path, 1)].add(match[1] if match else "")
    sizes = Counter(label for labels in holders.values() for label in labels)
    shared = Counter(label for labels in holders.values() if len(labels) > 1 for label in labels)
    # One page is too few to tell a version from a release's notes, or from a folder for developers.
    at_top = {match[1] for match in found.values() if match and not match.start() and not match[2]}
    labels = [one for one in shared if one and shared[one] * 2 >= sizes[one] and (shared[one] > 1 or one in at_top)]
    if not labels:
        return {"": read}
    labels.sort(key=_recency, reverse=True)
    if sum({"", labels[0]} <= others for others in holders.values()) * 2 > sizes[labels[0]]:
        labels.insert(0, "")
    parts: dict[str, dict[str, Reading]] = {label: {} for label in labels}
    for path, reading in read.readings.items():
        match = _FOLDER.search(_file(read, path))
        parts[match[1] if match and match[1] in parts else labels[0]][path] = reading
    return {label: replace(read, readings=readings) for label, readings in parts.items()}


def with_versions(read: ReadSource, parts: Sequence[tuple[str, list[Entry]]]) -> None:
    """Tell each entry of a source about itself in the other versions. The lists are changed, newest first."""
    source = read.source.name
    ids = [{_key(read, entry): entry.id for entry in entries if entry.source == source} for _, entries in parts]
    for age, (label, entries) in enumerate(parts):
        for index, entry in enumerate(entries):
            same = [known.get(_key(read, entry)) for known in ids] if entry.source == source else []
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


def _key(read: ReadSource, entry: Entry) -> tuple[str | None, str]:
    if entry.kind is Kind.API:
        return entry.language, entry.title
    return entry.name or "", _FOLDER.sub("", _file(read, entry.path), 1) or entry.path

"""Whether a file is in the store and, if it is not, why."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

from kb.config.model import Config, Source
from kb.errors import MissingSource, Unbuilt, Unreadable
from kb.globs import composed
from kb.ingest.formats import HTML, Takes, suffixes, suffixes_in
from kb.ingest.sites.finder import Sites
from kb.ingest.sources.locate import Located, locate
from kb.ingest.survey import survey, survey_of
from kb.model.record import replace
from kb.model.results.builds import FileStatus
from kb.store import overviews
from kb.store.connections import reading


def explain(given: str, config: Config, folder: Path, store: Path) -> FileStatus:
    """`given` is SOURCE:PATH, or a path from the current folder, the project's or a source's."""
    roots: dict[Source, tuple[Located, Path]] = {}
    for source in config.sources:
        with suppress(MissingSource):
            if (located := locate(source, folder, offline=True)).root:
                roots[source] = located, located.root.parent if located.root.is_file() else located.root
    with suppress(Unbuilt), reading(store) as db:
        for name, root in overviews.source_folders(db).items():
            if any(source.guides and source.guides_name == name for source in config.sources):
                roots[Source(name, guides=True)] = Located(root, published=True), root
    name, _, inside = given.replace("\\", "/").partition(":")
    tried = [root / inside for source, (_, root) in roots.items() if source.name == name and ":" in given] or [
        base / Path(given).expanduser() for base in (Path.cwd(), folder, *(root for _, root in roots.values()))
    ]
    file = next(filter(None, map(_on_disk, tried)), None)
    if not file:
        return FileStatus(None, given, 0, "It does not exist.", [])
    found = [
        _in_source(source, located, file.relative_to(root).as_posix(), folder, store, is_folder=file.is_dir())
        for source, (located, root) in roots.items()
        if any(file.is_relative_to(Path(located.root or "", part)) for part in located.parts or [""])
    ]
    found = [
        _in_build(source, located, file, folder, store)
        for source, (located, _) in roots.items()
        if located.built and located.built.root and file.is_relative_to(located.built.root)
    ] or found
    outside = FileStatus(None, given, 0, "It is in no source of kb.yaml. Add one with `kb add`.", [])
    # One source may leave it to another that is inside it.
    return max(found, key=lambda status: (status.entries, -len(status.path)), default=outside)


def _on_disk(path: Path) -> Path | None:
    """The path with its folders resolved, and each name as the file system has it, whether in NFC or NFD."""
    found = next(filter(os.path.isdir, (path, *path.parents)))
    for wanted in path.relative_to(found).parts:
        if not found.is_dir():
            return None
        names = [wanted] if os.path.lexists(found / wanted) else [child.name for child in found.iterdir()]
        if not (name := next((name for name in names if composed(name) == composed(wanted)), None)):
            return None
        found = found.resolve() / name
    return found.resolve() if found.is_dir() else found


def _in_source(
    source: Source, located: Located, path: str, folder: Path, store: Path, *, is_folder: bool
) -> FileStatus:
    entries, was_read, warnings, mark, is_old = 0, False, [], None, False
    with suppress(Unbuilt), reading(store) as db:
        entries = overviews.entries_in(db, source.name, f"{path}/".removeprefix("./") if is_folder else path)
        is_old = overviews.is_superseded(db, source.name, path)
        was_read = (source.name, path) in overviews.files(db)
        mark = next((p.reason for p in overviews.unpublished(db) if (p.source, p.path) == (source.name, path)), None)
        warnings = [one for one in overviews.warnings(db) if (one.source, one.path) == (source.name, path)]
    walked = located.walk(source.exclude, suffixes_in(source, located.root))
    reason = None
    if skipped := next((str(p) for p in (path, *PurePosixPath(path).parents) if str(p) in walked.skipped), None):
        reason = f"{'It' if skipped == path else f'Its folder {skipped}'} {walked.skipped[skipped]}."
    elif source.guides and not (source.package or source.pypi or source.path) and not (entries or was_read):
        reason = "It is not one of the guides, or it translates one."
    elif not entries and located.is_built and was_read and not warnings:
        reason = _why_no_page(source, located, path, folder, "It has no text of its own.")
    elif not entries and located.is_built and not is_folder and not path.lower().endswith(HTML):
        reason = "Its source is a built site, of which kb reads only the HTML."
    elif not entries and not located.is_built and path.lower().endswith(HTML):
        reason = "kb reads HTML only in a built site, and its source is none. Add the site's own folder."
    elif not entries:
        reason = _why_empty(path, is_folder=is_folder, was_read=was_read, has_warning=bool(warnings))
    return FileStatus(source.name, path, entries, reason, warnings, mark, is_old)


def _in_build(source: Source, located: Located, file: Path, folder: Path, store: Path) -> FileStatus:
    """The store does not say which pages were joined, so they are paired again."""
    from kb.ingest.corpus import built_files

    assert source.build and located.built and located.built.root
    path = file.relative_to(located.built.root).as_posix()
    status = _in_source(source.build, located.built, path, folder, store, is_folder=file.is_dir())
    if file.is_dir():
        return replace(status, reason=None if status.entries else "It is built. Ask about one of its pages.")
    pairs = built_files(survey(source, located, folder)) if path.lower().endswith(HTML) else {}
    if page := next((own for own, built in pairs.items() if built == path != own), None):
        return replace(_in_source(source, located, page, folder, store, is_folder=False), path=path, joined_with=page)
    if path in pairs and not status.entries and not status.warnings:
        otherwise = "It has no text of its own, or its source page is excluded or is not on the site's list."
        return replace(status, reason=_why_no_page(source.build, located.built, path, folder, otherwise))
    return status


def _why_no_page(source: Source, located: Located, path: str, folder: Path, otherwise: str) -> str:
    from kb.ingest.built.page import Page

    walked = located.walk(source.exclude, HTML)
    walked.files = {path: walked.files[path]}
    with suppress(Unreadable):
        for file in survey_of(source, located, folder, walked, Sites()).files:
            if kind := Page(file).skipped_as:
                return f"It is {kind}, so it is skipped."
    return otherwise


def _why_empty(path: str, *, is_folder: bool, was_read: bool, has_warning: bool) -> str:
    suffix = PurePosixPath(path).suffix.lower()
    if has_warning:
        return "The last build warned of it."
    if is_folder:
        return "None of its files gave an entry in the last build. Ask about one of them."
    if was_read and suffix in suffixes(Takes.CODE):
        return 'It defines no public API: it is private, a test or a script. "private: true" reads private names too.'
    if was_read:
        return "It was read, and holds no page, mapping, operator or thread."
    if suffix in suffixes(Takes.SOURCE):
        return "It holds nothing that kb reads, or no build has read it yet."
    if suffix in suffixes():
        return "No build has read it yet. Run `kb build`."
    return f"kb does not read files of this type. It reads {', '.join(sorted(suffixes()))}."

"""Files that are named on the command line, read and linked with no project and no store."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from kb.config.model import Source
from kb.errors import KbError
from kb.git import repository_of
from kb.globs import composed, glob_spec
from kb.ingest.corpus import linked_corpus
from kb.ingest.formats import PAGES, PYTHON, Takes, suffixes
from kb.ingest.runner import Runner
from kb.ingest.sources.locate import Located, full_path, locate, package_name
from kb.ingest.sources.walk import Walk, walk
from kb.ingest.survey import Survey, sites_of, survey_of
from kb.ingest.survey import survey as whole_survey
from kb.model.record import replace
from kb.model.records import TO_FILES, Corpus, Problem
from kb.names.dotted import depth


@dataclass(frozen=True, slots=True)
class Standalone:
    corpus: Corpus
    folders: dict[str, Path]  # By source. One that is not in kb.yaml is named after its folder.
    files: set[tuple[str, str]]  # Those that were asked for, by source and path.
    has_part_of_package: bool


def read_standalone(paths: Sequence[Path], sources: Sequence[Source], folder: Path) -> Standalone:
    """A file inside one of the project's sources is read with that source's settings. `folder` is the project's."""
    local = {full_path(f"{s.path}/{s.subdir or ''}", folder): s for s in reversed(sources) if s.path}
    groups: dict[tuple[Path, Source], dict[str, Path]] = defaultdict(dict)
    problems: list[Problem] = []
    folders: dict[str, Path] = {}
    for path in map(_existing, paths):
        root, source = _home(path, local)
        folders[source.name] = root
        found = walk(path, (), suffixes(Takes.PAGE, Takes.DATA, Takes.CODE))
        inside = (path.parent if path.is_file() else path).relative_to(root)
        excluded = glob_spec(source.exclude)
        moved = (replace(p, source=source.name, path=(inside / p.path).as_posix()) for p in found.problems)
        problems += [problem for problem in moved if not excluded.match_file(composed(problem.path))]
        for name, file in found.files.items():
            if not excluded.match_file(composed(name := (inside / name).as_posix())):
                groups[root, source][name] = file
    asked = {(source.name, name) for (_, source), files in groups.items() for name in files}
    asked |= {(problem.source, problem.path) for problem in problems}
    surveys = [
        _built(source, folder) or _survey(root, source, files, folder) for (root, source), files in groups.items()
    ]
    with Runner() as runner:
        corpus = _linked(surveys, runner)
        # What a link may lead to is only known once it is read, and listing a whole repository would be slow.
        wider = [
            survey if survey.built else _with_targets(survey, files, corpus, folder)
            for survey, files in zip(surveys, groups.values(), strict=True)
        ]
        if wider != surveys:
            corpus = replace(_linked(wider, runner), problems=corpus.problems)
        widest = [_with_includers(s, corpus, folder) if local.get(s.folder) == s.source else s for s in wider]
        if widest != wider:
            corpus = replace(_linked(widest, runner), problems=corpus.problems)
    built = {survey.source.name for survey in surveys if survey.built}
    problems += (one for one in corpus.problems if one.source not in built or (one.source, one.path) in asked)
    return Standalone(
        replace(corpus, problems=tuple(problems)),
        folders | {survey.source.name: survey.folder for survey in surveys},
        asked,
        any(_is_part_of_package(path.resolve()) for path in paths),
    )


def _linked(surveys: list[Survey], runner: Runner) -> Corpus:
    """Linking takes a survey's files, and these may be needed twice."""
    return linked_corpus([replace(survey, files=list(survey.files)) for survey in surveys], runner)


def _existing(path: Path) -> Path:
    if not path.exists():
        raise KbError(f"{path} does not exist. Give files or folders, or nothing to audit the project.")
    return path.resolve()


def _is_part_of_package(path: Path) -> bool:
    return (path.is_dir() or path.suffix in PYTHON) and package_name(path.parent) is not None


def _home(path: Path, local: dict[Path, Source]) -> tuple[Path, Source]:
    """The folder that its links may not leave: its source's, or its repository's, or the current one, or its own."""
    for above in (path, *path.parents):
        if above in local:
            return above.parent if above.is_file() else above, local[above]
    own = path.parent if path.is_file() else path
    if path.suffix in PYTHON or package_name(own):
        root = own.parents[depth(package)] if (package := package_name(own)) else own
        # A module that is asked for by name is no script.
        return root, Source(f"{root}/", path="module.py")
    here = Path.cwd().resolve()
    root = repository_of(own) or (here if own.is_relative_to(here) else own)
    return root, Source(str(root), path=str(root))


def _built(source: Source, folder: Path) -> Survey | None:
    """All of a source that has a built site, since pairing their pages takes them all. It may not be built yet."""
    with suppress(KbError):
        return whole_survey(source, locate(source, folder, offline=True), folder) if source.built else None
    return None


def _survey(root: Path, source: Source, paths: dict[str, Path], folder: Path) -> Survey:
    files = dict(sorted((dict(_package_files(root, paths)) | paths).items()))
    present = _listed(root, {posixpath.dirname(name) for name in paths})
    located, found = Located(root, package_name(root)), Walk(files, set(present))
    return replace(survey_of(source, located, folder, found, sites_of(source, located, folder, found)), is_partial=True)


def _package_files(root: Path, paths: dict[str, Path]) -> Iterator[tuple[str, Path]]:
    """The __init__.py of each package above a module, which give its objects their public names."""
    for folder in {above for name in paths if Path(name).suffix in PYTHON for above in Path(name).parents}:
        if (file := root / folder / "__init__.py").is_file() and file.resolve().is_relative_to(root):
            yield (folder / "__init__.py").as_posix(), file


def _with_targets(survey: Survey, files: dict[str, Path], corpus: Corpus, folder: Path) -> Survey:
    """Add the pages whose anchors its links name, and the paths to which its other links may lead."""
    present, root, excluded = _around_links(survey, corpus), survey.folder, glob_spec(survey.source.exclude)
    pages = {}
    for text in (text for entry in corpus.entries for text in entry.texts if text.source == survey.source.name):
        for link in (link for link in text.links if "#" in link.target and not link.entry_id):
            path = posixpath.normpath(
                posixpath.join(posixpath.dirname(text.path), unquote(link.target.partition("#")[0]))
            )
            is_page = path in present and path.lower().endswith(PAGES) and not excluded.match_file(composed(path))
            if is_page and (root / path).is_file() and (root / path).resolve().is_relative_to(root):
                pages[path] = root / path
    if pages:
        survey = _survey(root, survey.source, pages | files, folder)
    return replace(survey, present=present | survey.present)


def _with_includers(survey: Survey, corpus: Corpus, folder: Path) -> Survey:
    """A link that is still broken may work from a page that includes its file. Only the whole source tells."""
    texts = (text for entry in corpus.entries for text in entry.texts if text.source == survey.source.name)
    paths = {text.path for text in texts for link in text.links if link.broken and link.kind in TO_FILES}
    if not paths or survey.built:
        return survey
    whole = whole_survey(survey.source, survey.located, folder)
    if paths.isdisjoint(whole.includers):
        return survey
    return replace(survey, includers=whole.includers, present=whole.present, sites=whole.sites)


def _around_links(survey: Survey, corpus: Corpus) -> frozenset[str]:
    texts = [text for entry in corpus.entries for text in entry.texts if text.source == survey.source.name]
    broken = [(text.path, link.target) for text in texts for link in text.links if link.broken]
    broken += [
        (row.path, row.target) for row in corpus.listings if row.source == survey.source.name and not row.entry_id
    ]
    folders = set()
    for path, target in broken:
        target = unquote(target.partition("#")[0].partition("?")[0]).replace("\\", "/").strip()
        # Sphinx counts "/a" from some folder above, and MkDocs makes a folder of each page.
        above = [parent.as_posix() for parent in Path(path).parents]
        bases = above if target.startswith("/") else [above[0], posixpath.splitext(path)[0]]
        bases += survey.sites.of(path).snippet_folders
        folders |= {posixpath.normpath(f"{base}/{target}") for base in bases}
    return survey.present | _listed(survey.folder, folders)


def _listed(root: Path, folders: set[str]) -> frozenset[str]:
    """What is in those folders, and in all between them and the root."""
    inside = (Path(name) for name in folders if not name.startswith(("..", "/")))
    found: set[str] = set()
    for folder in {above for path in inside for above in (path, *path.parents)}:
        try:
            found.update((folder / name).as_posix() for name in os.listdir(root / folder))  # noqa: PTH208
        except (OSError, ValueError):
            continue
    return frozenset(found)

"""The paths that a build went by, so that a look-up can tell from their times alone that nothing has changed."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kb.config.model import Config, Covering
from kb.config.project import ProjectPaths
from kb.ingest.sources.indexes import INDEX_FILES
from kb.ingest.sources.locate import full_path
from kb.ingest.survey import Survey

_SETTINGS_SUFFIXES = (".yml", ".yaml", ".toml", ".gitignore")


@dataclass(frozen=True, slots=True)
class Watched:
    settings: list[str]  # The few that are always checked. They need not exist.
    files: list[str]  # The sources' folders and files, the user's own first.
    folders: dict[str, str]  # By source.
    has_packages: bool  # Installed ones, which another environment would have otherwise.


def watched(project: ProjectPaths, config: Config, surveys: Sequence[Survey]) -> Watched:
    surveys = [*(found.built for found in surveys if found.built), *surveys]
    named = [config.taxonomy, *(name for s in config.sources for name in (s.dialect, s.inventory, s.selectors))]
    settings = [project.config, *(full_path(name, project.folder) for name in named if name and "://" not in name)]
    settings += config.watched if isinstance(config, Covering) else ()
    for found in surveys:
        settings += found.located.watched
        if found.source.path:
            settings += [project.folder / found.source.path, *_settings_beside(found.folder, project.folder)]
    # A download changes only as a whole.
    settings += [found.folder for found in surveys if found.located.published]
    read = [found for found in surveys if found.located.root and not found.located.published]
    own, installed = [found for found in read if found.source.path], [found for found in read if found.source.package]
    folders = {found.source.name: str(found.folder) for found in read if not found.located.portions}
    files = [
        f"{folders[found.source.name]}/{path}"
        for group in (own, installed)
        for paths_of in (_folders, _files)
        for found in group
        if not found.located.portions
        for path in paths_of(found)
    ]
    has_packages = isinstance(config, Covering) or any(source.package for source in config.sources)
    return Watched(list(dict.fromkeys(map(str, settings))), list(dict.fromkeys(files)), folders, has_packages)


def _settings_beside(source: Path, project: Path) -> Iterator[Path]:
    """Such as the mkdocs.yml and the pyproject.toml above a folder of pages."""
    for folder in source.parents[:2]:
        if folder.is_relative_to(project):
            yield from (file for file in folder.iterdir() if file.name.endswith(_SETTINGS_SUFFIXES))


def _folders(found: Survey) -> list[str]:
    """The folders that were entered, empty or not. A folder's time changes when a file in it comes or goes."""
    paths = {path for path in found.present if not path.endswith("/") and f"{path}/" not in found.present}
    parents = {"", *map(posixpath.dirname, paths)}
    bare = (path for path in paths - parents if "." not in posixpath.basename(path))
    return sorted(parents | {path for path in bare if os.path.isdir(f"{found.folder}/{path}")})  # noqa: PTH112


def _files(found: Survey) -> list[str]:
    lists = (path for path in found.present if path.endswith((".gitignore", *INDEX_FILES)))
    return [*found.digests, *found.includers, *found.sites.files, *lists]

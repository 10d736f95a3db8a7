"""What a project asks kb to do beyond its own repository: to import, to download, or to read or write outside it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from kb.config.model import Config, Source, is_url
from kb.config.project import CONFIG_NAME, ProjectPaths, boundary
from kb.errors import without_credentials
from kb.ingest.sources import git
from kb.ingest.sources.locate import full_path


@dataclass(frozen=True, slots=True)
class Request:
    setting: str
    action: Literal["import", "download", "read", "write to"]
    target: str

    @property
    def key(self) -> str:
        """What consent is given to. It outlasts the renaming of a source."""
        return f"{self.action} {self.target}"

    def __str__(self) -> str:
        return f"{self.setting} would {self.key}" + (", which runs its code" if self.action == "import" else "")


def link_requests(paths: ProjectPaths) -> list[Request]:
    """A repository can bring its kb.yaml or its state folder as a link."""
    found = list(outside(paths.folder, CONFIG_NAME, [paths.config]))
    if not paths.other_state and paths.state.is_symlink():
        found.append(Request(f"the link {paths.state.name}", "write to", str(paths.state.resolve())))
    return found


def config_requests(config: Config, folder: Path) -> list[Request]:
    found = list(outside(folder, '"taxonomy"', [folder / config.taxonomy])) if config.taxonomy else []
    found += _model_requests(config.meaning, folder)
    return found + [request for source in config.sources for request in _source_requests(source, folder)]


def outside(folder: Path, setting: str, files: Iterable[Path]) -> Iterator[Request]:
    """A request for each file that is outside the folder's repository, or is a link that leads there."""
    top = boundary(folder)
    return (Request(setting, "read", str(file)) for file in map(Path.resolve, files) if not file.is_relative_to(top))


def dialect_requests(source: Source, folder: Path) -> Iterator[Request]:
    files = [folder / Path(source.dialect).expanduser()] if source.dialect else []
    return outside(folder, f'the dialect of source "{source.name}"', files)


def _model_requests(meaning: bool | str, folder: Path) -> Iterator[Request]:
    if meaning is True:
        yield Request('"meaning"', "download", "the default model")
    elif meaning and (model := folder / Path(meaning).expanduser()).is_dir():
        itself = list(outside(folder, '"meaning"', [model]))
        yield from itself or outside(folder, '"meaning"', sorted(model.rglob("*")))
    elif meaning:
        yield Request('"meaning"', "download", f"the model {meaning}")


def _source_requests(source: Source, folder: Path) -> Iterator[Request]:
    """Reading an installed package's files is no request."""
    setting = f'source "{source.name}"'
    if source.inventory and is_url(source.inventory):
        yield Request(f"the inventory of {setting}", "download", without_credentials(source.inventory))
    elif source.inventory:
        yield from outside(folder, f"the inventory of {setting}", [full_path(source.inventory, folder)])
    if source.guides and not source.git:  # No version is named, so that consent outlasts an upgrade.
        yield Request(f"the guides of {setting}", "download", f"the sdist and the inventory of {source.location}")
    yield from dialect_requests(source, folder)
    if source.selectors:
        yield from outside(folder, f"the selectors of {setting}", [folder / Path(source.selectors).expanduser()])
    if source.build:
        yield from _source_requests(replace(source.build, selectors=None), folder)
    if source.inspect:
        yield Request(setting, "import", source.location)
    elif source.path and is_url(source.path):
        yield Request(setting, "download", source.path)
    elif source.path:
        is_file = source.is_packed and full_path(source.path, folder).is_file()
        part = "" if is_file else source.subdir or ""
        yield from outside(folder, setting, [full_path(f"{source.path}/{part}", folder)])
    elif source.git:
        is_local = not git.is_remote(source.git)
        place = str(full_path(source.git.removeprefix("file://"), folder)) if is_local else source.location
        part = f"{source.subdir} of " if source.subdir else ""
        yield Request(setting, "download", part + place + (f" at {source.ref}" if source.ref else ""))
    elif source.pypi:
        yield Request(setting, "download", source.location)

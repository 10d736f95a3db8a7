"""What a kb.yaml makes kb do beyond reading its own repository. A confined project refuses all of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from kb.atomic import write_atomically
from kb.config.model import Config, Source
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.digest import digest
from kb.errors import KbError, without_credentials
from kb.git import repository_of
from kb.ingest.sources import git
from kb.ingest.sources.inventory import is_address
from kb.ingest.sources.locate import full_path, locate


@dataclass(frozen=True, slots=True)
class _Reach:
    setting: str
    action: Literal["import", "download", "read"]
    target: str


def boundary(folder: Path) -> Path:
    """The repository that holds the folder, or else the folder."""
    folder = folder.resolve()
    return repository_of(folder) or folder


def check_files(files: Iterable[Path], folder: Path) -> None:
    """Refuse files that are outside the boundary, or are links that lead there."""
    top = boundary(folder)
    for file in files:
        if not file.resolve().is_relative_to(top):
            raise KbError(f"{file} leads outside {top}, which --confined (or KB_CONFINED) does not allow.")


def check_own_files(paths: ProjectPaths) -> None:
    """A pull request can bring kb.yaml, the state folder or a file in it as a link."""
    state = [] if paths.other_state else [paths.state, *paths.state.glob("*")]
    check_files([paths.config, *state], paths.folder)


def check_confined(config: Config, folder: Path) -> None:
    for reach in _reaches(config, folder, find_packages=True):
        where = f", outside {boundary(folder)}" if reach.action == "read" else ""
        raise KbError(
            f"{reach.setting} would {reach.action} {reach.target}{where}, which --confined (or KB_CONFINED) does not "
            f"allow. Take it out of {CONFIG_NAME} or, if you trust that file, run without --confined."
        )


def notices(config: Config, paths: ProjectPaths, *, is_confined: bool) -> Iterator[str]:
    """What to say before a build."""
    if not is_confined and (notice := _first_notice(config, paths)):
        yield notice
    for source in config.sources:
        if source.git and source.git != source.location:
            yield f'warning: {CONFIG_NAME}: the address of "{source.name}" holds a credential. Remove it.'


def _first_notice(config: Config, paths: ProjectPaths) -> str | None:
    """What the build imports, or reads outside the repository, that no earlier one in this place has told of."""
    reaches = [reach for reach in _reaches(config, paths.folder, find_packages=False) if reach.action != "download"]
    if not reaches:
        return None
    # The folder's number on this disk is in each line, so that a record which came with a pull request hides nothing.
    record, here = paths.make_state() / "notices", paths.state.stat().st_ino
    told = record.read_text("ascii", "replace").split() if record.is_file() else []
    lines = {digest((here, reach.action, reach.target)).hex(): reach for reach in reaches}
    if not (new := [reach for line, reach in lines.items() if line not in told]):
        return None
    write_atomically(record, "\n".join(lines).encode())
    imported, read = (", ".join(reach.target for reach in new if reach.action == verb) for verb in ("import", "read"))
    parts = [f"imports {imported}, which runs its code"] * bool(imported)
    parts += [f"reads outside {boundary(paths.folder)}: {read}"] * bool(read)
    return f"note: this build {', and '.join(parts)}. For a {CONFIG_NAME} that you do not trust, use --confined."


def _reaches(config: Config, folder: Path, *, find_packages: bool) -> Iterator[_Reach]:
    """Finding a package takes a process. Without that, each counts as outside."""
    top = boundary(folder)

    def outside(setting: str, *files: Path) -> Iterator[_Reach]:
        return (_Reach(setting, "read", str(file)) for file in map(Path.resolve, files) if not file.is_relative_to(top))

    if config.taxonomy:
        yield from outside('"taxonomy"', folder / config.taxonomy)
    if config.meaning and config.meaning is not True and (model := folder / Path(config.meaning).expanduser()).is_dir():
        yield from islice(outside('"meaning"', model, *model.rglob("*")), 1)
    elif config.meaning:
        yield _Reach('"meaning"', "download", "a model")
    for source in config.sources:
        setting = f'source "{source.name}"'
        if source.inventory and is_address(source.inventory):
            yield _Reach(f"the inventory of {setting}", "download", without_credentials(source.inventory))
        elif source.inventory:
            yield from outside(f"the inventory of {setting}", full_path(source.inventory, folder))
        if source.dialect:
            yield from outside(f"the dialect of {setting}", folder / Path(source.dialect).expanduser())
        if source.inspect:
            yield _Reach(setting, "import", source.location)
        elif source.package and not find_packages:
            yield _Reach(setting, "read", f"{source.package} (installed)")
        elif source.package:
            yield from outside(setting, *_installed_files(source, folder))
        elif source.path:
            yield from outside(setting, full_path(f"{source.path}/{source.subdir or ''}", folder))
            yield from outside(setting, full_path(source.path, folder)) if source.path.endswith(".whl") else ()
        else:
            if source.git and not git.is_remote(source.git):
                yield from outside(setting, full_path(source.git.removeprefix("file://"), folder))
            yield _Reach(setting, "download", source.location)


def _installed_files(source: Source, folder: Path) -> list[Path]:
    located = locate(source, folder)
    return [*(located.root / part for part in located.parts or ("",)), *located.portions] if located.root else []

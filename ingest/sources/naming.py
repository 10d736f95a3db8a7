"""What a user types after `kb add`, as sources for kb.yaml."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, unquote

from kb.config.load import parse_config
from kb.config.model import Config, Source, archive_stem, is_url
from kb.errors import KbError, without_credentials
from kb.git import repository_of
from kb.ingest.formats import PAGES, suffixes
from kb.ingest.sources import git, installed, wheels
from kb.resources import DATA

# The address of a folder or file as a browser shows it on GitHub, GitLab or Gitee.
_BROWSED = re.compile(r"(https?://[^/]+/[^/]+/[^/]+|https?://.+?(?=/-/))(?:/-)?/(?:tree|blob)/([^/?#]+)/?([^?#]*).*")
# Where Read the Docs and GitHub serve an archive under a name with no suffix.
_SERVED = re.compile(r"https?://(?:([^/.]+)[^/]*/_/downloads/.*/htmlzip|[^/]+/.*/([^/]+)/(?:zip|tar)ball)(?:/.*)?")
_PACKAGE = re.compile(r"\w[\w.-]*")


def sources_named(text: str, folder: Path, *, is_repository: bool = False) -> tuple[Source, ...]:
    """The sources for the project in `folder`. A path starts from the current folder, and wins over a package."""
    if not (text := text.strip()):
        raise KbError("SOURCE is empty. Give a path, a git URL, pypi:NAME, an installed package or preset:NAME.")
    scheme, _, rest = text.partition(":")
    if text.endswith("objects.inv"):
        raise KbError("an objects.inv has only links. Add the package, and pass the file with --inventory.")
    if scheme == "preset":
        return preset(rest, folder).sources
    if scheme == "pypi":
        return (Source(wheels.requirement(rest).name.lower(), pypi=rest.strip()),)
    if scheme == "package":
        return (_package(installed.find(rest, folder), folder),)
    if is_url(text) and (name := _archive_name(without_credentials(text).partition("?")[0])):
        return (Source(name.replace(":", "-"), path=text),)
    if git.is_address(address := text.removeprefix("git+")):
        return (_as_for_pip(address) if address != text or ".git@" in address else _repository(address),)
    path = Path(text).expanduser()
    if path.exists():
        return (_local(path.resolve(), folder, is_repository),)
    if not _PACKAGE.fullmatch(text) or path.suffix.lower() in (*PAGES, ".py", ".whl") or archive_stem(text):
        hint = f"pypi:{text}" if re.match(r"[\w.-]+[=<>~]=?", text) else "https://HOST/OWNER/REPOSITORY"
        raise KbError(f"{path.absolute()} does not exist. Check the path, or write a download as {hint}.")
    try:
        return (_package(installed.find(text, folder), folder),)
    except KbError as error:
        hint = f" `kb add preset:{text}` downloads its documentation." if text in presets() else ""
        raise KbError(f'there is no file or folder "{text}" here, and {error}{hint}') from error


def presets() -> list[str]:
    return sorted(file.stem for file in (DATA / "presets").glob("*.yaml"))


def written_path(path: Path, folder: Path) -> str:
    """The path for kb.yaml: relative if it is inside the project, or inside the repository that holds that."""
    folder = folder.resolve()
    above = (folder, *folder.parents)
    if not path.is_relative_to(repository_of(folder) or folder):
        return path.as_posix()
    steps, shared = next((steps, place) for steps, place in enumerate(above) if path.is_relative_to(place))
    written = Path(*[".."] * steps, path.relative_to(shared)).as_posix()
    return f"./{written}" if written.startswith("~") else written


def preset(name: str, folder: Path) -> Config:
    if name not in presets():
        raise KbError(f'there is no preset "{name}". The presets are: {", ".join(presets())}.')
    text = (DATA / "presets" / f"{name}.yaml").read_text("utf-8")
    return parse_config(text.replace("$PYTHON", installed.python_version(folder)) if "$PYTHON" in text else text)


def _archive_name(address: str) -> str | None:
    served = _SERVED.fullmatch(address)
    return served[1] or served[2] if served else archive_stem(unquote("/".join(address.split("/")[3:][-1:])))


def _package(found: installed.Installed, folder: Path) -> Source:
    return Source(found.name, package=found.name, inspect=not found.root and may_import(found, folder))


def may_import(found: installed.Installed, folder: Path) -> bool:
    """A module of the standard library is imported unasked, if its Python is the user's."""
    is_inside = Path(found.python).resolve().is_relative_to(repository_of(folder) or folder.resolve())
    return found.is_standard and (found.environment.is_active or not is_inside)


def _repository(address: str) -> Source:
    if browsed := _BROWSED.fullmatch(address):
        return replace(_repository(browsed[1]), ref=unquote(browsed[2]), subdir=unquote(browsed[3]).strip("/") or None)
    return Source(unquote(git.repository_name(without_credentials(address))), git=address.rstrip("/"))


def _as_for_pip(address: str) -> Source:
    """The source for URL@REF#subdirectory=DIR. An "@" before the path belongs to a login."""
    address, _, fragment = address.partition("#")
    path = re.sub(r"^(?:\w+://[^/]*|[^:]*)", "", without_credentials(address))
    ref = path.partition("@")[2]
    source = _repository(address.removesuffix(f"@{ref}"))
    subdir = parse_qs(fragment).get("subdirectory", [""])[0]
    return replace(source, ref=unquote(ref) or source.ref, subdir=subdir or source.subdir)


def _local(path: Path, folder: Path, is_repository: bool) -> Source:
    written = written_path(path, folder)
    if path.is_dir():
        name = path.name.replace(":", "-") or "root"
        if is_repository or (path.suffix == ".git" and (path / "HEAD").is_file()):
            return Source(name.removesuffix(".git"), git=written)
        return Source(name, path=written)
    if path.suffix == ".whl":
        return Source(path.name.partition("-")[0].lower(), path=written)
    if path.suffix.lower() not in suffixes() and not archive_stem(path.name):
        known = ", ".join(sorted(suffixes()))
        raise KbError(f"kb does not read {path.name}. It reads folders, wheels, zip and tar archives, and {known}.")
    return Source((archive_stem(path.name) or path.stem).replace(":", "-"), path=written)

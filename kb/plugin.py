"""What the plug-ins for MkDocs and Sphinx share: from what a generator knows of its site, to a search of it."""

import glob
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs

from kb import KbError, Project
from kb.digest import digest
from kb.names.dotted import library_of

EXPORT = "kb-search"
WIDGET = f"{EXPORT}/kb-widget.js"
_PROJECT_FILES = ("pyproject.toml", "setup.py", ".git")


@dataclass(frozen=True, slots=True)
class BuiltPage:
    """A page that was built."""

    path: str  # In the folder of the pages.
    address: str  # From the top of the site.
    is_searched: bool  # By the generator's own search.
    generated: str | None = None  # Its Markdown, if another plug-in made it.


@dataclass(frozen=True, slots=True)
class BuiltSite:
    generator: str  # As the setting `site` names it.
    title: str
    settings_file: Path
    folder: Path  # Of the pages.
    pages: Sequence[BuiltPage]
    packages: Mapping[str, Path]  # Those whose docstrings it shows.
    output: Path
    export: str  # Inside the output.
    identity: Path  # Builds that have the same one share a store.


@dataclass(frozen=True, slots=True)
class Message:
    """A finding of the audit."""

    place: str
    rule: str
    text: str


def add_search(
    site: BuiltSite, settings: Mapping[str, Any], *, audit: bool, log: Callable[[str], None]
) -> list[Message]:
    """Export what the site publishes, and nothing else. `settings` are as in kb.yaml, less `sources`."""
    if "sources" in settings:
        raise KbError("the plug-in finds its own sources. For others, write a kb.yaml and run `kb export`.")
    lines: list[str] = []
    with _state_folder(site.identity) as state:
        sources = list(_sources(site, _generated_folder(site, state)))
        given = {**settings, "sources": sources}
        project = Project(site.settings_file.parent, settings=given, state=state, log=lines.append)
        notes = project.export(site.output.resolve() / site.export, title=site.title, published=True).notes
        for line in (*lines, *notes):
            log(line)
        if not audit:
            return []
        told, result = set(lines), project.audit()
    for line in lines:
        if line.startswith("note:") and line not in told:  # The rest is the same build's report again.
            log(line)
    pages_source, inside = sources[0]["name"], site.folder.resolve().relative_to(_top(site))
    built = {(inside / page.path).as_posix() for page in site.pages}
    return [
        Message(f"{result.place(finding)}:{finding.line}", finding.rule, finding.message)
        for finding in result.findings
        if finding.severity != "note" and (finding.source != pages_source or finding.path in built)
    ]


def find_packages(names: Iterable[str], folders: Sequence[str] = ()) -> dict[str, Path]:
    """Find the top package of each name, in those folders or else where this Python has it. Nothing is imported."""
    found = {}
    for top in sorted(filter(str.isidentifier, {library_of(name) for name in names} - {"__main__"})):
        if spec := PathFinder.find_spec(top, list(folders)) or find_spec(top):
            place = next(iter(spec.submodule_search_locations or ()), spec.origin or "")
            if place.endswith(".py") or Path(place).is_dir():
                found[top] = Path(place)
    return found


@contextmanager
def _state_folder(identity: Path) -> Iterator[Path]:
    """Give a folder for the store. That has the excluded pages too, so it is kept away from what gets published."""
    folder = platformdirs.user_cache_path("kb") / "sites" / digest(str(identity.resolve())).hex()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        yield folder
    else:  # In a container, a user may have no home.
        with tempfile.TemporaryDirectory(prefix="kb-") as temporary:
            yield Path(temporary)


def _generated_folder(site: BuiltSite, state: Path) -> Path:
    """Write the pages that other plug-ins made into a folder, and return it."""
    shutil.rmtree(folder := state / "generated", ignore_errors=True)
    for page in site.pages:
        if page.generated is not None:
            (folder / page.path).parent.mkdir(parents=True, exist_ok=True)
            (folder / page.path).write_text(page.generated, "utf-8")
    return folder


def _sources(site: BuiltSite, generated_folder: Path) -> Iterator[dict[str, Any]]:
    # From the export to the top of the site, wherever that is served.
    published = {"site": site.generator, "url": "../" * len(Path(site.export).parts)}
    top, settings_file = _top(site), site.settings_file.resolve()
    inside = site.folder.resolve().relative_to(top)
    exclude = list(_only(inside))
    if settings_file.is_relative_to(top):
        exclude.append(f"!/{_literal(settings_file.relative_to(top))}")
    others = (place.resolve() for place in (site.output, generated_folder.parent, *site.packages.values()))
    exclude += [
        f"/{_literal(one.relative_to(top))}{end}" for one in others if top in one.parents for end in ("", "/**")
    ]
    searched = [page for page in site.pages if page.is_searched]
    addresses = {(inside / page.path).as_posix(): page.address for page in searched if page.generated is None}
    names = [f"{name}-pages" if name in site.packages else name for name in ("docs", "generated")]
    yield {"name": names[0], "path": top, "exclude": exclude, "addresses": addresses, **published}
    if generated := {page.path: page.address for page in searched if page.generated is not None}:
        yield {"name": names[1], "path": generated_folder, "addresses": generated, **published}
    yield from ({"name": name, "path": place} for name, place in site.packages.items())


def _top(site: BuiltSite) -> Path:
    """Return the project's folder, from which pages often include files such as its README."""
    pages, settings = site.folder.resolve(), site.settings_file.resolve().parent
    near = (folder for folder in (settings, *settings.parents[:2]) if pages.is_relative_to(folder))
    tops = (folder for folder in near if any(os.path.exists(folder / name) for name in _PROJECT_FILES))  # noqa: PTH110
    return next(tops, settings if pages.is_relative_to(settings) else pages)


def _only(folder: Path) -> Iterator[str]:
    """Yield patterns that keep this folder alone, with what git ignores in it: a script often writes pages there."""
    above = "/"
    for part in folder.parts:
        yield f"{above}*"
        above += f"{glob.escape(part)}/"
        yield f"!{above}"
    yield f"!{above}**"


def _literal(path: Path) -> str:
    return glob.escape(path.as_posix())

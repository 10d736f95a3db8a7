"""What the plug-ins for MkDocs and Sphinx share: from what a generator knows of its site, to a search of it."""

import glob
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kb import KbError, Project
from kb.config.project import cache_folder
from kb.digest import digest
from kb.names.dotted import library_of

EXPORT = "kb-search"
WIDGET = f"{EXPORT}/kb-widget.js"
_PROJECT_FILES = ("pyproject.toml", "setup.py", ".git")


@dataclass(frozen=True, slots=True)
class BuiltPage:
    """A page that was built."""

    path: str | None  # Of its source, in the folder of the pages. None for one that another plug-in made.
    address: str  # From the top of the site.
    is_searched: bool  # By the generator's own search.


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
    pages = _pages_source(site)
    with _state_folder(site.identity) as state:

        def project(sources: list[dict[str, Any]], store: Path) -> Project:
            given = {**settings, "sources": sources}
            return Project(site.settings_file.parent, settings=given, state=store, log=lines.append)

        done = project([pages], state).export(site.output.resolve() / site.export, title=site.title, published=True)
        for line in (*lines, *done.notes):  # There is no kb.yaml by which the command would find the store.
            log(line.replace("`kb status`", f'`kb status --project "{state / "kb.db"}"`'))
        if not audit:
            return []
        # Only the audit reads the packages, so no docstring that the site leaves out can get into the export.
        packages = [{"name": name, "path": place} for name, place in site.packages.items()]
        told, result = set(lines), project([pages, *packages], state / "audit" if packages else state).audit()
    for line in lines:
        if line.startswith("note:") and line not in told:  # The rest is the same build's report again.
            log(line)
    inside = site.folder.resolve().relative_to(_top(site))
    built = {(inside / page.path).as_posix() for page in site.pages if page.path}
    return [
        Message(f"{result.place(finding)}:{finding.line}", finding.rule, finding.message)
        for finding in result.findings
        if finding.severity != "note" and (finding.source != pages["name"] or finding.path in built)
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
    folder = cache_folder() / "sites" / digest(str(identity.resolve())).hex()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        yield folder
    else:  # In a container, a user may have no home.
        with tempfile.TemporaryDirectory(prefix="kb-") as temporary:
            yield Path(temporary)


def _pages_source(site: BuiltSite) -> dict[str, Any]:
    top, settings_file = _top(site), site.settings_file.resolve()
    inside = site.folder.resolve().relative_to(top)
    exclude = list(_only(inside))
    if settings_file.is_relative_to(top):
        exclude.append(f"!/{_literal(settings_file.relative_to(top))}")
    others = (place.resolve() for place in (site.output, *site.packages.values()))
    exclude += [
        f"/{_literal(one.relative_to(top))}{end}" for one in others if top in one.parents for end in ("", "/**")
    ]
    addresses: dict[str, str] = {}
    for page in (page for page in site.pages if page.is_searched):
        # A page that has no translation is built again for each language. The first is enough.
        addresses.setdefault((inside / page.path).as_posix() if page.path else f"/{page.address}", page.address)
    return {
        "name": "docs-pages" if "docs" in site.packages else "docs",
        "path": top,
        "exclude": exclude,
        "site": site.generator,
        "built": site.output.resolve(),
        "addresses": addresses,
        "url": "../" * len(Path(site.export).parts),  # From the export to the top of the site, wherever that is served.
    }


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

"""What the plug-ins for MkDocs and Sphinx share: from what a generator knows of its site, to a search of it."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kb import KbError, Project
from kb.names.dotted import library_of

EXPORT = "kb-search"
WIDGET = f"{EXPORT}/kb-widget.js"
_PROJECT_FILES = ("pyproject.toml", "setup.py", ".git")


@dataclass(frozen=True, slots=True)
class Pages:
    folder: Path
    addresses: Mapping[str, str]  # For each file in it that is built, its address from the top of the site.


@dataclass(frozen=True, slots=True)
class BuiltSite:
    generator: str  # As the setting `site` names it.
    title: str
    settings_file: Path
    pages: Pages
    packages: Mapping[str, Path]  # Those whose docstrings it shows.
    output: Path
    export: str  # Inside the output.
    state: Path
    generated: Pages | None = None  # Pages that another plug-in made.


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
    sources = list(_sources(site))
    given = {**settings, "sources": sources}

    lines: list[str] = []
    project = Project(site.settings_file.parent, settings=given, state=site.state, log=lines.append)
    notes = project.export(site.output / site.export, title=site.title, published=True).notes
    for line in (*lines, *notes):
        log(line)
    if not audit:
        return []
    told, result = set(lines), project.audit()
    for line in lines:
        if line.startswith("note:") and line not in told:  # The rest is the same build's report again.
            log(line)
    built = {source["name"]: source["addresses"] for source in sources if "addresses" in source}
    return [
        Message(f"{result.place(finding)}:{finding.line}", finding.rule, finding.message)
        for finding in result.findings
        if finding.severity != "note" and finding.path in built.get(finding.source, [finding.path])
    ]


def find_packages(names: Iterable[str], folders: Sequence[str] = ()) -> dict[str, Path]:
    """The top package of each name, in those folders or else wherever this Python has it. Nothing is imported."""
    found = {}
    for top in sorted(filter(str.isidentifier, {library_of(name) for name in names} - {"__main__"})):
        if spec := PathFinder.find_spec(top, list(folders)) or find_spec(top):
            place = next(iter(spec.submodule_search_locations or ()), spec.origin or "")
            if place.endswith(".py") or Path(place).is_dir():
                found[top] = Path(place)
    return found


def _sources(site: BuiltSite) -> Iterator[dict[str, Any]]:
    # From the export to the top of the site, wherever that is served.
    published = {"site": site.generator, "url": "../" * len(Path(site.export).parts)}
    pages, own = site.pages.folder.resolve(), site.settings_file.resolve()
    top = _top(pages, own.parent)
    inside = pages.relative_to(top)
    exclude = list(_only(inside))
    exclude += [f"!/{_literal(own.relative_to(top))}"] if own.is_relative_to(top) else []
    others = (place.resolve() for place in (site.output, site.state, *site.packages.values()))
    exclude += [
        f"/{_literal(one.relative_to(top))}{end}" for one in others if top in one.parents for end in ("", "/**")
    ]
    addresses = {(inside / path).as_posix(): address for path, address in site.pages.addresses.items()}
    names = [f"{name}-pages" if name in site.packages else name for name in ("docs", "generated")]
    yield {"name": names[0], "path": top, "exclude": exclude, "addresses": addresses, **published}
    if site.generated:
        yield {"name": names[1], "path": site.generated.folder, "addresses": site.generated.addresses, **published}
    yield from ({"name": name, "path": place} for name, place in site.packages.items())


def _top(pages: Path, settings: Path) -> Path:
    """The project's folder, from which pages often include files such as its README."""
    near = (folder for folder in (settings, *settings.parents[:2]) if pages.is_relative_to(folder))
    tops = (folder for folder in near if any(os.path.exists(folder / name) for name in _PROJECT_FILES))  # noqa: PTH110
    return next(tops, settings if pages.is_relative_to(settings) else pages)


def _only(folder: Path) -> Iterator[str]:
    """Patterns for this folder alone, with what .gitignore hides in it: a script often writes pages just before."""
    above = "/"
    for part in folder.parts:
        yield f"{above}*"
        above += f"{glob.escape(part)}/"
        yield f"!{above}"
    yield f"!{above}**"


def _literal(path: Path) -> str:
    return glob.escape(path.as_posix())

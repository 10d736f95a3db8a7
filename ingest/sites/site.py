"""What kb asks of a site, whichever generator builds it. A path is inside the source, with "/"."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import ClassVar, NamedTuple

from kb.ingest.formats import PAGES
from kb.ingest.sites.conditions import Conditions
from kb.ingest.sites.unpublished import INVALID_SETTINGS, UNSEARCHED, Defaults, Exclusion
from kb.model.records import LinkKind, Problem
from kb.yamlfile import shipped

Read = Callable[[str], str | None]  # The text of a file, or None where there is none to read.
PAGE_SUFFIXES = (*PAGES, ".MD")  # For links, in which case matters.
OWN_PAGES = ("genindex", "modindex", "py-modindex", "search")  # In Sphinx, each is a document's name, and a label.
_EXCLUDING = re.compile("(?i)exclude|include_patterns|draft|ignorefiles|inherit|cascade|defaults|render|i18n|book.toml")
_UNSEARCHING = re.compile(r"(?m)exclude-search|search\.chapter|^chapter *[=.]")


class Heading(NamedTuple):
    title: str
    id: str | None = None  # One that its author gave.


class Meaning(NamedTuple):
    """One way to read a link: as a file (URL), a label or an API."""

    kind: LinkKind
    target: str
    fragment: str = ""


@dataclass(frozen=True)
class Plugins:
    """A site's plug-ins whose work kb cannot see, by what they may do."""

    anchors: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # These find a link's page somewhere else than where the link points.
    has_templates: bool = False  # Whether one of them may run the pages through a template engine.
    has_navigation: bool = False  # Whether one of them may lead to pages.

    @classmethod
    def among(cls, generator: str, names: Iterable[str]) -> "Plugins":
        known = shipped("sites")[generator]

        def those(group: str, names: Sequence[str]) -> list[str]:
            return [name for name in names if any(fnmatchcase(name, pattern) for pattern in known.get(group, ()))]

        names = list(dict.fromkeys(names))
        has_navigation = bool(those("navigation", names))
        names = [name for name in names if name not in those("understood", names)]
        only_anchors, only_pages, links = (those(group, names) for group in ("anchors", "pages", "links"))
        return cls(
            tuple(name for name in names if name not in only_pages),
            tuple(name for name in names if name not in only_anchors),
            tuple(links),
            bool(those("templates", names) or {*names} - {*only_anchors, *only_pages, *links}),
            has_navigation,
        )


@dataclass(frozen=True)
class Site(ABC):
    """The defaults are those of a generator that lacks the feature."""

    shows_files: ClassVar[bool] = False  # Whether its addresses are those of the files themselves, code included.
    is_built: ClassVar[bool] = False  # Whether the files are its finished pages, which have their anchors.
    root: str = ""  # The folder of its pages, with a last "/".
    url: str | None = None  # Where its own settings say that it is published.
    language: str = ""  # As Read the Docs has it in addresses, where the settings are for one language.
    plugins: Plugins = Plugins()
    generator: str = ""  # The real one, where this site's rules only stand in for its.
    formats: tuple[tuple[str, str], ...] = ()  # Each unusual suffix, with the usual one of its format.
    extensions: tuple[str, ...] = ()  # As its settings name them.
    has_myst: bool = False  # Whether its Markdown is MyST.
    snippet_folders: tuple[str, ...] = ()
    api_options: tuple[tuple[str, bool], ...] = ()  # The options of mkdocstrings that decide which members it shows.
    shows_members: bool = False  # Whether autodoc does so without being asked.
    appended: str | None = ""  # What it adds to each page, which may define references. None where that is not known.
    inventories: tuple[str, ...] = ()  # The other projects in which it looks for a label that it lacks. "*" is any.
    outline: str = ""  # The path of its settings file, if that has its outline.
    nav: tuple[str, ...] = ()  # The pages that its settings list. Empty where every page may be listed.
    not_in_nav: tuple[str, ...] = ()  # Patterns, as in .gitignore, of the pages to which nothing needs to lead.
    # What it leaves out. Patterns count from `root`.
    exclusions: tuple[Exclusion, ...] = ()
    defaults: tuple[Defaults, ...] = ()
    dated_by: tuple[str, ...] = ()  # The keys of front matter before whose date a page is not built.
    dated_folders: tuple[str, ...] = ()  # If any, only their pages have such a date, which may be in the file's name.
    post_folders: tuple[str, ...] = ()  # Those of pages whose addresses only a build tells.
    is_lost: bool = False  # Whether its pages' folder is missing, so that `root` is only that of its settings.
    conditions: Conditions = field(default_factory=Conditions)
    problems: tuple[Problem, ...] = ()

    @property
    def is_known(self) -> bool:
        return not self.generator

    @property
    def leaves_out_pages(self) -> bool:
        """Whether its own settings do, beyond what its generator always does."""
        return bool(self.defaults or self.dated_by)

    def holds(self, path: str) -> bool:
        """Whether the file is one of those from which the site is built."""
        inside = path.removeprefix(self.root)
        is_excluded = not self.shows_files and any(r.covers(inside) for r in self.exclusions if r.reason != UNSEARCHED)
        return path.startswith(self.root) and not is_excluded

    def format_of(self, path: str) -> str | None:
        """The usual suffix of a page whose own suffix is another, as ".rst" is for Django's .txt files."""
        return next((usual for suffix, usual in self.formats if path.endswith(suffix) and self.holds(path)), None)

    @abstractmethod
    def address(self, path: str) -> str:
        """The address of a page, below the site's own."""

    def translated_url(self, path: str, home: str) -> str | None:
        """The whole address of a page of this site in another language, where its settings tell it."""
        return None

    @abstractmethod
    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        """The anchors of all the headings of one page, in order."""

    def is_guess(self, anchor: str) -> bool:
        """Whether the built page may well have another anchor than this one of `anchors`."""
        return False

    def other_anchors(self, headings: Sequence[Heading], path: str) -> Iterator[Sequence[str]]:
        """Each other way in which a link may name those headings."""
        if path.endswith(".ipynb"):
            yield jupyter_anchors(headings)

    def rst_anchor(self, own: str, labels: Iterable[str]) -> str:
        """The anchor of a heading to which docutils gave the id `own`, or "" if the site makes it of the title."""
        return ""

    def api_anchor(self, name: str, *, is_module: bool) -> str:
        """The anchor of an API that the site shows from its docstring."""
        return name

    def declared_anchor(self, name: str, own: str | None) -> str:
        """The anchor of an API that a directive declares, or "" if it has none. `own` is the draft's."""
        return ""

    def tab_anchors(self, heading: str, tabs: Iterable[str]) -> Iterator[str]:
        """The anchors of the tabs with these titles, under one heading."""
        yield from ()

    def heading_labels(self, path: str, title: str) -> tuple[str, ...]:
        """The labels that a heading has without being given them."""
        return ()

    def stub(self, path: str, folder: str, name: str) -> str | None:
        """The page that is generated for an API that the page at `path` lists with `:toctree: folder`."""
        return None

    def fragments(self, fragment: str) -> Iterator[str]:
        """The anchors that a link's fragment may stand for."""
        yield fragment

    def makes_anchor(self, fragment: str) -> bool:
        """Whether it is of a kind that the generator adds to a page, and that kb does not keep track of."""
        return False

    def makes_file(self, path: str) -> bool:
        """Whether the generator adds this file or page, which has no source."""
        return False

    @property
    def folder_makers(self) -> tuple[str, ...]:
        """The plug-ins that may make a whole folder of pages."""
        return self.plugins.pages

    def may_have_label(self, label: str) -> bool:
        """Whether a label that no page defines may be the generator's own, or another project's."""
        return label in OWN_PAGES or ":" in label

    def may_define(self, reference: str) -> bool:
        """Whether something outside a page may define a reference that the page does not."""
        name = reference.strip("`_|[]").lower().rpartition("<")[2].rstrip("_>")
        return self.appended is None or not self.is_known or name in self.appended.lower()

    def documents(self, path: str, name: str) -> list[str]:
        """The paths that a document's name may mean on the page at `path`. There is none for another project's."""
        return [self.joined(path, name)]

    def links_by_name(self, path: str) -> bool:
        """Whether a link on the page at `path` may name a label or an API, as in MyST."""
        return False

    def name_makers(self, name: str, *, is_api: bool, is_ours: bool) -> tuple[str, ...] | None:
        """What may define a name that such a link has and kb did not find. None where it is surely elsewhere."""
        return ()

    def meanings(self, path: str, location: str, fragment: str) -> Iterator[Meaning]:
        """What a link with no host, on the page at `path`, may lead to, the likeliest first."""
        yield Meaning(LinkKind.URL, self.joined(path, location), fragment)

    def joined(self, path: str, location: str) -> str:
        if location.startswith("/"):
            return posixpath.normpath(self.root + location.strip("/"))
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), location)) if location else path

    def files(self, path: str) -> Iterator[str]:
        """The source files that a link to `path` may mean, on the built site too."""
        yield path
        folder = "" if path == "." else f"{path}/"
        stem = re.sub(r"\.html?$", "", path)
        stems = [stem, f"{folder}index", f"{folder}README"]
        if stem != path and posixpath.basename(stem) == "index":
            stems += [f"{stem.removesuffix('index')}README", posixpath.dirname(stem)]
        yield from (start + suffix for start in stems for suffix in self.page_suffixes)

    @property
    def page_suffixes(self) -> Sequence[str]:
        return (*(suffix for suffix, _ in self.formats), *PAGE_SUFFIXES)


def unparsed(site: Site, path: str, text: str | None) -> Site:
    """For settings that do not parse. If they speak of leaving pages out, none is known to be published."""
    if not _EXCLUDING.search(f"{posixpath.basename(path)} {text}"):
        return site
    return withheld(site, path, "does not parse", even_if_built=bool(_UNSEARCHING.search(text or "")))


def withheld(site: Site, path: str, cause: str, globs: Sequence[str] = ("**",), *, even_if_built: bool = False) -> Site:
    """Unpublish the pages. A build shows which of them exist, but not always which are kept out of search."""
    reason = f"invalid {posixpath.basename(path)}" if even_if_built else INVALID_SETTINGS
    kept = "none of them" if even_if_built else "only those in the source's `built` site, or none if it has none"
    message = f"{cause}, so kb cannot tell which pages the site publishes. Until that changes, it exports {kept}."
    problem = Problem(path, None, message, unread=True)
    return replace(site, defaults=tuple(Defaults(glob, ((path, reason),)) for glob in globs), problems=(problem,))


def unknown_exclusions(path: str, cause: str) -> Problem:
    way_out = "List them in the source's `exclude`, or an export may hold them."
    return Problem(path, None, f"{cause}, so kb cannot tell which pages the site leaves out. {way_out}")


def unique(
    headings: Sequence[Heading], choices: Callable[[str], Iterator[str]], taken: Iterable[str] = ()
) -> list[str]:
    """Each heading's own id, or else the first of the choices for its title that is still free."""
    found, used = [], set(taken)
    left: dict[str, Iterator[str]] = {}  # A repeated heading goes on from where the last one stopped.
    for title, own in headings:
        free = (anchor for anchor in left.setdefault(title, choices(title)) if anchor and anchor not in used)
        found.append(own or next(free))
        used.add(found[-1])
    return found


def jupyter_anchors(headings: Sequence[Heading]) -> list[str]:
    return [heading.title.replace(" ", "-") for heading in headings]

"""What kb asks of a site, whichever generator builds it. A path is inside the source, with "/"."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, ClassVar, NamedTuple

from kb.model.records import LinkKind
from kb.resources import DATA
from kb.yamlfile import load_yaml

Read = Callable[[str], str | None]  # The text of a file, or None where there is none to read.
PAGE_SUFFIXES = (".md", ".rst", ".ipynb", ".markdown", ".mdx", ".MD")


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
    """Those of a site whose work kb cannot see, by what they may do."""

    anchors: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # These find a link's page somewhere else than where the link points.

    @classmethod
    def among(cls, generator: str, names: Iterable[str]) -> "Plugins":
        known = known_generators()[generator]

        def those(group: str, names: Sequence[str]) -> list[str]:
            return [name for name in names if any(fnmatchcase(name, pattern) for pattern in known.get(group, ()))]

        names = list(dict.fromkeys(names))
        names = [name for name in names if name not in those("understood", names)]
        only_anchors, only_pages, links = (those(group, names) for group in ("anchors", "pages", "links"))
        return cls(
            tuple(name for name in names if name not in only_pages),
            tuple(name for name in names if name not in only_anchors),
            tuple(links),
        )


@cache
def known_generators() -> dict[str, Any]:
    return dict(load_yaml((DATA / "sites.yaml").read_text("utf-8")))


@dataclass(frozen=True)
class Site(ABC):
    name: ClassVar[str]
    root: str = ""  # The folder of its pages, with a last "/".
    url: str | None = None  # Where its own settings say that it is published.
    plugins: Plugins = Plugins()

    def holds(self, path: str) -> bool:
        """Whether the file is one of those from which the site is built."""
        return path.startswith(self.root)

    def format_of(self, path: str) -> str | None:
        """The usual suffix of a page whose own suffix is another, as ".rst" is for Django's .txt files."""
        return None

    @abstractmethod
    def address(self, path: str) -> str:
        """Of a page, below the site's own."""

    @abstractmethod
    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        """For all the headings of one page, in order."""

    def other_anchors(self, headings: Sequence[Heading], path: str) -> Iterator[Sequence[str]]:
        """Each other way in which a link may name those headings."""
        if path.endswith(".ipynb"):
            yield jupyter_anchors(headings)

    def fragments(self, fragment: str) -> Iterator[str]:
        """The anchors that a link's fragment may stand for."""
        yield fragment

    def makes_anchor(self, fragment: str) -> bool:
        """Whether it is of a kind that the generator adds to a page, and that kb does not keep track of."""
        return False

    def makes_file(self, path: str) -> bool:
        """Whether the generator adds this file or page, which has no source."""
        return False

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
        return PAGE_SUFFIXES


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

"""Sphinx, with MyST, autodoc, autosummary and intersphinx."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any, ClassVar

from kb.ingest.sites.conf import UNKNOWN, read_conf
from kb.ingest.sites.github import github_anchors
from kb.ingest.sites.site import PAGE_SUFFIXES, Heading, Meaning, Plugins, Read, Site, jupyter_anchors, unique
from kb.model.records import LinkKind

OWN_PAGES = ("genindex", "modindex", "py-modindex", "search")  # Each is a document's name, and a label.
_SIGNS = re.compile(r"extensions|project|(master|root)_doc|source_suffix|exclude_patterns|(html|myst|intersphinx)_\w+")
_FILES = re.compile(r"objects\.inv|_(images|modules|sources|downloads|static)/.+")
# What docutils and Sphinx number, and what they name after an object that kb may have no entry for.
_ANCHORS = re.compile(r"(id|index-|footnote-|footnote-reference-)\d+|(term|cmdoption|equation|grammar-token)-.+")
_MARKDOWN_PARSERS = ("myst_parser", "myst_nb", "recommonmark", "m2r", "m2r2", "sphinx_mdinclude")
_FORMATS = {"restructuredtext": ".rst", "markdown": ".md", "myst": ".md"}
_HOSTING_FILES = (".readthedocs.yaml", ".readthedocs.yml", "readthedocs.yaml", "readthedocs.yml")
_BUILD_FILES = ("tox.ini", "noxfile.py", "pyproject.toml", "Makefile")
_BUILDER = re.compile(r"""(?:builder["':, =]+|-[bM]["', ]+|make +(?:-C +\S+ +)?)(dirhtml|htmldir|html)\b""")


@dataclass(frozen=True)
class Sphinx(Site):
    """The defaults are for a site whose conf.py is not at hand."""

    name: ClassVar[str] = "sphinx"
    has_conf: bool = False
    page_ending: str = ".html"  # "/" for the dirhtml builder.
    formats: tuple[tuple[str, str], ...] = ()  # Each unusual suffix, with the usual one of its format.
    reads_markdown: bool = True
    excluded: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    inventories: tuple[str, ...] = ()  # The names of intersphinx's projects. "*" stands for any.
    section_labels: str | None = None  # With autosectionlabel, how a label is made of {document} and {title}.
    shows_members: bool = False  # Whether autodoc does so without being asked.
    stub_names: tuple[tuple[str, str], ...] = ()  # The APIs whose autosummary page is named otherwise.
    extra_folders: tuple[str, ...] = ()  # Those whose files are copied to the top of the site.

    def holds(self, path: str) -> bool:
        if not super().holds(path) or (path.endswith(".md") and not self.reads_markdown):
            return False
        return not (self.excluded and self._exclusions.match(path.removeprefix(self.root)))

    @cached_property
    def _exclusions(self) -> re.Pattern[str]:
        wildcards = {r"\*\*": ".*", r"\*": "[^/]*", r"\?": "[^/]"}
        globs = (re.sub(r"(\\\*){1,2}|\\\?", lambda w: wildcards[w[0]], re.escape(glob)) for glob in self.excluded)
        return re.compile(f"(?:{'|'.join(globs)})(?:/|$)")

    def format_of(self, path: str) -> str | None:
        return next((usual for suffix, usual in self.formats if path.endswith(suffix) and self.holds(path)), None)

    @property
    def page_suffixes(self) -> Sequence[str]:
        return (*(suffix for suffix, _ in self.formats), *PAGE_SUFFIXES)

    def document(self, path: str) -> str:
        """Sphinx's name for a page."""
        suffix = next((suffix for suffix in self.page_suffixes if path.endswith(suffix)), posixpath.splitext(path)[1])
        return path.removeprefix(self.root).removesuffix(suffix)

    def address(self, path: str) -> str:
        name = self.document(path)
        is_folder = self.page_ending == "/" and posixpath.basename(name) == "index"
        return name.removesuffix("index") if is_folder else name + self.page_ending

    def stub(self, path: str, folder: str, name: str) -> str:
        """The page that autosummary writes for an API that the page at `path` lists with `:toctree: folder`."""
        return f"{self.joined(path, posixpath.join(folder, dict(self.stub_names).get(name, name)))}.rst"

    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        if path.endswith(".ipynb") and "nbsphinx" in self.extensions:
            return jupyter_anchors(headings)
        numbers = count(1)
        return unique(headings, lambda title: chain([sphinx_id(title)], (f"id{number}" for number in numbers)))

    def other_anchors(self, headings: Sequence[Heading], path: str) -> Iterator[Sequence[str]]:
        yield from super().other_anchors(headings, path)
        yield [sphinx_id(heading.title) for heading in headings]
        if not path.endswith(".rst"):  # MyST's links name a heading as GitHub's do.
            yield github_anchors(headings)

    def makes_anchor(self, fragment: str) -> bool:
        return bool(_ANCHORS.fullmatch(fragment))

    def makes_file(self, path: str) -> bool:
        inside = path.removeprefix(self.root)
        return inside.removesuffix(".html") in OWN_PAGES or bool(_FILES.fullmatch(inside))

    def is_elsewhere(self, name: str) -> bool:
        """Whether a label or a document's name is of the form "project:name", for one of intersphinx's projects."""
        project, colon, _ = name.partition(":")
        return bool(colon) and (project in self.inventories or "*" in self.inventories or not self.has_conf)

    def meanings(self, path: str, location: str, fragment: str) -> Iterator[Meaning]:
        """In MyST, a link that names no file may name anything that Sphinx knows."""
        yield from super().meanings(path, location, fragment)
        in_browser = self.joined(self.root + self.address(path), location)
        if location and not location.endswith(PAGE_SUFFIXES):
            yield Meaning(LinkKind.URL, in_browser, fragment)
            for folder in self.extra_folders:
                yield Meaning(LinkKind.URL, posixpath.join(folder, in_browser.removeprefix(self.root)), fragment)
        if is_myst(path) and not (location and fragment):
            yield from (Meaning(kind, location or fragment) for kind in (LinkKind.LABEL, LinkKind.API))


def is_myst(path: str) -> bool:
    return path.endswith((".md", ".markdown", ".ipynb"))


def sphinx_id(name: str) -> str:
    if name.isascii():
        return re.sub(r"^[-\d]+|-+$", "", re.sub(r"[^a-z0-9]+", "-", name.lower()))
    from docutils.nodes import make_id  # A build with no change does without it.

    return make_id(name)


def read_site(path: str, read: Read) -> Sphinx | None:
    """The site that the conf.py at `path` describes. None where that is some other program's module."""
    root = path.removesuffix("conf.py")
    conf = read_conf(read(path) or "")
    if conf is None:
        conf = {"*": UNKNOWN}
    if not any(map(_SIGNS.fullmatch, conf)) and (conf.keys() - {"*"} or read(f"{root}__init__.py") is not None):
        return None
    listed = conf.get("extensions", [])
    extensions = _words(listed)
    is_whole = "*" not in conf and isinstance(listed, list) and len(listed) == len(extensions)
    builder, scripts = _how_built(root, read)
    others = {
        "an extension that conf.py computes": not is_whole,
        "setup() in conf.py": "setup" in conf,
        "sphinx-apidoc": "apidoc" in scripts,
    }
    plugins = Plugins.among("sphinx", [*extensions, *(name for name, is_used in others.items() if is_used)])
    suffixes = conf.get("source_suffix")
    formats = suffixes if isinstance(suffixes, dict) else dict.fromkeys(_words(suffixes))
    has_parser = bool({*_MARKDOWN_PARSERS} & {*extensions}) or ".md" in formats or "source_parsers" in conf
    has_mapping, mapping = "intersphinx_mapping" in conf or "*" in conf, conf.get("intersphinx_mapping")
    projects = (mapping if isinstance(mapping, dict) else None) or [UNKNOWN] * has_mapping
    defaults = conf.get("autodoc_default_options")
    ending = next(iter(_words(conf.get("html_file_suffix"))), ".html")
    return Sphinx(
        root=root,
        url=next((url for url in _words(conf.get("html_baseurl")) if re.match(r"https?://[^/\s]", url)), None),
        plugins=plugins,
        has_conf=True,
        page_ending=ending if builder == "html" else "/",
        formats=tuple(
            (suffix, _FORMATS.get(str(kind), ".rst"))
            for suffix, kind in formats.items()
            if isinstance(suffix, str) and suffix not in ("", *PAGE_SUFFIXES) and (not kind or str(kind) in _FORMATS)
        ),
        reads_markdown=has_parser or not extensions or bool(plugins.pages),
        excluded=tuple(filter(None, (glob.strip("/") for glob in _words(conf.get("exclude_patterns"))))),
        extensions=tuple(extensions),
        inventories=tuple(name if isinstance(name, str) else "*" for name in projects),
        section_labels=_section_labels(conf) if "sphinx.ext.autosectionlabel" in extensions else None,
        shows_members=isinstance(defaults, dict) and defaults.get("members", False) is not False,
        stub_names=tuple(_pairs(conf.get("autosummary_filename_map"))),
        extra_folders=tuple(posixpath.normpath(root + folder) for folder in _words(conf.get("html_extra_path"))),
    )


def _section_labels(conf: dict[str, Any]) -> str:
    return "{document}:{title}" if conf.get("autosectionlabel_prefix_document") else "{title}"


def _how_built(root: str, read: Read) -> tuple[str, str]:
    """The builder, which is no setting of conf.py, and the text of the files that run Sphinx."""
    folders = [posixpath.normpath(f"{root}{'../' * depth}.") for depth in range(4)]
    texts = [
        "\n".join(read(posixpath.normpath(f"{folder}/{name}")) or "" for folder in folders for name in names)
        for names in (_HOSTING_FILES, _BUILD_FILES)
    ]
    hosting, scripts = (re.sub(r"(?m)(^|\s)#.*", "", text) for text in texts)
    builders = set(_BUILDER.findall(hosting if hosting.strip() else scripts))
    return "dirhtml" if builders and "html" not in builders else "html", hosting + scripts


def _words(value: Any) -> list[str]:
    return [item for item in (value if isinstance(value, list | dict) else [value]) if isinstance(item, str)]


def _pairs(value: Any) -> Iterator[tuple[str, str]]:
    pairs = value.items() if isinstance(value, dict) else ()
    return ((key, item) for key, item in pairs if isinstance(key, str) and isinstance(item, str))

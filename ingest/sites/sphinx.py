"""Sphinx, with MyST, autodoc, autosummary and intersphinx."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

from kb.globs import composed
from kb.ingest.formats import MARKDOWN
from kb.ingest.sites.conditions import Conditions
from kb.ingest.sites.conf import UNKNOWN, certain_values, read_conf
from kb.ingest.sites.github import github_anchors
from kb.ingest.sites.site import (
    OWN_PAGES,
    PAGE_SUFFIXES,
    Heading,
    Meaning,
    Plugins,
    Read,
    Site,
    jupyter_anchors,
    unique,
    unknown_exclusions,
    unparsed,
)
from kb.ingest.sites.unpublished import Exclusion, strings
from kb.model.records import LinkKind

SETTINGS_FILES = ("conf.py",)
_SIGNS = re.compile(
    r"extensions|project|(master|root)_doc|source_suffix|(ex|in)clude_patterns|todo_\w+|(html|myst|intersphinx)_\w+"
)
_FILES = re.compile(r"objects\.inv|_(images|modules|sources|downloads|static)/.+")
# What docutils and Sphinx number, and what they name after an object that kb may have no entry for.
_ANCHORS = re.compile(r"(id|index-|footnote-|footnote-reference-)\d+|(term|cmdoption|equation|grammar-token)-.+")
_NUMBERED = re.compile(r"id\d+")
_MARKDOWN_PARSERS = ("myst_parser", "myst_nb", "recommonmark", "m2r", "m2r2", "sphinx_mdinclude")
_PARSERS = {"*.md": _MARKDOWN_PARSERS, "*.ipynb": ("nbsphinx", "myst_nb")}
_WILDCARDS = {"**": ".*", "*": "[^/]*", "?": "[^/]"}
_FORMATS = {"restructuredtext": ".rst", "markdown": ".md", "myst": ".md"}
_HOSTING_FILES = (".readthedocs.yaml", ".readthedocs.yml", "readthedocs.yaml", "readthedocs.yml")
_BUILD_FILES = ("tox.ini", "noxfile.py", "pyproject.toml", "Makefile")
_BUILDER = re.compile(r"""(?:builder["':, =]+|-[bM]["', ]+|make +(?:-C +\S+ +)?)(dirhtml|htmldir|html)\b""")


@dataclass(frozen=True)
class Sphinx(Site):
    """The defaults are for a site whose conf.py is not at hand."""

    has_myst: bool = True
    has_conf: bool = False
    page_ending: str = ".html"  # "/" for the dirhtml builder.
    reads_markdown: bool = True
    section_labels: str | None = None  # With autosectionlabel, how a label is made of {document} and {title}.
    stub_names: tuple[tuple[str, str], ...] = ()  # The APIs whose autosummary page is named otherwise.
    extra_folders: tuple[str, ...] = ()  # Those whose files are copied to the top of the site.

    def holds(self, path: str) -> bool:
        return super().holds(path) and (self.reads_markdown or not path.endswith(".md"))

    def document(self, path: str) -> str:
        """Sphinx's name for a page."""
        suffix = next((suffix for suffix in self.page_suffixes if path.endswith(suffix)), posixpath.splitext(path)[1])
        return path.removeprefix(self.root).removesuffix(suffix)

    def address(self, path: str) -> str:
        name = self.document(path)
        is_folder = self.page_ending == "/" and posixpath.basename(name) == "index"
        return name.removesuffix("index") if is_folder else name + self.page_ending

    def stub(self, path: str, folder: str, name: str) -> str:
        return f"{self.joined(path, posixpath.join(folder, dict(self.stub_names).get(name, name)))}.rst"

    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        if path.endswith(".ipynb") and "nbsphinx" in self.extensions:
            return jupyter_anchors(headings)
        numbers = count(1)
        return unique(headings, lambda title: chain([sphinx_id(title)], (f"id{number}" for number in numbers)))

    def is_guess(self, anchor: str) -> bool:
        """docutils numbers links, footnotes and headings together, and its versions differ in that."""
        return bool(_NUMBERED.fullmatch(anchor))

    def other_anchors(self, headings: Sequence[Heading], path: str) -> Iterator[Sequence[str]]:
        yield from super().other_anchors(headings, path)
        yield [sphinx_id(heading.title) for heading in headings]
        if not path.endswith(".rst"):  # MyST's links name a heading as GitHub's do.
            yield github_anchors(headings)

    def rst_anchor(self, own: str, labels: Iterable[str]) -> str:
        """A numbered id moves whenever the page does, so a label before the heading is better."""
        return next(filter(None, map(sphinx_id, labels)), own) if _NUMBERED.fullmatch(own) else own

    def api_anchor(self, name: str, *, is_module: bool) -> str:
        return f"module-{name}" if is_module else name

    def declared_anchor(self, name: str, own: str | None) -> str:
        return name if own is None else own

    def heading_labels(self, path: str, title: str) -> tuple[str, ...]:
        return (self.section_labels.format(document=self.document(path), title=title),) if self.section_labels else ()

    def makes_anchor(self, fragment: str) -> bool:
        return bool(_ANCHORS.fullmatch(fragment))

    def makes_file(self, path: str) -> bool:
        inside = path.removeprefix(self.root)
        return inside.removesuffix(".html") in OWN_PAGES or bool(_FILES.fullmatch(inside))

    @property
    def folder_makers(self) -> tuple[str, ...]:
        """Autosummary's templates, and the directives in docstrings, make more pages than the outline shows."""
        has_stubs = "sphinx.ext.autosummary" in self.extensions
        return (*self.plugins.pages, "autosummary") if has_stubs else self.plugins.pages

    def may_have_label(self, label: str) -> bool:
        return label in OWN_PAGES or self._is_elsewhere(label)

    def documents(self, path: str, name: str) -> list[str]:
        if name in OWN_PAGES or self._is_elsewhere(name):
            return []
        # In Sphinx, ".." stops at the top.
        from_top = posixpath.normpath(posixpath.join("/", posixpath.dirname(self.document(path)), name))
        return [self.joined(path, spelled) for spelled in ([name, from_top] if self.has_conf else [name])]

    def links_by_name(self, path: str) -> bool:
        return path.endswith((*MARKDOWN, ".ipynb"))

    def name_makers(self, name: str, *, is_api: bool, is_ours: bool) -> tuple[str, ...] | None:
        if name in OWN_PAGES or (is_api and self.inventories and not is_ours):
            return None
        makers = {"intersphinx": self.inventories, "autodoc": is_api and "sphinx.ext.autodoc" in self.extensions}
        return (*(maker for maker, may in makers.items() if may), *self.plugins.anchors)

    def _is_elsewhere(self, name: str) -> bool:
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
        if self.links_by_name(path) and not (location and fragment):
            yield from (Meaning(kind, location or fragment) for kind in (LinkKind.LABEL, LinkKind.API))


def sphinx_id(name: str) -> str:
    if name.isascii():
        return re.sub(r"^[-\d]+|-+$", "", re.sub(r"[^a-z0-9]+", "-", name.lower()))
    from docutils.nodes import make_id  # A build with no change does without it.

    return make_id(name)


def named(name: str, found: Sequence[Site]) -> list[Site]:
    if name not in ("sphinx", "dirhtml"):
        return []
    own = [site for site in found if isinstance(site, Sphinx)] or [Sphinx()]
    return [replace(s, reads_markdown=True, page_ending="/" if name == "dirhtml" else s.page_ending) for s in own]


def detect(path: str, read: Read) -> Site | None:
    """A conf.py may also be some other program's module."""
    root, text = path.removesuffix("conf.py"), read(path) or ""
    parsed = read_conf(text)
    conf: dict[str, Any] = {"*": UNKNOWN} if parsed is None else parsed
    if not any(map(_SIGNS.fullmatch, conf)) and (conf.keys() - {"*"} or read(f"{root}__init__.py") is not None):
        return None
    listed = conf.get("extensions", [])
    extensions = strings(listed)
    is_whole = "*" not in conf and _is_whole(listed)
    builder, scripts = _how_built(root, read)
    others = {
        "an extension that conf.py computes": not is_whole,
        "setup() in conf.py": "setup" in conf,
        "sphinx-apidoc": "apidoc" in scripts,
    }
    plugins = Plugins.among("sphinx", [*extensions, *(name for name, is_used in others.items() if is_used)])
    suffixes = conf.get("source_suffix")
    formats = suffixes if isinstance(suffixes, dict) else dict.fromkeys(strings(suffixes))
    has_parser = bool({*_MARKDOWN_PARSERS} & {*extensions}) or ".md" in formats or "source_parsers" in conf
    has_mapping, mapping = "intersphinx_mapping" in conf or "*" in conf, conf.get("intersphinx_mapping")
    projects = [UNKNOWN] if has_mapping else []
    if isinstance(mapping, dict) and mapping:
        projects = list(mapping)
    defaults = conf.get("autodoc_default_options")
    ending = next(iter(strings(conf.get("html_file_suffix"))), ".html")
    appended = [conf.get(key, "") for key in ("rst_prolog", "rst_epilog")]
    appended += [UNKNOWN for text in strings(appended) if "include::" in text]
    home = conf.get("root_doc", conf.get("master_doc", "index"))
    is_checked = not plugins.has_navigation and "toc.not_included" not in strings(conf.get("suppress_warnings"))
    site = Sphinx(
        root=root,
        url=next((url for url in strings(conf.get("html_baseurl")) if re.match(r"https?://[^/\s]", url)), None),
        language=next(iter(strings(conf.get("language"))), "en").lower().replace("_", "-"),
        plugins=plugins,
        has_conf=True,
        page_ending=ending if builder == "html" else "/",
        formats=tuple(
            (suffix, _FORMATS.get(str(kind), ".rst"))
            for suffix, kind in formats.items()
            if isinstance(suffix, str) and suffix not in ("", *PAGE_SUFFIXES) and (not kind or str(kind) in _FORMATS)
        ),
        reads_markdown=has_parser or not extensions or bool(plugins.pages),
        exclusions=tuple(_exclusions(conf)),
        conditions=_conditions(certain_values(text) if parsed else {}, is_template=plugins.has_templates),
        problems=tuple(
            unknown_exclusions(path, f'has a value of "{key}" that only running it would give')
            for key in ("exclude_patterns", "include_patterns")
            if not _is_whole(conf.get(key, []))
        ),
        extensions=tuple(extensions),
        appended="\n".join(appended) if _is_whole(appended) and "*" not in conf else None,
        nav=tuple(strings(home)) if is_checked and _is_whole(conf.get("exclude_patterns", [])) else (),
        not_in_nav=tuple(files for files, parsers in _PARSERS.items() if {*parsers}.isdisjoint(extensions)),
        inventories=tuple(name if isinstance(name, str) else "*" for name in projects),
        section_labels=_section_labels(conf) if "sphinx.ext.autosectionlabel" in extensions else None,
        shows_members=isinstance(defaults, dict) and defaults.get("members", False) is not False,
        stub_names=tuple(_pairs(conf.get("autosummary_filename_map"))),
        extra_folders=tuple(posixpath.normpath(root + folder) for folder in strings(conf.get("html_extra_path"))),
    )
    return unparsed(site, path, text) if parsed is None else site


def _is_whole(listed: object) -> bool:
    """Whether a setting is a list of which every item is known."""
    return isinstance(listed, list) and len(listed) == len(strings(listed))


def _exclusions(conf: dict[str, Any]) -> Iterator[Exclusion]:
    excluded = (*strings(conf.get("exclude_patterns")), *strings(conf.get("templates_path")))
    yield Exclusion("excluded", regexes=tuple(f"{glob_regex(glob.strip('/'))}(?:/|$)" for glob in excluded))
    if _is_whole(included := conf.get("include_patterns")):
        yield Exclusion("excluded", (), tuple(f"{glob_regex(glob)}$" for glob in strings(included)), is_inverse=True)


def glob_regex(glob: str) -> str:
    """Translate a glob. Unlike in .gitignore, it always counts from the top, and "**" may stand anywhere."""

    def translated(part: re.Match[str]) -> str:
        if part[2]:
            return f"[{'^/' if part[1] else ''}{re.escape(part[2]).replace(re.escape('-'), '-')}]"
        return _WILDCARDS.get(part[0]) or re.escape(part[0])

    return "^" + re.sub(r"\*\*|\[(!?)([^]]{1,255}+)\]|.", translated, composed(glob))


def _conditions(settings: dict[str, Any], *, is_template: bool) -> Conditions:
    if isinstance(settings.get("todo_include_todos"), int):
        settings["todo_include_todos"] = bool(settings["todo_include_todos"])
    values = tuple((name, value) for name, value in settings.items() if isinstance(value, str | bool))
    return Conditions(tuple(strings(settings.get("tags"))), values, is_template)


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


def _pairs(value: Any) -> Iterator[tuple[str, str]]:
    pairs = value.items() if isinstance(value, dict) else ()
    return ((key, item) for key, item in pairs if isinstance(key, str) and isinstance(item, str))

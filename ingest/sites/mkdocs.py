"""MkDocs, with Material, mkdocstrings and the usual extensions of Python-Markdown."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from textwrap import dedent
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

import yaml

from kb.errors import Unreadable
from kb.globs import shell_regex
from kb.ingest.formats import MARKDOWN
from kb.ingest.sites.conditions import Conditions
from kb.ingest.sites.site import Heading, Meaning, Plugins, Read, Site, unique, unparsed, withheld
from kb.ingest.sites.unpublished import UNSEARCHED, Exclusion, strings, table
from kb.model.record import replace
from kb.model.records import LinkKind, Listing, ListingKind
from kb.text.front_matter import load_toml
from kb.text.language_marks import LANGUAGE
from kb.yamlfile import compose_yaml, load_yaml, typed_values

SETTINGS_FILES = ("mkdocs.yml", "mkdocs.yaml", "zensical.yml")
_MOST_INHERITED = 8
_DOCS_DIR = re.compile(r"""^docs_dir: *["']?([^\s"']+)""", re.MULTILINE)
_FILES = re.compile(
    r"sitemap\.xml(\.gz)?|404\.html|objects\.inv|search(\.html|/.*)|assets/(java|style)\w+/.*|.*/favicon\.\w+"
)
_LOCALE = "[a-z]{2}(?:(?:-[A-Za-z]{4})?(?:-[A-Z]{2})?|_[A-Z]{2})"  # What the i18n plug-in takes for one.
_API_OPTIONS = {"members": "", "inherited_members": "inherited", "show_if_no_docstring": "undoc"}
# The ids that an extension numbers.
_ANCHORS = {
    "footnotes": r"fn(ref\d*)?:.+",
    "extra": r"fn(ref\d*)?:.+",
    "pymdownx.extra": r"fn(ref\d*)?:.+",
    "pymdownx.tabbed": r"__tabbed_\d+_\d+",
    "pymdownx.blocks.tab": r"__tabbed_\d+_\d+",
    "pymdownx.blocks.caption": r"__[\w-]+-caption_[\d_]+",
    "pymdownx.highlight": r"__(codelineno|span)-\d+-\d+(:\d+)?|__code_\d+(_annotation_\d+)?",
}


@dataclass(frozen=True)
class Slugs:
    """A function that makes an id of a title: Python-Markdown's two, or one of pymdownx.slugs."""

    style: str = "ascii"  # ascii, unicode or pymdownx
    separator: str = "-"
    case: str = "lower"
    percent_encode: bool = False

    def of(self, title: str) -> str:
        if self.style == "pymdownx":
            title = unicodedata.normalize("NFC", title).strip()
            cases = {"lower": title.lower(), "fold": title.casefold(), "lower-ascii": title.encode().lower().decode()}
            slug = re.sub(r"[^\w -]", "", cases.get(self.case, title)).replace(" ", self.separator)
            return quote(slug) if self.percent_encode else slug
        if self.style == "ascii" and not title.isascii():
            title = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
        words = re.sub(r"[^\w\s-]", "", title).strip().lower()
        return re.sub(rf"[{re.escape(self.separator)}\s]+", lambda _: self.separator, words)


@dataclass(frozen=True)
class MkDocs(Site):
    """The defaults are for a site whose mkdocs.yml is not at hand, so that any extension may be in use."""

    directory_urls: bool = True
    mount: str = "/"  # The path in its `site_url`.
    extensions: tuple[str, ...] = ("attr_list", *_ANCHORS)
    slugs: Slugs = Slugs()
    tab_slugs: Slugs | None = None
    redirects: tuple[str, ...] = ()  # Pages that have moved, from `root`.
    alternates: tuple[tuple[str, str], ...] = ()  # The folder of each language's pages, with the link to its site.
    locales: tuple[str, ...] = ()  # Those that the i18n plug-in builds, the default first.
    is_borrowed: bool = False  # Whether it is another repository's, for which this one only writes some pages.

    @property
    def leaves_out_pages(self) -> bool:
        patterns = {pattern for rule in self.exclusions for pattern in (*rule.globs, *rule.regexes)}
        return super().leaves_out_pages or bool(patterns - {"", "/templates/"})

    def translated_url(self, path: str, home: str) -> str | None:
        for root, link in self.alternates:
            if path.startswith(root):
                return urljoin(home, link) + quote(self.address(self.root + path.removeprefix(root)))
        for locale in self.locales if self.holds(path) else ():
            inside = path.removeprefix(self.root)
            plain = re.sub(rf"^{re.escape(locale)}/|\.{re.escape(locale)}(?=\.\w+$)", "", inside)
            if plain != inside:
                folder = "" if locale == self.locales[0] else f"{locale}/"
                return home + quote(folder + self.address(self.root + plain))
        return None

    def address(self, path: str) -> str:
        folder, slash, stem = posixpath.splitext(path.removeprefix(self.root))[0].rpartition("/")
        if stem in ("index", "README"):
            return f"{folder}{slash}{'' if self.directory_urls else 'index.html'}"
        return f"{folder}{slash}{stem}{'/' if self.directory_urls else '.html'}"

    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        if not {"attr_list", "extra", "pymdownx.extra"}.intersection(self.extensions):
            headings = [Heading(f"{title} {own}" if own else title) for title, own in headings]
        return unique(headings, self._choices, (heading.id for heading in headings if heading.id))

    def _choices(self, title: str) -> Iterator[str]:
        if "pymdownx.emoji" in self.extensions:
            title = " ".join(re.sub(r"(?<!\w):[a-z0-9_+-]+:", "", title).split())
        yield (slug := self.slugs.of(title))
        numbered = re.fullmatch(r"(.*)_(\d{1,99})", slug)
        stem, first = (numbered[1], int(numbered[2]) + 1) if numbered else (slug, 1)
        yield from (f"{stem}_{number}" for number in count(first))

    def tab_anchors(self, heading: str, tabs: Iterable[str]) -> Iterator[str]:
        """With `slugify`, a tab's id is made of its title, and with `combine_header_slug` of its heading's too."""
        if slugs := self.tab_slugs:
            for own in map(slugs.of, tabs):
                yield from (own, f"{own}_1", f"{slugs.of(heading)}{slugs.separator}{own}")

    def makes_anchor(self, fragment: str) -> bool:
        return any(re.fullmatch(_ANCHORS[name], fragment) for name in self.extensions if name in _ANCHORS)

    def makes_file(self, path: str) -> bool:
        inside = path.removeprefix(self.root)
        is_made = _FILES.fullmatch(inside) or (self.is_borrowed and inside.endswith(MARKDOWN))
        return bool(is_made) or any(file in self.redirects for file in self.files(inside))

    def meanings(self, path: str, location: str, fragment: str) -> Iterator[Meaning]:
        """MkDocs resolves a link to a source file. The browser resolves any other, from the page's address."""
        if location.startswith(self.mount) and self.mount != "/":
            location = location.removeprefix(self.mount[:-1])
        yield from super().meanings(path, location, fragment)
        if location and not location.endswith(MARKDOWN):
            yield Meaning(LinkKind.URL, self.joined(self.root + self.address(path), location), fragment)


def shown_apis(site: Site, name: str, line: int, text: str) -> Iterator[Listing]:
    """What mkdocstrings shows for `::: name`, with the options in the YAML `text`."""
    try:
        settings = table(load_yaml(dedent(text), as_typed=True)) if text else {}
    except Unreadable:
        settings = {}
    given = table(settings.get("options") or settings.get("selection"))
    options = dict(site.api_options) | dict(_api_options(given))
    row = Listing(ListingKind.API, name, line, shown_in="")
    yield row
    if isinstance(members := given.get("members"), list):
        yield from (replace(row, target=f"{name}.{member}") for member in members)
    elif options.get("members", True):
        also = tuple(kind for option, kind in _API_OPTIONS.items() if kind and options.get(option))
        yield replace(row, kind=ListingKind.MEMBERS, also=also)


def named(name: str, found: Sequence[Site]) -> list[Site]:
    return ([site for site in found if isinstance(site, MkDocs)] or [MkDocs()]) if name == "mkdocs" else []


def detect(path: str, read: Read) -> Site:
    try:
        return _site(path, _settings(path, read, _MOST_INHERITED), read)
    except Unreadable:
        pages = _DOCS_DIR.search(text := read(path) or "")
        settings = {"plugins": [f"a plug-in in {path}"], "docs_dir": pages and pages[1]}
        return unparsed(_site(path, settings, read), path, text)


def _site(path: str, settings: dict[str, Any], read: Read) -> Site:
    folder = posixpath.dirname(path)
    root = posixpath.normpath(posixpath.join(folder, str(settings.get("docs_dir") or "docs").replace("\\", "/")))
    plugins = {name.removeprefix("material/"): own for name, own in _named(settings.get("plugins")).items()}
    extensions = _named(settings.get("markdown_extensions"))
    extensions = {name.removeprefix("markdown.extensions."): own for name, own in extensions.items()}
    toc, tabs = (
        extensions.get("toc", {}),
        extensions.get("pymdownx.tabbed") or extensions.get("pymdownx.blocks.tab", {}),
    )
    slugs = _slugs(toc) if toc.get("slugify") else Slugs(separator=str(toc.get("separator") or "-"))
    unknown = Plugins.among("mkdocs", [*plugins, *_named(settings.get("hooks"))])
    # An extension of Markdown sees one page at a time, so it makes none.
    anchors = unknown.anchors + Plugins.among("markdown", extensions).anchors + (() if slugs else ("toc.slugify",))
    url = str(settings.get("site_url") or "")
    is_versioned = "mike" in plugins or "version" in table(settings.get("extra"))
    handlers = table(plugins.get("mkdocstrings", {}).get("handlers"))
    bases = extensions.get("pymdownx.snippets", {}).get("base_path") or "."
    appended = strings(extensions.get("pymdownx.snippets", {}).get("auto_append"))
    has_other_references = appended or anchors or {"autorefs", "mkdocstrings"} & plugins.keys()
    moved = table(plugins.get("redirects", {}).get("redirect_maps"))
    checks = table(settings.get("validation")) | table(table(settings.get("validation")).get("nav"))
    is_checked = settings.get("nav") and checks.get("omitted_files") != "ignore"
    blogs, i18n = list(_blogs(settings.get("plugins"))), plugins.get("i18n", {})
    blog = [f"/{posts if top == '.' else top}/" for top, posts, _ in blogs]
    dated = tuple(posts for _, posts, is_dated in blogs if is_dated)
    site = MkDocs(
        root="" if root == "." else f"{root}/",
        url=url if re.match(r"https?://[^/\s]", url) and not is_versioned else None,
        plugins=replace(unknown, anchors=anchors),
        is_borrowed=_is_borrowed(str(settings.get("repo_url")), read(posixpath.join(folder, "pyproject.toml"))),
        directory_urls=not _is_false(settings.get("use_directory_urls")) and "offline" not in plugins,
        mount=f"{urlsplit(url).path.rstrip('/')}/" if re.match(r"https?://[\w.:-]+/", url) else "/",
        extensions=tuple(extensions),
        slugs=slugs or Slugs(),
        tab_slugs=_slugs(tabs),
        exclusions=tuple(_exclusions(settings, plugins)),
        dated_by=("date", "created") if dated else (),
        dated_folders=dated,
        post_folders=tuple(f"{posts}/" for _, posts, _ in blogs),
        conditions=Conditions(is_template=unknown.has_templates),
        redirects=tuple(moved),
        alternates=tuple(_alternates(f"{root}/", table(settings.get("extra")).get("alternate"))),
        locales=_locales(i18n),
        api_options=_api_options(table(table(handlers.get("python")).get("options"))),
        appended=None if has_other_references else "",
        outline=path if settings.get("nav") else "",
        nav=("", *_leaves([settings["nav"], moved])) if is_checked and not unknown.has_navigation else (),
        not_in_nav=(*_globs(settings.get("not_in_nav")), *moved, *map(posixpath.basename, appended), *blog, "*.rst"),
        snippet_folders=tuple(posixpath.normpath(posixpath.join(folder, base)) for base in _named(bases)),
    )
    if i18n.get("docs_structure") != "folder" and site.locales[:1] != _locales(i18n | {"build_only_locale": None})[:1]:
        # Then a.md and a.fr.md have one address, and the plug-in builds whichever it comes to last.
        return withheld(site, path, "has a `build_only_locale` that is not the default language")
    return site


def _blogs(plugins: object) -> Iterator[tuple[str, str, bool]]:
    """Each of Material's blogs: its folder, that of its posts, and whether a post waits for its date."""
    for item in plugins if isinstance(plugins, list) else [plugins]:
        for own in (own for name, own in _named(item).items() if name.removeprefix("material/") == "blog"):
            top = posixpath.normpath(str(own.get("blog_dir") or "blog"))
            posts = posixpath.normpath(str(own.get("post_dir") or "{blog}/posts").replace("{blog}", top))
            yield top, posts, not _is_false(own.get("draft_if_future_date", "false"))


def _is_borrowed(repo_url: str, pyproject: str | None) -> bool:
    """Whether the site's repository is that of one of the package's dependencies, and the package has another."""
    with suppress(Unreadable):
        project, repository = table(load_toml(pyproject or "").get("project")), repo_url.lower().rstrip("/")
        needed = (re.split(r"[^\w.-]", line.lower())[0] for line in strings(project.get("dependencies")))
        own = [f"{url}/".lower() for url in table(project.get("urls")).values()]
        return posixpath.basename(repository) in needed and bool(own) and f"{repository}/" not in " ".join(own)
    return False


def _alternates(root: str, given: object) -> Iterator[tuple[str, str]]:
    """Material's menu of languages. Each has its pages where this site has its own, under another language's name."""
    own = re.search(rf"(?<![^/]){LANGUAGE}(?=/)", root, re.IGNORECASE)
    for item in map(table, given if isinstance(given, list) else ()):
        if own and re.fullmatch(r"(https?://[\w.-]+)?(/[\w./-]*)?", link := str(item.get("link"))):
            for name in dict.fromkeys(filter(None, (link.rstrip("/").rpartition("/")[2], item.get("lang")))):
                yield f"{root[: own.start()]}{name}{root[own.end() :]}", f"{link.rstrip('/')}/"


def _locales(options: dict[str, Any]) -> tuple[str, ...]:
    """Before its version 1, the plug-in had a table of languages and named the default apart."""
    if only := options.get("build_only_locale"):
        return (str(only),)
    given = options.get("languages")
    older = ({"locale": key, **table(own)} for key, own in table(given).items())
    listed = [
        own for own in (map(table, given) if isinstance(given, list) else older) if not _is_false(own.get("build"))
    ]
    listed.sort(key=lambda item: _is_false(item.get("default", "false")))
    return tuple(map(str, filter(None, (options.get("default_language"), *(item.get("locale") for item in listed)))))


def _leaves(value: object) -> list[str]:
    """The paths in a `nav`."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value.partition("#")[0]] if isinstance(value, str) else [leaf for item in items for leaf in _leaves(item)]


def _globs(value: object) -> tuple[str, ...]:
    return tuple(line.partition(" #")[0].strip() for line in "\n".join(strings(value)).splitlines())


def _exclusions(settings: dict[str, Any], plugins: dict[str, dict[str, Any]]) -> Iterator[Exclusion]:
    for key, reason in (("exclude_docs", "excluded"), ("draft_docs", "draft")):
        globs = _globs(settings.get(key))
        yield Exclusion(reason, ("/templates/", *globs) if key == "exclude_docs" else globs)
    own = plugins.get("exclude", {})
    regexes = (*map(shell_regex, strings(own.get("glob"))), *strings(own.get("regex")))
    yield Exclusion("excluded", regexes=tuple(f"^(?:{regex})" for regex in regexes))
    if built := "|".join(map(re.escape, _locales(own := plugins.get("i18n", {})))):
        other = f"(?!(?:{built})[./]){_LOCALE}"
        start = f"^{other}/.*" if own.get("docs_structure") == "folder" else rf"[^/]\.{other}"
        yield Exclusion("excluded", regexes=(rf"{start}\.(?:md|markdown|ipynb)$",))
    # A pattern that names one section is taken for its whole page.
    globs = tuple(glob.partition("#")[0] for glob in strings(plugins.get("exclude-search", {}).get("exclude")))
    yield Exclusion(UNSEARCHED, regexes=tuple(f"(?:^|/){shell_regex(glob)}" for glob in globs))


def _settings(path: str, read: Read, depth: int) -> dict[str, Any]:
    own = table(typed_values(compose_yaml(read(path) or ""), _tagged))
    if not depth or not isinstance(parent := own.get("INHERIT"), str):
        return own
    return _merged(_settings(posixpath.normpath(posixpath.join(posixpath.dirname(path), parent)), read, depth - 1), own)


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {k: _merged(table(base.get(k)), v) if isinstance(v, dict) else v for k, v in own.items()}


def _tagged(tag: str, value: Any) -> Any:
    """`!ENV [NAME, default]` is its default, and a Python object is its name and options."""
    if tag == "!ENV":
        return value[-1] if isinstance(value, list) and len(value) > 1 else None
    if ":python/" in tag:
        return {**table(table(value).get("kwds")), "function": tag.split(":")[-1]}
    return None if tag == "!relative" else value


def _is_false(value: object) -> bool:
    return yaml.SafeLoader.bool_values.get(str(value).lower()) is False


def _named(value: object) -> dict[str, dict[str, Any]]:
    """Plug-ins or extensions with their options, from a list or a table. Those that are turned off are left out."""
    items = value if isinstance(value, list) else [value]
    pairs = (pair for item in items if item for pair in (item.items() if isinstance(item, dict) else [(item, None)]))
    return {str(name): table(own) for name, own in pairs if not _is_false(table(own).get("enabled"))}


def _api_options(given: dict[str, Any]) -> tuple[tuple[str, bool], ...]:
    chosen = (name for name in _API_OPTIONS if given.get(name) is not None)
    return tuple((name, bool(given[name]) and not _is_false(given[name])) for name in chosen)


def _slugs(options: dict[str, Any]) -> Slugs | None:
    """None for a function that kb does not know."""
    given, separator = table(options.get("slugify")), str(options.get("separator") or "-")
    module, _, function = str(given.get("function")).rpartition(".")
    if module == "markdown.extensions.toc":
        return Slugs("unicode" if function == "slugify_unicode" else "ascii", separator)
    if module != "pymdownx.slugs":
        return None
    older = {"uslugify": "lower", "uslugify_encoded": "lower", "gfm": "lower-ascii", "gfm_encoded": "lower-ascii"}
    is_encoded = function.endswith("_encoded") or not _is_false(given.get("percent_encode", "false"))
    return Slugs("pymdownx", separator, str(given.get("case") or older.get(function, "none")), is_encoded)

"""One page of a built site, parsed once: its own content, its anchors, and whether it is worth reading.

`Page.select` finds elements by a key of its themes, `Page.converter` makes blocks of any of them, and `Page.text`
makes a text of blocks.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kb.globs import glob_spec
from kb.ingest.built.themes import themes_of
from kb.ingest.files import SourceFile
from kb.ingest.markup.text import searched_blocks, text_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Origin, Text
from kb.text.html.converter import Converter, Role
from kb.text.html.parser import parse_html
from kb.text.language import language_code
from kb.text.language_marks import LANGUAGE

# Of an element's roles, the last counts.
_ROLES = {"unwrap": Role.UNWRAP, "code": Role.CODE, "math": Role.MATH, "admonitions": Role.ADMONITION}
_ROLES |= {"titles": Role.TITLE, "tab_labels": Role.TAB_LABEL, "tab_panels": Role.TAB_PANEL, "ignore": Role.IGNORE}
_glob_spec = cache(glob_spec)
_SHELL_CHARS = 40  # Enough for "Loading...".
_ONLINE = re.compile(rb"<!-- Online page at (https?://[!$-;=?-~]+)")  # Where a page of a docset was copied from.
_START_BYTES = 2000
_MARKED = "[data-pagefind-body]"
_SHOWN = ":not(:is([hidden]:not(html, body, [hidden=until-found]), [data-pagefind-ignore], [data-search-exclude]) *)"


class Page:
    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        online = _ONLINE.search(file.data, 0, _START_BYTES)
        self._online = online[1].decode() if online else None
        self.document = _parsed(file)
        self._missing_from = file.settings.missing_from
        self._from_top = re.sub(f"(?i)^{LANGUAGE}/", "", file.path.removeprefix(file.settings.top))
        self.themes = themes_of(self.document, file.settings.selectors)

    def select(self, key: str, inside: LexborNode | None = None) -> list[LexborNode]:
        """The elements that one key of the page's themes selects, in order."""
        selectors = ", ".join(selector for theme in self.themes for selector in getattr(theme, key))
        return (
            list({node.mem_id: node for node in (inside or self.document).css(selectors)}.values()) if selectors else []
        )

    @cached_property
    def skipped_as(self) -> str | None:
        """What it is, such as "a redirect", if it is no page to read."""
        for theme in self.themes:
            for kind, patterns in theme.skip_files.items():
                if any(map(_glob_spec(patterns).match_file, (self.path, self._from_top))):
                    return kind
            for kind, selectors in theme.skip.items():
                if selectors and self.document.css_first(", ".join(selectors)):
                    return kind
        is_unsearched = any(theme.search_index == self._missing_from for theme in self.themes)
        return "left out of the site's own search" if is_unsearched else None

    @property
    def is_shell(self) -> bool:
        """Whether it has scripts and next to no text, not even its navigation."""
        body = self.document.body
        return bool(body and self.document.css_first("script") and len(Converter().typed(body).strip()) < _SHELL_CHARS)

    @cached_property
    def content(self) -> list[LexborNode]:
        """The elements that hold its own text."""
        if marked := self.document.css(f"{_MARKED}:not({_MARKED} *){_SHOWN}"):
            return marked
        for selector in (selector for theme in self.themes for selector in theme.content):
            # Several articles are a list of teasers or of posts, and what holds them all is the content.
            if len(found := self.document.css(f":is({selector}){_SHOWN}")) == 1:
                return found
        return self.document.css(f"body{_SHOWN}")

    @cached_property
    def converter(self) -> Converter:
        """It makes blocks of any element of the content, without what the themes ignore."""
        return Converter(self._roles())

    def _roles(self) -> Iterator[tuple[LexborNode, Role]]:
        for part in self.content:
            for key, role in _ROLES.items():
                yield from ((node, role) for node in self.select(key, part))
            if part.tag == "body":
                yield from ((node, Role.IGNORE) for node in self.select("around", part))

    def blocks(self) -> tree.Blocks:
        """All its own text. To leave an element out, first give it Role.IGNORE in `converter.roles`."""
        return tuple(searched_blocks(self.converter.blocks_of(self.content)))

    def text(self, blocks: tree.Blocks, origin: Origin = Origin.PAGE) -> Text:
        """A text of some of its blocks, in its language."""
        text = text_of(blocks, origin, self.path)
        return replace(text, lang=self._lang or text.lang, url=self._online)

    @cached_property
    def _lang(self) -> str | None:
        """Generators write "en" unless they are told otherwise, so there each text decides."""
        declared = language_code(self.attribute("html", "lang"))
        return declared if declared != "en" and re.fullmatch("[a-z]{2,3}|zh-hant", declared) else None

    @cached_property
    def anchors(self) -> frozenset[str]:
        """Every fragment that leads somewhere on it, in what is ignored too."""
        ids = (node.id for node in self.document.css("[id]"))
        names = (node.attributes["name"] for node in self.document.css("a[name]"))
        return frozenset(filter(None, (*ids, *names)))

    def attribute(self, selector: str, name: str) -> str:
        """The value on the first element that a selector finds, or ""."""
        node = self.document.css_first(selector)
        return (node.attributes.get(name) or "").strip() if node else ""


def _parsed(file: SourceFile) -> LexborHTMLParser:
    if file.settings.encoding:
        return parse_html(file.text())
    document = parse_html(file.data)
    if document.raw_html == file.data:
        # It is read as UTF-8. This raises where it is not, and says how to name its encoding. A NUL among tags is a
        # character that the page is about, as Javadoc writes one.
        replace(file, data=file.data.replace(b"\0", b"") if b"</" in file.data else file.data).text()
    return document

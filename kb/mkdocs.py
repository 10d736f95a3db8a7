"""The plug-in for MkDocs: `plugins: [kb]`."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from kb import KbError
from kb.plugin import EXPORT, WIDGET, BuiltPage, BuiltSite, add_search, find_packages

_log = get_plugin_logger("kb")
_SHOWN = re.compile(r"^[ \t]*(?:#+ *)?::: +([\w.]+)[ \t]*$", re.MULTILINE)  # By mkdocstrings.


class Options(Config):  # type: ignore[no-untyped-call]
    audit = config_options.Type(bool, default=False)
    settings = config_options.Type(dict, default={})


class Plugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._pages: dict[str, Page] = {}  # By address.
        self._open_builds = 0  # A plug-in for translations builds the other languages at the end of the first.

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._pages = self._pages if self._open_builds else {}
        self._open_builds += 1

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """Note the pages. By now other plug-ins have added theirs, and taken drafts out."""
        self._pages |= {file.url: file.page for file in files.documentation_pages() if file.page}

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return _with_widget(output, get_relative_url(WIDGET, page.url))

    def on_post_template(self, output_content: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        """Give the 404 page the widget. A host shows it at any address, so its links start at the root."""
        root = urlsplit(config.site_url or "/").path
        return _with_widget(output_content, root + WIDGET) if template_name == "404.html" else output_content

    @event_priority(-1000)  # After all that may still write pages.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._open_builds -= 1
        if self._open_builds:
            return None
        try:
            messages = add_search(self._site(config), self.config.settings, audit=self.config.audit, log=_log.info)
        except (KbError, OSError) as error:
            return _log.warning("the site has no search: %s", error)
        for message in messages:
            _log.warning("%s: %s [%s]", message.place, message.text, message.rule)
        return None

    def _site(self, config: MkDocsConfig) -> BuiltSite:
        docs = Path(config.docs_dir)
        settings_file = Path(config.config_file_path or docs.parent / "mkdocs.yml").absolute()
        shown = [name for page in self._pages.values() for name in _SHOWN.findall(page.markdown or "")]
        return BuiltSite(
            generator="mkdocs",
            title=config.site_name,
            settings_file=settings_file,
            folder=docs,
            pages=[_built(page, docs) for page in self._pages.values()],
            packages=find_packages(shown, [str(settings_file.parent / path) for path in _search_paths(config)]),
            output=Path(config.site_dir),
            export=EXPORT,
            identity=settings_file,
        )


def _with_widget(html: str, address: str) -> str:
    """Add the widget's tag, since some themes cannot load an `extra_javascript` as a module."""
    tag = f'<script type="module" src="{escape(address)}"></script>\n'
    end = re.search(r"</head\s*>|</body\s*>|\Z", html, re.IGNORECASE)
    return html[: end.start()] + tag + html[end.start() :] if end else html


def _built(page: Page, docs: Path) -> BuiltPage:
    file, search = page.file, page.meta.get("search")  # Material adds the keys of .meta.yml to the page's.
    is_searched = not (isinstance(search, dict) and search.get("exclude"))
    is_own = file.abs_src_path and Path(file.abs_src_path) == docs / file.src_uri
    return BuiltPage(file.src_uri if is_own else None, file.url.removeprefix("./"), is_searched)


def _search_paths(config: MkDocsConfig) -> list[str]:
    """Return where mkdocstrings looks for packages, from the folder of mkdocs.yml."""
    mkdocstrings = config.plugins.get("mkdocstrings")
    python = (mkdocstrings.config.get("handlers") or {}).get("python") if mkdocstrings else None
    return list(map(str, (python or {}).get("paths") or ["."]))

"""The plug-in for MkDocs: `plugins: [kb]`."""

import re
import shutil
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from kb import KbError
from kb.plugin import EXPORT, WIDGET, BuiltSite, Pages, add_search, find_packages

_log = get_plugin_logger("kb")
_SHOWN = re.compile(r"^[ \t]*(?:#+ *)?::: +([\w.]+)[ \t]*$", re.MULTILINE)  # By mkdocstrings.


class Options(Config):  # type: ignore[no-untyped-call]
    audit = config_options.Type(bool, default=False)
    settings = config_options.Type(dict, default={})


class Plugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self._files: list[File] = []

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """By now other plug-ins have added their pages, and taken drafts out."""
        self._files = [file for file in files.documentation_pages() if file.page]

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Not through `extra_javascript`, which some themes cannot load as a module."""
        tag = f'<script type="module" src="{escape(get_relative_url(WIDGET, page.url))}"></script>\n'
        end = re.search(r"</head\s*>|</body\s*>|\Z", output, re.IGNORECASE)
        return output[: end.start()] + tag + output[end.start() :] if end else output

    def on_post_build(self, *, config: MkDocsConfig) -> None:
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
        state = settings_file.parent / ".cache" / "plugin" / "kb"
        own = [file for file in self._files if file.abs_src_path and Path(file.abs_src_path) == docs / file.src_uri]
        made = [file for file in self._files if file not in own]
        texts = {file.src_uri: (file.page and file.page.markdown) or "" for file in self._files}
        shutil.rmtree(state / "generated", ignore_errors=True)
        for file in made:
            (copy := state / "generated" / file.src_uri).parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(texts[file.src_uri], "utf-8")
        shown = [name for text in texts.values() for name in _SHOWN.findall(text)]
        return BuiltSite(
            generator="mkdocs",
            title=config.site_name,
            settings_file=settings_file,
            pages=_pages(docs, own),
            generated=_pages(state / "generated", made) if made else None,
            packages=find_packages(shown, [str(settings_file.parent / path) for path in _search_paths(config)]),
            output=Path(config.site_dir),
            export=EXPORT,
            state=state,
        )


def _pages(folder: Path, files: list[File]) -> Pages:
    return Pages(folder, {file.src_uri: file.url.removeprefix("./") for file in files})


def _search_paths(config: MkDocsConfig) -> list[str]:
    """Where mkdocstrings looks for packages, from the folder of mkdocs.yml."""
    plugin = config.plugins.get("mkdocstrings")
    python = (plugin.config.get("handlers") or {}).get("python") if plugin else None
    return list(map(str, (python or {}).get("paths") or ["."]))

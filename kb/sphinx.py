"""The extension for Sphinx: `extensions = ["kb.sphinx"]`."""

from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

import kb
from kb.plugin import EXPORT, WIDGET, BuiltPage, BuiltSite, add_search, find_packages

_log = logging.getLogger(__name__)
_GENERATORS = {"html": "sphinx", "dirhtml": "dirhtml"}  # By builder. The others make no site of separate pages.


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("kb_audit", False, "", bool)
    app.add_config_value("kb_settings", {}, "", dict)
    app.connect("builder-inited", _add_widget)
    app.connect("builder-inited", _remove_old_store)
    app.connect("build-finished", _export)
    return {"version": kb.__version__, "parallel_read_safe": True, "parallel_write_safe": True}


def _add_widget(app: Sphinx) -> None:
    if app.builder.name in _GENERATORS:
        app.add_js_file(WIDGET, type="module")


def _remove_old_store(app: Sphinx) -> None:
    """Delete the store that kb 0.2 kept with the doctrees, which are inside the site by default."""
    folder = Path(app.doctreedir, "kb")
    if (folder / "kb.db").exists() and not folder.is_symlink():
        for file in list(folder.iterdir()):
            if file.is_file() and file.suffix != ".doctree":  # The site may have pages in a folder of that name.
                file.unlink()
        with suppress(OSError):
            folder.rmdir()


def _export(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.name not in _GENERATORS:
        return
    try:
        messages = add_search(
            _site(app), app.config.kb_settings, audit=app.config.kb_audit, log=lambda line: _log.info("kb: %s", line)
        )
    except (kb.KbError, OSError) as error:
        _log.warning("kb: the site has no search: %s", error)
        return
    for message in messages:
        _log.warning("%s", message.text, location=message.place, type="kb", subtype=message.rule)


def _site(app: Sphinx) -> BuiltSite:
    env = app.env
    # autodoc notes the module of each object that it shows as a dependency of the page.
    with_code = {doc for doc, files in env.dependencies.items() if any(str(file).endswith(".py") for file in files)}
    shown = [name for name, _, _, doc, *_ in env.get_domain("py").get_objects() if doc in with_code]
    return BuiltSite(
        generator=_GENERATORS[app.builder.name],
        title=app.config.project,
        settings_file=Path(app.confdir, "conf.py"),
        folder=Path(app.srcdir),
        pages=[_page(app, doc) for doc in sorted(env.found_docs)],
        packages=find_packages(shown),
        output=Path(app.outdir),
        export=f"_static/{EXPORT}",
        identity=Path(app.doctreedir),
    )


def _page(app: Sphinx, doc: str) -> BuiltPage:
    is_searched = app.env.metadata.get(doc, {}).keys().isdisjoint(("nosearch", "no-search"))
    return BuiltPage(Path(app.env.doc2path(doc, False)).as_posix(), app.builder.get_target_uri(doc), is_searched)

"""Real MkDocs and Sphinx builds, in which a browser finds a page and lands on its section."""

import gzip
import re
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent

import pytest
from playwright.sync_api import expect

PACKAGE = {
    "pyproject.toml": "",
    "src/pots/__init__.py": '"""Pots."""\n\ndef fire(heat):\n    """Bake the stoneware."""\n\n'
    'def unlisted():\n    """Secret."""\n',
}
MKDOCS = {
    "docs/index.md": "# Home\n\nWelcome.\n",
    "docs/guide/窑 炉.md": "# Kilns\n\nFirst words.\n\n## Slow cooling\n\nPorcelain cracks in a draught.\n",
    "docs/api.md": "# API\n\n::: pots.fire\n",
    "docs/drafts/plan.md": "# Plan\n\nSecret.\n",
    "notes.md": "# Notes\n\nSecret.\n",
}
SPHINX = {
    "docs/index.rst": "Home\n====\n\n.. toctree::\n\n   guide/kilns\n   api\n",
    "docs/guide/kilns.rst": "Kilns\n=====\n\nFirst words.\n\nSlow cooling\n------------\n\nPorcelain cracks.\n",
    "docs/api.rst": "API\n===\n\n.. autofunction:: pots.fire\n",
    "docs/drafts/plan.rst": "Plan\n====\n\nSecret.\n",
    "docs/conf.py": "import os, sys\nsys.path.insert(0, os.path.abspath('../src'))\nproject = 'Pots'\n"
    "extensions = ['sphinx.ext.autodoc', 'kb.sphinx']\nexclude_patterns = ['drafts']\n",
    ".gitignore": "guide/\n",
}
HOOK = """
    from mkdocs.structure.files import File

    def on_files(files, config):
        files.append(File.generated(config, "made.md", content="# Made\\n\\n## By a script\\n\\nCeladon.\\n"))
    """


@pytest.fixture
def page(chromium):
    opened = chromium.new_page(locale="en-US")
    opened.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())  # A theme's fonts.
    yield opened
    opened.close()


@pytest.fixture
def host(tmp_path):
    """The address at which `public/a/b` is served."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "public")) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a/b/"
        server.shutdown()


@pytest.fixture
def build(tmp_path):
    def run(files, *command, fails=False):
        for name, text in (PACKAGE | files).items():
            (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "site" / name).write_text(dedent(text), "utf-8")
        done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path / "site", capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr

    return run


def follow(page, query, heading):
    """Search from the page that is open, take the first hit, and expect to be at that heading."""
    page.locator("kb-search .kb-open").click()
    page.locator("kb-search input").fill(query)
    page.locator("kb-search dialog a", has_text=re.compile(query, re.IGNORECASE)).first.click()
    page.wait_for_url(re.compile("#"))
    expect(page.locator(":target")).to_contain_text(heading)


def finds_no_secret(page):
    export = page.locator("script[src*=kb-widget]").evaluate("script => new URL('.', script.src).href")
    search = "async (at) => (await (await (await import(`${at}kb-search.js`)).open(at)).search('secret')).total"
    return page.evaluate(search, export) == 0


@pytest.mark.parametrize(("theme", "flags"), [("mkdocs", ["--no-directory-urls"]), ("material", [])])
def test_mkdocs_site_under_a_sub_path_finds_sections_apis_and_generated_pages(build, host, page, theme, flags):
    settings = f"""
        site_name: Pots
        theme: {theme}
        exclude_docs: drafts/
        hooks: [hook.py]
        plugins:
          - kb
          - mkdocstrings: {{handlers: {{python: {{paths: [src], options: {{show_root_heading: true}}}}}}}}
        """
    files = MKDOCS | {"mkdocs.yml": settings, "hook.py": HOOK}
    build(files, "mkdocs", "build", "--strict", "-d", "../public/a/b", *flags)
    page.goto(host)
    for query, heading in (("porcelain", "Slow cooling"), ("stoneware", "fire"), ("celadon", "By a script")):
        follow(page, query, heading)
        assert page.url.startswith(host)
    assert finds_no_secret(page)


def test_mkdocs_serve_searches_what_was_last_saved(build, page, tmp_path):
    settings = "site_name: Pots\nsite_url: https://example.org/pots/\nplugins: [kb]\n"
    build(MKDOCS | {"mkdocs.yml": settings}, "mkdocs", "--version")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=tmp_path / "site", stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            page.goto(f"http://{address}/pots/")
            follow(page, "porcelain", "Slow cooling")
            page.goto("about:blank")
            (tmp_path / "site/docs/api.md").write_text("# API\n\nWords.\n\n## Later on\n\nRaku.\n")
            assert any("Documentation built" in line for line in server.stderr)
            page.goto(f"http://{address}/pots/")
            follow(page, "raku", "Later on")
        finally:
            server.kill()


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_sphinx_site_under_a_sub_path_finds_sections_and_apis_after_a_second_build_too(build, host, page, builder):
    for _ in range(2):
        build(SPHINX if not _ else {}, "sphinx", "-qW", "-b", builder, "docs", "../public/a/b")
    page.goto(host)
    for query, heading in (("porcelain", "Slow cooling"), ("stoneware", "fire")):
        follow(page, query, heading)
        assert page.url.startswith(host)
    assert finds_no_secret(page)


def test_another_builder_of_sphinx_is_left_alone(build, tmp_path):
    build(SPHINX, "sphinx", "-qW", "-b", "text", "docs", "out")
    assert list((tmp_path / "site/out").rglob("kb*")) == []


def test_findings_are_warnings_of_mkdocs_where_that_is_asked_for(build):
    files = {"docs/index.md": "# Home\n\nSee [this](#gone).\n", "docs/drafts/a.md": "See [this](#gone).\n"}
    settings = "site_name: Pots\nexclude_docs: drafts/\nplugins: [{kb: {audit: %s}}]\n"
    build(files | {"mkdocs.yml": settings % "false"}, "mkdocs", "build", "--strict")
    said = build({"mkdocs.yml": settings % "true"}, "mkdocs", "build", "--strict", fails=True)
    assert re.findall(r"WARNING +- +kb: (\S+): .*\[(.*)\]", said) == [("docs/index.md:3", "broken-link")]
    assert "2 entries from 3 files" in said


def test_findings_are_warnings_of_sphinx_that_can_be_suppressed(build):
    conf = "extensions = ['kb.sphinx']\nkb_audit = True\n"
    files = {"docs/conf.py": conf, "docs/index.rst": "Home\n====\n\nSee `this <gone.html>`_ :math:`\\frac{1}{`.\n"}
    said = build(files, "sphinx", "-qW", "docs", "out", fails=True)
    assert re.search(r"docs/index.rst:4: WARNING: .* \[kb.bad-formula\]", said)
    build({"docs/conf.py": conf + "suppress_warnings = ['kb']\n"}, "sphinx", "-qW", "docs", "out")


def test_a_wrong_setting_is_a_warning_that_names_it(build):
    files = {"docs/index.md": "# Home\n", "mkdocs.yml": "site_name: A\nplugins: [{kb: {settings: {audits: {}}}}]\n"}
    assert 'no search: unknown setting "audits"' in build(files, "mkdocs", "build")


def planted_by_kb(folder, export):
    """The words that start with "zqx" in kb's export. No store may be anywhere in the site."""
    assert not [file for file in folder.rglob("*") if file.suffix in (".db", ".cache")]
    files = [file for file in (folder / export).rglob("*") if file.is_file()]
    data = b" ".join(gzip.decompress(f.read_bytes()) if f.suffix == ".gz" else f.read_bytes() for f in files)
    assert b"Porcelain" in data
    return set(re.findall(rb"zqx[a-z]*", data.lower()))


def test_sphinx_site_holds_no_store_and_its_search_nothing_that_sphinx_hides(build, tmp_path):
    conf = """
        extensions = ["sphinx.ext.ifconfig", "sphinx.ext.todo", "kb.sphinx"]
        exclude_patterns = [name + ".rst" for name in ["secret"]]
        def setup(app):
            app.add_config_value("level", "public", "env")
        """
    index = """
        Home
        ====

        Porcelain.

        .. only:: internal

           The zqxonly.

        .. ifconfig:: level == "staff"

           The zqxifconfig.

        .. todo:: The zqxtodo.

        .. py:function:: pots.fire(heat)
        """
    files = {
        "docs/conf.py": conf,
        "docs/index.rst": index,
        "docs/secret.rst": "Zqxtitle\n========\n\n.. py:function:: pots.fire(zqxparameter)\n\n   The zqxexcluded.\n",
        "docs/kb/quiet.rst": ":orphan:\n:nosearch:\n\nQuiet\n=====\n\nThe zqxnosearch.\n",
        "out/.doctrees/kb/kb.db": "What an older kb left: zqxexcluded.",
        "out/.doctrees/kb/export.cache": "",
    }
    build(files, "sphinx", "-q", "docs", "out")
    out = tmp_path / "site/out"
    assert planted_by_kb(out, "_static/kb-search") == set()
    assert not [file for file in out.rglob("*") if file.is_file() and b"zqxexcluded" in file.read_bytes()]
    assert (out / ".doctrees/kb/quiet.doctree").is_file()


def test_mkdocs_search_has_nothing_that_material_keeps_out_of_its_own(build, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file/cache"))  # It cannot be made.
    settings = (
        "site_name: A\ntheme: material\nhooks: [hook.py]\nmarkdown_extensions: [attr_list]\nplugins: [meta, kb]\n"
    )
    unsearched = "---\nsearch:\n  exclude: true\n---\n\n# Quiet\n\nThe zqx%s.\n"
    hook = f"""
        from mkdocs.structure.files import File

        def on_files(files, config):
            files.append(File.generated(config, "made.md", content={unsearched % "generated"!r}))
        """
    index = "# Home\n\nPorcelain.\n\nThe zqxblock.\n{ data-search-exclude }\n\n## Zqxheading { data-search-exclude }\n"
    files = {
        "mkdocs.yml": settings,
        "hook.py": hook,
        "docs/index.md": f"{index}\nThe zqxsection.\n",
        "docs/quiet.md": unsearched % "page",
        "docs/inner/.meta.yml": "search:\n  exclude: true\n",
        "docs/inner/a.md": "# A\n\nThe zqxfolder.\n",
    }
    build(files, "mkdocs", "build", "-d", "out")
    assert planted_by_kb(tmp_path / "site/out", "kb-search") == set()


def searched(folder):
    """The addresses and the text that an export holds."""
    files = [file for file in folder.rglob("*.json*") if file.is_file()]
    return b" ".join(gzip.decompress(f.read_bytes()) if f.suffix == ".gz" else f.read_bytes() for f in files).decode()


HIDING = {
    "src/pots/__init__.py": '"""Pots."""\n\ndef fire():\n    """Bake the stoneware."""\n\n'
    'def skipped():\n    """Zqxskipped."""\n\ndef _glaze():\n    """Tenmoku."""\n'
}


def test_mkdocs_search_has_what_snippets_and_filters_show_after_a_dirty_build_too(build, tmp_path):
    settings = """
        site_name: A
        markdown_extensions: [pymdownx.snippets]
        plugins:
          - kb
          - mkdocstrings: {handlers: {python: {paths: ["sr*"], options: {filters: ["!skipped"]}}}}
        """
    pages = {"docs/index.md": "# Home\n\nPorcelain.\n", "docs/api.md": '# API\n\n--8<-- "part.txt"\n'}
    pages |= {"part.txt": ":::pots\n", "docs/site-packages/odd.mdown": "# Odd\n\nCeladon.\n"}
    build(HIDING | pages | {"mkdocs.yml": settings}, "mkdocs", "build", "-d", "out")
    build(HIDING | {"docs/index.md": "# Home\n\nPorcelain, raku.\n"}, "mkdocs", "build", "--dirty", "-d", "out")
    text = searched(tmp_path / "site/out/kb-search")
    assert [word for word in ("stoneware", "Tenmoku", "Celadon", "raku", "api/#pots.fire") if word not in text] == []
    assert planted_by_kb(tmp_path / "site/out", "kb-search") == set()


@pytest.mark.parametrize("order", [1, -1])
def test_mkdocs_search_has_every_language_at_its_own_address(build, tmp_path, order):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "French"}]
    plugins = [{"kb": {"audit": True}}, {"i18n": {"languages": languages}}][::order]
    pages = {"docs/index.md": "# Home\n\nPorcelain.\n", "docs/index.fr.md": "# Accueil\n\nLa [barbotine](kiln.md).\n"}
    pages |= {"docs/kiln.md": "# Kiln\n\nRaku.\n", "mkdocs.yml": f"site_name: A\nplugins: {plugins}\n"}
    said = build(pages, "mkdocs", "build", "--strict", "-d", "out")
    text = searched(tmp_path / "site/out/kb-search")
    assert [word for word in ("Porcelain", "barbotine", "Raku") if word not in text] == []
    assert set(re.findall(r'"\.\./([\w/]*)"', text)) == {"", "fr/", "kiln/"}
    assert said.count("3 entries") == 1


def test_sphinx_search_has_what_its_hooks_and_substitutions_made(build, tmp_path):
    conf = """
        import os, sys
        sys.path.insert(0, os.path.abspath("../src"))
        extensions = ["sphinx.ext.autodoc", "kb.sphinx"]
        rst_epilog = ".. |ware| replace:: Porcelain"
        kb_audit = True
        kb_settings = {"audit": {"ignore": ["should-not-export"]}}
        def setup(app):
            app.connect("autodoc-skip-member", lambda _, what, name, *rest: name not in ("fire", "_glaze"))
        """
    index = "Home\n====\n\n|ware|, as in :ref:`kiln`.\n\n.. _kiln:\n\n窑\n--\n\n.. automodule:: pots\n   :members:\n"
    build(HIDING | {"docs/conf.py": conf, "docs/index.rst": index}, "sphinx", "-qW", "docs", "out")
    text = searched(tmp_path / "site/out/_static/kb-search")
    assert [word for word in ("stoneware", "Tenmoku", "#pots.fire") if word not in text] == []
    assert planted_by_kb(tmp_path / "site/out", "_static/kb-search") == set()


def test_sphinx_search_is_in_the_language_of_the_build(build, tmp_path):
    words = {"Home": "Accueil", "Zqxfiring": "Cuisson", "Zqxenglish words.": "Porcelaine fine."}
    files = {
        "docs/conf.py": "extensions = ['kb.sphinx']\nlanguage = 'fr'\nkb_audit = True\n",
        "docs/index.rst": "Home\n====\n\nSee :ref:`hot`.\n\n.. _hot:\n\nZqxfiring\n---------\n\nZqxenglish words.\n",
        "docs/locales/fr/LC_MESSAGES/index.po": "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in words.items()),
    }
    build(files, "sphinx", "-qW", "docs", "out")
    assert "Cuisson" in searched(tmp_path / "site/out/_static/kb-search")
    assert planted_by_kb(tmp_path / "site/out", "_static/kb-search") <= {b"zqxfiring"}  # The heading's anchor.

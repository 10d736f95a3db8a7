"""Small sites, built by the real Sphinx and MkDocs. What they write is the right answer."""

import json
import os
import re
import subprocess
import sys
import zlib
from html import unescape
from urllib.parse import unquote

import pytest

URL = "https://example.org/p/"
PACKAGE = {
    "tea/__init__.py": """
        "Tea."
        from tea.pots import Pot, brew
        __all__ = ["Pot", "brew"]
    """,
    "tea/pots.py": """
        "Pots."
        from tea.cups import sip
        def brew():
            "Steep."
        class Vessel:
            "Holds."
            def fill(self):
                "Fill."
        class Pot(Vessel):
            "A pot."
            def pour(self):
                "Pour."
            def quiet(self): ...
    """,
    "tea/cups.py": """
        "Cups."
        def sip():
            "Sip."
        def spill(): ...
        class Cup:
            "A cup."
            def lift(self):
                "Lift."
    """,
    "tea/trays.py": """
        "Trays."
        def carry():
            "Carry."
        def drop():
            "Drop."
        def wipe():
            "Wipe."
        class Tray:
            "A tray."
            def tilt(self):
                "Tilt."
    """,
}
TITLES = ["安装", "参数", "参数", "Tensor 形状", "os.path.join", "C++ & Rust", "1. Intro", "Setup", "Setup", "Größe ø"]
TITLES += ["The `x_y` *option*", "Two  spaces", "What's new?", "⚙️ Gears"]
MARKDOWN = "# Guide\n\n" + "".join(f"## {title}\n\nText.\n\n" for title in TITLES)
RST = "Guide\n=====\n\n" + "".join(f"{title.replace('`', '``')}\n{'-' * 30}\n\nText.\n\n" for title in TITLES)


def generated(workspace, files, *command):
    """Build with kb and with the generator. Returns the knowledge base, and what the generator printed."""
    workspace.configure({"name": "docs", "path": "docs", "url": URL}, {"name": "tea", "path": "tea"})
    workspace.write(PACKAGE | files, under=".")
    environment = {**os.environ, "PYTHONPATH": str(workspace.folder), "PYTHONUTF8": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=workspace.folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return workspace.build(), done.stdout + done.stderr


def addresses(base):
    for entry in (base.show(row.id) for row in base.entries().entries):
        yield from filter(None, [entry.url])
        for text in (text for text in entry.texts if text.url):
            page = text.url.partition("#")[0]
            yield from (f"{page}#{section.anchor}" for section in text.sections if section.anchor)


def missing(base, out):
    """The addresses that are no page, or no anchor, of the built site."""
    found = []
    for address in addresses(base):
        page, _, anchor = address.removeprefix(URL).partition("#")
        file = out / unquote(page) / ("" if page.endswith(".html") else "index.html")
        ids = map(unescape, re.findall(r' id="([^"]*)"', file.read_text("utf-8"))) if file.is_file() else None
        found += [address] if ids is None or (anchor and anchor not in ids) else []
    return found


def published(out):
    """The address of each Python object, by the generator's own inventory."""
    rows = zlib.decompress((out / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode().splitlines()
    fields = (row.split() for row in rows if re.match(r"\S+ py:\w+ [01] ", row))  # Others are aliases.
    return {name: URL + to.replace("$", name) for name, _, _, to, *_ in fields}


def searched(folder):
    """The first paragraph at each address in a search index."""
    docs = json.loads((folder / "search_index.json").read_bytes())["docs"]
    return {doc["location"]: re.findall(r"<p>[^<]*</p>|$", doc["text"])[0] for doc in docs}


def broken(workspace):
    findings = workspace.run("audit", "--select", "broken-link", "--json").json["findings"]
    return sorted(re.search(r"gone[\w-]*", f["message"] + " gone-but-sound")[0] for f in findings)


SPHINX = {
    "docs/conf.py": """
        extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.autosectionlabel"]
        autosectionlabel_prefix_document = True
        myst_heading_anchors = 2
        source_suffix = {".rst": "restructuredtext", ".txt": "restructuredtext", ".md": "markdown"}
    """,
    "docs/index.md": """
        # Home

        ```{toctree}
        ---
        hidden:
        ---
        guide/rest
        guide/index
        api
        old
        genindex
        ```

        (how-hot)=
        ## Heat

        [a](tea.brew) [b](how-hot) [c](#how-hot) [d](guide/rest) [e](guide/index.md#c--rust) [f](genindex)
        <project:guide/index.md> [g](/api.rst) [h](#heat) {ref}`guide/rest:Setup` {doc}`generated/tea.trays.carry`

        [x](gone-1.md) [x](gone-2) [x](guide/index.md#gone-3) {ref}`gone-4` {doc}`gone-5` [x](#gone-6)
    """,
    "docs/guide/rest.rst": RST,
    "docs/guide/index.md": MARKDOWN,
    "docs/old.txt": "Old\n===\n\n:doc:`/guide/rest` :ref:`how-hot`\n\n.. py:function:: tea.stir()\n\n   Stir.\n",
    "docs/api.rst": """
        API
        ===

        .. autosummary::

           tea.cups.sip
           tea.trays.wipe

        .. autofunction:: tea.trays.drop
           :no-index:

        .. autofunction:: tea.brew

        .. autoclass:: tea.Pot
           :members:
           :inherited-members:

        .. automodule:: tea.cups
           :members:

        .. currentmodule:: tea.trays

        .. autosummary::
           :toctree: generated

           carry
           Tray
    """,
}


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_sphinx(workspace, builder):
    files = {**SPHINX, ".readthedocs.yaml": f"sphinx:\n  builder: {builder}\n"}
    base, said = generated(workspace, files, "sphinx", "-b", builder, "docs", "out")
    out = workspace.folder / "out"
    assert missing(base, out) == []
    shown = {name: url for name, url in published(out).items() if not name.endswith("__init__")}
    assert len(shown) == 11
    assert {name: base.show(name).url for name in shown} == shown
    assert broken(workspace) == sorted(set(re.findall(r"gone-\d", said))) == [f"gone-{n}" for n in range(1, 7)]


MKDOCS = {
    "docs/index.md": """
        # Home

        === "One"

            ## Heat

        === "Two things"

            Text.[^1]

        ## Heat

        ## Mine {#own}

        ## Up :rocket:

        [a](guide/a.md#setup_1) [b](#own) [c](#fn:1) [d](#heat_1) [e](#up) [f](api.md#tea.Pot.pour) [g](guide/README.md)
        [h](#heat) [i](TAB) [j][tea.brew]

        [x](gone-1.md) [x](guide/a.md#gone-2) [x](#gone-3) [x](api.md#gone-4)

        [^1]: A note.
    """,
    "docs/guide/a.md": MARKDOWN,
    "docs/guide/README.md": "# Guides\n\nText.\n",
    "docs/api.md": """
        # API

        ::: tea.brew

        ::: tea.Pot
            options:
              inherited_members: true

        ::: tea.cups

        ::: tea.trays
            options:
              members: [carry]
    """,
}
SETTINGS = """
site_name: Tea
theme: {{name: material, font: false}}
use_directory_urls: {folders}
validation: {{anchors: warn}}
plugins: [search, mkdocstrings]
markdown_extensions:
  - attr_list
  - footnotes
  - pymdownx.emoji
  - pymdownx.superfences
  - pymdownx.tabbed: {{alternate_style: true, {tabs}}}
  - toc: {{{toc}}}
"""
PYMDOWNX = "slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}"


@pytest.mark.parametrize(
    ("folders", "toc", "tabs", "tab"),
    [
        (True, "", "", "#__tabbed_1_2"),
        (False, PYMDOWNX, PYMDOWNX, "#two-things"),
        (True, "slugify: !!python/name:markdown.extensions.toc.slugify_unicode '', separator: _", "", "#__tabbed_1_1"),
    ],
    ids=["usual", "pymdownx", "unicode"],
)
def test_mkdocs(workspace, folders, toc, tabs, tab):
    files = {**MKDOCS, "mkdocs.yml": SETTINGS.format(folders=folders, toc=toc, tabs=tabs)}
    files["docs/index.md"] = files["docs/index.md"].replace("TAB", tab)
    base, said = generated(workspace, files, "mkdocs", "build", "--site-dir", "out")
    out = workspace.folder / "out"
    assert missing(base, out) == []
    shown = published(out)
    assert len(shown) == 10
    assert {name: base.show(name).url for name in shown} == shown
    workspace.run("export", workspace.folder / "search", "--format", "material")
    ours, theirs = (searched(folder / "search") for folder in (workspace.folder, out))
    places = [url.removeprefix(URL) for url in shown.values()]
    assert [ours[place] for place in places if place in theirs] == [
        theirs[place] for place in places if place in theirs
    ]
    assert ours[shown["tea.Pot.pour"].removeprefix(URL)] == "<p>Pour.</p>"
    # MkDocs checks links before pymdownx has named the tabs, so for that one link the page has the last word.
    assert f'id="{tab[1:]}"' in (out / "index.html").read_text("utf-8")
    assert [line for line in re.findall("(?m)^WARNING.*", said) if "gone" not in line and tab not in line] == []
    assert broken(workspace) == sorted(set(re.findall(r"gone-\d", said))) == [f"gone-{n}" for n in range(1, 5)]

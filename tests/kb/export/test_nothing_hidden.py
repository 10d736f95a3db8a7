"""A word is planted in each kind of hidden place, and looked for in every byte of every format.

Each such word starts with "zqx", which stemming and folding leave as it is, so that finds its index terms too.
"""

import gzip
import json
import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from whoosh.index import open_dir

import kb
from kb.export.formats import FORMATS
from kb.server.app import create_app

PLANTED = re.compile(rb"zqx[a-z]*", re.IGNORECASE)
PACKAGE = '''
"""Pots."""

def fire(heat):
    """Bakes the stoneware."""

def cool():
    """See :func:`vault.chill`."""

def glaze():
    """Coats a pot."""
'''
PRIVATE_PACKAGE = '''
"""The zqxmoduledoc."""

class Zqxbase:
    def zqxinherited(self):
        """The zqxmember."""

def chill(zqxcodeparameter):
    """The zqxborrowed summary.

    Examples:
        >>> chill("zqxexample")
    """

zqxalias = chill
'''
GUIDE = """
Guide
=====

Porcelain, in :ref:`steps`, in :doc:`later` and in `the plan <later.rst>`_.

.. toctree::

   later

.. py:function:: vault.chill(hours)

   Rests the kiln.

   COPY-FROM: vault.chill
"""
NOTES = """
Zqxtitle
========

The zqxintroduction of it.

.. autosummary::

   pots.fire

.. autofunction:: pots.glaze

.. _steps:

Zqxheading
----------

.. image:: zqxpicture.gif

.. code:: python

   import pots as zqxshort

.. py:function:: pots.fire(heat, zqxparameter=None)
   :canonical: zqxcanonical.fire

   The zqxnote on it, with :math:`zqxformula`.

   .. deprecated:: 2.0
      Use zqxsuccessor.

   :param heat: The zqxmeaning.
   :returns: The zqxresult.

.. py:function:: pots.glaze(zqxbare)
"""
PICTURE = b"GIF89a\x01\x00\x01\x00\x00\x00\x00zqxpixels"
THREAD = [
    {
        "html_url": f"https://github.com/a/b/pull/1#discussion_r{number}",
        "pull_request_url": "https://api.github.com/repos/a/b/pulls/1",
        "user": {"login": "potter"},
        "created_at": f"2020-01-0{number}T00:00:00Z",
        "path": path,
        "diff_hunk": f"@@ -0,0 +1 @@\n+{quote}",
        "body": "A remark.",
    }
    for number, (path, quote) in enumerate([("guide.rst", "Guide"), ("zqxfolder/zqxnotes.rst", "zqxquote")], 1)
]
SITE = {"url": "https://example.org/", "site": "sphinx"}


def planted_in(folder):
    """The planted words in the names and the bytes of an export's files, unpacked."""
    found = set()
    for path in folder.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        if path.suffix == ".gz":
            data = gzip.decompress(data)
        elif path.suffix == ".inv":
            data += zlib.decompress(data.split(b"zlib.\n", 1)[1])
        elif path.suffix == ".toc":  # Whoosh packs its stored fields and its terms.
            with open_dir(path.parent).reader() as reader:
                data = repr([*reader.all_stored_fields(), *reader.all_terms()]).encode()
        elif path.suffix in (".trm", ".pst", ".col"):
            continue
        found.update(PLANTED.findall(bytes(path.relative_to(folder)) + b" " + data))
    return {word.decode().lower() for word in found}


def export_all(workspace, **filters):
    for format in FORMATS:
        kb.Project(workspace.folder).export(workspace.folder.parent / "out" / format, format, **filters)
    return workspace.folder.parent / "out"


def words_of(out):
    return (out / "ndjson/entries.ndjson").read_text("utf-8")


@pytest.fixture
def mixed(workspace):
    """Two public sources and two private ones, which describe each other's APIs."""
    workspace.write({"__init__.py": PACKAGE}, under="pots")
    workspace.write({"__init__.py": PRIVATE_PACKAGE}, under="zqxcode/vault")
    workspace.write({"guide.rst": GUIDE, "later.rst": "Later\n=====\n\nCeladon.\n", "pull.json": json.dumps(THREAD)})
    private = {"zqxnotes.rst": NOTES, "zqxpicture.gif": PICTURE, "bad.rst": b"zqx\xff"}
    workspace.write(private, under="private/zqxfolder")
    workspace.configure(
        {"name": "docs", "path": "docs", **SITE},
        {"name": "pots", "path": "pots"},
        {"name": "zqxsource", "path": "private", "url": "https://zqxhost.example.org/", "site": "sphinx"},
        {"name": "zqxpackage", "path": "zqxcode/vault"},
        labels={"zqxsource:**": ["design-doc"]},
    )
    return workspace


def test_source_that_is_left_out_adds_nothing_to_any_format(mixed):
    planted = planted_in(export_all(mixed))
    places = "title introduction heading pixels short parameter note formula successor meaning result bare quote source"
    places += " host folder notes package moduledoc member codeparameter borrowed example alias"
    assert planted >= {f"zqx{place}" for place in places.split()}

    out = export_all(mixed, source=["docs", "pots"])
    assert planted_in(out) == set()
    for kept in ("Porcelain", "stoneware", "Coats", "Rests the kiln", "vault.chill(hours)", "A remark", "the plan"):
        assert kept in words_of(out)


def test_store_of_an_older_format_keeps_only_what_is_evidently_public(mixed):
    mixed.build()
    with closing(sqlite3.connect(mixed.project.store)) as db, db:
        db.execute("delete from contributions")
        db.execute("update entries set digest = x''")
    mixed.project.config.unlink()
    out = export_all(mixed, source=["docs", "pots"])
    assert planted_in(out) == set()
    assert "pots.fire(heat)" in words_of(out)


@pytest.mark.parametrize("filters", [{"kind": ["api"]}, {"tag": ["basic-concept"]}])
def test_page_that_a_filter_leaves_out_gives_no_title_path_or_category(workspace, filters):
    overview = "Zqxtitle\n========\n\nThe zqxintroduction of it.\n\n.. toctree::\n\n   ../guide\n\n"
    overview += ".. _steps:\n\nZqxheading\n----------\n\n.. autosummary::\n\n   pots.fire\n"
    links = "Porcelain, in :ref:`steps` and :doc:`zqxfolder/zqxpage`.\n"
    guide = f"Guide\n=====\n\n{links}\n.. py:function:: pots.fire()\n\n   Bakes. {links}"
    workspace.write({"guide.rst": guide, "zqxfolder/zqxpage.rst": overview})
    labels = {"docs:guide.rst": ["basic-concept"], "docs:zqxfolder/*": ["design-doc"]}
    workspace.configure({"name": "docs", "path": "docs", **SITE}, labels=labels)
    out = export_all(workspace, **filters)
    assert planted_in(out) == set()
    assert "Porcelain" in words_of(out)


def test_page_with_no_address_adds_nothing_to_a_published_api(mixed):
    mixed.write({"zqxfolder/zqxnotes.rst": NOTES, "api.rst": "API\n===\n\n.. autofunction:: pots.fire\n"})
    addresses = {"api.rst": "api.html", "guide.rst": "guide.html"}
    mixed.configure({"name": "docs", "path": "docs", "addresses": addresses, **SITE}, {"name": "pots", "path": "pots"})
    out = export_all(mixed, published=True)
    assert planted_in(out) == set()
    assert ("stoneware" in words_of(out), "Coats" in words_of(out)) == (True, False)


def test_folder_that_holds_the_store_is_refused(workspace):
    workspace.write({"a.md": "# A\n\nWords.\n"})
    ran = workspace.run("export", workspace.folder, "--format", "llms")
    assert (ran.status, "holds the store" in ran.err) == (2, True)


def cell(source, *tags):
    return {"cell_type": "markdown", "metadata": {"tags": list(tags)}, "source": source}


DRAFT = "---\n%s\n---\n\n# Zqxtitle\n\nThe zqxbody. ![](zqxpicture.gif)\n"
UNPUBLISHED = {
    "mk/mkdocs.yml": """
        site_name: Pots
        markdown_extensions: [attr_list]
        plugins: [macros]
        exclude_docs: zqxexcluded.md
        draft_docs: zqxdrafts/
        nav:
          - index.md
          - Zqxnav: [zqxdraft.md]
        """,
    "mk/docs/index.md": """
        # Home

        Porcelain, with [a plan](zqxdraft.md), [a part](#zqxanchor) and [another][later].

        <!-- zqxcomment --> {# zqxjinja #} {% comment %} zqxliquid {% endcomment %}

        <div hidden>zqxelement</div>

        ## Zqxsection { #zqxanchor data-search-exclude }

        The zqxunsearched, $zqxformula$ and ![](zqxpicture.gif).

        ### Zqxsubsection

        ## Celadon

        [later]: zqxunlisted.md
        """,
    "mk/docs/zqxpicture.gif": PICTURE,
    "mk/docs/zqxdraft.md": DRAFT % "draft: true",
    "mk/docs/zqxunlisted.md": DRAFT % "unlisted: true",
    "mk/docs/zqxunpublished.md": DRAFT % "published: false",
    "mk/docs/zqxquiet.md": DRAFT % "search: {exclude: true}",
    "mk/docs/zqxinvalid.md": DRAFT % "draft: [true",
    "mk/docs/zqxexcluded.md": DRAFT % "title: Zqxother",
    "mk/docs/zqxdrafts/a.md": DRAFT % "title: Zqxother",
    "mk/docs/book.ipynb": json.dumps(
        {"nbformat": 4, "metadata": {}, "cells": [cell("# Book\n\nRaku."), cell("zqxcell", "remove-cell")]}
    ),
    "sp/conf.py": "extensions = ['myst_parser']\nexclude_patterns = ['zqxnotes.rst']\n",
    "sp/index.rst": """
        Manual
        ======

        Bisque, in :ref:`steps`.

        .. toctree::

           zqxnosearch

        .. todo:: The zqxtodo.

        .. only:: internal

           The zqxonly.

           .. py:function:: pots.zqxfunction()

        .. ifconfig:: level == "staff"

           The zqxifconfig.
        """,
    "sp/myst.md": "# Myst\n\nSlip.\n\n% zqxpercent\n",
    "sp/zqxnosearch.rst": ":nosearch:\n\nZqxtitle\n========\n\n.. py:function:: pots.zqxdescribed()\n",
    "sp/zqxnotes.rst": NOTES,
}


@pytest.fixture
def sites(workspace):
    workspace.write({"__init__.py": PACKAGE}, under="pots")
    workspace.write(UNPUBLISHED)
    workspace.configure(
        {"name": "guide", "path": "docs/mk", "url": "https://example.org/"},
        {"name": "manual", "path": "docs/sp", "url": "https://example.org/manual/"},
        {"name": "pots", "path": "pots"},
    )
    return workspace


def test_what_a_site_does_not_publish_is_in_no_format(sites):
    out = export_all(sites)
    assert planted_in(out) == set()
    for kept in ("Porcelain, with a plan, a part and another", "Celadon", "Raku", "Bisque", "Slip", "stoneware"):
        assert kept in words_of(out)
    assert "kb: left out 9 unpublished pages, which" in sites.run("export", out / "feed", "--format", "feed").err
    assert sites.run("search", "zqxbody", "--json").json["total"] == 7


def test_page_that_becomes_a_draft_leaves_no_file_and_no_cache_behind(workspace):
    page = "# Zqxtitle\n\nThe zqxbody. ![](zqxpicture.gif)\n"
    workspace.write({"a.md": "# A\n\nSee [this](zqxfolder/b.md).\n", "zqxfolder/b.md": page})
    workspace.write({"zqxfolder/zqxpicture.gif": PICTURE})
    assert planted_in(export_all(workspace)) >= {"zqxtitle", "zqxbody", "zqxfolder", "zqxpixels"}
    workspace.write({"zqxfolder/b.md": f"---\ndraft: true\n---\n{page}"})
    assert planted_in(export_all(workspace)) == set()
    assert not PLANTED.search(zlib.decompress((workspace.project.state / "export.cache").read_bytes()))


def test_upgraded_store_knows_its_drafts_by_their_front_matter(tmp_path):
    old = Path(__file__).parents[2] / "compatibility/format-2/kb.db.gz"
    (store := tmp_path / "kb.db").write_bytes(gzip.decompress(old.read_bytes()))
    with closing(sqlite3.connect(store)) as db, db:
        key, title = db.execute("select id, title from entries where path like '%memory_pool.md'").fetchone()
        db.execute("insert into properties values (?, 99, 'draft', 'True')", (key,))
    done = kb.Project(store).export(tmp_path / "out", "ndjson")
    assert "left out 1 unpublished page, which `kb status` lists." in done.notes
    documents = [json.loads(line) for line in (tmp_path / "out/entries.ndjson").read_text("utf-8").splitlines()]
    assert (len(documents), title in {document["title"] for document in documents}) == (35, False)
    with kb.open(store) as base:
        assert base.show(key).unpublished == "draft"


def test_store_alone_exports_no_folder_of_the_machine_that_built_it(sites, tmp_path):
    sites.configure({"name": "guide", "path": str(sites.folder / "docs/mk")}, {"name": "pots", "path": "pots"})
    folder = shutil.move(sites.folder, tmp_path / "zqxmachine")
    (folder / "kb.yaml").write_text((folder / "kb.yaml").read_text().replace(str(sites.folder), str(folder)))
    kb.Project(folder).build()
    store = shutil.copy(folder / ".kb/kb.db", tmp_path / "kb.db")
    shutil.rmtree(folder)
    notes = [note for name in FORMATS for note in kb.Project(store).export(tmp_path / "out" / name, name).notes]
    assert (planted_in(tmp_path / "out"), "zqxmachine" in "".join(notes)) == (set(), False)


def test_server_shows_nothing_unpublished_and_no_folder_and_follows_builds(sites):
    base = sites.build()
    with TestClient(create_app(base, title="Docs")) as client:
        ids = [entry.id for entry in base.entries().entries]
        routes = ["", "api/entries", "api/tree", "api/status", "api/search?q=porcelain&facets=true"]
        routes += [f"{route}/{key}" for route in ("api/entries", "page") for key in ids]
        replies = b" ".join(client.get(f"/{route}").content for route in routes)
        assert b"Porcelain" in replies
        assert (PLANTED.findall(replies), bytes(sites.folder) in replies) == ([], False)
        assert client.get("/api/search?q=zqxbody").json()["total"] == 0

        sites.build({"mk/docs/zqxdraft.md": DRAFT % "draft: false"})
        key = base.show("zqxdraft.md").id
        picture = re.search(r"pictures/\w+\.gif\?entry=\w+", client.get(f"/page/{key}").text)[0]
        assert client.get(f"/{picture}").content == PICTURE
        sites.build({"mk/docs/zqxdraft.md": DRAFT % "draft: true"})
        assert client.get(f"/{picture}").status_code == 404


def test_older_version_of_an_api_is_exported_only_when_its_source_is_named(workspace):
    workspace.write({"__init__.py": 'def fire():\n    """The zqxold."""\ndef dry():\n    """Airs."""\n'}, "old/pots")
    workspace.write({"__init__.py": 'def fire():\n    """Bakes."""\n'}, "new/pots")
    workspace.write({"old/pots/guide.md": "# Guide\n", "new/pots/guide.md": "# Guide\n"}, under=".")
    workspace.configure({"name": "old", "path": "old/pots"}, {"name": "new", "path": "new/pots"})
    out = export_all(workspace)
    assert (planted_in(out), "Bakes" in words_of(out), "Airs" in words_of(out)) == (set(), True, True)
    assert (planted_in(export_all(workspace, source=["old"])), "Bakes" in words_of(out)) == ({"zqxold"}, False)

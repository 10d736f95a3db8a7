"""Edits that show only in another file's entries, each by one way alone. Random edits seldom hit upon these."""

import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from kb.ingest import survey
from kb.ingest.sites import unpublished
from kb.store.build_cache import Cache
from kb.store.writer import Writer

INIT, NOTICE = "tea/__init__.py", "This text was taken over from another library."
BREW = 'def brew(x: "Pot"):\n    """Brews.\n\n    >>> brew(1)\n    """\n'
NAV = "site_name: Tea\nnav: [{Pots: [a.md]}]\n"
ALIAS = "| API | In tea | Category | Notes |\n|-|-|-|-|\n| coffee.boil | - | alias | Another name for coffee.brew. |"
ROW = "api_mappings: [{source_api: coffee.%s, %s}]"


def borrowed(number, then="It stirs the cup, over and over, $ times."):
    return f'def stir{number}():\n    """{NOTICE}\n\n    {then.replace("$", str(number))}\n    """\n'


# Each has the files of the source "docs", and then the file that changes, its old words and its new ones.
EDITS = {
    "a copied example": (
        {INIT: BREW, "a.rst": ".. py:function:: tea.pour(x)\n\n   COPY-FROM: tea.brew\n"},
        (INIT, "brew(1)", "brew(2)"),
    ),
    "the line of a native member": (
        {INIT: "from tea._c import Pot", "tea/_c.pyi": "class Pot: ...", "a.rst": ".. autofunction:: tea.Pot.fill"},
        ("a.rst", "..", "Pots.\n\n.."),
    ),
    "an opening that becomes common": (
        {INIT: "".join(map(borrowed, range(14))) + 'def pour():\n    """Pours."""'},
        (INIT, "Pours.", NOTICE),
    ),
    "a second sentence that becomes common": (
        {
            INIT: "".join(
                borrowed(n, "See the original for all of it." if n < 2 else "It stirs $ times, over and over.")
                for n in range(15)
            )
        },
        (INIT, "It stirs 7 times, over and over.", "See the original for all of it."),
    ),
    "a new type": ({INIT: BREW, "tea/cups.py": "class Urn: ..."}, ("tea/cups.py", "Urn", "Pot")),
    "a nav above the source": ({"../mkdocs.yml": NAV, "a.md": "# A", "b.md": "# B"}, ("../mkdocs.yml", "a.md", "b.md")),
    "a picture": ({"a.md": "# A\n\n![It](pot.png)"}, ("pot.png", "", "PNG")),
    "a category's introduction": (
        {
            "index.rst": "Top\n===\n\n.. toctree::\n\n   a\n",
            "a.rst": "A\n=\n\nOf tea.\n\n.. toctree::\n\n   b\n",
            "b.md": "# B",
        },
        ("a.rst", "Of tea", "Of milk"),
    ),
    "the title that a page stands under": (
        {
            "index.md": "```{toctree}\na\nc\n```",
            "a.md": "---\ntitle: A\n---\n```{toctree}\nb\n```\n## Pots",
            "b.md": "# B\n\n" + "The pot is of clay, and it holds the tea. " * 20,
            "c.md": "# C",
            "conf.py": "extensions = ['myst_parser']",
        },
        ("a.md", "Pots", "Design"),
    ),
    "the section of an overview": (
        {
            "a.md": "# A",
            "index.rst": "Top\n===\n\n.. toctree::\n\n   a\n   pots/index\n",
            "pots/index.rst": "Pots\n====\n\n.. toctree::\n\n   b\n",
            "pots/b.md": "# Overview",
        },
        ("pots/index.rst", "Pots", "Urns"),
    ),
    "a private API that a page lists": (
        {INIT: "", "tea/_core.py": BREW, "a.rst": "A\n=\n\nTea."},
        ("a.rst", "Tea.", ".. autofunction:: tea._core.brew"),
    ),
    "a module's summary": ({INIT: f'"""Of tea."""\n{BREW}'}, (INIT, "Of tea", "Of milk")),
    "the last link to a page": (
        {"../mkdocs.yml": NAV, "a.md": "# A\n\n[It](b.md)", "b.md": "# B"},
        ("a.md", "[It](b.md)", "It"),
    ),
    "a link's target, with its page": (
        {"a.rst": "A\n=\n\n.. _pot:\n\nPot\n---\n\nSee :ref:`pot`."},
        ("a.rst", "Pot\n---", "Urn\n---"),
    ),
    "what an alias names": (
        {
            "a.yaml": ROW % ("brew", "target_api: tea.brew, remark: Hot."),
            "b.yaml": ROW % ("boil", "alias_of: coffee.brew"),
        },
        ("a.yaml", "Hot", "Cold"),
    ),
    "a page's language": ({"a.it.md": "# Tè", "b.it.md": "# Latte"}, ("a.md", "", "# Tea\n\nA pot.")),
    "an alias's language": (
        {
            "a.zh-tw.md": "# A",
            "b.zh-tw.md": ALIAS,
            "c.yaml": ROW % ("brew", f"target_api: tea.brew, remark: {'水开了。' * 9}"),
        },
        ("a.md", "", "# A"),
    ),
    "a short name": (
        {
            INIT: BREW,
            "a.md": "# A\n\n```python\nimport tea as t\n```",
            **{f"{n}.md": "```python\nt.brew()\n```" for n in range(8)},
        },
        ("a.md", "as t", "as u"),
    ),
    "a repository's first docs": ({"src/pots/README.md": "# Pots\n\nOf clay."}, ("docs/a.md", "", "# A")),
    "what a record supersedes": (
        {
            f"adr/000{n}-pots.md": f"# {n}. Pots\n\nStatus: accepted\n\n## Context\n\nTea.\n\n## Decision\n\nClay."
            for n in (1, 2)
        },
        ("adr/0002-pots.md", "Clay.", "Clay. This ADR supersedes ADR-1."),
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_and_its_undoing_reach_all_that_shows_it(workspace, check_build, name):
    files, (path, old, new) = EDITS[name]
    workspace.build(files)
    workspace.write({path: files.get(path, "").replace(old, new, 1)})
    check_build(workspace.folder)
    (workspace.folder / "docs" / path).unlink()
    workspace.write(files)
    check_build(workspace.folder)


def test_an_anchor_of_a_built_page_mends_a_link(workspace, check_build):
    workspace.configure({"name": "docs", "path": "docs", "built": "site"})
    workspace.write({"a.html": '<h1>A</h1><a href="b.html#pot">It</a>', "b.html": "<h1>B</h1><p>Tea."}, under="site")
    workspace.build({"a.md": "# A\n\n[It](b.md#pot)", "b.md": "# B\n\nTea."})
    workspace.write({"b.html": '<h1>B</h1><p>Tea.</p><footer id="pot"></footer>'}, under="site")
    check_build(workspace.folder)


def test_a_page_is_published_when_its_day_comes(workspace, check_build, monkeypatch):
    workspace.build({"_config.yml": "title: Tea", "_posts/2999-01-01-pots.md": "---\ntitle: Pots\n---\nOf clay."})
    for module in (survey, unpublished):
        monkeypatch.setattr(module, "date", SimpleNamespace(today=lambda: date(2999, 1, 2)))
    check_build(workspace.folder)


PAGES = {"a.md": "# A\n\n[It](b.md#pot)", "b.md": "# B\n\n## Pot", "c.md": "# C"}


@pytest.mark.parametrize("lost", ["store", "cache"])
def test_a_build_of_which_only_a_half_was_saved_misleads_no_later_one(workspace, check_build, monkeypatch, lost):
    workspace.build(PAGES)
    workspace.write({"b.md": "# B\n\n## Urn"})
    with monkeypatch.context() as patch:
        if lost == "store":
            patch.setattr(Writer, "_write_meta", lambda _: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                workspace.build()
        else:
            patch.setattr(Cache, "save", lambda *_, **__: None)
            workspace.build()
    workspace.write({"b.md": PAGES["b.md"]} if lost == "cache" else {"c.md": "# C\n\nCups."})
    check_build(workspace.folder)


def test_an_entry_that_another_program_deleted_comes_back(workspace, check_build):
    workspace.build(PAGES)
    with closing(sqlite3.connect(workspace.project.store)) as db, db:
        db.execute("delete from entries where path = 'a.md'")
    workspace.write({"c.md": "# C\n\nCups."})
    check_build(workspace.folder)


def test_a_file_that_could_not_be_read_for_a_while_comes_back(workspace, check_build, monkeypatch):
    def read_bytes(file):
        if file.name == "b.md":
            raise PermissionError(13, "Permission denied")
        return file.read_bytes()

    workspace.build(PAGES)
    workspace.write({"b.md": PAGES["b.md"]})
    with monkeypatch.context() as patch:
        patch.setattr(survey, "read_bytes", read_bytes)
        check_build(workspace.folder)
    check_build(workspace.folder)

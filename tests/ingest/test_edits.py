"""An edit that no other entry can see is built without linking the whole project, and gives the same store."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

import kb
from kb.config.project import ProjectPaths
from kb.ingest import corpus
from kb.ingest.build import build
from kb.store.writer import Changes

LONG = "It heats the water, waits for as long as the leaves need, and pours. " * 3
FILES = {
    "index.rst": "Top\n===\n\nThe manual.\n\n.. toctree::\n\n   a\n   b\n",
    "a.md": "# A\n\nA kettle.\n\nSee [b](b.md#tea), and `tea.brew`.\n",
    "b.md": "# B\n\nA pot.\n\n## Tea\n\nGreen.\n",
    "brew.rst": f".. _brew:\n\nbrew\n====\n\n.. py:function:: tea.brew(x)\n\n{LONG}\n\nUse:\n\nCOPY-FROM: tea.brew\n",
    "tea/__init__.py": 'def brew(x):\n    """Brews.\n\n    >>> brew(1)\n    """\ndef pour():\n    """Pours."""',
}


@pytest.fixture
def linked(workspace, monkeypatch):
    """Gains an item whenever a whole project is linked."""
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["tea"]}, {"name": "tea", "path": "docs/tea"})
    calls, original = [], corpus.linked_corpus
    monkeypatch.setattr(corpus, "linked_corpus", lambda *given: calls.append(1) or original(*given))
    return calls


def stored(folder):
    with closing(sqlite3.connect(folder / ".kb/kb.db")) as db:
        (priors,) = db.execute("select priors from search_totals").fetchone()
        entries = {(*row, priors[number]) for number, *row in db.execute("select number, id, digest from entries")}
        tables = ("files", "warnings", "categories", "listings", "short_names", "search_words")
        rows = [set(db.execute(f"select * from {table}")) for table in tables]
    with kb.open(folder) as base:
        return entries, rows, [base.search(query) for query in ("kettle", "reshape", "内存", "grid OR tea")]


def assert_equals_a_full_build(folder):
    edited = stored(folder)
    build(ProjectPaths(folder), full=True)
    assert edited == stored(folder)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.md", "See", "An urn, or `nothing.known`.\n\nSee"),
        ("a.md", "See [b](b.md#tea), and", "See"),
        ("b.md", "Green.", "Green, or from the kettle."),
        ("b.md", "A pot.\n", "A pot.\n\nThis moves the heading down.\n"),
        ("brew.rst", "COPY-FROM", "It needs a kettle.\n\nCOPY-FROM"),
    ],
)
def test_an_edit_of_prose_links_only_its_own_file(workspace, linked, path, old, new):
    workspace.build(FILES)
    linked.clear()
    workspace.build({path: FILES[path].replace(old, new)})
    assert (linked, workspace.built.changes) == ([], Changes(changed=1))
    assert_equals_a_full_build(workspace.folder)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.md", "# A", "# Urns"),
        ("a.md", "See", "`tea.pour`. See"),
        ("a.md", "See", "[Gone](gone.md). See"),
        ("a.md", "See", "```python\nimport tea as t\nt.brew(1)\n```\n\nSee"),
        ("a.md", "# A", "---\ntags: [design-doc]\n---\n# A"),
        ("b.md", "## Tea", "## Coffee"),
        ("index.rst", "   b\n", ""),
        ("brew.rst", LONG, "See :func:`tea.pour`."),
        ("brew.rst", "COPY-FROM", ".. deprecated:: 2.0\n\nCOPY-FROM"),
        ("tea/__init__.py", "brew(1)", "brew(2)"),
    ],
)
def test_an_edit_that_other_entries_may_show_links_the_project(workspace, linked, path, old, new):
    workspace.build(FILES)
    linked.clear()
    workspace.build({path: FILES[path].replace(old, new)})
    assert linked
    assert_equals_a_full_build(workspace.folder)


def test_a_cache_from_another_build_is_not_trusted(workspace, linked):
    workspace.build(FILES)
    cache = workspace.project.state / "cache.db"
    earlier = cache.read_bytes()
    workspace.build({"a.md": FILES["a.md"] + "\nAn urn."})
    cache.write_bytes(earlier)
    linked.clear()
    workspace.build({"b.md": FILES["b.md"] + "\nBlack."})
    assert linked
    assert_equals_a_full_build(workspace.folder)


def test_random_edits_give_what_a_full_build_gives(demo, tmp_path, linked):
    folder, chance = shutil.copytree(demo, tmp_path / "demo"), random.Random(1)
    pages = sorted(file for file in folder.rglob("*") if file.suffix in (".md", ".rst"))
    spare = [line for page in pages for line in page.read_text("utf-8").splitlines()]
    build(ProjectPaths(folder))
    alone = 0
    for _ in range(30):
        lines = (page := chance.choice(pages)).read_text("utf-8").splitlines()
        at = chance.randrange(len(lines) + 1)
        lines[at : at + chance.randrange(2)] = chance.choice(
            [[], ["", chance.choice(spare), ""], ["", "A kettle.", ""]]
        )
        page.write_text("\n".join(lines) + "\n", "utf-8")
        linked.clear()
        if build(ProjectPaths(folder)).changes.changed and not linked:
            alone += 1
            assert_equals_a_full_build(folder)
    assert alone >= 5

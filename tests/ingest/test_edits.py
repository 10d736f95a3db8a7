"""An edit costs what it changes, and gives the store that a full build would."""

import os
import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import kb
from kb.config.project import ProjectPaths
from kb.ingest import corpus, survey
from kb.ingest.build import build
from kb.ingest.link.joining import Joined
from kb.ingest.sources import stamps

LONG = "It heats the water, waits for as long as the leaves need, and pours. " * 3
FILES = {
    "index.rst": "Top\n===\n\nThe manual.\n\n.. toctree::\n\n   a\n   b\n   sub/index\n",
    "a.md": "# A\n\nA kettle.\n\nSee [b](b.md#tea), and `tea.brew`.\n\n[Milk](b.md#milk).\n",
    "sub/index.md": "# Cups\n\nFor tea. Small.\n",
    "sub/mug.md": "# Mug\n",
    "b.md": "# B\n\nA pot.\n\n[Sugar](#sugar).\n\n## Tea\n\nGreen.\n",
    "brew.rst": f".. _brew:\n\nbrew\n====\n\n.. py:function:: tea.brew(x)\n\n{LONG}\n\nUse:\n\nCOPY-FROM: tea.brew\n",
    "tea/__init__.py": 'def brew(x):\n    """Brews.\n\n    >>> brew(1)\n    """\ndef pour():\n    """Pours."""',
}


@pytest.fixture
def joined(workspace, monkeypatch):
    """Gains the title of each entry whose drafts a build looks at."""
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["tea"]}, {"name": "tea", "path": "docs/tea"})
    titles, original = set(), Joined._join
    monkeypatch.setattr(Joined, "_join", lambda *given: titles.add((found := original(*given))[0].title) or found)
    return titles


def stored(folder):
    with closing(sqlite3.connect(folder / ".kb/kb.db")) as db:
        (priors,) = db.execute("select priors from search_totals").fetchone()
        entries = {(*row, priors[number]) for number, *row in db.execute("select number, id, digest from entries")}
        tables = ("files", "warnings", "categories", "entry_categories", "listings", "short_names", "search_words")
        rows = [set(db.execute(f"select * from {table}")) for table in tables]
    with kb.open(folder) as base:
        return entries, rows, [base.search(query) for query in ("kettle", "reshape", "内存", "grid OR tea")]


def assert_equals_a_full_build(folder):
    edited = stored(folder)
    build(ProjectPaths(folder), full=True)
    assert edited == stored(folder)


@pytest.mark.parametrize(
    ("path", "old", "new", "titles"),
    [
        ("sub/mug.md", "Mug\n", "Mug\n\nAn urn, or `nothing.known`.", "Mug"),
        ("sub/mug.md", "Mug\n", "Mug\n\n`tea.pour`. [Gone](gone.md).", "Cups Mug"),  # Its neighbour's tag moves.
        ("sub/mug.md", "Mug\n", "Mug\n\n```python\nimport tea as t\nt.brew(1)\n```\n", "Mug"),
        ("sub/index.md", "Small.", "Small and round.", "Cups"),
        ("a.md", "See [b](b.md#tea), and", "See", "A B"),
        ("b.md", "A pot.\n", "A pot.\n\nThis moves the heading down.\n", "B"),
        ("b.md", "Green.", "Green.\n\n## Coffee\n\nBlack.", "B"),
        ("b.md", "## Tea", "## Coffee", "A B"),
        ("b.md", "Green.", "Green.\n\n## Milk", "A B"),
        ("b.md", "Green.", "Green.\n\n## Sugar", "B"),
        ("brew.rst", "COPY-FROM", ".. deprecated:: 2.0\n\nCOPY-FROM", "tea.brew"),
        ("brew.rst", LONG, "See :func:`tea.pour`.", "tea.brew tea.pour"),
        ("tea/__init__.py", "brew(1)", "brew(2)", "tea.brew"),
        ("tea/__init__.py", "Pours.", "Pours it.", "tea.pour"),
        ("sub/mug.md", "# Mug", "# Urn", "B Urn"),  # Each link is resolved again, and one needs the anchors of B.
        ("sub/urn.md", "", "# Urn", "B Urn"),
        ("index.rst", "   b\n", "", "B Top"),
    ],
)
def test_an_edit_costs_only_the_entries_that_can_show_it(workspace, joined, path, old, new, titles):
    workspace.build(FILES)
    joined.clear()
    workspace.build({path: FILES.get(path, "").replace(old, new)})
    assert " ".join(sorted(joined)) == titles
    assert_equals_a_full_build(workspace.folder)


@pytest.mark.parametrize(
    "damage", ["", "delete from results where label = 'Steps' and cast(key as text) like '%links'"]
)
def test_a_cache_from_another_build_or_with_a_part_missing_is_not_trusted(workspace, joined, damage):
    workspace.build(FILES)
    cache = workspace.project.state / "cache.db"
    earlier = cache.read_bytes()
    workspace.build({"a.md": FILES["a.md"] + "\nAn urn."})
    if damage:
        with closing(sqlite3.connect(cache)) as db, db:
            assert db.execute(damage).rowcount
    else:
        cache.write_bytes(earlier)
    joined.clear()
    workspace.build({"b.md": FILES["b.md"] + "\nBlack."})
    assert "Mug" in joined
    assert_equals_a_full_build(workspace.folder)


def test_the_cache_keeps_one_reading_of_each_file(workspace):
    for text in ("Black.", "White.", "Red."):
        workspace.build({"a.md": FILES["a.md"], "b.md": text})
    with closing(sqlite3.connect(workspace.project.state / "cache.db")) as db:
        assert db.execute("select count(*) from results where label = 'Reading docs'").fetchone() == (2,)


def test_a_link_from_another_source_decides_whether_a_page_is_an_orphan(workspace):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://t.example/"}, {"name": "more", "path": "more"})
    workspace.write({"m.md": "# M\n\nMore.\n\nSee [it](https://t.example/b/).\n"}, under="more")
    workspace.build({"mkdocs.yml": "site_name: T\nnav: [a.md]\n", "docs/a.md": "# A\n", "docs/b.md": "# B\n"})
    workspace.write({"m.md": "# M\n\nMore.\n\nSee it.\n"}, under="more")
    workspace.build()
    assert_equals_a_full_build(workspace.folder)


def test_what_was_written_last_changes_no_answer_and_no_export(workspace, tmp_path):
    def answers(base):
        workspace.run("export", out := tmp_path / "out")
        return base.map("coffee.brew"), {file: file.read_bytes() for file in out.rglob("*") if file.is_file()}

    row = "api_mappings: [{source_api: coffee.%s, target_api: tea.%s, category: identical}]"
    workspace.build({"b.yaml": row % ("brew", "steep"), "draft.md": "---\ndraft: true\n---\n# Draft"})
    edited = answers(workspace.build({"a.yaml": row % ("brew", "brew"), "c.yaml": row % ("add", "add")}))
    assert [mapping.target_api for mapping in edited[0].mappings] == ["tea.brew", "tea.steep"]
    assert edited == answers(workspace.build(full=True))


@pytest.fixture
def opened(monkeypatch):
    """The names of the files that surveys read."""
    names, original = [], survey.read_bytes
    monkeypatch.setattr(survey, "read_bytes", lambda file: names.append(file.name) or original(file))
    monkeypatch.setattr(stamps, "_COARSE_NS", 0)
    return names


def test_only_a_file_whose_stat_changed_is_opened(workspace, opened):
    workspace.build({name: FILES[name] for name in ("a.md", "b.md")})
    opened.clear()
    times = (page := workspace.folder / "docs/b.md").stat()
    page.write_text(FILES["b.md"].replace("Green", "Black"))
    os.utime(page, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert workspace.build().search("black").total == 1
    assert opened == ["b.md"]


def test_a_file_that_changes_after_the_survey_passed_over_it_is_read_anew(workspace, opened, monkeypatch):
    workspace.build({name: FILES[name] for name in ("a.md", "b.md")})
    original = corpus.linked_sources

    def edit_and_link(*given):
        workspace.write({"b.md": "# B\n\nOolong.\n"})
        return original(*given)

    with monkeypatch.context() as patch:
        patch.setattr(corpus, "linked_sources", edit_and_link)
        workspace.configure(synonyms=[["urn", "pot"]])  # Now every file is needed.
        assert workspace.build().search("oolong").total == 1
    assert workspace.build({"b.md": FILES["b.md"]}).search("oolong").total == 0


PIECES = {
    "prose": ["A kettle.", "It calls `reshape(x)`.", "It feeds `Conv2D`."],
    "heading": ["## Mixed precision", "## Urns", "Mixed precision\n---------------", "Urns\n----"],
    "link": ["[It](training.md#urns)", "[It](#urns)", "See :ref:`urn`.", "See `tinygrid.concat`."],
    "label": [".. _urn:\n\nUrn\n---", '<a id="urns"></a>'],
}
REPLACEMENTS = {
    "outline": ("index.rst", r"(?m)^   \w+\n", ""),
    "docstring": ("*.py", r'"""(?=\w)', '"""Boils. '),
    "signature": ("*.py", r"(?m)^(def \w+\()", r"\1urn: Grid, "),
    "status": ("memory_pool.md", r"status: \w+", "status: rejected"),
    "translation": ("*_cn.*", "。", "。水开了。"),
}
KINDS = [*PIECES, *REPLACEMENTS, "prose", "heading", "line", "new", "deleted", "renamed"]


def edit_at_random(folder, kind, chance):
    pages = sorted(file for file in folder.rglob("*") if file.suffix in (".md", ".rst"))
    page = chance.choice(pages)
    if kind in REPLACEMENTS:
        name, old, new = REPLACEMENTS[kind]
        for file in chance.sample(files := sorted(folder.rglob(name)), len(files)):
            if found := list(re.finditer(old, text := file.read_text("utf-8"))):
                at = chance.choice(found)
                return file.write_text(text[: at.start()] + at.expand(new) + text[at.end() :], "utf-8")
    elif kind == "deleted":
        page.unlink()
    elif kind in ("new", "renamed"):
        (shutil.copy if kind == "new" else shutil.move)(page, page.with_stem(f"{page.stem}{chance.randrange(999)}"))
    else:
        lines = page.read_text("utf-8").split("\n")
        at = chance.choice([number for number, line in enumerate(lines) if not line or kind == "line"])
        lines[at] = f"\n{chance.choice(PIECES[kind])}\n" if kind in PIECES else ""
        page.write_text("\n".join(lines), "utf-8")
    return None


@pytest.mark.parametrize("seed", [1])
def test_random_edits_of_every_kind_give_what_a_full_build_gives(demo, tmp_path, seed):
    folder, chance = shutil.copytree(demo, tmp_path / "demo"), random.Random(seed)
    build(ProjectPaths(folder))
    for number, kind in enumerate(chance.sample(KINDS, len(KINDS))):
        edit_at_random(folder, kind, chance)
        build(ProjectPaths(folder))
        fresh = shutil.copytree(folder, tmp_path / str(number), ignore=shutil.ignore_patterns(".kb"))
        build(ProjectPaths(fresh))
        assert stored(folder) == stored(fresh), kind

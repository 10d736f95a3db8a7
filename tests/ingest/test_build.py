"""Incremental builds."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kb
from kb.config.project import ProjectPaths
from kb.ingest import runner
from kb.ingest.build import build
from kb.ingest.readers import markdown
from kb.model.record import replace
from kb.store.writer import Changes

VERSIONS = {
    "a.md": ["# A\n\nA kettle, and [b](b.md#tea).", "# A\n\n`tea.brew` makes 绿茶."],
    "b.md": ["# B\n\n## Tea\n\nA kettle.", "---\ntags: [design-doc]\n---\n# B\n\n红茶"],
    "design/b.md": ["# B\n\nA kettle."],
    "index.rst": [
        "Top\n===\n\n.. toctree::\n\n   a\n   b\n",
        "Top\n===\n\n:ref:`brew`\n\n.. autofunction:: tea.brew\n",
    ],
    "brew.rst": [".. _brew:\n\nbrew\n====\n\n.. py:function:: tea.brew(x)\n\n绿茶。\n\nCOPY-FROM: tea.brew\n"],
    "tea/__init__.py": ['def brew(x):\n    """A kettle.\n\n    >>> brew(1)\n    """', "from tea._kit import brew"],
    "tea/_kit.py": ['def brew(y):\n    """Other."""', "def brew(:"],
}
EDITS = st.sampled_from([(path, text) for path, texts in VERSIONS.items() for text in [*texts, None]])


def everything(folder):
    with kb.open(folder) as base:
        entries = [base.show(entry.id) for entry in base.entries().entries]
        searches = [base.search(query) for query in ("kettle", "茶", "brew", "tea OR b")]
        return entries, searches, base.tree(), base.triage(True), replace(base.status(), build="")


def test_any_edits_give_what_a_full_build_gives(workspace):
    @settings(max_examples=12)
    @given(st.lists(st.lists(EDITS, min_size=1, max_size=5), min_size=2, max_size=4))
    def check(rounds):
        shutil.rmtree(workspace.folder / "docs")
        (workspace.folder / "docs").mkdir()
        for edits in rounds:
            for path, text in edits:
                if text:
                    workspace.write({path: text})
                else:
                    (workspace.folder / "docs" / path).unlink(missing_ok=True)
            build(workspace.project)
        caught_up = everything(workspace.folder)
        build(workspace.project, full=True)
        assert caught_up == everything(workspace.folder)

    check()


def test_only_what_changed_is_read_again(workspace, monkeypatch):
    workspace.build({"a.md": "# A", "b.md": "# B"})
    read, original = [], markdown.read
    monkeypatch.setattr(markdown, "read", lambda file: read.append(file.path) or original(file))
    workspace.build()
    assert (read, workspace.built.changes) == ([], Changes())
    workspace.build({"b.md": "# C"})
    assert (read, workspace.built.changes) == (["b.md"], Changes(changed=1))


def test_a_renamed_file_leaves_the_index(workspace):
    workspace.build({"a.md": "# A\n\nA kettle."})
    (workspace.folder / "docs/a.md").rename(workspace.folder / "docs/b.md")
    assert [hit.path for hit in workspace.build().search("kettle").hits] == ["b.md"]


def test_a_missing_source_is_an_error_and_loses_nothing(workspace):
    base = workspace.build({"a.md": "# A\n\nA kettle."})
    shutil.rmtree(workspace.folder / "docs")
    for full in (False, True):
        with pytest.raises(kb.KbError, match=r'source "docs".*does not exist'):
            workspace.build(full=full)
    assert base.search("kettle").total == 1


@pytest.mark.parametrize("damage", [b"", b"not a database" * 100])
def test_a_damaged_cache_costs_only_time(workspace, damage):
    workspace.build({"a.md": "# A"})
    (workspace.project.state / "cache.db").write_bytes(damage)
    assert workspace.build({"b.md": "# B"}).entries().total == 2


def test_workers_give_what_one_process_gives(workspace, monkeypatch):
    workspace.build({path: texts[0] for path, texts in VERSIONS.items()})
    alone = everything(workspace.folder)
    monkeypatch.setattr(runner, "_WORTH_WORKERS", 2)
    monkeypatch.setattr(runner, "_START_SECONDS", 0)
    monkeypatch.setattr(runner.os, "cpu_count", lambda: 2)
    workspace.build(full=True)
    assert everything(workspace.folder) == alone


def test_a_folder_that_is_no_project_is_left_untouched(tmp_path):
    with pytest.raises(kb.KbError, match=r"has no kb\.yaml"):
        build(ProjectPaths(tmp_path))
    assert not list(tmp_path.iterdir())


def test_sources_that_share_pages_get_a_warning(workspace):
    workspace.configure({"name": "all", "path": "."}, {"name": "docs", "path": "docs"})
    (warning,) = workspace.build({"a.md": "# A"}).status().warnings
    assert 'pages of "docs" are in "all" too' in warning.message

"""What users stored with a released kb opens, whole, in this one.

Each format-N folder has the store, the kb.yaml and an audit baseline of the demo project, as the kb of that format
wrote them, but for the store's `sources.folder`, which is relative. Never make one again.
"""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kb
from kb.cli.app import run
from kb.config.load import load_config
from kb.config.project import ProjectPaths
from kb.store.format import FORMAT

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def old(request, tmp_path):
    project = ProjectPaths(shutil.copytree(request.param, tmp_path / "old"))
    project.make_state()
    project.store.write_bytes(gzip.decompress((project.folder / "kb.db.gz").read_bytes()))
    return project


def test_every_format_has_its_fixture():
    assert [folder.name for folder in FOLDERS] == [f"format-{number}" for number in range(1, FORMAT + 1)]


def test_an_old_store_answers_without_its_sources(old):
    with kb.open(old.store) as base:
        entries = [base.show(entry.id) for entry in base.entries().entries]
        assert {entry.kind for entry in entries} == {"api", "page", "mapping", "thread"}
        assert len(entries) == base.status().entries == 36
        for query in ("学习率 衰减", "lowering the learning rates", "StepDecya", '"factor of each cut"'):
            assert base.search(query, kind="api").hits[0].name == "tinygrid.nn.StepDecay"
        conv = base.show("nn.Conv2D", lang="zh")
        assert (conv.id, conv.params[3].default, conv.categories[0]) == ("74a1ec1dc41d", "1", ["docs", "API", "Layers"])
        assert [text.lang for text in conv.texts] == ["zh", "en"]
        assert [(row.source, row.target) for row in base.map("torch.sum").mappings[0].params][1] == ("dim", "axis")
        design = base.show("memory_pool.md")
        assert (design.tags, len(design.comments)) == (["design-doc", "memory"], 3)


def test_the_tables_and_columns_of_an_old_store_can_still_be_queried(old):
    def columns():
        with closing(sqlite3.connect(old.store)) as db:
            query = "select t.name, c.name from sqlite_master t, pragma_table_info(t.name) c where t.type = 'table'"
            return {pair for pair in db.execute(query) if not pair[0].startswith("search_")}

    before = columns()
    kb.open(old.store).close()
    assert before - columns() <= {("sections", "markdown"), ("mapping_overloads", "target_last")}  # Of format 1.


def test_an_old_config_is_read_whole(old):
    config = load_config(old)
    assert [source.name for source in config.sources] == ["tinygrid", "docs", "mappings", "operators", "threads"]
    assert (config.sources[3].prefix, config.labels) == ("tinygrid", {"docs:notes.md": ("advanced-usage",)})
    assert config.audit.internal == ("*.reset_parameters",)


def test_an_old_baseline_still_excuses_its_findings(old, tmp_path):
    audit = ["--project", str(shutil.copy(old.store, tmp_path)), "audit", "--select", "broken-link,param-mismatch"]
    assert run(audit) == 1
    assert run([*audit, "--baseline", str(old.folder / "baseline.json")]) == 0


def test_a_build_carries_on_from_an_old_store(old):
    old.config.write_text("sources: [{name: docs, path: a.md}]")
    (old.folder / "a.md").write_text("# A\n\nA kettle.")
    assert run(["--project", str(old.folder), "build"]) == 0
    with kb.open(old.folder) as base:
        assert (base.entries().total, base.search("kettle").total, base.search("grid").total) == (1, 1, 0)

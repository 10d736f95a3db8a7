"""Search by meaning: what it finds, what a build embeds, and what happens without the model."""

import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from fastapi.testclient import TestClient

import kb
from kb.ingest import embedding
from kb.meaning import models
from kb.server.app import create_app

PAGES = {
    "tea.md": "# Tea\n\nA kettle.",
    "cha.md": "# 茶\n\n先 烧 一壶水，再泡茶。",
    "shore.md": "# Shore\n\nSome sand.",
    "api.rst": "API\n===\n\n.. py:function:: clock.sleep(seconds)\n\n   Makes a pause.\n",
}


@pytest.fixture
def base(workspace, model_in):
    model_in(workspace.folder / "model")
    workspace.configure(meaning="./model")
    return workspace.build(PAGES)


@pytest.fixture
def embedded(model_in, monkeypatch):
    """Each text that goes through the model from now on."""
    from kb.meaning.encoder import Encoder

    seen, run = [], Encoder._vector
    monkeypatch.setattr(Encoder, "_vector", lambda self, text: (seen.append(text), run(self, text))[1])
    return seen


def found(base, query, **options):
    return sorted(hit.name or hit.path for hit in base.search(query, **options).hits)


def vector_count(workspace):
    with closing(sqlite3.connect(workspace.project.store)) as db:
        return db.execute("select count(*) from vectors").fetchone()[0]


def test_a_question_finds_entries_that_have_none_of_its_words(base):
    assert found(base, "how to warm liquids") == ["cha.md", "tea.md"]
    assert found(base, "how to warm liquids", meaning=False) == []
    assert found(base, "unheard things") == []
    assert base.model() == "./model"


@pytest.mark.parametrize("heading", ["## Pets\n\n", ""])
def test_a_long_page_is_found_by_a_late_part(workspace, base, embedded, heading):
    workspace.build({"long.md": f"# Home\n\n{'So it goes. ' * 200}\n\n{heading}A kitten."})
    assert found(base, "a cat sits") == ["long.md"]
    assert not heading or "Home > Pets: A kitten." in embedded


def test_filters_and_operators_hold(base):
    assert found(base, "warm liquids", lang="zh") == found(base, "warm liquids lang:zh") == ["cha.md"]
    assert found(base, "warm liquids -kettle") == ["cha.md"]
    assert found(base, '"warm liquids"') == found(base, "warm AND liquids") == []
    assert base.facets("warm liquids").lang == {"en": 1, "zh": 1}


@pytest.mark.parametrize("query", ["sleep", "clock.sleep", "clock sleep", "slepe", "clock.missing", "kett", "kind:api"])
def test_a_name_loads_no_model(base, monkeypatch, query):
    monkeypatch.setattr(models, "get_model", lambda *_, **__: pytest.fail("the model was loaded"))
    assert found(base, query)


def test_only_changed_texts_are_embedded_again(workspace, base, embedded):
    before = vector_count(workspace)
    workspace.build({"shore.md": "# Shore\n\nA kitten."})
    workspace.build(full=True)
    assert embedded == ["Shore: A kitten."]
    assert (found(base, "a cat sits"), found(base, "on the beach")) == (["shore.md"], [])
    assert vector_count(workspace) == before


def test_a_stopped_build_keeps_what_it_had_embedded(workspace, model_in, embedded, monkeypatch):
    def stop(label, done, _total):
        if label == "Embedding" and done == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(embedding, "_BATCH", 2)
    workspace.configure(meaning=str(model_in(workspace.folder / "model")))
    workspace.write({f"{number}.md": f"# Page {number}\n\nSand." for number in range(7)})
    with pytest.raises(KeyboardInterrupt):
        workspace.build(progress=stop)
    with pytest.raises(kb.KbError, match="has not been built"):
        kb.open(workspace.folder)
    embedded.clear()
    base = workspace.build()
    assert len(embedded) == 3
    assert base.search("on the beach").total == 7


def test_a_changed_model_is_not_compared_with_old_vectors(workspace, base, model_in):
    model_in(workspace.folder / "model", ["sand warm", "kettle"])
    result = base.search("warm liquids")
    assert (result.total, "has changed since the last build" in result.notice) == (0, True)
    workspace.build()
    assert found(base, "warm liquids") == ["shore.md"]


def test_without_the_model_it_goes_by_words_and_says_so_once(workspace, base):
    shutil.rmtree(workspace.folder / "model")
    first, second = base.search("warm kettle"), base.search("some warm sand")
    assert ([hit.path for hit in first.hits], second.notice) == (["tea.md"], 'no entry has "warm".')
    assert first.notice.startswith("searching by keywords only, since the model's folder")
    ran = workspace.run("search", "warm", "kettle")
    assert (ran.status, ran.err.count("by keywords only")) == (0, 1)


def test_without_the_extra_it_is_named(workspace, base, monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda module: module != "onnxruntime")
    assert "docs-kb[meaning]" in base.search("warm kettle").notice
    ran = workspace.run("build")
    assert (ran.status, "docs-kb[meaning]" in ran.err) == (2, True)


def test_one_command_turns_it_on_and_off(workspace, model_in, monkeypatch):
    base = workspace.build(PAGES)
    assert "`kb meaning`" in workspace.run("search", "how to warm liquids").err
    assert "`kb meaning`" not in workspace.run("search", "makes a pause seconds").err
    monkeypatch.chdir(model_in(workspace.folder / "models/small").parent)
    assert workspace.run("meaning", "small", "--json").json == {"model": "./models/small"}
    assert workspace.run("meaning").status == 0
    assert "meaning: ./models/small\n" in workspace.project.config.read_text()
    assert found(base, "how to warm cold liquids") == ["cha.md", "tea.md"]
    assert workspace.run("meaning", "--off").out == "Search uses keywords only.\n"
    assert (found(base, "how to warm cold liquids"), vector_count(workspace)) == ([], 0)


def test_an_edit_of_a_kb_yaml_inside_a_source_is_reported_as_one_build(workspace, model_in, tmp_path_factory):
    workspace.project.config.write_text("sources:\n  - {name: docs, path: .}\n")
    (workspace.folder / "tea.md").write_text(PAGES["tea.md"])
    assert workspace.run("build").status == 0
    said = workspace.run("meaning", model_in(tmp_path_factory.mktemp("models") / "small")).err
    assert (said.count(" from "), "no entry changed" in said) == (1, True)
    more = tmp_path_factory.mktemp("more")
    (more / "shore.md").write_text(PAGES["shore.md"])
    assert workspace.run("add", more, "--json").json["build"]["added"] == 1


@pytest.mark.parametrize(
    ("broken", "cause"), [("model.onnx", "cannot load"), ("tokenizer.json", "cannot load"), (None, "needs tokenizer")]
)
def test_a_model_that_does_not_run_changes_nothing(workspace, model_in, broken, cause):
    workspace.build(PAGES).close()
    folder = model_in(workspace.folder / "model")
    (folder / broken).write_text("nonsense") if broken else (folder / "model.onnx").unlink()
    before = workspace.project.config.read_bytes(), workspace.project.store.read_bytes()
    ran = workspace.run("meaning", folder)
    assert (ran.status, cause in ran.err) == (2, True)
    assert (workspace.project.config.read_bytes(), workspace.project.store.read_bytes()) == before


def test_a_confined_build_takes_only_a_model_of_its_own(workspace, base, model_in, tmp_path):
    assert workspace.run("build", "--confined").status == 0
    for setting, verb in ((True, "download"), (str(model_in(tmp_path / "elsewhere")), "read")):
        workspace.configure(meaning=setting)
        assert f'"meaning" would {verb}' in workspace.run("build", "--confined").err


@pytest.mark.parametrize(("page", "default"), [("tea.md", embedding.ENGLISH), ("cha.md", embedding.MULTILINGUAL)])
def test_the_default_model_suits_the_projects_languages(workspace, monkeypatch, page, default):
    def refuse(name, *_):
        raise kb.KbError(f"asked for {name}")

    monkeypatch.setattr("kb.meaning.models.get_model", refuse)
    workspace.configure(meaning=True)
    workspace.write({page: PAGES[page]})
    assert workspace.run("build").err.endswith(f"asked for {default}\n")


def test_the_server_searches_by_meaning_with_no_vector_of_what_is_unpublished(workspace, base):
    hidden = "# Shore\n\nSome sand.\n\n## Tea { data-search-exclude }\n\nA kettle."
    workspace.build({"cha.md": f"---\ndraft: true\n---\n{PAGES['cha.md']}", "shore.md": hidden})
    assert "cha.md" in found(base, "how to warm liquids")
    with TestClient(create_app(base, title="Docs")) as client:
        hits = client.get("/api/search?q=how to warm liquids").json()["hits"]
    assert [hit["path"] for hit in hits] == ["tea.md"]


def test_the_vectors_of_a_format_2_store_are_still_searched(workspace, base):
    expected = found(base, "something to boil water in")
    names = ("config.json", "tokenizer.json", "1_Pooling/config.json", "model.onnx")
    files = [file for name in names if (file := workspace.folder / "model" / name).exists()]
    digest = sha256(b"\x01" + b"".join(sha256(file.read_bytes()).digest() for file in files)).hexdigest()[:32]
    with closing(sqlite3.connect(workspace.project.store)) as db, db:
        db.execute("update meta set value = json_set(value, '$.digest', ?) where key = 'model'", (digest,))
    with kb.open(workspace.folder) as old:
        assert old.search("something to boil water in").notice is None
        assert found(old, "something to boil water in") == expected != []

"""A filter that is given twice accepts either value, in every interface."""

import msgspec
import pytest
from fastapi.testclient import TestClient

from kb.mcp.tools import Search
from kb.server.app import create_app

FILES = {
    "a/one/deep/deeper/a.md": "---\ntags: [advanced-usage]\n---\n# A\n\nThe kettle boils water.",
    "b/two/b.md": "---\ntags: [design-doc]\n---\n# B\n\n这个 kettle 用来烧水，水开了就会自动关闭。",
    "c/three/c.md": "---\ntags: [release-notes]\n---\n# C\n\nこの kettle はお湯をわかすのにつかいます。",
    "c/pot.py": 'def boil():\n    """Heat the kettle."""\n',
}
TWICE = [
    ("source", "a", "b"),
    ("tag", "advanced-usage", "design-doc"),
    ("category", "one", "b > two"),
    ("lang", "zh", "ja"),
]


@pytest.fixture
def base(workspace):
    workspace.write(FILES, under=".")
    workspace.configure(*({"name": name, "path": name} for name in "abc"))
    return workspace.build()


def titles(entries):
    return sorted(entry["title"] for entry in entries)


def test_a_repeated_filter_keeps_both_values(workspace, base):
    client = TestClient(create_app(base, title="Docs"), base_url="http://localhost")
    for name, *values in TWICE:
        wanted = ["B", "C"] if name == "lang" else ["A", "B"]
        flags = [part for value in values for part in (f"--{name}", value)]
        assert titles(workspace.run("search", "kettle", *flags, "--json").json["hits"]) == wanted
        assert titles(workspace.run("list", *flags, "--json").json["entries"]) == wanted
        assert titles(client.get("/api/search", params={"q": "kettle", name: values}).json()["hits"]) == wanted
        given = {name: [[value] for value in values] if name == "category" else values}
        assert sorted(hit.title for hit in base.search("kettle", **given).hits) == wanted
        assert base.facets(**given).kind == {"page": 2}
    assert titles(client.get("/api/entries", params={"category": ["b", "two"]}).json()["entries"]) == ["B"]


def test_an_assistant_may_give_several_kinds_and_sources(base):
    tool = msgspec.convert({"query": "kettle", "kind": ["api", "page"], "source": ["a", "c"]}, Search)
    assert len(tool.answer(base).splitlines()) == 3


def test_different_filters_all_hold_and_each_value_is_checked(workspace, base):
    assert [entry.title for entry in base.entries(source=["a", "c"], lang=["zh", "ja"]).entries] == ["C"]
    assert 'no source "d"' in workspace.run("list", "--source", "d", "--source", "a").err
    assert "one --subdir" in workspace.run("add", workspace.folder, "--subdir", "a", "--subdir", "b").err


def test_a_field_with_one_value_means_either_when_repeated_in_a_query(base):
    totals = {
        "kettle source:a source:b": 2,
        '"kettle" (source:a source:b)': 2,
        "kettle kind:api kind:page source:c": 2,
        "kettle -(source:a source:b)": 2,
        "kettle -source:a -source:b": 2,
        "source:a AND source:b": 0,
        "kettle lang:zh lang:ja": 0,
    }
    assert {query: base.search(query).total for query in totals} == totals


def test_the_json_of_the_tree_is_cut_at_a_depth_that_is_given(workspace, base):
    def depth(nodes):
        return max((1 + depth(node["children"]) for node in nodes), default=0)

    runs = [workspace.run("tree", "--json", *flags) for flags in ([], ["--depth", 1], ["--depth", 2])]
    assert [depth(ran.json["categories"]) for ran in runs] == [4, 1, 2]

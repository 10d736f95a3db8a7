"""`show`: from what was typed to one entry."""

import dataclasses
import json
import shutil

import pytest

import kb

FILES = {
    "api.rst": """
        Reference
        =========

        All of it.

        .. py:class:: demo.nn.Conv(size, stride=1)

           A convolution.

           :param int size: The kernel's side.

        .. py:class:: demo.sparse.nn.Conv(size)

        .. py:function:: demo.audio.load(path)

        .. py:function:: demo.image.load(path)
    """,
    "guide/setup.md": "# Set up\n\nUse `demo.nn.Conv`.",
    "one/README.md": "# One",
    "two/README.md": "# Two",
}


@pytest.fixture
def base(workspace):
    return workspace.build(FILES)


@pytest.mark.parametrize("name", ["demo.nn.Conv", "nn.Conv", "Conv", "conv", "`nn.Conv(3)`", " demo::nn::Conv "])
def test_an_api_is_found_by_the_end_of_its_name(base, name):
    assert base.show(name).name == "demo.nn.Conv"


@pytest.mark.parametrize(
    "path", ["guide/setup.md", "docs:guide/setup.md", "setup.md", "docs/guide/setup.md", r".\guide\setup.md"]
)
def test_a_page_is_found_by_its_path(base, path):
    assert base.show(path).title == "Set up"


def test_a_path_may_start_above_the_source(workspace, base):
    assert base.show("docs/api.rst") == base.show(str(workspace.folder / "docs/api.rst")) == base.show("api.rst")


def test_a_file_stands_for_its_page_and_not_its_apis(base):
    assert base.show("api.rst").kind == "page"


def test_an_id_outlives_a_full_build(workspace, base):
    key = base.show("nn.Conv").id
    assert workspace.build({"aaa.md": "# First"}, full=True).show(key).name == "demo.nn.Conv"


@pytest.mark.parametrize(
    ("name", "candidates"),
    [("load", ["demo.audio.load", "demo.image.load"]), ("README.md", ["docs:one/README.md", "docs:two/README.md"])],
)
def test_an_ambiguous_name_lists_its_candidates(base, name, candidates):
    with pytest.raises(kb.Ambiguous) as raised:
        base.show(name)
    assert raised.value.suggestions == candidates


@pytest.mark.parametrize("name", ["demo.nn.Cnov", "demo.vision.Conv", "demo.nn.C"])
def test_an_unknown_name_suggests_near_ones(base, name):
    with pytest.raises(kb.NotFound) as raised:
        base.show(name)
    assert raised.value.suggestions[0] == "demo.nn.Conv"


@pytest.mark.parametrize("name", ["", "%", "_", "'", "a" * 999, "."])
def test_an_odd_name_is_not_found(base, name):
    with pytest.raises(kb.NotFound):
        base.show(name)


def test_parameters_join_the_signature_and_the_text(base):
    assert [dataclasses.astuple(param) for param in base.show("nn.Conv").params] == [
        ("size", "int", None, "The kernel's side.", "positional-or-keyword"),
        ("stride", None, "1", None, "positional-or-keyword"),
    ]


def test_an_api_lists_the_pages_that_mention_it(base):
    assert ("mentioned-by", "guide/setup.md") in [
        (other.relation, other.path) for other in base.show("nn.Conv").related
    ]


def test_json_is_asdict(workspace, base):
    assert workspace.run("show", "nn.Conv", "--json").json == dataclasses.asdict(base.show("nn.Conv"))
    assert json.loads(json.dumps(dataclasses.asdict(base.search("conv")))) == dataclasses.asdict(base.search("conv"))


def test_names_complete(base):
    assert base.complete("demo.a") == ["demo.audio.load"]
    assert base.complete("loa") == ["demo.audio.load", "demo.image.load"]


def test_a_copied_store_answers_without_its_sources(workspace, base, tmp_path):
    expected = base.show("nn.Conv")
    copy = shutil.copy(workspace.project.store, tmp_path / "copy #1?.db")
    shutil.rmtree(workspace.folder)
    with kb.open(copy) as other:
        assert other.show("nn.Conv") == expected
        assert other.search("convolution").hits[0].id == expected.id

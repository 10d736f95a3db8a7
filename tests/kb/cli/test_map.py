import subprocess
import sys
from dataclasses import asdict

import pytest
from rich.console import Console

import kb
from kb.render.layout.mapping import mapping_block
from kb.render.rich.blocks import Renderer
from kb.resources import DATA

MORE = """
api_mappings:
  - {source_api: numpy.concatenate, target_api: tinygrid.concat, category: args-renamed}
  - {source_api: numpy.sum, target_api: tinygrid.sum, category: args-renamed}
  - {source_api: torch.Tensor.cat, target_api: tinygrid.concat}
  - source_api: numpy.odd
    target_api: tinygrid.odd
    params: [{source: a, target: a, note: "list[int] or [/tmp] \\e[31m"}]
"""


@pytest.fixture
def base(workspace):
    workspace.configure({"name": "demo", "path": str(DATA / "demo/mappings")}, {"name": "docs", "path": "docs"})
    return workspace.build({"more.yaml": MORE})


def rendered(mapping, width):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(Renderer(width).view(mapping_block(mapping, mapping.id)))
    return capture.get()


def test_the_demo_mappings_build_with_no_warning(workspace, base):
    assert workspace.run("build", "--full").err.count("warning") == 0
    assert base.entries(kind="mapping", source="demo").total == 9


def test_json_is_the_python_result(workspace, base):
    result = workspace.run("map", "torch.cat", "--json").json
    assert result == asdict(base.map("torch.cat"))
    [mapping] = result["mappings"]
    assert mapping["category_labels"] == ["source has more parameters", "torch 参数更多"]
    assert [(row["source"], row["target"], row["action"]) for row in mapping["params"]] == [
        ("tensors", "x", "rename"),
        ("dim", "axis", "rename"),
        ("out", None, "rewrite"),
    ]
    assert mapping["examples"][0]["after"] == "both = tinygrid.concat([a, b])"


def test_a_target_lists_all_that_maps_to_it(workspace, base):
    lines = workspace.run("map", "tinygrid.concat").out.splitlines()[1:]
    assert [line.split()[0] for line in lines] == ["numpy.concatenate", "torch.Tensor.cat", "torch.cat", "torch.concat"]


def test_an_alias_has_the_rows_of_what_it_names(base):
    [alias], [named] = base.map("torch.concat").mappings, base.map("torch.cat").mappings
    assert (alias.alias_of, alias.params, alias.path) == ("torch.cat", named.params, "overview.md")


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("cat", "torch.cat"),
        ("Tensor.cat()", "torch.Tensor.cat"),
        ("nn.linear", "torch.nn.Linear"),
        ("Conv2D", "tinygrid.nn.Conv2D"),
        ("Dense", "tinygrid.nn.Dense"),
    ],
)
def test_the_end_of_a_name_will_do(base, given, name):
    assert base.map(given).name == name


def test_equally_good_endings_are_offered(base):
    with pytest.raises(kb.Ambiguous) as caught:
        base.map("sum")
    assert caught.value.suggestions == ["numpy.sum", "torch.sum", "tinygrid.sum"]


def test_a_slip_gets_a_suggestion(workspace, base):
    ran = workspace.run("map", "numpy.clipp")
    assert (ran.status, ran.out) == (1, "")
    assert "numpy.clip\n" in ran.err


def test_a_missing_feature_says_so_with_its_remark(workspace, base):
    assert "It has no equivalent.\nWrite the products and sums out." in workspace.run("map", "einsum").out
    assert [entry.name for entry in base.entries(kind="mapping", category="missing").entries] == ["numpy.einsum"]


def test_an_api_has_its_mappings_under_each_of_its_names(workspace):
    files = {"__init__.py": "from .ops import join\n__all__ = ['join']", "ops.py": 'def join(x):\n    """Join."""'}
    workspace.write(files, under="grid")
    workspace.configure({"name": "docs", "path": "docs"}, {"name": "grid", "path": "grid"})
    base = workspace.build({"m.yaml": "api_mappings: [{source_api: torch.cat, target_api: grid.ops.join}]"})
    assert [mapping.source_api for mapping in base.show("grid.join").mappings] == ["torch.cat"]
    assert [mapping.source_api for mapping in base.map("grid.join").mappings] == ["torch.cat"]


def test_signatures_stand_side_by_side_where_there_is_room(base):
    [mapping] = base.map("torch.cat").mappings
    for width, together in ((120, True), (60, False)):
        line = next(line for line in rendered(mapping, width).splitlines() if "torch.cat(tensors" in line)
        assert ("tinygrid.concat(x" in line) is together


def test_a_note_stays_text(workspace, base):
    for output in (rendered(base.map("numpy.odd").mappings[0], 120), workspace.run("map", "numpy.odd").out):
        assert "list[int] or [/tmp] ␛[31m" in output


def test_a_look_up_loads_nothing_heavy(workspace, base):
    workspace.run("build")
    script = (
        "import sys; from kb.cli.app import run; run(sys.argv[1:]);"
        "print([one for one in ('rich', 'yaml', 'kb.ingest', 'kb.model.records', 'rapidfuzz') if one in sys.modules])"
    )
    command = [sys.executable, "-X", "utf8", "-c", script, "--project", workspace.folder, "map", "cat"]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert output.startswith("torch.cat → ") and output.endswith("\n[]\n")

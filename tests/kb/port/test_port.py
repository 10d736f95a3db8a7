import json

import pytest

MAPPINGS = """
api_mappings:
  - source_api: old.split
    target_api: new.split
    category: source-more-args
    source_signature: old.split(input, dim=0, exact=True, *, fast=False, out=None)
    target_signature: new.split(x, copy=False, axis=0)
    params:
      - {source: input, target: x}
      - {source: dim, target: axis}
      - {source: exact, action: unsupported}
      - {source: fast, action: drop}
      - {source: out, action: rewrite}
    examples:
      - {title: out, before: "x = old.ones(2)\\nold.split(x, out=y)", after: "x = new.ones([2])\\ny = new.split(x)"}
  - source_api: old.ones
    target_api: new.ones
    source_signature: old.ones(*size)
    target_signature: new.ones(shape)
    params: [{source: "*size", target: shape}]
  - source_api: old.nn.Norm
    target_api: new.nn.Norm
    source_signature: old.nn.Norm(width, eps=1e-5)
    target_signature: new.nn.Norm(width, epsilon=0.001)
    params: [{source: width, target: width}, {source: eps, target: epsilon}]
  - {source_api: old.nn.Module, target_api: new.nn.Layer}
  - {source_api: old.nn.Module.keep, target_api: new.nn.Layer.keep}
  - {source_api: old.nn.functional.relu, target_api: new.relu}
  - {source_api: old.Tensor.permute, target_api: new.Tensor.transpose}
  - {source_api: old.Tensor.split, target_api: new.Tensor.split}
  - source_api: old.Tensor.size
    target_api: new.Tensor.shape
    source_signature: old.Tensor.size()
    target_signature: new.Tensor.shape
  - {source_api: old.array.ravel, target_api: new.ravel, source_signature: old.array.ravel(self)}
  - {source_api: old.compile, category: missing, remark: Not planned.}
"""


@pytest.fixture
def port(workspace, monkeypatch):
    workspace.build({"mappings.yaml": MAPPINGS})
    monkeypatch.chdir(workspace.folder)

    def run(files, *options):
        workspace.write({"a.py": files} if isinstance(files, str) else files, under="code")
        return workspace.run("port", "code", *(options or ["--json"]))

    return run


def lines(ran, part="apis"):
    return {api["name"]: [use["line"] for use in api["uses"]] for api in ran.json[part]}


def test_each_call_is_judged_by_its_own_arguments(port):
    expected = {
        "old.split(x)": ("direct", []),
        "old.split(x, dim=1, fast=True)": ("direct", ["Rename dim= to axis=.", "Drop fast."]),
        "old.split(x, 1)": ("direct", ["Pass argument 2 by name, as axis=."]),
        "old.split(x, exact=True)": ("direct", ["Drop exact."]),
        "old.split(x, exact=False)": ("no-equivalent", ["exact has no equivalent."]),
        "old.split(x, out=z)": ("rewrite", ["Rewrite out, as in: old.split(x, out=y) → y = new.split(x)"]),
        "old.split(x, odd=1)": ("unknown", ["The mapping does not cover odd."]),
        "old.split(x, **options)": ("unknown", ["Check the unpacked arguments for exact, out."]),
        "old.ones(2, 3)": ("rewrite", ["Rewrite *size to shape."]),
        "old.ones((2, 3))": ("direct", []),
        "old.nn.Norm(8)": ("rewrite", ["Set epsilon to 1e-5: the defaults differ."]),
        "old.nn.Norm(8, 0.1)": ("direct", []),
        "old.compile(f)": ("no-equivalent", ["Not planned."]),
        "old.unheard_of()": ("unknown", []),
    }
    result = port("\n".join(["import old", *expected])).json
    uses = [use for api in result["apis"] for use in api["uses"]]
    assert {use["code"]: (use["effort"], [step["text"] for step in use["steps"]]) for use in uses} == expected
    assert [api["name"] for api in result["apis"]] == [
        *("old.compile", "old.split", "old.unheard_of", "old.nn.Norm", "old.ones")
    ]
    assert result["summary"]["uses"] == {"no-equivalent": 2, "unknown": 3, "rewrite": 3, "direct": 6}


def test_the_overload_that_fits_is_used(workspace, port):
    overload = "## old.top\n```\nold.top({0})\n```\n## new.{1}\n```\nnew.{1}({0})\n```\n"
    workspace.build(
        {"top.md": "# [same parameters] old.top\n" + overload.format("x", "a") + overload.format("x, y", "b")}
    )
    [api] = port("import old\nold.top(p)\nold.top(p, q)").json["apis"]
    assert [[step["text"] for step in use["steps"]] for use in api["uses"]] == [[], ["Call new.b for these arguments."]]


def test_imports_aliases_and_scopes_are_followed(port):
    ran = port("""
        def early(x):
            return F.relu(x)
        import functools, os.path
        try:
            import old.nn.functional as F
        except ImportError:
            F = None
        from old import nn, split as cut
        from old.nn import *
        from old.nn.modules.norm import Norm as Deep
        layers = nn
        layers.Norm(1), Norm(2), Deep(3)
        functools.partial(cut, exact=False)
        def shadowed(F, other):
            cut = other
            return F.relu(cut(1)), [nn.Norm for nn in other], os.path.split("a/b")
    """)
    assert lines(ran) == {
        "old.split": [13],
        "old.nn.Norm": [12, 12],
        "old.nn.modules.norm.Norm": [12],
        "old.nn.functional.relu": [2],
    }
    assert (ran.json["apis"][0]["effort"], ran.json["likely"]) == ("no-equivalent", [])


def test_base_classes_and_their_members_are_followed(port):
    ran = port("""
        from old import nn
        class Base(nn.Module):
            def permute(self): ...
        class Net(Base):
            def run(self):
                self.keep(self.permute(), self.size)
        class Wide(nn.Norm):
            def __init__(self):
                super().__init__(64, eps=0.1)
        class Wider(Wide):
            def __init__(self):
                super().__init__(extra=1)
    """)
    assert lines(ran) == {"old.nn.Norm": [7, 9], "old.nn.Module": [2], "old.nn.Module.keep": [6]}
    assert ran.json["likely"] == []


def test_methods_of_unknown_values_are_listed_apart(port):
    ran = port("""
        import old
        def f(x, name, words: str):
            x.permute(1, 0).size()
            x.split(2, dim=1), x.ravel()
            name.split("."), name.split(), words.split(2), x.unmapped()
    """)
    assert lines(ran) == {}
    assert lines(ran, "likely") == {
        "old.Tensor.permute": [3],
        "old.Tensor.size": [3],
        "old.Tensor.split": [4],
        "old.array.ravel": [4],
    }
    assert ran.json["likely"][1]["uses"][0]["steps"][0]["text"] == "Do not call it: new.Tensor.shape is an attribute."


def test_a_notebook_is_read_across_cells_and_past_magics(port):
    sources = ["!pip install old\nimport old\n", "%%bash\nls -l /", "def (", "if x:\n    %time old.ones(1)\nold.ones?"]
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    text = json.dumps({"cells": cells}, indent=1)
    ran = port({"n.ipynb": text})
    [use] = ran.json["apis"][0]["uses"]
    assert use["cell"] == 4 and "%time old.ones" in text.split("\n")[use["line"] - 1]
    assert ran.status == 1 and "cell 3 is not valid Python" in ran.err


def test_a_bad_file_is_a_warning_and_nothing_is_run(workspace, port):
    ran = port(
        {
            "bad.py": "import old\nprint 'x'",
            "gbk.py": "# coding: gbk\nimport old  # 旧\nopen('ran', 'w'); '\\d'; old.ones(1)".encode("gbk"),
            "wide.py": "import old".encode("utf-16"),
            "env/pyvenv.cfg": "",
            "env/lib.py": "import old\nold.compile()",
        }
    )
    assert (ran.status, lines(ran)) == (1, {"old.ones": [3]})
    assert [warning["path"] for warning in ran.json["warnings"]] == ["code/bad.py", "code/wide.py"]
    assert "code/bad.py:2: not valid Python" in ran.err and "not UTF-8" in ran.err
    assert not (workspace.folder / "ran").exists()


def test_linked_scripts_are_read_and_what_git_ignores_is_not(workspace, port):
    workspace.write({"shared.py": "import old\nold.ones(1)"}, under="elsewhere")
    workspace.write({".gitignore": "made.py", "made.py": "import old\nold.compile()"}, under="code")
    (workspace.folder / "code/shared.py").symlink_to(workspace.folder / "elsewhere/shared.py")
    assert lines(workspace.run("port", "code", "--json")) == {"old.ones": [2]}


def test_imports_of_the_scanned_package_are_its_own_code(workspace, port):
    files = {
        "__init__.py": "",
        "nets/__init__.py": "",
        "nets/a.py": "import old\nold.nets.b.f(old.compile)",
        "nets/b.py": "",
    }
    workspace.write(files, under="old")
    assert lines(workspace.run("port", "old/nets", "--json")) == {"old.compile": [2]}


def test_the_table_and_markdown_say_what_to_do_where(workspace, port):
    markdown = port("import old\nold.ones(1, 2)\nold.ones([1])", "--format", "markdown").out
    assert "| `old.ones` | 1 of 2 | `new.ones` | no category | Rewrite \\*size to shape. | code/a.py:2 |" in markdown
    assert "  Rewrite *size to shape.\n    code/a.py:2\n" in workspace.run("port", "code").out


def test_a_source_chooses_among_targets(workspace, port):
    workspace.write({"m.yaml": "api_mappings: [{source_api: old.compile, target_api: newer.jit}]"}, under="more")
    workspace.configure({"name": "docs", "path": "docs"}, {"name": "more", "path": "more"})
    workspace.build()
    efforts = [
        port("import old\nold.compile(f)", "--source", name, "--json").json["apis"][0]["effort"]
        for name in ("docs", "more")
    ]
    assert efforts == ["no-equivalent", "direct"]
    both = port("import old\nold.compile(f)", "--source", "more", "--source", "docs", "--json")
    assert both.json["apis"][0]["effort"] == "direct"


def test_nothing_to_report_is_explained(workspace, port):
    unmapped, absent = port("import os\nx.permute()"), workspace.run("port", "nowhere")
    assert (unmapped.status, unmapped.json["likely"], absent.status) == (1, [], 2)
    assert "uses no library that has mappings" in unmapped.err and "nowhere: no such file" in absent.err

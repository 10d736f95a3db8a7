import json
import subprocess
from textwrap import dedent

import pytest

import kb

MAPPINGS = r"""
api_mappings:
  - source_api: old.sum
    target_api: new.total
    source_signature: old.sum(input, dim=None, *, scale=1, fast=False, out=None, grad=False, kind=None)
    target_signature: new.total(x, copy=False, axis=None, kind=None)
    params:
      - {source: input, target: x}
      - {source: dim, target: axis}
      - {source: scale, action: rewrite}
      - {source: fast, action: drop}
      - {source: out, action: rewrite}
      - {source: grad, action: rewrite}
      - {source: kind, target: kind}
    examples:
      - {title: out, before: "old.sum(a, out=y, kind=old.half)", after: "new.assign(new.total(a, kind=new.half), y)"}
      - {title: scale, before: "old.sum(a, scale=2)", after: "new.total(2 * a)"}
      - {title: grad, before: "y = old.sum(a, grad=True)", after: "y = new.total(a)\ny.frozen = False"}
  - source_api: old.ones
    target_api: new.ones
    source_signature: old.ones(*size)
    target_signature: new.ones(shape)
    params: [{source: "*size", target: shape}]
  - source_api: old.nn.Cell
    target_api: new.nn.Cell
    source_signature: old.nn.Cell(width, bias=True, batch_first=False, depth=2)
    target_signature: new.nn.Cell(width, depth, time_major=False, bias_attr=None)
    params:
      - {source: width, target: width}
      - {source: bias, action: rewrite}
      - {source: batch_first, target: time_major, note: They mean the opposite.}
      - {source: depth, target: depth}
    examples:
      - {title: bias, before: "old.nn.Cell(4, bias=True)", after: "new.nn.Cell(4)"}
      - {title: bias, before: "old.nn.Cell(4, bias=False)", after: "new.nn.Cell(4, bias_attr=False)"}
  - source_api: old.nn.Pool
    target_api: new.nn.Pool
    source_signature: old.nn.Pool(size, with_padding=True, momentum=0.1)
    target_signature: new.nn.Pool(size, exclusive=True, momentum=0.9)
    params:
      - {source: size, target: size}
      - {source: with_padding, action: rewrite}
      - {source: momentum, target: momentum, opposite: true}
    examples:
      - {title: with_padding, before: "old.nn.Pool(2, with_padding=True)", after: "new.nn.Pool(2, exclusive=False)"}
  - source_api: old.pad
    target_api: new.pad
    source_signature: old.pad(x, axis=None)
    target_signature: new.pad(x, axis=-1, mode='zero')
    params: [{source: x, target: x}, {source: axis, target: axis}, {target: mode, value: edge}]
  - source_api: old.swap
    target_api: new.permute
    source_signature: old.swap(x, one, other)
    target_signature: new.permute(x, order)
    params: [{source: x, target: x}, {source: "one, other", target: order}]
    examples: [{before: "old.swap(x, 0, 1)", after: "new.permute(x, [1, 0, 2])"}]
  - source_api: old.blend
    category: composite
    source_signature: old.blend(a, b, weight=1)
    examples: [{before: "y = old.blend(p, q, weight=w)", after: "y = p + w * (q - p)"}]
  - source_api: old.halves
    target_api: new.grid
    target_signature: new.grid(x, kind='half')
    params: [{source: x, target: x}, {target: kind, value: half}]
  - source_api: old.same
    target_api: new.same
    category: call-differs
    source_signature: old.same(input, other)
    target_signature: new.same(x, y, name=None)
    examples: [{before: "r = old.same(a, b)", after: "r = new.same(a, b).item()"}]
  - source_api: old.top
    target_api: new.compat.top
    category: call-differs
    source_signature: old.top(*args, **kwargs)
    target_signature: new.compat.top(*args, **kwargs)
  - {source_api: old.nn.Act, target_api: new.nn.Activation, category: identical}
  - {source_api: old.Grid, target_api: new.grid}
  - {source_api: old.Grid.order, target_api: new.Grid.sort}
  - {source_api: old.Grid.tidy, category: deletable}
  - {source_api: old.Grid.flat, target_api: new.flat, source_signature: "flat(at)", target_signature: "flat(x, at)"}
  - {source_api: old.Grid.size, target_api: new.Grid.shape, source_signature: size(), target_signature: shape}
  - {source_api: old.compile, category: missing}
"""
TODO = "# TODO: old.compile | No equivalent. | See docs:mappings.yaml"
TARGET = """
def ones(shape) -> "Grid": ...
def total(x, copy=False, axis=None, kind=None) -> "Grid": ...
def grid(x, kind=None): ...
def same(x, y, name=None): ...
def assign(x, output): ...
def pad(x, axis=-1, mode="zero"): ...
def flat(x, at): ...
def permute(x, order): ...
half = 1
class Grid:
    shape = 1
    def sort(self): ...
class compat:
    def top(*args, **kwargs): ...
class nn:
    class Cell:
        def __init__(self, *args, **kwargs): ...
    class Pool(Cell):
        def __init__(self, *args, **kwargs): ...
    class Activation: ...
"""


@pytest.fixture
def code(workspace, monkeypatch):
    workspace.build({"mappings.yaml": MAPPINGS, "new/__init__.py": TARGET})
    (workspace.folder / "code").mkdir()
    monkeypatch.chdir(workspace.folder / "code")
    return workspace


@pytest.fixture
def uses(code):
    def planned(text):
        code.write({"a.py": f"import old\nfrom old import nn\n{text}"}, under="code")
        return [use for api in code.run("port", "a.py", "--json").json["apis"] for use in api["uses"]]

    return planned


@pytest.fixture
def patched(code):
    def apply(text, name="a.py"):
        code.write({name: text}, under="code")
        patch = kb.Project(code.folder).port(["."], diff=True).patch.encode("utf-8", "surrogateescape")
        subprocess.run(["git", "apply"], input=patch, check=True)
        data = (code.folder / "code" / name).read_bytes()
        return data if isinstance(text, bytes) else data.decode()

    return apply


@pytest.mark.parametrize(
    ("call", "effort", "replacement"),
    [
        ("old.sum(a, dim=1, fast=True)", "direct", "new.total(a, axis=1)"),
        ("old.sum((a), (1))", "direct", "new.total((a), axis=(1))"),
        ("old.sum(fast=f(), input=a, out=None)", "direct", "new.total(x=a)"),
        ("old.sum(a + b, scale=k - 1)", "rewrite", "new.total((k - 1) * (a + b))"),
        ("old.sum(a, 0, out=z)", "rewrite", "new.assign(new.total(a, axis=0), z)"),
        ("y = old.sum(a, grad=True)", "rewrite", "new.total(a)\ny.frozen = False"),
        ("f(old.sum(a, grad=True))", "rewrite", None),
        ("old.sum(*both)", "unknown", None),
        ("old.ones(2, *rest)", "rewrite", "new.ones([2, *rest])"),
        ("shape = (2, 3); old.ones(shape)", "direct", "new.ones(shape)"),
        ("old.ones(int_or_tuple)", "rewrite", None),
        ("old.same(a, other=b)", "rewrite", "new.same(a, y=b).item()"),
        ("old.top(a, b, dim=1)", "direct", "new.compat.top(a, b, dim=1)"),
        ("old.half", "direct", "new.half"),
        ("old.double", "unknown", None),
        ("nn.Cell(4)", "rewrite", "new.nn.Cell(4, time_major=True, depth=2)"),
        ("nn.Cell(4, False, True, 3)", "rewrite", "new.nn.Cell(4, bias_attr=False, time_major=False, depth=3)"),
        ("nn.Cell(4, bias=b, batch_first=c.d, depth=1)", "rewrite",
         "new.nn.Cell(4, bias_attr=None if b else False, time_major=not c.d, depth=1)"),
        ("nn.Cell(4, **options)", "unknown", None),
        ("nn.Pool(3)", "rewrite", "new.nn.Pool(3, exclusive=False)"),
        ("nn.Pool(3, False, momentum=0.3)", "rewrite", "new.nn.Pool(3, True, momentum=0.7)"),
        ("old.pad(a, 0)", "rewrite", "new.pad(a, 0, mode='edge')"),
        ("old.pad(a)", "unknown", None),
        ("old.pad(a, axis=None)", "unknown", None),
        ("old.halves(a)", "rewrite", "new.grid(a, kind='half')"),
        ("old.swap(a, 0, 1)", "rewrite", None),
        ("2 * old.blend(a, b + c)", "rewrite", "(a + 1 * ((b + c) - a))"),
        ("old.blend(random(), b)", "rewrite", None),
        ("def make(norm=nn.Pool): ...", "unknown", None),
        ("def make(act=nn.Act): ...", "direct", "new.nn.Activation"),
        ("class Wide(nn.Pool): ...", "unknown", None),
        ("class Wide(nn.Pool, other.Mixin):\n  def __init__(self): super().__init__(3)", "unknown", None),
        ("isinstance(a, nn.Pool)", "direct", "new.nn.Pool"),
        ("def f(a: old.Grid): ...", "direct", "new.Grid"),
        ("f'{old.sum(a, dim=1)}'", "direct", "new.total(a, axis=1)"),
        ("f'{old.pad(a, 0)}'", "rewrite", None),
        ("new = 1; old.sum(a)", "direct", None),
    ],
)  # fmt: skip
def test_a_use_has_a_replacement_only_where_it_is_sure(uses, call, effort, replacement):
    assert [(use["effort"], use["replacement"]) for use in uses(call)] == [(effort, replacement)]


def test_edits_have_kinds_and_spans(uses):
    [use] = uses("'中', old.sum(a, dim=1, fast=True)")
    assert [tuple(edit.values()) for edit in use["edits"]] == [
        ("name", 3, 6, 3, 13, "new.total"),
        ("keyword", 3, 17, 3, 20, "axis"),
        ("drop", 3, 22, 3, 33, ""),
    ]


def test_a_variable_with_two_meanings_is_not_rewritten(uses):
    found = uses("def f(pool=None):\n  if not pool: pool = nn.Pool\n  pool(3)")
    assert [(use["effort"], use["replacement"]) for use in found] == [("unknown", None)] * 2


def test_what_no_mapping_vouches_for_is_unknown(uses):
    found = uses("act = nn.Act()\nact(input=a), act(a)\nold.sum(a, fast=old.half)")
    unknown = [use["code"] for use in found if use["effort"] == "unknown"]
    assert sorted(unknown) == ["act(input=a)", "old.sum(a, fast=old.half)"]


def test_an_argument_is_named_where_the_targets_own_order_differs(code, uses):
    code.build({"new/__init__.py": "def pad(x, mode='zero', axis=-1): ..."})
    assert [use["replacement"] for use in uses("old.pad(a, 0)")] == ["new.pad(a, axis=0, mode='edge')"]


def test_methods_of_known_results_are_certain_and_the_rest_are_left(patched):
    assert patched("""
        import old
        def f(y):
            x = old.ones(2).tidy() + 1
            return x.order(), old.sum(x).flat(1), x.size(), y.order()
    """) == dedent("""\
        import new
        import old
        def f(y):
            x = new.ones([2]) + 1
            # TODO: old.Grid.order -> new.Grid.sort, if the object is an instance of old.Grid | See docs:mappings.yaml
            return x.sort(), new.flat(new.total(x), 1), x.shape, y.order()
    """)


def test_comments_and_layout_stay(patched):
    assert patched("""
        import os, old  # both
        from old.nn import (
            Cell,  # recurrent
            Act,
        )

        if os.name:
            y = old.sum(a, grad=True)  # trained
        cell = Cell(
            4,  # wide
            bias=True,
            depth=old.sum(old.ones(1, 2),  # inner
                          fast=old.compile),
        )
    """) == dedent("""\
        import new
        import os  # both

        if os.name:
            y = new.total(a)  # trained
            y.frozen = False
        cell = new.nn.Cell(
            4,  # wide
            depth=new.total(new.ones([1, 2]),  # inner
                          ),
            time_major=True,
        )
    """)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("from old import compile, ones\ncompile(ones(1))",
         "import new\nfrom old import compile\n" + TODO + "\ncompile(new.ones([1]))"),
        ("import old\nold.ones(1).odd()",
         "import new\nimport old\n# TODO: old.Grid.odd has no mapping.\nnew.ones([1]).odd()"),
        ("import old\ndef f(x: 'old.Grid'): old.ones(1)",
         "# TODO: Port the strings that name old.\nimport new\nimport old\ndef f(x: 'old.Grid'): new.ones([1])"),
        ("import new\nimport old as o; o.ones(1)", "import new\npass; new.ones([1])"),
        ("from old import *\nones(1), mine",
         "import new\nfrom old import *\n# TODO: mine may stand for any API of old.\nnew.ones([1]), mine"),
        ("def f():\n  import old\n  import old.nn\n  old.ones(1)", "def f():\n  import new\n  new.ones([1])"),
        ("def f(): import old; old.ones(1)\ndef g(): import old; old.ones(2)",
         "def f(): import new; new.ones([1])\ndef g(): import new; new.ones([2])"),
    ],
)  # fmt: skip
def test_each_use_keeps_the_import_that_it_needs(patched, before, after):
    assert patched(before) == after


@pytest.mark.parametrize(
    ("start", "encoding"), [("", "utf-8"), ("", "utf-8-sig"), ("# coding: gbk\r\n", "gbk")], ids=["crlf", "bom", "gbk"]
)
def test_the_patch_applies_to_files_as_windows_saves_them(patched, start, encoding):
    before = f"{start}import old\r\n# 注释\f\r\ny = old.sum('甲', grad=True)\r\nold.compile".encode(encoding)
    after = f"{start}import new\r\nimport old\r\n# 注释\f\r\ny = new.total('甲')\r\ny.frozen = False\r\n"
    after += f"{TODO}\r\nold.compile"
    assert patched(before, 'my "模型" files/a b.py') == after.encode(encoding)


def test_what_is_not_patched_is_said_and_no_file_changes(code):
    cells = [{"cell_type": "code", "source": "import old\nold.ones(1)"}]
    files = {
        "a.py": "import old\nold.ones(1)\n",
        "bad.py": "import old\nold.ones(",
        "n.ipynb": json.dumps({"cells": cells}),
    }
    code.write(files, under="code")
    code.write({"b.py": files["a.py"]}, under="outside")
    ran = code.run("port", ".", "../outside", "--diff")
    assert (
        ran.out == "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n-import old\n-old.ones(1)\n+import new\n+new.ones([1])\n"
    )
    for said in ("bad.py:2: not valid Python", "n.ipynb: notebooks are not patched", "b.py: outside"):
        assert said in ran.err
    assert (ran.status, (code.folder / "code/a.py").read_text()) == (1, files["a.py"])


def test_a_mapping_that_the_targets_own_code_contradicts_is_unknown(code, uses):
    code.build({"new/__init__.py": "def total(x, dim=None): ..."})
    [use] = uses("old.sum(a, dim=1)")
    assert (use["effort"], use["steps"][0]["text"]) == ("unknown", "The signature of new.total has no parameter axis.")


def test_a_later_source_corrects_a_mapping_and_its_aliases(code, uses):
    code.write({"aliases.yaml": "api_mappings: [{source_api: old.jit, alias_of: old.compile}]"})
    code.write({"m.yaml": "api_mappings: [{source_api: old.compile, target_api: new.assign}]"}, under="ours")
    code.configure({"name": "docs", "path": "docs"}, {"name": "ours", "path": "ours"})
    mappings = code.build().map("old.compile").mappings
    assert [(one.source, one.overridden_by) for one in mappings] == [("ours", None), ("docs", "ours")]
    assert 'Not used: "ours" is later in kb.yaml' in code.run("map", "old.compile").out
    assert [use["replacement"] for use in uses("old.compile(f), old.jit(g)")] == ["new.assign(f)", "new.assign(g)"]


def test_what_the_target_package_lacks_is_not_sure_as_a_call_a_type_or_a_member(code, uses):
    (code.folder / "docs/new/__init__.py").write_text("from .native import Grid")
    code.build({"new/native.pyi": "class Grid: ..."})
    found = uses("old.ones(1), old.half, isinstance(a, nn.Pool)\ndef f(x: old.Grid): x.order()")
    assert [use["code"] for use in found if use["replacement"]] == ["old.Grid"] and len(found) == 5


def test_a_todo_stands_where_a_comment_can_and_is_written_once(patched, code):
    once = patched("import old\nif x:\n\ty = 1 + \\\n old.compile\nz = ['''\n''', old.compile,\n  old.compile]\n")
    assert once == (
        f"import old\nif x:\n\t{TODO}\n\ty = 1 + \\\n old.compile\n"
        f"{TODO}\nz = ['''\n''', old.compile,\n  {TODO}\n  old.compile]\n"
    )
    assert kb.Project(code.folder).port(["."], diff=True).patch == ""

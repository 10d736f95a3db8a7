"""Porting with the source library installed, and with the corrections that kb ships."""

import subprocess
import sys
from textwrap import dedent

import pytest

SITE = f".venv/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
INSTALLED = {
    ".venv/pyvenv.cfg": f"version = {sys.version_info.major}.{sys.version_info.minor}.0",
    f"{SITE}/old/__init__.py": "from ._core import *\nfrom .solvers import Fast\nraise SystemExit",
    f"{SITE}/old/_core.py": """
        from typing import Any, Callable, Self
        class Grid:
            def turn(self, dim: int) -> "Grid": ...
        class Module:
            __call__: Callable[..., Any]
            def to(self, device: str) -> Self: ...
            def load_state(self, state: dict) -> None: ...
            def share(self) -> None: ...
            def unmapped(self) -> None: ...
            def __getattr__(self, name: str) -> Any: ...
        class Solver:
            def reset(self) -> None: ...
        def ones(*size) -> Grid: ...
    """,
    f"{SITE}/old/solvers.py": """
        from ._core import Grid, Module, Solver
        class Fast(Solver): ...
        class Dense(Module):
            def forward(self, x: Grid) -> Grid: ...
    """,
}
MAPPINGS = """
api_mappings:
  - {source_api: old.Module, target_api: new.Layer}
  - {source_api: old.solvers.Dense, target_api: new.Dense}
  - {source_api: old.Fast, target_api: new.Fast}
  - {source_api: old.Module.to, target_api: new.Layer.to}
  - {source_api: old.Module.load_state, target_api: new.Layer.set_state}
  - {source_api: old.Module.share, category: missing}
  - {source_api: old.Solver.reset, target_api: new.Solver.clear}
  - {source_api: old.Grid.turn, target_api: new.Grid.rotate}
  - source_api: old.ones
    target_api: new.ones
    source_signature: old.ones(*size)
    target_signature: new.ones(shape)
    params: [{source: "*size", target: shape}]
"""
DOCUMENT = """
# [{category}] {old}
## {old}
```
{old}({given})
```
## {new}
```
{new}({taken})
```
## Parameter mapping
| Source | Target | Note |
|---|---|---|
{rows}
"""


@pytest.fixture
def patched(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)

    def apply(text):
        workspace.write({"a.py": text}, under="code")
        ran = workspace.run("port", "code", "--diff")
        subprocess.run(["git", "apply"], input=ran.out.encode(), check=True)
        return (workspace.folder / "code/a.py").read_text(), ran

    return apply


def test_receivers_have_the_types_of_the_installed_library(workspace, patched):
    workspace.write(INSTALLED, under=".")
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org/"})
    workspace.build({"mappings.yaml": MAPPINGS})
    text, ran = patched("""
        import old
        from old.solvers import Dense
        class Net(old.Module):
            def __init__(self):
                self.layer = Dense()
            def forward(self, x):
                return self.layer(x).turn(1)
        class Wide(Dense): ...
        model = Net().to("cpu")
        model.load_state({})
        model(x=old.ones(len("ab"))).turn(0)
        (model if model else Wide()).load_state({})
        old.Fast().reset()
        model.share()
    """)
    assert text == dedent("""\
        import new
        import old
        from old.solvers import Dense
        class Net(new.Layer):
            def __init__(self):
                self.layer = new.Dense()
            def forward(self, x):
                return self.layer(x).rotate(1)
        class Wide(new.Dense): ...
        model = Net().to("cpu")
        model.set_state({})
        model(x=new.ones([len("ab")])).rotate(0)
        (model if model else Wide()).set_state({})
        new.Fast().clear()
        # TODO: old.Module.share | No equivalent. | See https://example.org/mappings.yaml
        model.share()
    """)
    assert ran.status == 0 and "not installed" not in ran.err


def test_what_is_not_the_librarys_gets_no_todo(workspace, patched):
    workspace.write(INSTALLED, under=".")
    workspace.build({"mappings.yaml": MAPPINGS + "  - {source_api: old.Solver.index, category: missing}"})
    text, _ = patched("import old\nm = old.Module()\nm.head(1), m.tail, m.unmapped()\ndef f(row): row.index(0)")
    assert [line for line in text.splitlines() if "TODO" in line] == ["# TODO: old.Module.unmapped has no mapping."]


def document(category, old, given, new, taken, *rows):
    table = "\n".join(f"| {row} |" for row in rows)
    return DOCUMENT.format(category=category, old=old, given=given, new=new, taken=taken, rows=table)


def test_a_correction_leaves_only_the_calls_that_differ(workspace, patched):
    name, shared = "nn.CrossEntropyLoss", "ignore_index=-100, reduction='mean', label_smoothing=0.0"
    sides = f"torch.{name}", shared, f"paddle.{name}", f"{shared}, axis=-1"
    rows = [f"{one} | {one} | " for one in ("ignore_index", "reduction", "label_smoothing")]
    moving = "torch.nn.Module.to", "device", "paddle.nn.Layer.to", "device", "device | device | "
    base = workspace.build(
        {
            "a.md": document("target has more parameters", *sides, *rows, "- | axis | Keep the default."),
            "b.md": document("same parameters", *moving),
        }
    )
    assert "default of -100" in base.map(f"torch.{name}").mappings[0].remark
    alike = ["ignore_index=0", "ignore_index=-1, reduction='sum'", "label_smoothing=0.0"]
    unlike = ["ignore_index=-1", "-100", "ignore_index=pad", "label_smoothing=0.1"]
    calls = "".join(f"torch.{name}({one})\n" for one in alike + unlike)
    text, _ = patched(f"import torch\n{calls}torch.long, torch.bool\ndef f(m: torch.nn.Module): m.to(device)")
    assert all(f"\npaddle.{name}({one}, axis=1)" in text for one in alike)
    assert all(f"\ntorch.{name}({one})" in text for one in unlike) and text.count("counts the ignored labels") == 3
    assert "paddle.int64, paddle.bool" in text and "unless it is like model.to('cpu'), which stays" in text


def test_known_differences_are_corrected_or_left(workspace, patched):
    modules = "torch.nn.Module.modules", "", "paddle.nn.Layer.sublayers", "include_self=False"
    base = workspace.build(
        {
            "a.md": document("target has more parameters", *modules, "- | include_self | Keep the default."),
            "b.md": document("same parameters", "torch.nn.Transformer", "n", "paddle.nn.Transformer", "n", "n | n | "),
            "d.md": document("same parameters", "torch.Tensor.view", "s", "paddle.Tensor.view", "s", "s | s | "),
            "c.md": document("parameter usage differs", "torch.huber", "b", "paddle.huber", "d", "b | d | Threshold."),
        }
    )
    remarks = [base.map(f"torch.{name}").mappings[0].remark for name in ("nn.Module.modules", "Tensor.view", "huber")]
    assert "include_self: Pass True" in remarks[0] and "paddle.Tensor.reshape" in remarks[1] and not remarks[2]
    head = "import torch\ndef f(m: torch.nn.Module, x: torch.Tensor): m.modules(), x.view(s)\n"
    text, ran = patched(head + "torch.nn.Transformer(8)\ntorch.huber(2)")
    assert "m.sublayers(include_self=True), x.reshape(s)" in text and "batch_first=True" in text
    assert "\ntorch.nn.Transformer(8)\n# TODO: torch.huber -> paddle.huber" in text
    assert ran.status == 0 and "torch is not installed" in ran.err


def test_a_checker_that_hangs_is_named(workspace, patched, monkeypatch):
    workspace.build({"mappings.yaml": MAPPINGS})
    workspace.write({"a.py": "import old\nold.ones(1)"}, under="code")
    monkeypatch.setattr("kb.code.pyrefly.TIME_LIMIT", 0)
    ran = workspace.run("port", "code", "--diff")
    assert (ran.status, ran.out) == (2, "") and "Pyrefly" in ran.err

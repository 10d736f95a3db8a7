"""kb without the packages of its extras."""

import sys
import tomllib
from pathlib import Path

import pytest

from kb.render import katex

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture
def remove_katex(monkeypatch):
    def remove():
        monkeypatch.setattr(katex, "is_installed", lambda: False)
        katex.typeset.cache_clear()

    yield remove
    katex.typeset.cache_clear()


def test_all_installs_every_extra():
    extras = PROJECT["optional-dependencies"]
    assert extras["all"] == [f"docs-kb[{','.join(sorted(extras.keys() - {'all', 'dev'}))}]"]


def test_without_tree_sitter_a_build_names_the_extra_and_reads_the_rest(workspace, monkeypatch):
    maker = 'class AMaker : public OpProtoAndCheckerMaker { void Make() { AddInput("X", ""); } };'
    workspace.write({"a.md": "# A\n", "plain.cc": "int a;", "op.cc": f"{maker}\nREGISTER_OPERATOR(brew, A, AMaker);"})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "tree_sitter_cpp", None)
        assert workspace.build().entries().total == 1
    (warning,) = workspace.built.warnings
    assert warning.path == "op.cc" and "docs-kb[cpp]" in warning.message
    assert workspace.build().show("brew").type == "operator" and not workspace.built.warnings


def test_without_katex_the_audit_names_the_check_that_it_left_out_and_a_baseline_keeps_it(workspace, remove_katex):
    workspace.write({"a.rst": "A\n=\n\n:math:`x_i_j`\n"})
    baseline = workspace.folder / "baseline.json"
    workspace.run("audit", "--baseline", baseline, "--update-baseline")
    accepted = baseline.read_text()
    assert "bad-formula" in accepted
    remove_katex()
    ran = workspace.run("audit")
    assert (ran.status, "bad-formula skipped" in ran.err, "docs-kb[math]" in ran.err) == (0, True, True)
    assert "KaTeX" not in workspace.run("audit", "--ignore", "bad-formula").err
    workspace.run("audit", "--baseline", baseline, "--update-baseline")
    assert baseline.read_text() == accepted


def test_without_katex_an_export_says_that_formulas_are_not_typeset(workspace, remove_katex, tmp_path):
    remove_katex()
    workspace.write({"a.md": "# A\n"})
    assert "docs-kb[math]" not in workspace.run("export", tmp_path / "out").err
    workspace.write({"a.rst": "A\n=\n\n:math:`x^2`\n"})
    ran = workspace.run("export", tmp_path / "out")
    assert (ran.status, "docs-kb[math]" in ran.err) == (0, True)

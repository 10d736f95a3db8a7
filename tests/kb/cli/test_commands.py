"""The command line: output, exit status, and what it imports."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from kb.cli.app import run

FILES = {
    "guide.md": "# Guide to list[int] \x1b[31m\n\nFor a kettle, see [/tmp] and x [i.\n\n"
    "| 名字 | b |\n|---|---|\n| x | y |\n",
    "brew_cn.rst": "brew\n====\n\n.. py:function:: tea.brew(leaves)\n\n泡一壶茶。\n",
    "tea/__init__.py": 'def brew(leaves):\n    """Steep the leaves."""\n',
}


@pytest.fixture
def project(workspace):
    workspace.build(FILES)
    return workspace


def process(project, *arguments, code="from kb.__main__ import main; main()", **environment):
    command = [sys.executable, "-c", code, *arguments]
    environment = {**os.environ, "KB_PROJECT": str(project.folder), **environment}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("arguments", [["show", "guide.md"], ["search", "kettle"], ["list"], ["tree", "docs"]])
def test_a_documents_words_are_shown_as_written(project, monkeypatch, arguments, terminal):
    monkeypatch.setattr("kb.cli.output.sys.stdout.isatty", lambda: terminal, raising=False)
    monkeypatch.setenv("NO_COLOR", "1")
    out = project.run(*arguments).out
    assert "Guide to list[int] ␛[31m" in out
    assert "\x1b[31m" not in out


def test_a_piped_table_lines_up_with_chinese(project):
    assert "名字  b\n────  ─\nx     y" in project.run("show", "guide.md").out


def test_show_picks_the_readers_language(project, monkeypatch):
    assert "Steep the leaves." in project.run("show", "brew").out
    assert "泡一壶茶" in project.run("show", "brew", "--lang", "zh").out
    monkeypatch.delenv("KB_LANG")
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    out = project.run("show", "brew").out
    assert ("泡一壶茶" in out, "Steep" in out) == (True, False)
    assert "泡一壶茶" in project.run("list").out
    assert "no text in fr" in project.run("show", "brew", "--lang", "fr").err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["show", "tea.brwe"], 1, "Did you mean:\n  tea.brew"),
        (["show", "[/x]\x1b"], 1, '"[/x]␛"'),
        (["search", "zzzz"], 1, "nothing matches"),
        (["list", "--kind", "thread"], 1, "no entry matches"),
        (["list", "--kind", "pgae"], 2, "Use one of: api, page"),
        (["search", "kettle", "--limt", "3"], 2, "no such option: --limt"),
        (["search", "--limt", "3", "kettle"], 2, "no such option: --limt"),
        (["search", "kettle", "--lang", "english"], 2, "Use a code"),
        (["search", "kettle", "--limit", "0"], 2, "--limit"),
        (["tree", "dosc"], 1, "Did you mean:\n  docs"),
        (["serach", "x"], 2, "search"),
    ],
)
def test_a_failure_has_its_status_and_a_message(project, arguments, status, message):
    ran = project.run(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_a_dash_excludes_a_word_and_is_no_option(project):
    assert [hit["name"] for hit in project.run("search", "kettle", "steep", "-guide", "--json").json["hits"]] == [
        "tea.brew"
    ]


def test_project_may_follow_the_command(project, capsys):
    assert run(["list", "--kind", "page", "--project", str(project.folder)]) == 0
    assert capsys.readouterr().out.startswith("page\tdocs:guide.md\t")


def test_without_a_project_kb_says_how_to_start(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["search", "x"]) == 2
    assert "kb add PATH" in capsys.readouterr().err


def test_status_names_what_is_stale(project):
    assert project.run("status").out.endswith("Up to date.\n")
    project.write({"guide.md": "# Other", "new.md": "# New"})
    (project.folder / "docs/brew_cn.rst").unlink()
    stale = project.run("status", "--json").json["stale"]["files"]
    assert [(file["path"], file["change"]) for file in stale] == [
        ("brew_cn.rst", "deleted"),
        ("guide.md", "changed"),
        ("new.md", "new"),
    ]


@pytest.mark.parametrize("arguments", [["show", "brew"], ["search", "kettle"], ["map", "brew"]])
def test_a_piped_look_up_imports_nothing_heavy(project, arguments):
    code = "import sys; from kb.cli.app import run; run(); print(*sys.modules, file=sys.stderr)"
    project.run("build")
    loaded = set(process(project, *arguments, code=code).stderr.split())
    heavy = {"rich", "textual", "docutils", "sqlite_utils", "yaml", "msgspec", "pyromark", "whoosh.qparser"}
    assert "kb.base" in loaded
    assert not loaded & {*heavy, "kb.ingest", "kb.model.records", "kb.model.results.overviews", "pydantic"}


def test_output_is_utf_8_whatever_the_locale(project):
    assert "泡一壶茶" in process(project, "search", "泡", PYTHONIOENCODING="cp1252").stdout


def test_a_closed_pipe_gives_no_traceback(project):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "kb", "--project", str(project.folder), "list"]
    assert subprocess.run(command, stdout=writing, stderr=subprocess.PIPE).stderr == b""
    os.close(writing)


def test_the_shell_completes_entry_names(project):
    words = {"_KB_COMPLETE": "complete_bash", "COMP_WORDS": "kb show tea.b", "COMP_CWORD": "2"}
    assert process(project, **words).stdout.split() == ["tea.brew"]


def test_the_demo_builds_and_tours(workspace, tmp_path):
    ran = workspace.run("demo", "--dir", tmp_path / "demo")
    assert (ran.status, "kb:" in ran.err, "warning" in ran.err) == (0, False, False)
    for shown in ("阶梯式的学习率衰减", "⌊ (H_in - k)/s ⌋ + 1", "torch.sum → tinygrid.sum", "sqlite_utils"):
        assert shown in ran.out
    assert "not empty" in workspace.run("demo", "--dir", workspace.folder).err


def test_the_demo_gives_an_alias_where_kb_is_not_on_the_path(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    alias = re.search(r"^  alias kb=(.*)", workspace.run("demo", "--dir", tmp_path / "demo").out, re.MULTILINE)
    (command,) = shlex.split(alias[1])
    assert subprocess.check_output([*shlex.split(command), "--version"]).startswith(b"kb ")

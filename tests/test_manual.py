"""The manual's examples run in the demo project, and nothing public goes undocumented."""

import dataclasses
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kb
from kb.cli.app import COMMANDS, run
from kb.config.load import parse_config
from kb.config.model import AuditSettings, Config, Source
from kb.ingest.sites.github import github_anchors
from kb.ingest.sites.site import Heading

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def fences(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def in_demo(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(demo, tmp_path / "demo"))


@pytest.mark.parametrize("path", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name)
def test_the_examples_print_what_the_manual_shows(in_demo, capsys, path):
    for example in re.split(r"^\$ ", "".join(fences(path.read_text("utf-8"), "console")), flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        status = run(shlex.split(command, comments=True)[1:])
        out, err = capsys.readouterr()
        assert status in ((0, 1) if command.startswith("kb audit") else (0,)), f"{command}: {err}"
        printed = iter(" ".join(line.split()) for line in (out + err).splitlines())
        for line in (" ".join(line.split()) for line in shown if line.strip() not in ("", "...")):
            assert line in printed, f"{command} does not print: {line}"


def test_the_python_and_sql_examples_run(in_demo):
    exec(fences(page("python-api.md"), "python")[0], {})
    with closing(sqlite3.connect(".kb/kb.db")) as db:
        assert ("tinygrid.softmax", "-1") in db.execute(fences(page("schema.md"), "sql")[0]).fetchall()


def test_every_example_of_kb_yaml_is_valid():
    examples = [text for path in PAGES for text in fences(path.read_text("utf-8"), "yaml")]
    configs = [parse_config(text) for text in examples if re.match(r"(sources|audit|labels):", text)]
    assert len(configs) > 3


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_documented(flags_of, command):
    row = re.search(rf"^\| `kb {command}\b.*?` \|(.*?)\|", page("commands.md"), re.MULTILINE)
    assert row, f"docs/commands.md has no row for kb {command}"
    assert set(re.findall(r"--[\w-]+", row[1])) == set(flags_of(command)) - {"--json"}


def test_every_setting_method_and_table_is_documented(demo):
    settings = [field.name for shape in (Config, Source, AuditSettings) for field in dataclasses.fields(shape)]
    assert [name for name in settings if f"`{name}`" not in page("configuration.md")] == []
    methods = [name for name in vars(kb.KnowledgeBase) if not name.startswith("_")]
    assert [name for name in methods if f"`{name}(" not in page("python-api.md")] == []
    with closing(sqlite3.connect(demo / ".kb/kb.db")) as db:
        tables = db.execute("select name from sqlite_master where type = 'table' and name not like 'search%'")
        assert [name for (name,) in tables if f"`{name}`" not in page("schema.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_manuals_links_lead_somewhere(path):
    prose = re.sub(r"^(`{3,}).*?^\1|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in github_anchors([Heading(title) for title in titles])


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in readme] == []

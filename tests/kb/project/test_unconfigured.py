"""Look-ups in a Python repository that has no kb.yaml."""

import shutil
import sys
import threading

import anyio
import pytest
import typer
from mcp import Client

import kb
from kb.cli.app import run
from kb.cli.options import complete_name
from kb.config.project import cache_folder, personal_project
from kb.mcp import server
from kb.project import dependencies

SITE = ".venv/lib/python3.13/site-packages"
ROUTER = 'class Router:\n    def route(self):\n        "Adds a view."\n'


def package(name, code):
    info = f"{SITE}/{name}-1.0.dist-info"
    record = {f"{info}/METADATA": f"Name: {name}\nVersion: 1.0\n", f"{info}/RECORD": f"{name}/__init__.py,,"}
    return {f"{SITE}/{name}/__init__.py": code, **record}


@pytest.fixture
def repository(workspace, tmp_path, monkeypatch):
    """Its environment is not active, and nothing in it may run or be added."""
    workspace.project.config.unlink()
    library = {"os.py": "", "pathlib.py": 'class Path:\n    def glob(self):\n        "Yields files."\n'}
    workspace.write(library, under="../python/lib/python3.13")
    files = {
        ".git/HEAD": "",
        "pyproject.toml": '[project]\ndependencies = ["wire", "models", "absent"]',
        ".venv/pyvenv.cfg": f"home = {tmp_path / 'python/bin'}\nversion = 3.13.1",
        f"{SITE}/run.pth": f"import os; os.mkdir({str(tmp_path / 'ran')!r})",
        f"{SITE}/models/fields.py": 'def Field():\n    "Of a model."\n',
        f"{SITE}/extra.py": 'def spin():\n    "Spins a top."\n',
    }
    wire = package("wire", 'def run():\n    "Sends a parcel."\ndef Field():\n    "Of a form."\n' + ROUTER)
    workspace.write(files | wire | package("models", ""), under=".")
    monkeypatch.setattr(dependencies, "shipped", lambda _: {"read": ["pathlib", "json"], "imported": []})
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    monkeypatch.delenv("KB_TRUST")
    monkeypatch.chdir(workspace.folder / "docs")
    yield workspace
    assert not (tmp_path / "ran").exists()
    assert not list(workspace.folder.rglob("*kb*"))


@pytest.fixture
def ask(repository, capsys):
    def command(*arguments):
        status = run(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    return command


def read():
    return sorted({file.name.partition("-")[0] for file in cache_folder().glob("packages/*")} - {"store"})


def test_a_name_reads_only_its_package_and_follows_an_upgrade(repository, ask):
    assert ("Sends a parcel." in ask("show", "wire.run")[1], read()) == (True, ["wire"])
    assert "Yields files." in ask("show", "pathlib.Path.glob")[1]
    assert "Spins a top." in ask("--project", repository.folder, "show", "extra.spin")[1]
    assert (ask("show", "wire.rum")[0], read()) == (1, ["extra", "pathlib", "wire"])
    repository.write(package("wire", 'def run():\n    "Sends it faster."\n'), under=".")
    assert "Sends it faster." in ask("show", "wire.run")[1]


def test_a_search_covers_what_is_declared_the_standard_library_and_the_personal_sources(repository, ask, tmp_path):
    repository.write({"tea.md": "# Tea\n\nA parcel of leaves, and files.\n"}, under="../notes")
    ask("add", tmp_path / "notes")
    said = ask("search", "parcel OR files OR spins")[1]
    assert [word in said for word in ("wire.run", "Path.glob", "Tea", "absent", "extra.spin")] == [*[True] * 4, False]
    repository.write({"requirements.txt": "extra", **package("extra", 'def spin():\n    "Spins."')}, under=".")
    assert "extra.spin" in ask("search", "spins")[1]
    assert (ask("export", tmp_path / "out")[0], ask("audit")[0]) == (2, 2)


@pytest.mark.parametrize(
    ("code", "name", "shown"),
    [
        ("from models.fields import (\n    Other,  # x\n    Field,\n)", "Field", "Of a model."),
        ("import wire as w\nw.Field()", "Field", "Of a form."),
        ("from models import fields as f", "f.Field", "Of a model."),
        ("from wire import Router\nbp = Router()", "bp.route", "Adds a view."),
        ("import wire\ndef f(bp: wire.Router): ...", "bp.route", "Adds a view."),
        ("from .routers import Own\nbp = Own()", "bp.route", "Adds a view."),
        ("import wire\npathlib = wire.Router()", "pathlib.Path.glob", "Yields files."),
        ("from wire import Router", "bp.route", "no entry is named"),
        ("from .routers import Own\nbp = Own()", "bp.run", "no entry is named"),
        ("from models import router", "router.route", "Adds a view."),
        ("from .wire import Field", "Field", "could be any of 2 entries.\n  wire.Field\n  models.fields.Field"),
        ("def f():\n    from wire import Field\nfrom models.fields import Field", "Field", "Of a model."),
    ],
)
def test_a_name_means_what_the_code_imports_or_else_gives_the_choice(repository, ask, code, name, shown):
    repository.write({"app/main.py": code}, under=".")
    assert shown in ask("show", name)[1]


def test_a_member_of_an_imported_value_is_found_through_its_class(repository, ask):
    code = """
class Table:
    def get(self): "Gives a cell."
class Request:
    args: Table  #: The query.
    rows: list[Table]  #: The body.
request: Request = make()
__all__ = ["Table", "Request", "request"]
"""
    repository.write({**package("wire", code), "app/main.py": "from wire import request"}, under=".")
    assert "Gives a cell." in ask("show", "request.args.get")[1]
    assert "no entry is named" in ask("show", "request.rows.get")[1]


def test_status_and_completion_mean_the_repository_and_serve_gives_out_nothing_personal(repository, ask, tmp_path):
    repository.write({"tea.md": "# Tea\n"}, under="../notes")
    ask("add", tmp_path / "notes")
    assert "The first `kb search` reads its dependencies" in ask("status")[1]
    ask("show", "wire.run")
    assert "wire.run" in complete_name(typer.Context(typer.core.TyperCommand("show")), "wire.")
    ask("search", "parcel")
    assert "wire" in ask("status")[1]
    for given in ((), ("--project", repository.folder)):
        status, said = ask(*given, "serve", "--port", "0")
        assert (status, f"For your personal project, add `--project {personal_project().folder}`" in said) == (2, True)


def test_the_standard_library_stays_once_there_is_a_kb_yaml(repository, ask):
    repository.write({"app.py": "from pathlib import Path"}, under=".")
    ask("add", "--dependencies")
    assert ["Yields files." in ask("show", name)[1] for name in ("pathlib.Path.glob", "Path.glob")] == [True, True]
    assert (ask("show", "pathlib")[0], ask("show", "extra.spin")[0]) == (1, 1)
    with kb.Project().follower().for_name("pathlib.Path.glob", None) as base:  # As an assistant's `show` asks.
        assert base.show("pathlib.Path.glob").summary == "Yields files."
    assert kb.Project().follower().for_name("wire.run", None) is None
    queries = ("pathlib.Path.glob", "parcel pathlib", "parcel")
    assert ["run `kb add pathlib`" in ask("search", query)[1] for query in queries] == [True, True, False]
    repository.project.config.unlink()
    shutil.rmtree(repository.project.state)


def test_a_python_that_may_have_come_with_the_repository_is_not_run(repository, ask, tmp_path):
    repository.write({"bin/python3.13": f"#!/bin/sh\ntouch {tmp_path / 'ran'}"}, under="../python")
    (tmp_path / "python/bin/python3.13").chmod(0o755)
    assert "`kb add builtins --inspect`" in ask("show", "builtins.len")[1]


def test_kbs_own_copy_does_not_stand_in_for_a_dependency(tmp_path, monkeypatch):
    (tmp_path / "requirements.txt").write_text("pathspec==0.9.0")
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    with pytest.raises(kb.KbError, match=r"the project needs pathspec==0\.9\.0"):
        kb.Project(tmp_path).look_up(lambda base: base.show("pathspec.PathSpec"), name="pathspec.PathSpec")


def test_an_assistant_gets_a_name_at_once_and_waits_only_so_long_for_a_search(repository, monkeypatch):
    follower, started = kb.Project(confined=True).follower(), threading.Event()

    def update():
        started.wait()
        return follower.update()

    async def talk():
        made = server.create_server(follower.open(None), update=update, for_name=lambda n: follower.for_name(n, None))
        async with Client(made) as client:
            assert "Sends a parcel." in (await client.call_tool("show", {"name": "wire.run"})).content[0].text
            monkeypatch.setattr(server, "_PATIENCE_SECONDS", 0)
            assert "still reading" in (await client.call_tool("search", {"query": "parcel"})).content[0].text
            monkeypatch.setattr(server, "_PATIENCE_SECONDS", None)
            started.set()
            assert "wire.run" in (await client.call_tool("search", {"query": "parcel"})).content[0].text

    anyio.run(talk)


@pytest.mark.parametrize("is_link", [False, True])
def test_no_list_of_dependencies_is_read_outside_the_repository(repository, ask, tmp_path, is_link):
    (outside := tmp_path / "notes.txt").write_text("my own words\nunshared\n")
    file = repository.folder / "requirements.txt"
    file.symlink_to(outside) if is_link else file.write_text(f"-r {outside}")
    status, said = ask("search", "parcel")
    assert (status, "is outside" in said, "own words" in said, "unshared" in said) == (0, True, False, False)

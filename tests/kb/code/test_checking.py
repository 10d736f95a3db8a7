"""kb check, on an application whose typed library is installed in its own environment."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from textwrap import dedent

import pytest

import kb
from kb.cli.app import run
from kb.code import pyrefly
from kb.project.public import PublicBase

SITE = f".venv/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
WIRE = '''
    """Talks."""
    from typing import Callable, Self, TypeVar, overload
    from . import errors
    F = TypeVar("F", bound=Callable)
    def deprecate_renamed_parameter(old, new, version) -> Callable[[F], F]: ...
    def aliased_by_renaming(**names) -> Callable[[F], F]: ...

    class Response:
        status: int
        def json(self): ...
    class Stream(Response):
        def lines(self): ...
    class Client:
        def __enter__(self) -> Self: ...
        def __exit__(self, *error): ...
        def get(self, url, *, follow=False) -> Response: ...
    class AsyncClient:
        async def get(self, url) -> Response: ...
    class Frame:
        def __getattr__(self, column) -> int: ...
        def group_by(self, key): ...
    def _attach(target):
        for name in dir(errors):
            setattr(target, name, getattr(errors, name))
    class Extension:
        def __init__(self):
            _attach(self)
    def connect() -> Client: ...
    def pool() -> list[Client]: ...

    @deprecate_renamed_parameter("dtypes", "overrides", version="0.9")
    def read(path, *, overrides=None) -> Frame: ...
    @aliased_by_renaming(colour="color")
    def draw(color=None): ...
    @aliased_by_renaming({"kg": "weight"})
    def weigh(weight=0): ...
    def field(*, pattern=None, **extra):
        if "regex" in extra:
            raise TypeError("regex is removed. Use pattern.")

    def __getattr__(name):
        if name in dir(errors):
            return getattr(errors, name)
        raise AttributeError(name)
'''
# A comment names the kind of finding that its line must have. No other line may have one.
MAIN = """
    import wire
    from wire import Client, Gone  # unknown-name
    from clients import Own, shared, vague
    with wire.Client() as client:
        client.get("u", redirects=True)  # bad-argument
        client.get("ü😀", follow=True).status, f"{client.get('u').status}"
    wire.connect().get("u").ok  # unknown-name
    wire.connect().get("u").lines()
    wire.Client().get()  # bad-argument
    wire.Client().get(*client.get("u").json())
    wire.Client().get(str(wire.connect().get()))  # bad-argument
    [one.post() for one in wire.pool()]  # unknown-name
    shared.fetch("u")  # unknown-name
    shared.get("u", "v")  # bad-argument
    Own().get("u", "v")  # bad-argument
    Own().mine(), Own().set_elsewhere
    count: int = "text"
    "text".nothing(), len(1, 2), Gone()
    wire.read("a", dtypes={})  # deprecated
    wire.read("a", kinds={})  # bad-argument
    wire.weigh(kg=1)  # deprecated
    wire.draw(colour="red")  # deprecated
    wire.read("a").groupby("k")  # unknown-name
    wire.read("a").price, wire.Timeout, wire.field(title="t")
    wire.Extension().Timeout(), vague.send()
    wire.read("a").group("k")  # unknown-name
    wire.conect()  # unknown-name
    wire.field(regex="^a")  # bad-argument
    client.gone()  # kb: ignore
    try:
        client.newer()
    except AttributeError:
        hasattr(client, "extra") and client.extra
    class Service:
        def __init__(self, either: Client | None, other: object):
            self.client, self.other = wire.AsyncClient(), other
            either.get("u"), either.gett("u")  # unknown-name
        async def fetch(self, untyped):
            self.client.get("u").json()  # missing-await
            self.client.get("u")  # missing-await
            answer = self.client.get("u")
            answer.status  # missing-await
            (await self.client.get("u")).json(), untyped.get()
            if isinstance(self.other, Client):
                self.other.get("u", nope=1)  # bad-argument
"""
CELLS = ["import wire\n!ls", "%%bash\nls", "%time c = wire.connect()\nc.post()"]
FILES = {
    "kb.yaml": "sources: [{name: wire, package: wire}]",
    ".venv/pyvenv.cfg": f"version = {sys.version_info.major}.{sys.version_info.minor}.0",
    f"{SITE}/wire/__init__.py": WIRE,
    f"{SITE}/wire/errors.py": "class Timeout(Exception): ...",
    "app/clients.py": "import wire\nshared = wire.connect()\nclass Own(wire.Client):\n    def mine(self): ...\n"
    "vague = eval('shared')",
    "app/main.py": MAIN,
    "app/book.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": text} for text in CELLS]}, indent=1),
    "broken.py": "import wire\nwire.connect(",
    "lost.py": "import absent\nabsent.call()",
    "pyrefly.toml": 'python-interpreter-path = ".venv/bin/python"',
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("application")
    for name, text in (FILES | {".venv/bin/python": f"#!/bin/sh\n: > {top / 'ran'}"}).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(dedent(text).strip() + "\n", "utf-8")
    (top / ".venv/bin/python").chmod(0o755)
    return top


@pytest.fixture
def check(folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)

    def ran(*arguments):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            return run(["check", *arguments]), out.getvalue(), err.getvalue()

    return ran


def test_each_misuse_is_found_with_its_fix_and_nothing_else(check, folder):
    status, out, _ = check("app", "--json")
    result, lines = json.loads(out), (folder / "app/main.py").read_text("utf-8").splitlines()
    marked = [(n, line.partition("  # ")[2]) for n, line in enumerate(lines, 1) if "  # " in line and "kb:" not in line]
    assert [(one["line"], one["kind"]) for one in result["findings"] if one["path"] == "app/main.py"] == marked
    assert [one["name"] for one in result["findings"] if one["path"] != "app/main.py"] == ["wire.Client.post"]
    assert {one["message"] for one in result["findings"]} >= {
        "wire.Frame has no `groupby`. Did you mean `group_by`?",
        "wire.Frame has no `group`. Did you mean `group_by`?",
        "wire has no `conect`. Did you mean `connect`?",
        "wire.Client.get needs the argument `url`. It is get(url, *, follow=False).",
        "wire.read has deprecated `dtypes` since 0.9. Write `overrides`.",
        "wire.draw has deprecated `colour`. Write `color`.",
        "wire.field takes no argument `regex`. regex is removed. Use pattern.",
        "wire.AsyncClient.get is async. Put `await` before its call.",
    }
    assert {"untyped.get", "vague.send", "Own().mine"} & {one["call"] for one in result["unchecked"]} == {
        "untyped.get",
        "vague.send",
    }
    assert (status, result["checked"] > len(marked), (folder / "ran").exists()) == (1, True, False)


def test_the_status_tells_sound_code_from_code_that_was_not_checked(check):
    assert check("app/clients.py") == (0, "", "Checked 3 uses of libraries.\n")
    for path, cause in (("broken.py", "broken.py:2: not valid Python"), ("lost.py", "Activate the environment")):
        status, _, err = check(path)
        assert (status, cause in err) == (2, True)


def test_standard_input_is_annotated_for_github(check, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"import wire\nwire.read('a', dtypes={})")))
    status, out, _ = check("-", "--format", "github")
    assert (status, out.partition("::wire.read")[0]) == (0, "::warning file=<stdin>,line=2,title=deprecated")


def test_a_knowledge_base_reads_bodies_as_the_command_does(check, folder):
    check("app/clients.py")
    with kb.open(folder) as base:
        [found] = base.check("import wire\nwire.field(regex='^a'), wire.Extension().Timeout()")
    assert found.message == "wire.field takes no argument `regex`. regex is removed. Use pattern."


def test_an_attribute_that_another_file_sets_is_not_missing(check, folder):
    setting = "import wire\nc = wire.connect()\nc.cache = 1\nsetattr(c, 'queue', 1)\n"
    setting += "class Mine(wire.Client):\n    def f(self): self.tag = 1\nclass Other:\n    def f(self): self.lost = 1"
    using = "import wire\nc = wire.connect()\nc.cache, c.queue, c.tag, c.lost"
    (folder / "sets.py").write_text(setting, "utf-8")
    (folder / "uses.py").write_text(using, "utf-8")
    for paths in (["sets.py", "uses.py"], ["uses.py"]):
        assert [one["name"] for one in json.loads(check(*paths, "--json")[1])["findings"]] == ["wire.Client.lost"]
    with kb.open(folder) as base:
        assert [one.name for one in base.check(using.replace("lost", "lost()"))] == ["wire.Client.lost"]


def test_with_no_project_a_library_is_read_once(check, tmp_path, monkeypatch):
    files = {".venv/pyvenv.cfg": FILES[".venv/pyvenv.cfg"], "pyproject.toml": "[project]\nname='app'"}
    files |= {f"{SITE}/{name}.py": '"""Runs."""\ndef run(): ...' for name in ("one", "two", "three")}
    files |= {"a.py": "import one\none.rum()", "b.py": "import two\ntwo.rum()", "c.py": "import one, two"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    runs = [check(name) for name in ("a.py", "b.py", "c.py", "a.py")]
    assert [(status, "2 added" in err) for status, _, err in runs] == [(1, True), (1, True), (0, False), (1, False)]


def test_a_store_without_its_sources_gives_types_too(workspace):
    base = workspace.build({"wire/__init__.py": WIRE, "wire/errors.py": ""})
    (workspace.folder / "docs/wire/__init__.py").unlink()
    found = base.check("import wire\nwire.pool()[0].get('u').jsn()\nwire.read('a', dtypes={})\nunknown.get()")
    assert [(one.kind, one.name) for one in found] == [
        ("unknown-name", "wire.Response.jsn"),
        ("deprecated", "wire.read"),
    ]
    assert found.coverage().endswith("what is called: unknown.get (line 4).")


def test_a_server_tells_nothing_of_the_code_beside_a_package(workspace):
    workspace.write({"lib/__init__.py": '"""Lib."""', "other.py": "def secret_word(): ..."}, under="site")
    workspace.configure({"name": "lib", "path": "site/lib"})
    base, code = workspace.build(), "import lib, other\nother.secret_wor()"
    with PublicBase(base) as public:
        assert ([one.name for one in base.check(code)], public.check(code)) == (["other.secret_wor"], [])


def test_a_removed_name_comes_with_its_last_version(workspace):
    for version, code in (("1.0", "def kept(): ...\ndef old(): ..."), ("2.0", "def kept(): ...")):
        workspace.write({"lib/__init__.py": f'"""Lib."""\n__version__ = "{version}"\n{code}'}, under=f"v{version}")
    workspace.configure(*({"name": name, "path": f"{name}/lib"} for name in ("v2.0", "v1.0")))
    [found] = workspace.build().check("import lib\nlib.old(), lib.kept()")
    assert found.message == "lib has no `old`. It was removed after 1.0."


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script.")
@pytest.mark.parametrize(
    ("script", "cause"), [("echo boom >&2; exit 101", "crashed.*boom"), ("while :; do :; done", "did not finish")]
)
def test_a_checker_that_fails_is_named(folder, tmp_path, monkeypatch, script, cause):
    (program := tmp_path / "pyrefly").write_text(f"#!/bin/sh\n{script}")
    program.chmod(0o755)
    monkeypatch.setattr(pyrefly, "_program", lambda: str(program))
    monkeypatch.setattr(pyrefly, "TIME_LIMIT", 0.2 if "finish" in cause else 60)
    with pytest.raises(kb.KbError, match=cause):
        kb.Project(folder).check([folder / "app/clients.py"])

"""`kb diff --used-in` on code whose types only a checker knows."""

import shutil
import subprocess
import sys

import pytest

from kb.cli.app import run

OLD = """
    class Settings: ...
    class Colour: ...
    class Engine:
        def execute(self, query): ...
        def acquire(self): ...
    class Query:
        def __init__(self): self.jar = {}
        def execute(self, query): ...
    class LegacyRows:
        def first(self): ...
        def keys(self): ...
    class Session:
        def __enter__(self): return self
        def __exit__(self, *error): ...
        def execute(self, query): return LegacyRows()
    def create_engine(url): return registry[url]()
    def Field(*, regex=None, title=None, **extra): ...
    def conint(gt=None, strict=False): ...
    def connect(url, **options): ...
    def begin(autocommit=False): ...
    def mapper(): ...
    def shift(periods=1): ...
    def pivot(values, columns): ...
"""
NEW = """
    def __getattr__(name):
        if name in {"Colour": "paint"}:
            return load(name)
        raise AttributeError(name)
    class Engine:
        async def acquire(self): ...
    class Query: ...
    class Rows:
        def first(self): ...
    class Session:
        def __enter__(self): return self
        def __exit__(self, *error): ...
        def execute(self, query) -> Rows: ...
    def create_engine(url) -> Engine: ...
    def Field(*, pattern=None, **extra):
        if "regex" in extra or "const" in extra:
            raise TypeError("It is removed.")
        return extra.get("title")
    def conint(gt=None, strict=None):
        return 1 if strict else 0
    def connect(url, timeout=None): ...
    def begin(autocommit=False):
        if autocommit:
            raise ValueError("autocommit is no longer supported.")
    def mapper(*args, **options):
        raise TypeError("mapper is removed.")
    def shift(n=1, *, fill=None): ...
    @deprecate_renamed_parameter("columns", "on")
    def pivot(values, on): ...
"""
SOUND = """
    import wire
    from wire import Colour
    wire.Field(title="t", example=1), wire.conint(gt=0), wire.connect("u", timeout=1)
    wire.begin(autocommit=False), wire.pivot(1, 2)
    with wire.Session() as session:
        session.execute("q").first()
"""
BROKEN = """
    import wire
    from app.shared import engine
    from wire import Settings
    engine.execute("q")
    engine.acquire()
    wire.Field(regex="^a")
    wire.Field(const=True)
    wire.connect("u", retries=1)
    wire.Session().execute("q").keys()
    def run(anything):
        anything.execute("q"), anything.jar.clear()
    wire.begin(autocommit=True), wire.mapper()
    wire.shift(1), wire.pivot(1, columns=2)  # These run, and are no sure breaks.
"""


@pytest.fixture
def folders(workspace, monkeypatch):
    workspace.write({"old/wire/__init__.py": OLD, "new/wire/__init__.py": NEW}, under=".")
    shared = "import wire\nengine = wire.create_engine('u')"
    workspace.write({"__init__.py": "", "shared.py": shared, "sound.py": SOUND, "broken.py": BROKEN}, under="app")
    monkeypatch.chdir(workspace.folder)
    return workspace


def breaks(ran):
    uses = ((one, use) for one in ran.json["changes"] for use in one["uses"] if use["certain"] and one["breaking"])
    return {use["code"]: (one["name"], one["param"]) for one, use in uses}


def test_each_break_is_blamed_on_the_class_that_the_code_uses(folders):
    ran = folders.run("diff", "old", "new", "--used-in", "app", "--json")
    assert breaks(ran) == {
        "from wire import Settings": ("wire.Settings", None),
        "engine.execute('q')": ("wire.Engine.execute", None),
        "engine.acquire()": ("wire.Engine.acquire", None),
        "wire.Field(regex='^a')": ("wire.Field", "regex"),
        "wire.Field(const=True)": ("wire.Field", "const"),
        "wire.connect('u', retries=1)": ("wire.connect", "retries"),
        "wire.begin(autocommit=True)": ("wire.begin", "autocommit"),
        "wire.mapper()": ("wire.mapper", None),
        "wire.Session().execute('q').keys()": ("wire.LegacyRows.keys", None),
    }
    assert {use["path"] for one in ran.json["changes"] for use in one["uses"]} == {"app/broken.py"}
    [perhaps] = next(one["uses"] for one in ran.json["changes"] if one["name"] == "wire.Query.jar")
    assert (perhaps["code"], perhaps["certain"]) == ("anything.jar", False)
    assert ran.status == 1 and "no known type: app/broken.py:11 (execute)" in ran.err


def test_changes_that_the_code_does_not_meet_are_counted(folders):
    count = len(folders.run("diff", "old", "new", "--json").json["changes"])
    ran = folders.run("diff", "old", "new", "--used-in", "app/shared.py")
    assert f": {count} changes, none found to affect this code" in ran.out


def test_one_version_is_compared_with_the_installed_one(folders, monkeypatch):
    version = "{}.{}".format(*sys.version_info)
    folders.write({"pyvenv.cfg": f"version = {version}.0", "bin/python": ""}, under=".venv")
    shutil.copytree("old", f".venv/lib/python{version}/site-packages")
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    ran = folders.run("diff", "new/wire", "--used-in", "app/sound.py", "app/shared.py", "--json")
    assert (ran.status, ran.json["old"]["source"], ran.json["changes"]) == (0, "package:wire", [])
    subprocess.run(["git", "init", "-q"], check=True)
    assert run(["diff", "new/wire", "--used-in", "app/sound.py"]) == 0  # With no --project and no kb.yaml.


def test_a_store_is_compared_without_its_sources(folders):
    folders.configure({"name": "old", "path": "old"}, {"name": "new", "path": "new"})
    folders.build()
    shutil.rmtree("old"), shutil.rmtree("new")
    ran = folders.run("diff", "old", "new", "--used-in", "app", "--json")
    assert breaks(ran)["engine.execute('q')"] == ("wire.Engine.execute", None)
    assert ("wire.Field", "not-seen", "regex") in [(c["name"], c["change"], c["param"]) for c in ran.json["changes"]]


def test_a_checker_that_does_not_finish_is_named(folders, monkeypatch):
    monkeypatch.setattr("kb.code.pyrefly.TIME_LIMIT", 0)
    ran = folders.run("diff", "old", "new", "--used-in", "app")
    assert (ran.status, ran.out) == (2, "") and "the type checker" in ran.err

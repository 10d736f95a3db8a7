"""Projects made of real files in a temporary folder, and the command line run on them."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
import typer
import yaml
from hypothesis import HealthCheck, settings

import kb
from kb.cli.app import app, run
from kb.config.project import ProjectPaths
from kb.ingest.build import build
from kb.resources import DATA

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Workspace:
    """A project with one source, "docs", in the folder of that name, until `configure` says otherwise."""

    def __init__(self, folder, capsys):
        self.folder = folder
        self.project = ProjectPaths(folder)
        self._capsys = capsys
        self._opened = []
        (folder / "docs").mkdir(parents=True)
        self.configure()

    def configure(self, *sources, **settings):
        config = {"sources": list(sources) or [{"name": "docs", "path": "docs"}], **settings}
        self.project.config.write_text(yaml.safe_dump(config, allow_unicode=True), "utf-8")

    def write(self, files, under="docs"):
        """Text is dedented; bytes are written as they are."""
        for name, content in files.items():
            path = self.folder / under / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())

    def build(self, files=None, **options):
        """Write the files, build, and return the open knowledge base."""
        self.write(files or {})
        self.built = build(self.project, **options)
        self._opened.append(kb.open(self.folder))
        return self._opened[-1]

    def run(self, *arguments):
        """Run `kb` on this project, in this process."""
        self._capsys.readouterr()
        status = run(["--project", str(self.folder), *map(str, arguments)])
        return Ran(status, *self._capsys.readouterr())

    def close(self):
        for base in self._opened:
            base.close()


@pytest.fixture(autouse=True)
def _own_environment(tmp_path_factory, monkeypatch):
    """No test sees the user's project, cache or language."""
    home = tmp_path_factory.mktemp("home")
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home / name))
    for name in ("KB_PROJECT", "KB_DEBUG", "KB_CONFINED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KB_TRUST", "1")  # The tests of consent unset it.
    monkeypatch.setenv("KB_LANG", "en")
    monkeypatch.setenv("KB_PAGER", "off")


@pytest.fixture
def workspace(tmp_path, capsys):
    made = Workspace(tmp_path / "project", capsys)
    yield made
    made.close()


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's own documents, built once. Copy the folder before changing it."""
    folder = shutil.copytree(DATA / "demo", tmp_path_factory.mktemp("demo") / "demo")
    build(ProjectPaths(folder))
    return folder


@pytest.fixture(scope="session")
def tool():
    """Finds a program by one of its names, or a file by its Path. Without it a test skips, but in CI it fails."""

    def find(*names):
        for name in names:
            if isinstance(name, Path) and name.exists():
                return name
            if program := shutil.which(name):
                return program
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        return stop(f"{names[0]} is missing. .ci/run shows how to install it.")

    return find


@pytest.fixture(scope="module")
def chromium(tool):
    """A browser for one module, since Playwright's event loop would be in the way of the terminal UI's tests."""
    from playwright.sync_api import expect, sync_playwright

    program = tool("chromium", "chromium-browser")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


def pytest_itemcollected(item):
    if {"chromium", "firefox"}.intersection(item.fixturenames):
        item.add_marker("browser")


@pytest.fixture
def flags_of():
    def flags(command):
        params = typer.main.get_command(app).get_command(None, command).params
        return [name for param in params for name in param.opts if name.startswith("--")]

    return flags

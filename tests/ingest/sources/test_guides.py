import io
import os
import shutil
import subprocess
import tarfile
import threading
import venv
import zipfile
import zlib
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import kb

SETUP = "import os\nopen(os.environ['RAN'], 'w').close()\n"
LOGIN = "me:s3cret"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if (
            self.path.startswith("/simple")
            and self.headers["Authorization"] != f"Basic {b64encode(b'me:s3cret').decode()}"
        ):
            return self.send_error(401)
        return None if self.path.startswith("/down") else super().do_GET()

    def log_message(self, *_):
        pass


class Host:
    """Serves pip's only index, which needs a login, and the site of the package `wire`."""

    def __init__(self, folder, project):
        self.folder, self.index = folder, folder / "simple" / "wire"
        self.index.mkdir(parents=True)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.server.asked, self.url = [], f"http://127.0.0.1:{self.server.server_port}"
        venv.create(project / ".venv", symlinks=True)
        self.site = next(project.glob(".venv/lib/*/site-packages"))

    def files(self, version, site, code="def run():\n    'Runs.'\n"):
        links = f"Project-URL: Documentation, {self.url}/{site}\nProject-URL: Source Code, {self.url}/wire.git\n"
        links += f"Project-URL: Changelog, {self.url}/news\n"
        return {
            "wire/__init__.py": code,
            f"wire-{version}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: wire\nVersion: {version}\n{links}",
            f"wire-{version}.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
            f"wire-{version}.dist-info/RECORD": "wire/__init__.py,,\n",
        }

    def install(self, version, site="docs/"):
        for old in self.site.glob("wire*"):
            shutil.rmtree(old)
        for name, text in self.files(version, site).items():
            (self.site / name).parent.mkdir(exist_ok=True)
            (self.site / name).write_text(text)

    def wheel(self, version, **code):
        with zipfile.ZipFile(self.index / f"wire-{version}-py3-none-any.whl", "w") as wheel:
            for name, text in self.files(version, "docs/", **code).items():
                wheel.writestr(name, text)

    def sdist(self, version, files, packing="gz"):
        with tarfile.open(self.index / f"wire-{version}.tar.{packing}", f"w:{packing}") as sdist:
            for name, text in {"setup.py": SETUP, **files}.items():
                member = tarfile.TarInfo(f"wire-{version}/{name}")
                member.size = len(text.encode())
                sdist.addfile(member, io.BytesIO(text.encode()))

    def inventory(self, folder, project, rows):
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        head = f"# Sphinx inventory version 2\n# Project: {project}\n# Version: 1\n# zlib\n"
        (self.folder / folder / "objects.inv").write_bytes(head.encode() + zlib.compress(rows.encode()))


@pytest.fixture
def host(tmp_path, workspace, monkeypatch):
    made = Host(tmp_path / "host", workspace.folder)
    for name in [name for name in os.environ if name.startswith(("PIP_", "VIRTUAL_ENV", "CONDA_PREFIX"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", f"{made.url.replace('//', f'//{LOGIN}@')}/simple")
    monkeypatch.setenv("RAN", str(tmp_path / "ran"))
    threading.Thread(target=made.server.serve_forever, args=(0.01,)).start()
    yield made
    made.server.shutdown()
    made.server.server_close()
    assert not (tmp_path / "ran").exists()


def pages(workspace):
    with kb.open(workspace.folder) as base:
        return {entry.path: entry for entry in base.entries(kind="page").entries}


def test_guides_are_those_of_the_installed_version_and_follow_an_upgrade(workspace, host, monkeypatch):
    monkeypatch.delenv("KB_TRUST")
    (workspace.folder / "pyproject.toml").write_text('[project]\nname = "app"\ndependencies = ["wire"]\n')
    host.install("1.0", site="docs/stable/start/index.html")
    old = {
        "docs/conf.py": "",
        "docs/retry.rst": "Retrying\n========\n\nWait a second.\n\n.. literalinclude:: ../examples/retry.py\n",
        "docs/unlisted.rst": "Unlisted\n========\n\nNot on the site.\n",
        "docs/de/retry.rst": "Wiederholen\n===========\n\nEine Sekunde warten.\n",
        "examples/retry.py": "wire.run(backoff=2)\n",
        "tests/data/page.md": "# A fixture\n",
        "CHANGES.md": "# Changes\n\nFirst release.\n",
    }
    host.sdist("1.0", old)
    host.sdist("2.0", {"docs/pools.md": "# Pools\n\nShare connections.\n"}, "bz2")
    host.inventory("docs/1.0", "Wire", "retry std:doc -1 how/retry/ Retrying\nwire.run py:function 1 api/#$ -\n")
    host.inventory("", "Another", "pools std:doc -1 pools.html Pools\n")

    ran = workspace.run("add", "--dependencies", "--guides")
    assert (ran.status, "warning" in ran.err) == (0, False)
    assert {path: entry.url for path, entry in pages(workspace).items()} == {
        "docs/retry.rst": f"{host.url}/docs/1.0/how/retry/",
        "docs/unlisted.rst": None,
        "CHANGES.md": f"{host.url}/news",
    }
    assert "backoff=2" in workspace.run("show", "wire-guides:docs/retry.rst").out
    with kb.open(workspace.folder) as base:
        assert base.show("wire.run").url == f"{host.url}/docs/1.0/api/#wire.run"
    assert "translates one" in workspace.run("status", "wire-guides:docs/de/retry.rst").out
    host.server.asked.clear()
    assert "nothing changed" in workspace.run("build").err
    assert "Up to date" in workspace.run("status").out
    assert host.server.asked == []

    host.install("2.0", site="docs/stable/")
    assert "Pools" in workspace.run("search", "share connections").out
    assert {path: entry.url for path, entry in pages(workspace).items()} == {"docs/pools.md": None}


def test_guides_need_consent(workspace, host, monkeypatch):
    monkeypatch.delenv("KB_TRUST")
    host.install("1.0")
    workspace.configure({"name": "wire", "package": "wire", "guides": True})
    assert "would download the sdist" in workspace.run("build").err
    assert host.server.asked == []


def test_missing_guides_are_reported_and_a_failed_download_is_tried_again(workspace, host):
    host.install("1.0", site="down/")
    ran = workspace.run("add", "wire", "--guides")
    assert (ran.status, "could not be downloaded: pip's index cannot be reached" in ran.err, LOGIN in ran.err) == (
        0,
        True,
        False,
    )
    host.sdist("1.0", {"README.md": "# Wire\n\nSends things.\n"})
    said = workspace.run("build").err
    assert f"the sdist of 1.0 has only README.md. Its site is {host.url}/down/." in said
    assert f"`kb add {host.url}/wire.git --guides --name wire-docs --ref 1.0`" in said
    assert pages(workspace)["README.md"].url is None
    assert sum(path.startswith("/down") for path in host.server.asked) == 1
    host.install("2.0", site="down/")
    host.wheel("2.0")
    assert "2.0 has no sdist" in workspace.run("build").err


def test_two_packages_of_one_distribution_share_its_guides(workspace, host):
    host.install("1.0")
    (host.site / "cable.py").write_text("def bend(): ...")
    (host.site / "wire-1.0.dist-info/RECORD").write_text("wire/__init__.py,,\ncable.py,,\n")
    host.sdist("1.0", {"docs/pools.md": "# Pools\n"})
    assert "warning" not in workspace.run("add", "wire", "cable", "--guides").err
    assert [entry.source for entry in workspace.build().entries(kind="page").entries] == ["wire-guides"]


def test_diff_takes_advice_from_the_newer_sdist(workspace, host):
    host.wheel("2.0", code="def start():\n    'Starts.'\n")
    host.sdist("2.0", {"docs/migration.md": "# To 2.0\n\n`wire.run` was removed. Call `wire.start` instead.\n"})
    host.install("1.0")
    assert "Call wire.start instead" in " ".join(workspace.run("diff", "wire", "pypi:wire==2.0").out.split())
    assert not any("objects.inv" in path for path in host.server.asked)


def test_code_between_braces_is_included(workspace):
    page = "# Cors\n\n{* ../../src/app.py ln[1,3:4] hl[3] *}\n\n"
    page += "```py\n{!> ../../src/app.py [ln:2]!}\n```\n\n{!note.txt!}\n"
    files = {"site/en/mkdocs.yml": "site_name: x\n", "site/en/docs/how/cors.md": page}
    workspace.build(files | {"src/app.py": "one\ntwo\nthree\nfour\nfive\n", "note.txt": "A **note**.\n"})
    shown = workspace.run("show", "docs:site/en/docs/how/cors.md").out
    assert "one three four two A note." in " ".join(shown.split())


def test_changelog_of_sqlalchemys_kind_has_a_section_for_each_release_and_not_the_older_files(workspace):
    page = "Changes\n=======\n\n.. changelog_imports::\n\n   .. include:: old.txt\n\n"
    page += ".. changelog::\n   :version: 2.1\n\n   .. change::\n      :tags: bug\n\n      Fixed a leak.\n"
    (text,) = workspace.build({"new.rst": page, "old.txt": "Long ago.\n"}).show("docs:new.rst").texts
    assert [(one.title, one.plain) for one in text.sections if one.plain] == [("2.1", "Fixed a leak.")]


@pytest.mark.parametrize("tag", ["1.0", "v1.0", "rel_1_0"])
def test_of_a_repository_only_the_guides_of_that_version_are_read(workspace, tag):
    files = {"docs/en/start.md": "# Start\n", "docs/fr/start.md": "# Début\n", "tests/a.md": "# A\n", "w.py": "x = 1\n"}
    files["docs/em/start.md"] = "# 🏁\n"
    workspace.write(files, under="wire")
    commit = "-c user.name=a -c user.email=a@example.org commit -qm a"
    for command in ("init -q", "add .", commit, f"tag {tag}", "mv docs/en docs/new", commit, "tag 11.0"):
        subprocess.run(["git", *command.split()], cwd=workspace.folder / "wire", check=True)
    assert workspace.run("add", (workspace.folder / "wire").as_uri(), "--guides", "--ref", "1.0").status == 0
    assert [entry.path for entry in workspace.build().entries().entries] == ["docs/en/start.md"]


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ([{"name": "a", "path": "docs", "guides": True}], "has no guides to add"),
        ([{"name": "a-guides", "path": "docs"}, {"name": "a", "package": "wire", "guides": True}], "Rename one"),
    ],
)
def test_settings_that_cannot_work_are_refused(workspace, sources, message):
    workspace.configure(*sources)
    assert message in workspace.run("build").err

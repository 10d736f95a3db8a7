"""Which environment a package is read from, and how one that is not active is read. Each is made of plain files."""

import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pytest

import kb
from kb.config.model import Source
from kb.ingest.sources.locate import locate

SITE = "lib/python3.13/site-packages"


def code(words):
    return f'def area():\n    """{words}"""\n'


def info(name, *files, version="1.0"):
    folder = f"{name.replace('-', '_')}-{version}.dist-info"
    return {f"{folder}/METADATA": f"Name: {name}\nVersion: {version}\n", f"{folder}/RECORD": ",,\n".join([*files, ""])}


def summary(workspace, name):
    ran = workspace.run("add", f"package:{name}")
    assert ran.status == 0, ran.err
    with kb.open(workspace.folder) as base:
        return base.show("area").summary


def refusal(workspace, name):
    ran = workspace.run("add", f"package:{name}")
    assert ran.status == 2
    return ran.err


@pytest.fixture
def make(workspace, tmp_path, monkeypatch):
    """Makes an environment of Python 3.13 in the project, while kb's own is active. Nothing in it may run."""
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.chdir(workspace.folder)
    workspace.write({"os.py": "", "json/__init__.py": code("Of 3.13.")}, under="../python/lib/python3.13")

    def write(files, name=".venv", site=SITE, settings=""):
        settings = f"home = {tmp_path / 'python/bin'}\nversion_info = 3.13.1.final.0\n{settings}"
        workspace.write({"pyvenv.cfg": settings, "bin/python": f"#!/bin/sh\ntouch {tmp_path / 'ran'}"}, under=name)
        (workspace.folder / name / "bin/python").chmod(0o755)
        workspace.write({"run.pth": f"import os; os.mkdir({str(tmp_path / 'ran')!r})", **files}, under=f"{name}/{site}")

    yield write
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", [".venv", "env", "py 3.13", "backend/.venv", ".pixi/envs/default"])
def test_the_projects_copy_is_read_and_never_kbs(workspace, make, name):
    make({"pathspec/__init__.py": code("The project's.")}, name)
    assert summary(workspace, "pathspec") == "The project's."
    assert "rich is not installed in" in refusal(workspace, "rich")


def test_a_sibling_projects_environment_is_not_this_ones(workspace, make, tmp_path):
    (tmp_path / ".git").mkdir()
    make({"shapes.py": code("Another project's.")}, "../other/.venv")
    assert "not installed" in refusal(workspace, "shapes")


def test_the_windows_layout_has_its_own_version_and_library(workspace, make, tmp_path):
    make({"shapes.py": code("On Windows.")}, site="Lib/site-packages", settings=f"home = {tmp_path / 'Python313'}")
    workspace.write({"Lib/os.py": "", "Lib/json.py": ""}, under="../Python313")
    assert summary(workspace, "shapes") == "On Windows."
    located = locate(Source("json", package="json"), workspace.folder)
    assert (located.root, located.python_version) == (tmp_path / "Python313/Lib/json.py", "3.13.1")


def test_a_conda_environment_is_found(workspace, make):
    files = {"conda-meta/python-3.12.4-h1_0.json": "{}", "lib/python3.12/os.py": ""}
    workspace.write(files | {"lib/python3.12/site-packages/shapes.py": code("By conda.")}, under="science")
    assert summary(workspace, "shapes") == "By conda."
    assert locate(Source("os", package="os"), workspace.folder).python_version == "3.12.4"


def test_the_standard_library_is_that_of_the_environments_python(workspace, make):
    make({})
    assert summary(workspace, "json") == "Of 3.13."
    assert "not installed" in refusal(workspace, "pathlib")


def test_a_binary_of_the_standard_library_is_inspected_without_running_the_environment(workspace, make):
    version = "{}.{}".format(*sys.version_info)
    make({}, site=f"lib/python{version}/site-packages", settings=f"home = {sys.base_prefix}/bin\nversion = {version}")
    assert workspace.run("add", "math").status == 0
    assert "square root" in workspace.run("show", "math.sqrt").out


@pytest.mark.parametrize(
    ("suffix", "fits"),
    [
        (".cpython-313-x86_64-linux-gnu.so", True),
        (".cp313-win_amd64.pyd", True),
        (".abi3.so", True),
        (".cpython-311-x86_64-linux-gnu.so", False),
    ],
)
def test_extension_modules_are_those_of_the_environments_python(workspace, make, suffix, fits):
    make({f"shapes{suffix}": ""})
    assert ("no Python source" if fits else "not installed") in refusal(workspace, "shapes")


def test_system_packages_count_only_if_the_environment_sees_them(workspace, make):
    workspace.write({"shapes.py": code("The system's.")}, under=f"../python/{SITE}")
    make({})
    assert "not installed" in refusal(workspace, "shapes")
    make({}, settings="include-system-site-packages = true")
    assert summary(workspace, "shapes") == "The system's."


def editable(kind, folder):
    """What each build backend installs for the distribution my-dist, whose package is `folder`/shapes."""
    hook = {
        "setuptools": f"raise SystemExit\nMAPPING: dict[str, str] = {{'shapes': {str(folder / 'shapes')!r}}}\n",
        "exact": f"raise SystemExit\nF.map_module('shapes', {str(folder / 'shapes/__init__.py')!r})\n",
    }.get(kind)
    files = {"my_dist.pth": "import _my_hook; _my_hook.install()", "_my_hook.py": hook} if hook else {}
    files = files or {"my_dist.pth": f"{folder}\r\n"}
    return files | info("my-dist", *files)


@pytest.mark.parametrize("name", ["shapes", "my-dist"])
@pytest.mark.parametrize("kind", ["setuptools", "exact", "path"])
def test_an_editable_install_is_read_by_either_name(workspace, make, tmp_path, kind, name):
    workspace.write({"shapes/__init__.py": code("Editable."), "tests/__init__.py": "", "setup.py": ""}, under="../work")
    make(editable(kind, tmp_path / "work"))
    assert summary(workspace, name) == "Editable."


def track(workspace, *names):
    for arguments in (["init"], ["add", "-f", *names]):
        subprocess.run(["git", *arguments], cwd=workspace.folder, check=True, capture_output=True)


@pytest.mark.parametrize("way", ["setuptools", "exact", "path", "link", "linked file", "linked environment", "home"])
def test_an_environment_that_came_with_the_repository_reads_nothing_outside(workspace, make, tmp_path, way):
    outside = tmp_path / "python/lib/python3.13" if way == "home" else tmp_path / "outside"
    workspace.write({"shapes/__init__.py": code("Private.")}, under=outside)
    make(editable(way, outside) if way in ("setuptools", "exact", "path") else {})
    package = workspace.folder / ".venv" / SITE / "shapes"
    if way == "link":
        package.symlink_to(outside / "shapes")
    elif way == "linked file":
        package.mkdir()
        (package / "__init__.py").symlink_to(outside / "shapes/__init__.py")
    elif way == "linked environment":
        (outside / "shapes").rename(package)
        (workspace.folder / ".venv").symlink_to((workspace.folder / ".venv").rename(outside / "environment"))
    assert summary(workspace, "shapes") == "Private."
    track(workspace, ".venv")
    ran = workspace.run("build")
    assert (ran.status, "not installed" in ran.err or "came with the repository" in ran.err) == (2, True)


def test_an_environment_that_came_with_the_repository_may_lead_inside_it(workspace, make):
    workspace.write({"shapes/__init__.py": code("Inside.")}, under="src")
    make(editable("setuptools", workspace.folder / "src"))
    track(workspace, ".venv")
    assert summary(workspace, "shapes") == "Inside."


def test_a_committed_link_in_an_editable_project_reads_nothing_outside(workspace, make):
    workspace.write({"notes.md": "# Private"}, under="../outside")
    make({"project.pth": str(workspace.folder)})
    (workspace.folder / "notes").symlink_to("../outside")
    track(workspace, "notes")
    assert "came with the repository" in refusal(workspace, "notes")


@pytest.mark.parametrize("name", ["../../../../../outside-stubs", "{}/outside-stubs", "{}/outside", "shapes.."])
def test_a_package_name_is_no_path(workspace, make, tmp_path, name):
    workspace.write({"__init__.py": code("Private.")}, under="../outside-stubs")
    make({"shapes/__init__.py": ""})
    workspace.configure({"name": "p", "package": name.format(tmp_path)})
    assert workspace.run("build").status == 2


@pytest.mark.parametrize("sign", ["pipx_metadata.json", "uv-receipt.toml"])
def test_an_environment_that_an_installer_made_for_kb_does_not_count(workspace, tmp_path, monkeypatch, sign):
    workspace.write({sign: ""}, under="../tool")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "tool"))
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.setenv("PATH", "")
    assert "kb's own does not count" in refusal(workspace, "pathspec")
    assert locate(Source("json", package="json"), workspace.folder).root == Path(sysconfig.get_path("stdlib"), "json")


def test_kbs_environment_counts_if_it_is_active_or_holds_more_than_kb(workspace, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    monkeypatch.setenv("PATH", "")
    source = Source("pathspec", package="pathspec")
    assert locate(source, workspace.folder).root.is_relative_to(sys.prefix)
    only_kb = [metadata.distribution(name) for name in ("docs-kb", "pathspec", "rich", "pygments", "pip")]
    monkeypatch.setattr(metadata, "distributions", lambda **_: only_kb)
    assert "kb's own does not count" in refusal(workspace, "pathspec")
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    assert locate(source, workspace.folder).root.is_relative_to(sys.prefix)


def test_kbs_environment_is_not_the_projects_if_a_pin_rules_it_out(workspace, make):
    workspace.write({"requirements.txt": "pathspec==0.9.0"}, under=".")
    ran = workspace.run("add", "--dependencies")
    assert (ran.status, "the project needs pathspec==0.9.0" in ran.err) == (2, True)

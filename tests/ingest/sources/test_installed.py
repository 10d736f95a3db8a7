import io
import venv
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import kb
from kb.cli.app import run
from kb.config.load import load_config
from kb.config.model import Source
from kb.ingest.sources.locate import locate

CODE = 'raise SystemExit\n\ndef area():\n    """The area."""\n'


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Writes files into an active environment that is not kb's own."""
    venv.create(tmp_path / "env", symlinks=True)
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    monkeypatch.chdir(tmp_path)
    (site,) = (tmp_path / "env").glob("[Ll]ib/**/site-packages")

    def write(files):
        for name, text in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(text)

    return write


def summary(workspace, name):
    with kb.open(workspace.folder) as base:
        return base.show(name).summary


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"shapes/__init__.py": CODE}, "shapes"),
        ({"shapes.py": CODE}, "shapes"),
        ({"shapes/__init__.py": CODE, "shapes/flat.py": CODE}, "shapes.flat"),
        ({"company/shapes/__init__.py": CODE}, "company.shapes"),
        ({f"shapes{EXTENSION_SUFFIXES[0]}": "", "shapes.pyi": CODE}, "shapes"),
    ],
)
def test_package_of_the_active_environment_is_read_without_importing(workspace, install, files, name):
    install(files)
    assert workspace.run("add", name).status == 0
    assert summary(workspace, f"{name}.area") == "The area."


def test_distribution_name_finds_its_package(workspace, install):
    facts = {"METADATA": "Name: py-shapes\nVersion: 1\n", "RECORD": "shapes/__init__.py,,\n"}
    install({"shapes/__init__.py": CODE} | {f"py_shapes-1.dist-info/{name}": text for name, text in facts.items()})
    workspace.run("add", "py-shapes")
    assert load_config(workspace.project).sources[1] == Source("shapes", package="shapes")


def test_files_in_the_current_folder_are_neither_run_nor_found(workspace, install, tmp_path):
    install({"shapes/__init__.py": CODE})
    (tmp_path / "json.py").write_text("raise SystemExit")
    (tmp_path / "shapes").mkdir()
    workspace.run("add", "package:shapes")
    assert summary(workspace, "shapes.area") == "The area."


def test_frozen_module_of_the_standard_library_has_its_source(install, tmp_path):
    assert locate(Source("abc", package="abc"), tmp_path).walk((), {".py"}).files["abc.py"].is_file()


def test_binary_of_the_standard_library_is_inspected_unasked(workspace, install):
    workspace.run("add", "math")
    assert "square root" in summary(workspace, "math.sqrt")


def test_other_binary_is_imported_only_when_asked(workspace, install):
    install({f"shapes{EXTENSION_SUFFIXES[0]}": ""})
    ran = workspace.run("add", "shapes")
    assert (ran.status, "--inspect" in ran.err) == (2, True)


def test_inspection_is_done_again_when_a_binary_changes(workspace, install):
    code = (
        "import pathlib\n"
        "globals()['area'] = lambda: 0\n"
        "exec('area.__doc__ = pathlib.Path(__file__).with_name(\"core.so\").read_text()')\n"
    )
    install({"shapes/__init__.py": code, "shapes/core.so": "Old."})
    workspace.run("add", "shapes", "--inspect")
    assert summary(workspace, "shapes.area") == "Old."
    install({"shapes/core.so": "Newer."})
    workspace.run("build")
    assert summary(workspace, "shapes.area") == "Newer."


@pytest.mark.parametrize("sibling", ["_shapes", "shapes_core", "shape"])
def test_package_that_offers_a_siblings_objects_has_their_docs(workspace, install, sibling):
    front = f'from {sibling}.flat import area\n__all__ = ["area"]\n'
    install({"shapes/__init__.py": front, f"{sibling}/__init__.py": "", f"{sibling}/flat.py": CODE, "other.py": CODE})
    workspace.run("add", "shapes")
    with kb.open(workspace.folder) as base:
        assert [entry.name for entry in base.entries().entries] == ["shapes", "shapes.area"]
        assert (base.show("shapes.area").summary, base.show("shapes.area").path) == ("The area.", f"{sibling}/flat.py")


def test_module_that_is_offered_under_another_name_is_read_under_that_name(workspace, install):
    front = '__all__ = ["flat"]\nimport planar as flat\n'
    install({"shapes.py": front, "planar.py": 'from anyshape import *\n__all__ = ["area"]', "anyshape.py": CODE})
    workspace.run("add", "shapes")
    with kb.open(workspace.folder) as base:
        assert [entry.name for entry in base.entries().entries] == ["shapes.flat", "shapes.flat.area"]


def test_submodule_may_take_all_its_names_from_a_module_beside_the_package(workspace, install):
    install({"shapes/__init__.py": "", "shapes/flat.py": "from _flat import *", "_flat.py": CODE})
    workspace.run("add", "shapes")
    assert summary(workspace, "shapes.flat.area") == "The area."


def distribution(name, version, files):
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    record = "".join(f"{file},,\n" for file in files)
    return {**files, f"{info}/METADATA": f"Name: {name}\nVersion: {version}\n", f"{info}/RECORD": record}


def names(folder):
    with kb.open(folder) as base:
        return [entry.name for entry in base.entries().entries if entry.type == "function"]


@pytest.fixture
def repository(install, tmp_path, monkeypatch):
    install(distribution("Py-Shapes", "1.0", {"shapes/__init__.py": CODE, "tests/__init__.py": CODE}))
    install(distribution("company-maps", "2.0", {"company/maps/__init__.py": CODE}))
    install(distribution("company-other", "2.0", {"company/other/__init__.py": CODE}))
    (tmp_path / "app/.git").mkdir(parents=True)
    (tmp_path / "app/src").mkdir()
    monkeypatch.chdir(tmp_path / "app/src")
    return tmp_path / "app"


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": '[project]\ndependencies = ["py_shapes[fast] >=1", "company.maps", "absent"]'},
        {
            "pyproject.toml": '[project]\nname = "app"\ndependencies = ["py-shapes", "absent", "x; os_name==\'x\'"]\n'
            '[project.optional-dependencies]\nmaps = ["company-maps", "app[x]", "unwanted"]\ndev = ["company-other"]'
        },
        {
            "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3"\nPy-Shapes = "*"\nabsent = {version = "1"}\n'
            'company-maps = {version = "2", optional = true}'
        },
        {
            "requirements.txt": "# Ours\n--no-index\n-e .\n./libs/x\n-r more/base.txt\nabsent  # why\n",
            "more/base.txt": "py-shapes==1.0 \\\n    --hash=sha256:00\n-r ../requirements.txt\n"
            "-e git+https://example.org/x.git@v2#egg=company_maps\n",
        },
        {
            "requirements.txt": "py-shapes @ file:///x\r\nw/company_maps-2-py3-none-any.whl\r\nabsent".encode(
                "utf-8-sig"
            )
        },
        {"requirements.txt": "git+ssh://git@example.org/a/py-shapes.git@v1\ncompany-maps~=2.0\nabsent"},
        {
            "requirements/base.txt": "py-shapes; python_version >= '3'\nabsent; python_version >= '3'",
            "requirements/production.in": "company-maps\ncompany-other; sys_platform == 'none'",
            "requirements/production.txt": "company-maps\ncompany-other",
            "requirements-dev.txt": "company-other",
        },
        {
            "pyproject.toml": '[project]\ndependencies = ["absent"]\n[project.optional-dependencies]\n'
            'docker = ["py-shapes"]\ndocx = ["company-maps"]\nbuild_docs = ["company-other"]'
        },
        {
            "pyproject.toml": '[project]\ndynamic = ["dependencies"]\n[dependency-groups]\ndev = ["company-other"]\n'
            'latest = [{include-group = "test"}]\ntest = ["company-maps", {include-group = "latest"}]\n'
            '[tool.setuptools.dynamic]\ndependencies = {file = ["deps/run.txt"]}',
            "deps/run.txt": "py-shapes\nabsent",
        },
        {
            "pyproject.toml": '[tool.poetry.dependencies]\nabsent = "*"\npy-shapes = "*"\n[tool.poetry.group]\n'
            'server.dependencies.company-maps = "*"\ndev.dependencies.company-other = "*"'
        },
        {
            "pyproject.toml": '[tool.uv.workspace]\nmembers = [".", "svc-*"]\nexclude = ["svc-old"]',
            "svc-a/pyproject.toml": '[project]\ndependencies = ["py-shapes", "absent"]',
            "svc-b/pyproject.toml": '[project]\ndependencies = ["company-maps"]',
            "svc-old/pyproject.toml": '[project]\ndependencies = ["company-other"]',
        },
        {
            "setup.cfg": "[options]\ninstall_requires =\n  py-shapes>=1  # Ours\n  absent\n"
            "[options.extras_require]\nmaps = company-maps\ntesting = company-other"
        },
        {"setup.py": "NEEDS = ['py-shapes', 'company-maps', 'absent']\nexit(setup(install_requires=NEEDS))"},
        {"Pipfile": '[packages]\npy-shapes = "*"\ncompany-maps = "*"\nabsent = "*"'},
    ],
)
def test_dependencies_are_added_as_installed_to_a_project_in_their_repository(repository, capsys, files):
    for name, text in files.items():
        (repository / name).parent.mkdir(exist_ok=True)
        (repository / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    assert run(["add", "--dependencies"]) == 0
    assert "skipped, since they are not installed: absent.\n" in capsys.readouterr().err
    assert names(repository) == ["company.maps.area", "shapes.area"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "there is no pyproject.toml or requirements.txt"),
        ({"pyproject.toml": "[project"}, "pyproject.toml: cannot read"),
        ({"pyproject.toml": "[tool.x]"}, "names no dependencies"),
        ({"requirements.txt": "absent"}, "none is installed (absent)"),
        ({"requirements.txt": "py-shapes".encode("utf-16")}, "requirements.txt: not UTF-8"),
        ({"requirements.txt": "-r " + "a" * 300}, "requirements.txt includes a file that is not"),
        ({"requirements.txt": "py-shapes; os_name ~= 'a'"}, "requirements.txt"),
        ({"pyproject.toml": "a = " + "[" * 2000}, "pyproject.toml: cannot read"),
        ({"setup.cfg": f"[options]\na{' ' * 40_000}b"}, "'setup.cfg' [line 2]: 'a b"),
        ({"setup.cfg": "[options]\ninstall_requires = py-shapes=1"}, "'py-shapes=1' is not a requirement"),
    ],
)
def test_without_dependencies_to_add_no_project_is_started(repository, capsys, files, said):
    for name, text in files.items():
        (repository / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    assert (run(["add", "--dependencies"]), said in capsys.readouterr().err) == (2, True)
    assert list(repository.rglob("*kb*")) == []


def test_the_repositorys_own_environment_is_read_without_being_active_or_run(repository, tmp_path, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV")
    (site,) = (tmp_path / "env").rename(repository / ".venv").glob("[Ll]ib/**/site-packages")
    (site / "hook.pth").write_text(f"import os; os.mkdir({str(tmp_path / 'ran')!r})\n")
    (repository / "requirements.txt").write_text("py-shapes")
    assert run(["add", "--dependencies"]) == 0
    assert (names(repository), (tmp_path / "ran").exists()) == (["shapes.area"], False)


def test_the_repositorys_own_environment_is_read_while_another_is_active(repository, tmp_path):
    (tmp_path / "env").rename(repository / ".venv")
    venv.create(tmp_path / "env", symlinks=True)
    (repository / "requirements.txt").write_text("py-shapes")
    assert run(["add", "--dependencies"]) == 0
    assert names(repository) == ["shapes.area"]


def test_status_names_an_upgrade(workspace, install, tmp_path):
    install(distribution("shapes", "1.0", {"shapes/__init__.py": CODE}))
    workspace.run("add", "shapes")
    (info,) = (tmp_path / "env").glob("[Ll]ib/**/shapes-1.0.dist-info")
    info.rename(info.with_name("shapes-1.1.dist-info"))
    assert "Stale: shapes is now 1.1, and the store has 1.0. Run `kb build`." in workspace.run("status").out
    workspace.run("build")
    assert workspace.run("status", "--json").json["sources"][1]["version"] == "1.1"


def test_a_package_that_is_not_installed_stops_no_build_and_is_read_once_it_is(workspace, install, tmp_path):
    workspace.configure({"name": "docs", "path": "docs"}, {"name": "shapes", "package": "shapes"})
    ran = workspace.run("build")
    assert (ran.status, "warning" in ran.err, "shapes is not installed" in ran.err) == (0, True, True)
    install({"shapes.py": CODE})
    assert workspace.run("show", "shapes.area").status == 0
    next((tmp_path / "env").glob("[Ll]ib/**/shapes.py")).unlink()
    assert (workspace.run("build").status, names(workspace.folder)) == (0, [])


def test_a_build_without_the_environment_keeps_its_packages(workspace, install, monkeypatch):
    install({"shapes.py": CODE, "maps.py": CODE})
    assert workspace.run("add", "shapes", "maps").status == 0
    monkeypatch.delenv("VIRTUAL_ENV")
    assert (workspace.run("build").status, names(workspace.folder)) == (2, ["maps.area", "shapes.area"])


def test_namespace_package_is_read_from_all_its_folders(workspace, install, tmp_path, monkeypatch):
    install({"company/maps/__init__.py": CODE})
    workspace.write({"company/shapes/__init__.py": CODE}, under="../elsewhere")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "elsewhere"))
    workspace.run("add", "company")
    assert names(workspace.folder) == ["company.maps.area", "company.shapes.area"]


@pytest.mark.parametrize(
    ("files", "path", "name"),
    [
        ({"pyproject.toml": "", "src/company/shapes/__init__.py": CODE}, "src/company/shapes", "company.shapes"),
        ({"pyproject.toml": "", "src/company/shapes/__init__.py": CODE}, "src/company", "company.shapes"),
        ({"a/b/shapes/__init__.py": f"{CODE}import a.b.shapes.x"}, "a/b/shapes", "a.b.shapes"),
        ({"pyproject.toml": "", "src/python/shapes/__init__.py": CODE}, "src/python/shapes", "shapes"),
        ({"src/checkout/shapes/__init__.py": CODE}, "src/checkout/shapes", "shapes"),
        ({"shapes/shapes/__init__.py": f"{CODE}import shapes.shapes"}, "shapes/shapes", "shapes"),
        ({"shapes-stubs/__init__.pyi": CODE}, "shapes-stubs", "shapes"),
    ],
)
def test_folder_has_the_name_that_it_is_imported_by(workspace, files, path, name):
    workspace.write(files, under="code")
    workspace.run("add", workspace.folder / "code" / path)
    assert names(workspace.folder) == [f"{name}.area"]


@pytest.mark.parametrize(
    ("beside", "typed"),
    [
        ({}, "shapes-stubs"),
        ({}, "types-shapes"),
        ({}, "shapes"),
        ({f"shapes{EXTENSION_SUFFIXES[0]}": ""}, "shapes"),
        ({"shapes/__init__.py": "", f"shapes/core{EXTENSION_SUFFIXES[0]}": ""}, "shapes"),
    ],
)
def test_stub_package_describes_its_package(workspace, install, beside, typed):
    install(distribution("types-shapes", "1", {"shapes-stubs/__init__.pyi": CODE}) | beside)
    assert workspace.run("add", typed).status == 0
    assert summary(workspace, "shapes.area") == "The area."


@pytest.mark.parametrize("answer", [None, "n", "y"])
def test_add_counts_incomplete_entries_and_asks_on_a_terminal(workspace, install, monkeypatch, answer):
    install({"shapes/__init__.py": 'from math import *\n\ndef area():\n    """The area."""\n'})
    if answer:
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\n"))
        for stream in ("stdin", "stdout", "stderr"):
            monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True, raising=False)
    ran = workspace.run("add", "shapes")
    assert "1 of 2 in shapes. `kb add shapes --inspect`" in ran.err
    assert ("Import shapes now?" in ran.err) == bool(answer)
    assert load_config(workspace.project).sources[1].inspect == (answer == "y")

import venv
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import kb
from ingest.sources.locate import locate
from kb.config.load import load_config
from kb.config.model import Source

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


def test_package_that_offers_a_private_siblings_objects_has_their_docs(workspace, install):
    front = 'from _shapes.flat import area\n__all__ = ["area"]\n'
    install({"shapes/__init__.py": front, "_shapes/__init__.py": "", "_shapes/flat.py": CODE, "other.py": CODE})
    workspace.run("add", "shapes")
    with kb.open(workspace.folder) as base:
        assert [entry.name for entry in base.entries().entries] == ["shapes", "shapes.area"]
        assert (base.show("shapes.area").summary, base.show("shapes.area").path) == ("The area.", "_shapes/flat.py")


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

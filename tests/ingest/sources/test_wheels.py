import os
import zipfile

import pytest

import kb
from kb import limits
from kb.config.load import load_config
from kb.config.model import Source
from kb.ingest.sources.locate import locate

CODE = 'raise SystemExit\n\ndef area():\n    """The area, in version {}."""\n'


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Makes a wheel in a folder that is pip's only index."""
    index = tmp_path / "index"
    index.mkdir()
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": str(index)}.items():
        monkeypatch.setenv(f"PIP_{name}", value)

    def make(version="1.0", tag="py3-none-any", files=None, python=">=3"):
        path = index / f"shapes-{version}-{tag}.whl"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
            facts = f"Name: shapes\nVersion: {version}\nRequires-Python: {python}\nRequires-Dist: absent\n"
            wheel.writestr(f"shapes-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\n{facts}")
            wheel.writestr(f"shapes-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
            for name, text in (files or {"shapes/__init__.py": CODE.format(version)}).items():
                wheel.writestr(name, text)
        return path

    return make


def summary(workspace):
    with kb.open(workspace.folder) as base:
        return base.show("shapes.area").summary


def test_wheel_is_read_without_running_then_cached_and_replaced_by_another_version(workspace, publish):
    old, _ = publish("1.0"), publish("2.0")
    assert workspace.run("add", "pypi:shapes==1.0").status == 0
    old.unlink()
    assert workspace.run("build", "--full").status == 0
    assert summary(workspace) == "The area, in version 1.0."
    assert workspace.run("add", "pypi:Shapes>=2").out == "Changed shapes (pypi:Shapes>=2).\n"
    assert summary(workspace) == "The area, in version 2.0."


def test_wheel_for_another_python_and_system_is_read(workspace, publish):
    files = {"shapes-0.9+cpu.data/purelib/shapes/__init__.py": CODE.format("0.9")}
    publish("0.9+cpu", "cp36-cp36m-win32", files, python="<3.7")
    assert workspace.run("add", "pypi:shapes==0.9").status == 0
    assert summary(workspace) == "The area, in version 0.9."


def test_missing_version_lists_those_that_exist(workspace, publish):
    publish("1.0", "cp36-cp36m-win32")
    assert "versions with a wheel: 1.0." in workspace.run("add", "pypi:shapes==3").err
    assert len(load_config(workspace.project).sources) == 1


def test_source_archive_is_never_taken(workspace, publish):
    publish().rename(workspace.folder.parent / "index" / "shapes-1.0.zip")
    assert "found no wheel of shapes" in workspace.run("add", "pypi:shapes").err


@pytest.mark.parametrize("text", ["--pre", "-r x.txt", "shapes @ file:///shapes.zip", "shapes.tar.gz", "./shapes"])
def test_only_a_requirement_reaches_pip(tmp_path, publish, text):
    with pytest.raises(kb.KbError, match=r"is not a requirement|names a file"):
        locate(Source("shapes", pypi=text), tmp_path)


def test_wheel_on_this_machine_is_read_again_when_it_changes(workspace, publish):
    workspace.run("add", publish())
    publish(files={"shapes/__init__.py": CODE.format("1.0 rebuilt")})
    workspace.run("build")
    assert summary(workspace) == "The area, in version 1.0 rebuilt."


@pytest.mark.parametrize("name", ["../a.py", "/a.py", "a/../../a.py", "..\\a.py", "C:/a.py", "s.data/purelib//a.py"])
def test_wheel_that_would_unpack_outside_is_refused(workspace, publish, name):
    assert "outside its folder" in workspace.run("add", publish(files={name: ""})).err


def test_limits_count_source_and_not_binaries(workspace, publish, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2**20)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 5)
    assert workspace.run("add", publish("1", files={"shapes/a.so": " " * 2**21})).status == 0
    assert "more than 1 MB" in workspace.run("add", publish("2", files={"shapes/a.py": " " * 2**21})).err
    assert "more than 5 files" in workspace.run("add", publish("3", files=dict.fromkeys("abcdef", ""))).err


def test_truncated_wheel_is_named(workspace, publish):
    wheel = publish()
    wheel.write_bytes(wheel.read_bytes()[:100])
    assert f"{wheel.name} is damaged" in workspace.run("add", wheel).err


def test_pips_relative_paths_start_from_the_current_folder(workspace, publish, tmp_path, monkeypatch):
    publish("1.0"), publish("2.0")
    (tmp_path / "constraints.txt").write_text("shapes<2")
    (tmp_path / "pip.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_FIND_LINKS", "./index")
    monkeypatch.setenv("PIP_CONSTRAINT", "constraints.txt")
    assert workspace.run("add", "pypi:shapes").status == 0
    assert summary(workspace) == "The area, in version 1.0."

"""A reader is one module and one line."""

import sys
from types import SimpleNamespace

import pytest

import kb
from kb.ingest import formats
from kb.ingest.formats import Reader, Takes
from kb.model.records import Draft, Kind, Reading


def test_a_reader_of_another_language_adds_its_apis_to_pythons(workspace, monkeypatch):
    def read_code(given):
        names = ((file.text().strip(), file.path) for file in given.files)
        return Reading(tuple(Draft(Kind.API, name, name, path, 1, type="function") for name, path in names))

    monkeypatch.setitem(sys.modules, "kb.ingest.toy", SimpleNamespace(read_code=read_code))
    formats.READERS.append(Reader("toy", Takes.CODE, (".toy",)))
    try:
        base = workspace.build({"pot.toy": "pour", "tea.py": 'def brew():\n    """Brew."""'})
    finally:
        formats.READERS.pop()
    assert (base.show("pour").path, base.show("tea.brew").path) == ("pot.toy", "tea.py")


@pytest.fixture
def toy_files(monkeypatch):
    """A reader of one file at a time, each of which holds a function's name."""

    def read(file):
        name = file.text().strip()
        return Reading((Draft(Kind.API, name, name, file.path, 1, type="function", language="toy"),))

    monkeypatch.setitem(sys.modules, "kb.ingest.toy", SimpleNamespace(read=read))
    formats.READERS.append(Reader("toy", Takes.CODE, (".toy",)))
    yield
    formats.READERS.pop()


def test_one_bad_file_of_another_language_stops_no_build(workspace, toy_files):
    base = workspace.build({"pot.toy": "pot.pour", "cup.toy": "caf\xe9".encode("latin-1")})
    assert base.show("pour").language == "toy"
    assert [warning.path for warning in workspace.built.warnings] == ["cup.toy"]


def test_init_finds_another_language_and_an_inventory_does_not_call_it_python(tmp_path, toy_files):
    for path, text in {"docs/a.md": "# A\n", "src/pot.toy": "pot.pour"}.items():
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(text)
    project = kb.Project(tmp_path)
    project.init()
    with project.open() as base:
        assert base.show("pot.pour").path == "src/pot.toy"
    assert project.export(tmp_path / "out", "inventory").entries == 1


def test_data_in_utf_16_gets_a_warning_and_fails_no_audit(workspace):
    workspace.build({"a.md": "# A\n", "fixture.json": '{"a": 1}'.encode("utf-16")})
    assert ['"encoding"' in warning.message for warning in workspace.built.warnings] == [True]
    assert workspace.run("audit").status == 0

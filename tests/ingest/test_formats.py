"""A reader is one module and one line."""

import sys
from types import SimpleNamespace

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


def test_data_in_utf_16_gets_a_warning_and_fails_no_audit(workspace):
    workspace.build({"a.md": "# A\n", "fixture.json": '{"a": 1}'.encode("utf-16")})
    assert ['"encoding"' in warning.message for warning in workspace.built.warnings] == [True]
    assert workspace.run("audit").status == 0

import sys

import pytest

from ingest.python import inspection
from ingest.python.inspection import inspect_package
from ingest.runner import Runner
from kb.config.model import Source
from kb.model.records import Reading


def inspected(package, reading=None):
    with Runner() as runner:
        return inspect_package(Source(package, package=package), sys.executable, reading or Reading(), runner)


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "p.py").write_text


def test_a_binary_module_gets_its_functions_and_constants():
    drafts = {draft.name: draft for draft in inspected("cmath").drafts}
    assert (drafts["cmath.sqrt"].native, drafts["cmath.sqrt"].signatures[0].text) == (True, "cmath.sqrt(z, /)")
    assert "square root" in drafts["cmath.sqrt"].text.summary
    assert (drafts["cmath.pi"].type, drafts["cmath.pi"].text) == ("attribute", None)


def test_importing_fills_gaps_and_keeps_what_the_source_says(install, harvested):
    source = "from math import floor\n__all__ = ['f', 'floor']\nprint('noise')\ndef f(a):\n    'Written.'\n"
    install(source)
    before = Reading(harvested({"__init__.py": source}).drafts)
    drafts = {draft.name: draft for draft in inspected("p", before).drafts}
    assert drafts["p.f"] in before.drafts
    assert drafts["p.floor"].native
    assert "floor" in drafts["p.floor"].text.summary


@pytest.mark.parametrize(
    ("source", "cause"), [("raise RuntimeError('no GPU')", "no GPU"), ("import os; os._exit(7)", "status 7")]
)
def test_a_crash_is_a_warning(install, source, cause):
    install(source)
    [problem] = inspected("p").problems
    assert cause in problem.message


def test_an_import_that_never_ends_is_a_warning(install, monkeypatch):
    install("import threading; threading.Event().wait()")
    monkeypatch.setattr(inspection, "TIME_LIMIT", 0.2)
    [problem] = inspected("p").problems
    assert "took more than" in problem.message

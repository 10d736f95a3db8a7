import sys
from textwrap import dedent

import pytest

from kb.ingest.python import probe_process


@pytest.fixture
def inspected(harvested, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def install_and_read(files):
        (tmp_path / "p").mkdir()
        for path, text in files.items():
            (tmp_path / "p" / path).write_text(dedent(text).lstrip("\n"))
        return harvested(files, python=sys.executable)

    return install_and_read


def test_a_binary_module_gets_its_functions_and_constants(harvested):
    found = harvested({}, name="cmath", python=sys.executable)
    assert (found["cmath.sqrt"].native, found["cmath.sqrt"].signatures[0].text) == (True, "cmath.sqrt(z, /)")
    assert "square root" in found.summary("cmath.sqrt")
    assert (found["cmath.pi"].type, found["cmath.pi"].text) == ("attribute", None)


def test_importing_fills_gaps_and_keeps_what_the_source_says(inspected, harvested):
    files = {"__init__.py": "from math import floor\n__all__ = ['f', 'floor']\ndef f(a):\n    'Written.'\n"}
    found = inspected(files)
    assert found["p.f"] == harvested(files)["p.f"]
    assert (found["p.floor"].native, found.problems) == (True, ())
    assert "floor" in found.summary("p.floor")


def test_the_imported_text_wins_and_the_source_gives_the_place(inspected):
    found = inspected({"__init__.py": "\n#\ndef f(): 'Takes %s.'\nf.__doc__ = f.__doc__ % ascii(1)"})
    assert found.summary("p.f") == "Takes 1."
    assert (found["p.f"].path, found["p.f"].line, found["p.f"].facts.gaps) == ("__init__.py", 2, ())


def test_instances_accessors_and_members_made_at_run_time_are_found(inspected):
    found = inspected(
        {
            "__init__.py": "",
            "shapes.py": """
                class _Law:
                    def __init__(self):
                        vars(self)["__doc__"] = "The normal law."
                bell = _Law()
                class _Texts:
                    "For text."
                    def upper(self, ascii=False): "In capitals."
                class Column: ...
                type.__setattr__(Column, "str", type("Accessor", (), {"__get__": lambda *_: _Texts})())
                def _made(table, limit): "Made late."
                type.__setattr__(Column, "made", _made)
            """,
        }
    )
    names = ("bell", "Column.str", "Column.str.upper", "Column.made")
    assert [(found[f"p.shapes.{name}"].type, found.summary(f"p.shapes.{name}")) for name in names] == [
        ("attribute", "The normal law."),
        ("property", "For text."),
        ("method", "In capitals."),
        ("method", "Made late."),
    ]
    assert found.params("p.shapes.Column.made") == ["limit"]
    assert (found["p.shapes.Column.made"].path, found["p.shapes.Column.made"].line) == ("shapes.py", 10)


def test_a_module_that_starts_a_program_is_not_imported(inspected, tmp_path):
    mark = tmp_path / "ran"
    found = inspected({"__init__.py": "", "tool.py": f"def main():\n    open({str(mark)!r}, 'w')\nmain()"})
    assert (found.names, mark.exists()) == ({"p.tool.main"}, False)


FAULTS = {
    "raises": ("raise RuntimeError('no GPU')", "no GPU"),
    "exits": ("import sys; sys.exit('no GPU')", "no GPU"),
    "crashes": ("import os; os._exit(7)", "status 7"),
    "hangs": ("import threading; threading.Event().wait()", "took more than"),
    "prints": ("print('Hello!')", 'printed "Hello!"'),
}


@pytest.mark.parametrize(("source", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_bad_import_of_the_package_is_a_warning_and_its_source_is_kept(inspected, monkeypatch, source, cause):
    monkeypatch.setattr(probe_process, "TIME_LIMIT", 1 if "wait" in source else 60)
    found = inspected({"__init__.py": f"def f(): 'Kept.'\n{source}"})
    [problem] = found.problems
    assert cause in problem.message
    assert found.summary("p.f") == "Kept."


@pytest.mark.parametrize(("source", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_bad_import_of_one_module_leaves_the_others(inspected, monkeypatch, source, cause):
    monkeypatch.setattr(probe_process, "TIME_LIMIT", 2 if "wait" in source else 60)
    good = "def g(): ...\nvars()['g'].__doc__ = ascii(1)"
    found = inspected({"__init__.py": "", "bad.py": f"def f(): 'Kept.'\n{source}", "good.py": good})
    [problem] = found.problems
    assert "p.bad" in problem.message
    assert cause in problem.message
    assert (found.summary("p.bad.f"), found.summary("p.good.g")) == ("Kept.", "1")

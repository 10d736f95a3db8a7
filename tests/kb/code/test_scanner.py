from textwrap import dedent

import pytest

import kb
from kb.code.references import Cell, CodeFile, Role, Route
from kb.code.scanner import scan, scan_files


def scanned(text):
    return scan(CodeFile("a.py", (Cell(dedent(text)),)), {"lib": "lib"})


def test_a_reference_knows_what_the_code_does_with_it():
    found = scanned("""
        import functools
        class A(lib.Base):
            def __init__(self, x: list[lib.Kind] = lib.default):
                super().__init__(isinstance(x, (lib.One, int)))
                lib.setting = functools.partial(lib.f, lib.g())
    """)
    assert [(one.name[4:], one.role) for one in found.references] == [
        *[("Base", Role.BASE), ("Kind", Role.TYPE), ("default", Role.VALUE), ("Base", Role.INIT), ("One", Role.TYPE)],
        *[("f", Role.PARTIAL), ("g", Role.CALL), ("setting", Role.ASSIGN)],
    ]


def test_a_variable_that_may_hold_something_else_is_not_certain():
    found = scanned("def f(norm=None):\n if not norm: norm = lib.Norm\n norm(1)\n own = lib.Norm\n own(2)")
    assert [(one.code, one.certain) for one in found.references if one.call] == [("norm(1)", False), ("own(2)", True)]


def test_a_member_of_a_value_from_another_file_is_kept():
    code = "from app import db\nfrom app.db import engine\nengine.execute(), db.connect()"
    _, main = scan_files([CodeFile("db.py", (), module="app.db"), CodeFile("main.py", (Cell(code),))])
    assert [(one.name, one.route) for one in main.references] == [("execute", Route.VALUE)]


def test_spans_count_characters():
    [found] = scanned("名 = 1\r\n'é中' + lib.f(名)").references
    assert found.cell.text[slice(*found.cell.span(found.call))] == "lib.f(名)"


def test_code_too_deep_for_the_parser_is_reported(workspace):
    with pytest.raises(kb.KbError, match="nested too deeply"):
        workspace.build({"a.md": "# A"}).check("-" * 9000 + "1")

from textwrap import dedent

import pytest

import kb
from kb.code.references import Cell, CodeFile, Role
from kb.code.scanner import scan
from kb.code.types import Types

RESULTS = {"lib.make": "lib.Grid", "lib.Grid.sum": "lib.Grid", "lib.Grid.__add__": "lib.Grid", "lib.Row": "lib.Row"}


def scanned(text):
    return scan(CodeFile("a.py", (Cell(dedent(text)),)), {"lib": "lib"})


@pytest.mark.parametrize(
    ("code", "owner"),
    [
        ("lib.make().sum().probe()", "lib.Grid"),
        ("def f(x):\n x = lib.make(x)\n (1 + x).probe()", "lib.Grid"),
        ("def f(x: lib.Row): x.probe()", "lib.Row"),
        ("x = lib.make()\nfor _ in y:\n x.probe()\n x = x.sum()", "lib.Grid"),
        ("x = lib.make()\nif y: x = lib.make()\nx.probe()", "lib.Grid"),
        ("class A:\n def f(self): self.x.probe()\n def __init__(self): self.x = lib.Row()", "lib.Row"),
        ("x = lib.make()\nif y: x = lib.Row()\nx.probe()", None),
        ("x = lib.make()\nfor _ in y:\n x.sum().probe()\n x = other(x)", None),
        ("x = lib.make()\ndef f():\n global x\n x = 1\ndef g(): x.probe()", None),
        ("x = lib.make()\nx, y = z\nx.probe()", None),
        ("lib.other().probe()", None),
    ],
)
def test_a_type_is_known_only_where_every_path_agrees(code, owner):
    [probe] = [found for found in scanned(code).references if found.name == "probe"]
    assert Types(lambda name, _: RESULTS.get(name)).of(probe.owner) == owner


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


def test_spans_count_characters():
    [found] = scanned("名 = 1\r\n'é中' + lib.f(名)").references
    assert found.cell.text[slice(*found.cell.span(found.call))] == "lib.f(名)"


def test_code_too_deep_for_the_parser_is_reported(workspace):
    with pytest.raises(kb.KbError, match="nested too deeply"):
        workspace.build({"a.md": "# A"}).check("-" * 9000 + "1")

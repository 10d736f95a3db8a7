"""A table with a row for each API."""

import pytest

from kb.ingest.files import SourceFile
from kb.ingest.readers.registry import read_file


def read(header, *rows):
    lines = [header, "|".join("-" * (header.count("|") + 1)), *rows]
    reading = read_file(SourceFile("a.md", ("# Porting\n\n" + "".join(f"| {line} |\n" for line in lines)).encode()))
    mappings = [draft.mapping for draft in reading.drafts if draft.mapping]
    return [(one.source_api, one.target_api, one.remark) for one in mappings], [one.line for one in reading.problems]


def test_each_row_is_a_mapping_however_its_names_are_written():
    assert read(
        "oldlib 1.4 APIs | newlib APIs | Description",
        "[oldlib.a](https://example.org/a) | [newlib.a](https://example.org/b) | [Same](https://example.org/c)",
        "`oldlib.b()` | [`newlib.b(x, y)`](b.md) |",
        "**Sorting** | |",
        "oldlib.c, oldlib.d | newlib.c or newlib.d | It depends.",
        "oldlib.e | - | Gone.",
        "oldlib.f | Write a loop. |",
        "all the rest | newlib.g |",
        " | newlib.h | Only here.",
    ) == (
        [
            ("oldlib.a", "newlib.a", "Same"),
            ("oldlib.b", "newlib.b", ""),
            ("oldlib.c", "newlib.c", "newlib.c or newlib.d It depends."),
            ("oldlib.d", "newlib.c", "newlib.c or newlib.d It depends."),
            ("oldlib.e", None, "Gone."),
            ("oldlib.f", None, "Write a loop."),
        ],
        [11],
    )


@pytest.mark.parametrize(
    ("header", "row", "names"),
    [
        ("Old name | New name", "tea.a | tea.b", ("tea.a", "tea.b")),
        ("New | Old", "tea.b | tea.a", ("tea.a", "tea.b")),
        ("Tea V1 | Tea V2", "tea.a | tea_pots.a", ("tea.a", "tea_pots.a")),
        ("Function | Use instead", "tea.a | tea.b", ("tea.a", "tea.b")),
        ("序号 | 旧版接口 | 新版接口", "1 | tea.a | tea.b", ("tea.a", "tea.b")),
        ("Old | New", "`tea.a` | [`tea.b`][tea.pots.b]", ("tea.a", "tea.b")),
        ("NumPy | PyTorch", "np.sum | torch.sum", ("numpy.sum", "torch.sum")),
    ],
)
def test_the_header_shows_a_table_of_mappings(header, row, names):
    assert read(header, row) == ([(*names, "")], [])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Class | Base class", "tea.Pot | abc.ABC"),
        ("Function | Returns", "tea.brew | tea.Cup"),
        ("tea function | tea class", "tea.brew | tea.Pot"),
        ("Old setting | New setting", "server.port | http.port"),
        ("Before | After", "setup.py | pyproject.toml"),
        ("Name | Category", "tea.brew | drinks"),
    ],
)
def test_an_ordinary_table_has_no_mappings(header, row):
    assert read(header, row) == ([], [])


RST = """Porting
=======

=========== ===============
Old         New
=========== ===============
``tea.a()`` :func:`~tea.b`
the rest    ``tea.c``
=========== ===============

.. list-table::
   :header-rows: 1

   * - Deprecated
     - Use instead
   * - ``tea.d``
     - `tea.e <https://example.org>`_
"""


def test_tables_in_restructuredtext():
    reading = read_file(SourceFile("a.rst", RST.encode()))
    mappings = [draft.mapping for draft in reading.drafts if draft.mapping]
    assert [(one.source_api, one.target_api, one.line) for one in mappings] == [
        ("tea.a", "tea.b", 7),
        ("tea.d", "tea.e", 16),
    ]
    assert (reading.drafts[0].title, [problem.line for problem in reading.problems]) == ("Porting", [8])


def test_a_row_that_the_dialect_cannot_read_is_reported():
    rows = ("a.x | b.x | identical", "a.y | b.y | much the same", "a.z | see below | identical", "z | b.z | identical")
    assert read("a | b | Category", *rows) == ([("a.x", "b.x", "")], [6, 7, 8])


def test_a_call_is_not_ported_past_a_remark(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder)
    table = "| Old | New | Notes |\n|-|-|-|\n| a.x | b.x | Consistent. |\n| a.y | b.y | It counts from 1. |\n"
    workspace.build({"table.md": table, "use.py": "import a\na.x(1)\na.y(1)\n"})
    patch = workspace.run("port", "--diff", "docs/use.py").out
    assert "+b.x(1)" in patch and "b.y(1)" not in patch

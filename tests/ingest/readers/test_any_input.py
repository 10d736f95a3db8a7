"""No file can crash a reader."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.ingest.files import SourceFile
from kb.ingest.readers.registry import read_file
from kb.model import tree
from kb.render.plain.document import plain

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        "   ",
        " ",
        "a",
        "张",
        "a.b",
        "# ",
        "## ",
        "---",
        "+++",
        "====",
        "- ",
        "* ",
        "1. ",
        "> ",
        "|",
    ),
    *("| a | b |\n|-|-|\n", "`", "``", "```", "$", "$$", "\\", "\\frac", "^", "_", "{", "}", "[", "](", "]", "(", ")"),
    *(
        "<",
        ">",
        "<table>",
        "<td>",
        "<td rowspan=2>",
        "<tr>",
        "<li>",
        "<b>",
        "</b>",
        "<code>",
        "<pre>",
        "<details>",
        "<!--",
    ),
    *(
        "<Tab>",
        "</Tab>",
        "<a href=a>",
        "<h2>",
        "[^a]",
        "[^a]: ",
        "- [x] ",
        ".. ",
        "::",
        ".. py:class:: ",
        ".. toctree::",
    ),
    *(".. csv-table::", ".. list-table::", ".. math::", ".. _a:", ".. glossary::", ".. c:function:: ", ".. option:: "),
    *(".. module:: ", ".. include:: ", ".. [#] ", ":ref:", ":param a:", ": ", '"', ",", "nav", "cells", "op", "type"),
    *("number", "参数", "COPY-FROM: ", "!!! note", "::: ", ":::tip", "```{toctree}", "```{eval-rst}", ":::{note}"),
    *("{func}", "(a)=", "+--+", "&a", "*a"),
]


@pytest.mark.parametrize("name", ["a.md", "a.mdx", "a.rst", "a.ipynb", "mkdocs.yml", "a.yaml", "a.json"])
@given(
    data=st.one_of(st.binary(max_size=60), st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode))
)
def test_any_bytes_are_read_or_explained(name, data):
    reading = read_file(SourceFile(name, data))
    assert not [problem for problem in reading.problems if "kb failed" in problem.message]
    is_page = name.endswith((".md", ".mdx", ".rst"))
    assert reading.drafts or reading.problems or not is_page
    for section in (section for draft in reading.drafts for section in draft.text.sections):
        assert plain(tree.unpack(section)[bool(section.level) :]) == section.plain

"""One tree from each reader, and each form that is rendered from it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console, Group

from kb.ingest.markup.rst import read_rst
from kb.model import tree
from kb.render.html.document import Markup
from kb.render.markdown_document import markdown
from kb.render.plain.document import plain
from kb.render.rich.document import blocks
from kb.text.markdown import parse

HTML_TABLE = """<table><tr><th colspan="2">Tea<th>Cups
<tr><td rowspan="2">Green<td>Sencha<td>1<tr><td>Matcha<td>2</table>"""
GRID_TABLE = """
+----------------+------+
| Tea            | Cups |
+=======+========+======+
| Green | Sencha | 1    |
|       +--------+------+
|       | Matcha | 2    |
+-------+--------+------+
"""


def html(nodes):
    return Markup({}).blocks(nodes)


def drawn(nodes):
    console = Console(width=60)
    with console.capture() as capture:
        console.print(Group(*blocks(nodes)))
    return [line.rstrip() for line in capture.get().splitlines()]


@pytest.mark.parametrize("table", [parse(HTML_TABLE), read_rst(GRID_TABLE)], ids=["html", "rst"])
def test_merged_cells_keep_the_others_in_their_columns(table):
    assert plain(table).split("\n")[2:] == ["Green  Sencha  1", "       Matcha  2"]
    *_, first, second = drawn(table)
    assert first.index("Sencha") == second.index("Matcha")
    assert '<th colspan="2">Tea</th>' in html(table)
    assert '<td rowspan="2">Green</td>' in html(table)
    assert html(parse(markdown(table))) == html(table)


@pytest.mark.parametrize(
    "nodes", [parse("2<sup>10</sup> H<sub>2</sub>O"), read_rst(r"2\ :sup:`10` H\ :sub:`2`\ O")], ids=["html", "rst"]
)
def test_superscripts_and_subscripts_stay_apart_from_their_line(nodes):
    assert plain(nodes) == drawn(nodes)[0] == "2^10 H₂O"
    assert markdown(nodes) == html(nodes)[3:-4] == "2<sup>10</sup> H<sub>2</sub>O"


@pytest.mark.parametrize(
    "nodes", [parse("Hot [^a]\n\n[^a]: Very."), read_rst("Hot [#a]_\n\n.. [#a] Very.")], ids=["markdown", "rst"]
)
def test_a_footnote_is_tied_to_its_mark(nodes):
    assert (plain(nodes), markdown(nodes)) == ("Hot [a]\n\n[a] Very.", "Hot [^a]\n\n[^a]: Very.")
    assert 'href="#fn-a"' in html(nodes)
    assert 'id="fn-a"' in html(nodes)


def test_a_task_list_shows_what_is_done():
    nodes = parse("- [x] Boil\n- [ ] Pour")
    assert plain(nodes) == markdown(nodes) == "- [x] Boil\n- [ ] Pour"
    assert (html(nodes).count("checkbox"), html(nodes).count("checked")) == (2, 1)


def test_a_formula_inside_html_is_typeset():
    nodes = parse("<table><tr><td>$x^2$ for $5 or $6</td></tr></table>")
    assert (plain(nodes), html(nodes).count("<math")) == ("x² for $5 or $6", 1)


def test_an_unclosed_element_swallows_no_section():
    nodes = parse("<details><summary>More</summary>\n\nA <s> token.\n\n## Next")
    assert [type(node) for node in nodes] == [tree.Admonition, tree.Heading]
    assert markdown(nodes[:1]) == "> **More**\n> \n> A  token."


@pytest.mark.parametrize(
    ("name", "page", "place"),
    [
        ("a.md", "# A\n\n第一 [b](b.md)", (3, 4)),
        ("a.md", "# A\n\n- Item\n\n    !!! note\n        See [b](b.md).", (6, 13)),
        ("a.rst", "A\n=\n\n.. note::\n\n   Run ``x`` and\n   see :doc:`b`.", (7, 8)),
    ],
)
def test_a_reference_in_the_store_knows_its_line_and_column(workspace, name, page, place):
    (text,) = workspace.build({name: page}).show(name).texts
    (link,) = (node for node in tree.walk(tree.unpack(*text.sections)) if isinstance(node, tree.Reference))
    assert (link.line, link.column) == place


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("Run:\n\n```python\n\nx = 1\n```", parse),
        ("Run:\n\n.. code-block:: python\n\n   x = 1", read_rst),
        ("Run:\n\nIt:\n\n>>> x = 1\n>>> x\n1", read_rst),
    ],
)
def test_code_knows_its_language_and_its_first_line(source, read):
    code = read(source)[-1]
    assert (code.language, code.line) == ("python", 5)


MARKS = ["a", "张", " ", "\n", *"*_`[]()<>#-+|$~\\&!=.:", "1.", "&amp;", "<b>", "http://a.b"]
TEXTS = st.lists(st.sampled_from(MARKS), min_size=1, max_size=8).map("".join).filter(lambda text: "\n" not in text[:1])


@given(TEXTS, TEXTS, st.sampled_from(["strong", "em", "sup"]))
def test_text_stays_text_in_markdown(text, stressed, style):
    nodes = tree.paragraph("a ", " ".join(text.split()), tree.Styled(style, (f"{' '.join(stressed.split())}b",)), "c")
    assert plain(parse(markdown(nodes))) == plain(nodes)

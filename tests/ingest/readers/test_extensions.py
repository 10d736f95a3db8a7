"""Markdown as MkDocs, MyST and Docusaurus extend it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.ingest.markup.extensions import MarkdownReader
from kb.model import tree

PACKAGE = {"tea/__init__.py": 'def brew():\n    """Steep."""\n\nclass Pot:\n    def warm(self):\n        """Heat."""'}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('!!! warning "Careful"\n\n    It is *hot*.\n\nAfter.', "Careful It is hot. After."),
        ('???+ tip inline end "Fold"\n    Inner.', "Fold Inner."),
        ("??? hint\n    Inner.\n    !!! note\n        Deeper.", "Hint Inner. Note Deeper."),
        ('=== "Linux"\n\n    ```sh\n    ls *a*\n    ```', "Linux ls *a*"),
        ("::: mkdocs-click\n    :module: tea.cli\n\n::: bin/pour.sh\n\nAfter.", "mkdocs-click bin/pour.sh After."),
        ("::: code-group\n\n*One*.\n\n:::spoiler End\nTwo.\n:::\n:::\n\n::: {.wide}\n*3*\n:::", "One. End Two. 3"),
        (":::tea.brew\n    options: {}", "tea.brew"),
        ("<figure markdown>\n    *Hot*\n    <figcaption>A cup</figcaption>\n</figure>\n\nAfter.", "Hot A cup After."),
        ('1. Do.\n\n    <figure markdown="span">\n\n        *Hot*\n\n    </figure>', "1. Do. Hot"),
        ("<figure markdown hidden>\n    *Hot*\n</figure>\n\nAfter.", "After."),
        (":::tip[Quick]\nDo *it*.\n:::", "Quick Do it."),
        ("```{note}\n:class: x\nSee {func}`~tea.brew` and {ref}`it <x>`.\n```", "Note See brew and it."),
        (":::{versionadded} 2.0\nNew.\n:::", "Added in 2.0 New."),
        ("```{code-block} python\n:linenos:\nx = *a*\n```", "x = *a*"),
        ('{.wide}\nUse [`brew`][tea.brew] or x[0][a.b].\n\n--8<-- "other.md"', "Use brew or x[0][a.b]."),
        ("```\n!!! note\n::: tea.brew\n```\n\n`{func}` and `[a][b.c]`", "!!! note ::: tea.brew {func} and [a][b.c]"),
    ],
)
def test_markup_gives_clean_text(workspace, source, expected):
    (section,) = workspace.build({"a.md": f"# A\n\n{source}\n"}).show("a.md").texts[0].sections
    assert " ".join(section.plain.split()) == expected


def test_a_link_in_an_admonition_is_checked_on_its_line(workspace):
    (finding,) = workspace.build({"a.md": "# A\n\n!!! note\n\n    See [it](gone.md).\n\nProse."}).audit().findings
    assert (finding.rule, finding.line) == ("broken-link", 5)
    assert workspace.build().show("a.md").summary == "Prose."


def test_mkdocstrings_lines_are_an_outline(workspace):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org", "site": "mkdocs"})
    page = "# API\n\n## Making\n\n::: tea.brew\n    options:\n      x: 1\n\n## Vessels\n\n::: tea.Pot\n::: tea.gone\n"
    base = workspace.build(PACKAGE | {"api.md": page})
    assert (base.show("brew").categories, base.show("brew").url) == (
        [["docs", "API", "Making"], ["tea"]],
        "https://example.org/api/#tea.brew",
    )
    assert base.show("warm").categories == [["docs", "API", "Vessels"], ["tea", "Pot"]]
    assert [(f.name, f.line) for f in base.audit().findings if f.rule == "dangling-name"] == [("tea.gone", 12)]


def test_myst_directives_give_an_outline_labels_and_entries(workspace):
    index = "---\na: b\n---\n# Tea\n\nSee {ref}`making`.\n\n```{toctree}\n:caption: Reference\n\napi\n```\n\n## End\n"
    api = """
        # API

        (making)=
        ## Making tea

        ```{eval-rst}
        .. currentmodule:: tea
        .. autofunction:: brew
        ```

        ```{py:function} pour(cups)

        Fills cups.
        ```
    """
    base = workspace.build(PACKAGE | {"index.md": index, "api.md": api})
    assert base.show("brew").categories == [["docs", "Reference", "API", "Making tea"], ["tea"]]
    assert (base.show("tea.pour").summary, base.show("tea.pour").line) == ("Fills cups.", 11)
    page = base.show("index.md")
    assert (page.summary, [section.line for section in page.texts[0].sections]) == ("See Making tea.", [4, 14])


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ('<h1 align="center"><b>Tea</b></h1>\n\n## Features', "Tea"),
        ("# ::: tea.Pot\n    options: {}", "tea.Pot"),
        ("Some prose.\n\n## Details", "a"),
        ("## Opening\n\nProse.", "Opening"),
    ],
)
def test_a_page_with_no_top_heading_has_a_title(workspace, source, title):
    assert workspace.build({"a.md": source}).show("a.md").title == title


def test_a_nav_names_a_page_that_has_no_top_heading(workspace):
    nav = "nav:\n  - Timeouts: a.md\n  - Short: b.md"
    base = workspace.build({"mkdocs.yml": nav, "docs/a.md": "## Setting one", "docs/b.md": "# Own title"})
    assert [base.show(path).title for path in ("a.md", "b.md")] == ["Timeouts", "Own title"]


def test_the_markup_of_materials_extensions_is_read_only_on_a_site_that_has_them(workspace):
    names = ", ".join(
        f"pymdownx.{name}" for name in ("emoji", "keys", "mark", "caret", "tilde", "critic", "inlinehilite")
    )
    said = ":material-clock:{ .lg } Press ++ctrl+c++ ==now== at 10:30:45 :fire: H~2~O {++or++}{--and--} `#!py f(x)`."
    pages = {"docs/a.md": f"# Kilns :octicons-flame-24:\n\n{said}\n\n*[HTML]: Markup\n"}
    assert "++ctrl+c++ ==now==" in workspace.build(pages).search("press").hits[0].snippet
    base = workspace.build(pages | {"mkdocs.yml": f"site_name: A\nmarkdown_extensions: [abbr, {names}]"})
    (hit,) = base.search("press").hits
    assert (hit.title, hit.snippet) == ("Kilns", "Press Ctrl+C now at 10:30:45 🔥 H₂O or f(x).")
    assert not base.search("markup").hits


def test_a_docstring_shows_no_icon_of_materials_and_no_raw_link(workspace):
    said = ":material-star: Steep in a [pot](../pots.md#tea.Pot) :material-check:"
    workspace.configure({"name": "tea", "path": "docs/tea"})
    assert (
        workspace.build({"tea/__init__.py": f'def brew():\n    """{said}"""'}).show("brew").summary == "Steep in a pot"
    )


LINES = ["", "a", "    a", "!!! note", "    !!! tip", "```", "```{note}", "````{toctree}", ":::", ":::{math}", ":a: b"]


@given(st.lists(st.sampled_from([*LINES, "::: a.b", "(a)=", "{ref}`a`"]), min_size=1, max_size=12))
def test_a_link_keeps_its_place_whatever_precedes_it(lines):
    blocks = MarkdownReader().read("\n".join([*lines, "", "See [it](end.md)."]))
    links = [node for node in tree.walk(blocks) if isinstance(node, tree.Reference) and node.target == "end.md"]
    is_fenced = any(line.startswith(("```", ":::{")) for line in lines)
    assert [(link.line, link.column) for link in links] in ([[(len(lines) + 2, 5)]] + [[]] * is_fenced)


def test_the_definitions_of_mysts_glossary_are_markdown(workspace):
    terms = "Leaf\n  It goes in a {term}`pot`, as [the guide](b.md) says.\n\nPot\n  A [vessel][b].\n\n  - Of clay."
    base = workspace.build({"a.md": f"# A\n\n```{{glossary}}\n:sorted:\n{terms}\n```\n\n[b]: b.md", "b.md": "# B"})
    leaf, pot = base.show("glossary.leaf"), base.show("glossary.pot")
    assert (leaf.summary, pot.summary) == ("It goes in a pot, as the guide says.", "A vessel.")
    assert {link.id for link in leaf.texts[0].links} == {pot.id, base.show("b.md").id}

"""What is a link on an entry's page, what is copied from it, and that no markup is left in it."""

import re
from html import unescape

import pytest

from kb.project.public import PublicBase
from kb.render.html.entry import entry_html

FILLER = "".join(f"    >>> n{number} = {number}\n" for number in range(12))
TEA = f'''
from typing import TYPE_CHECKING
from elsewhere import Lid
if TYPE_CHECKING:
    from cups import Cup as Mug
class Pot: ...
def brew_fast(): ...
def pour(pot: Pot, into: list[Mug], lid: Lid = None, Jar=None):
    r"""Pours, after :ref:`api_tea_brew_fast`, :ref:`api_tea_gone_now` and :ref:`tea_rules`.

    It holds that $$v = \\alpha * t$$ and $$w = v * 2$$.

    Args:
        pot (Pot): A Pot with tea.

    Returns:
        Pot, now empty.

    Examples:
    >>> from cups import Cup
{FILLER}    >>> pour(Cup(), "Cup")  # Cup
    Cup
    """
'''
PAGE = ".. py:function:: tea.pour(pot)\n\n倒茶。\n\n参数\n----\n\n- **pot** (Pot，可选) - 装着 Pot 的壶。\n"


@pytest.fixture
def base(workspace):
    files = {"tea/__init__.py": TEA, "tea/lids.py": "class Lid: ...", "cups/__init__.py": "class Cup: ..."}
    return workspace.build({**files, "pour.rst": PAGE})


def marked(base, name):
    """An entry's page as text, with each link as [words](name)."""
    html = entry_html(base.show(name))
    html = re.sub(r'<a href="\?entry=(\w+)">(.*?)</a>', lambda m: f"[{m[2]}]({base.show(m[1]).title})", html)
    return unescape(re.sub("<[^>]*>", "", html))


def test_types_are_links_as_their_module_imports_them(base):
    page = marked(base, "pour")
    assert "tea.pour(pot: [Pot](tea.Pot), into: list[[Mug](cups.Cup)], lid: Lid = None" in page
    assert "pot [Pot](tea.Pot)A Pot with tea." in page and "[Pot](tea.Pot), now empty." in page
    assert "pot ([Pot](tea.Pot)，可选) - 装着 Pot 的壶。" in page


def test_names_in_examples_are_links_but_not_in_strings_comments_or_output(base):
    assert marked(base, "pour").count('pour([Cup](cups.Cup)(), "Cup")  # Cup\nCup') >= 2


def test_an_excerpt_is_copied_as_its_whole_example(base):
    copied, shown = re.search(
        r'data-copy="([^"]*)"[^>]*><code>(.*?)</code>', entry_html(base.show("pour")), re.S
    ).groups()
    assert shown.startswith("…")
    assert unescape(copied).startswith("from tea import pour\nfrom cups import Cup\nn0 = 0\n")
    assert unescape(copied).endswith('n11 = 11\npour(Cup(), "Cup")  # Cup')


def test_labels_that_no_page_has_and_formulas_in_dollars_are_not_shown_raw(base):
    assert base.show("pour").summary == "Pours, after tea.brew_fast, tea.gone_now and tea rules."
    assert "after [tea.brew_fast](tea.brew_fast), tea.gone_now" in marked(base, "pour")
    assert "v = α * t and w = v * 2." in base.show("pour").texts[0].sections[0].plain


def test_what_is_published_has_no_type_and_no_sections_name_from_a_draft(workspace):
    whole = workspace.build(
        {
            "tea/__init__.py": "class Pot: ...\ndef pour(pot): ...",
            "pour.rst": ":nosearch:\n\n.. py:function:: tea.pour(pot: Pot)\n\n   Pours.",
            "index.rst": "Tea\n===\n\n.. toctree::\n\n   plans/index",
            "plans/index.rst": ":nosearch:\n\nSecret\n======\n\n.. toctree::\n\n   overview",
            "plans/overview.rst": "Overview\n========\n\nSoon.",
        }
    )
    with PublicBase(whole) as public:
        for base, title, types in ((whole, "Secret: Overview", 1), (public, "Overview", 0)):
            assert base.show("overview.rst").title == title
            assert sum(other.relation == "type" for other in base.show("tea.pour").related) == types


def test_a_type_in_another_language_is_a_link_to_that_languages_entry(workspace):
    page = "C\n=\n\n.. c:type:: Pot\n\n   Holds.\n\n.. c:function:: int pot_warm(Pot *pot, Jug *jug)\n\n   Heats.\n"
    base = workspace.build({"c.rst": page, "py.rst": "Python\n======\n\n.. py:class:: Jug\n\n   Pours."})
    assert "int pot_warm([Pot](Pot) *pot, Jug *jug)" in marked(base, "pot_warm")

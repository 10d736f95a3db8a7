"""One API, one entry; and links between documents."""

import sqlite3
from contextlib import closing

import pytest

PACKAGE = {
    "tea/__init__.py": "from tea.kit import Pot, GlassPot, brew, steep\n__all__ = ['Pot', 'GlassPot', 'brew', 'steep']",
    "tea/kit.py": '''
        def brew(leaves, minutes=3):
            """Soak leaves in hot water.

            Args:
                leaves (int): How many grams.

            Examples:
                .. code-block:: python
                    :name: short

                    brew(2)

                .. code-block:: python
                    :name: long

                    brew(2, minutes=9)
            """

        def steep(leaves):
            """See :func:`brew`."""

        class Pot:
            """Holds tea."""

            def pour(self):
                """Fill a cup."""

        class GlassPot(Pot):
            pass
    ''',
}
PAGE = """
    .. _cn_brew:

    brew
    ----

    .. py:function:: {name}(leaves, minutes=3)

    用热水泡茶。

    参数
    ::::

    - **leaves** (int) - 茶叶的克数。

    代码示例
    ::::::::

    COPY-FROM: tea.brew{label}
"""


def build(workspace, name="tea.brew", label="", **files):
    return workspace.build(PACKAGE | {"brew_cn.rst": PAGE.format(name=name, label=label)} | files)


def test_a_docstring_and_a_page_are_one_entry_in_two_languages(workspace):
    base = build(workspace)
    assert [text.lang for text in base.show("brew").texts] == ["en", "zh"]
    assert base.show("brew").params[0].description == "How many grams."
    assert base.show("brew", lang="zh").params[0].description == "茶叶的克数。"
    assert [base.search(query).hits[0].name for query in ("soak in hot water", "泡茶")] == ["tea.brew"] * 2


def test_an_api_goes_by_the_name_on_its_reference_page(workspace):
    entry = build(workspace, name="tea.kit.brew").show("tea.brew")
    assert (entry.name, entry.aliases, len(entry.texts)) == ("tea.kit.brew", ["tea.brew"], 2)


@pytest.mark.parametrize(("label", "code"), [("", "brew(2)"), (":long", "brew(2, minutes=9)")])
def test_copy_from_brings_in_the_docstrings_example(workspace, label, code):
    text = build(workspace, label=label).show("brew", lang="zh").texts[0]
    assert text.markdown.endswith(f"```python\n{code}\n```\n")
    assert text.sections[-1].plain == f"    {code}"


def test_a_bare_see_also_shows_what_it_points_to(workspace):
    entry = build(workspace).show("steep", lang="en")
    assert entry.summary == "Soak leaves in hot water."
    assert [text.name for text in entry.texts[:2]] == ["tea.steep", "tea.brew"]


def test_a_subclass_has_its_ancestors_members_and_docstring(workspace):
    base = build(workspace)
    assert (base.show("GlassPot.pour").name, base.show("GlassPot.pour").id) == (
        "tea.GlassPot.pour",
        base.show("Pot.pour").id,
    )
    assert [text.name for text in base.show("GlassPot").texts] == ["tea.Pot"]


def test_a_signature_that_a_page_repeats_is_shown_once(workspace):
    assert build(workspace).show("brew").signatures == ["tea.brew(leaves, minutes=3)"]


def test_a_sentence_that_opens_many_docstrings_is_no_summary(workspace):
    function = 'def f{0}():\n """Works as in the other library.\n\n Taken from https://example.org/{0}.\n\n {1}"""\n'
    code = "".join(function.format(n, f"Returns the number {n} as a float." * bool(n)) for n in range(30))
    base = workspace.build({"tea/__init__.py": code})
    assert [base.show(name).summary for name in ("f7", "f0")] == [
        "Returns the number 7 as a float.",
        "Works as in the other library.",
    ]


def test_a_label_is_shown_as_the_name_of_its_target(workspace):
    base = build(workspace, **{"a.rst": "A\n=\n\n先读 :ref:`cn_brew`。\n"})
    page = base.show("a.rst")
    assert (page.summary, page.texts[0].sections[0].plain) == ("先读 tea.brew。",) * 2
    assert [(link.href, link.id) for link in page.texts[0].links] == [("ref:cn_brew", base.show("brew").id)]


def test_a_labels_word_stays_as_it_is_outside_its_link(workspace):
    page = ".. _strict:\n\nBeing exact\n===========\n\nSee :ref:`strict`::\n\n    f(strict=False)\n"
    (section,) = workspace.build({"a.rst": page}).show("a.rst").texts[0].sections
    assert section.plain == "See Being exact:\n\n    f(strict=False)"


@pytest.mark.parametrize(("conf", "findings"), [("", 1), ("# Links\nintersphinx_mapping = {}", 0)])
def test_a_label_may_be_another_projects(workspace, conf, findings):
    assert len(workspace.build({"conf.py": conf, "a.rst": "See :ref:`tut-files`."}).audit().findings) == findings


@pytest.mark.parametrize(
    ("target", "title", "anchor", "broken"),
    [
        ("../b%20c.md#安装", "B", "安装", False),
        ("../b%20c.html#%E5%AE%89%E8%A3%85", "B", "安装", False),
        ("/b%20c", "B", None, False),
        ("https://example.org/docs/b%20c.md", "B", None, False),
        ("./", "Index", None, False),
        ("#a", "A", "a", False),
        ("../b%20c.md#gone", "B", None, True),
        ("gone.md", None, None, True),
        ("../pot.png", None, None, False),
        ("../../elsewhere.md", None, None, False),
        ("https://example.com/gone.md", None, None, False),
    ],
)
def test_links_are_stored_with_their_targets(workspace, target, title, anchor, broken):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org/docs"})
    workspace.build(
        {"g/a.md": f"# A\n\n[x]({target})", "g/index.md": "# Index", "b c.md": "# B\n\n## 安装", "pot.png": b""}
    )
    with closing(sqlite3.connect(workspace.project.store)) as db:
        rows = db.execute("select title, anchor, broken from links left join entries on id = entry_id").fetchall()
    assert rows == [(title, anchor, broken)]

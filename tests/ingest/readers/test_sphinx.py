"""reStructuredText, with Sphinx's directives and roles."""

import pytest


def plain(base, name):
    return "\n".join(section.plain for text in base.show(name).texts for section in text.sections)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (":func:`~a.b.run` and :ref:`the guide <start>` and :kbd:`Ctrl`", "run and the guide and Ctrl"),
        ("调用``run``之后，**注意**形状", "调用run之后，注意形状"),
        ("Set :math:`x^2` to *a* | b_", "Set x² to a | b_"),
        (".. mystery:: Title\n\n   Kept words.", "Title\n\nKept words."),
        (".. note:: Hot\n   water.", "  Note\n\n  Hot water."),
        (".. code-block:: python\n   :linenos:\n\n   x = 1", "    x = 1"),
        (".. versionchanged:: 2.0\n   Takes ``x``.", "  Changed in 2.0\n\n  Takes x."),
        (".. deprecated:: 2.0 Use ``y``.", "  Deprecated since 2.0\n\n  Use y."),
        ("|Badge| A |k|.\n\n.. |Badge| image:: a.png\n   :target: b\n.. |k| replace:: *hot* |k|", "A hot |k|."),
        ("Run this::\n\nNot indented.", "Run this:\n\nNot indented."),
        ("Quoted::\n\n> one\n> two", "Quoted:\n\n    > one\n    > two"),
        (".. a comment\n\nText.", "Text."),
        (".. list-table::\n   :header-rows: 1\n\n   * - a\n     - b\n   * - 1\n     - 2", "a  b\n─  ─\n1  2"),
    ],
)
def test_markup_gives_clean_text(workspace, source, expected):
    assert plain(workspace.build({"a.rst": f"Title\n=====\n\n{source}\n"}), "a.rst") == expected


@pytest.mark.parametrize(
    "directive", ["include:: {}", "literalinclude:: {}", "raw:: html\n   :file: {}", "csv-table::\n   :file: {}"]
)
def test_no_directive_opens_another_file(workspace, tmp_path, directive):
    (tmp_path / "private.txt").write_text("kettle")
    base = workspace.build({"a.rst": f"Title\n=====\n\n.. {directive.format(tmp_path / 'private.txt')}\n"})
    assert (base.entries().total, base.search("kettle").total) == (1, 0)


def test_directives_become_entries(workspace):
    page = """
        Reference
        =========

        .. module:: tea

        .. class:: Pot(size[, lid=True])

           Holds tea.

           .. method:: pour(cups, *, slowly=False) -> None

              Fills cups.

              :param cups: How many.

        .. envvar:: TEA_HOME

           Where the leaves are.
    """
    base = workspace.build({"a.rst": page})
    assert [(e.name, e.type, e.line, e.summary) for e in base.entries(kind="api").entries] == [
        ("tea", "module", 4, ""),
        ("tea.Pot", "class", 6, "Holds tea."),
        ("tea.Pot.pour", "method", 10, "Fills cups."),
        ("TEA_HOME", "envvar", 16, "Where the leaves are."),
    ]
    assert [param.name for param in base.show("Pot").params] == ["size", "lid"]
    assert [(p.name, p.default, p.description) for p in base.show("pour").params] == [
        ("cups", None, "How many."),
        ("slowly", "False", None),
    ]


def test_a_page_about_one_class_is_that_class_and_its_headings_are_methods(workspace):
    page = """
        Pot
        ---

        .. py:class:: tea.Pot(size)

        茶壶。

        参数
        ::::

            - **size** (int，可选) - 容量。

        pour(cups)
        ::::::::::

        倒茶。
    """
    base = workspace.build({"Pot_cn.rst": page})
    assert [(entry.name, entry.summary) for entry in base.entries().entries] == [
        ("tea.Pot", "茶壶。"),
        ("tea.Pot.pour", "倒茶。"),
    ]
    assert [(p.name, p.type, p.description) for p in base.show("Pot").params] == [("size", "int", "容量。")]


@pytest.mark.parametrize(("markers", "shown"), [(["EXAMPLE"], "    brew(2)"), ([], "EXAMPLE tea.brew")])
def test_a_source_names_its_own_marker_for_a_docstrings_example(workspace, markers, shown):
    workspace.configure({"name": "docs", "path": "docs", "example_markers": markers})
    code = 'def brew(n):\n    """Steeps.\n\n    Examples:\n        brew(2)\n    """'
    base = workspace.build({"tea/__init__.py": code, "a.rst": "A\n=\n\nCOPY-FROM: tea.brew\n\nEXAMPLE tea.brew"})
    assert plain(base, "a.rst") == f"COPY-FROM: tea.brew\n\n{shown}"


def test_a_definition_list_keeps_its_terms_and_their_meanings(workspace):
    (section,) = workspace.build({"a.rst": "A\n=\n\npot\n   A *vessel*.\n"}).show("a.rst").texts[0].sections
    assert section.plain.split() == ["pot", "A", "vessel."]


@pytest.mark.parametrize(
    ("conf", "directive", "is_set"),
    [("default_role = 'py:obj'", "", True), ("", ".. default-role:: any", True), ("", "", False)],
)
def test_a_default_role_gives_a_title_its_target(workspace, conf, directive, is_set):
    page = f"Title\n=====\n\n{directive}\n\n`The pot <tea.Pot>`, `~tea.Pot`, `List<int>`, `a <b> c`"
    files = {"conf.py": f"project = 'tea'\n{conf}", "a.rst": page, "b.rst": ".. class:: tea.Pot"}
    shown = "[`The pot`](py:tea.Pot), [`Pot`](py:tea.Pot)" if is_set else "`The pot <tea.Pot>`, `~tea.Pot`"
    assert workspace.build(files).show("a.rst").texts[0].markdown.endswith(f"{shown}, `List<int>`, `a <b> c`\n")


@pytest.mark.parametrize(("value", "summary"), [("'1.2'", "Release v1.2."), ("computed()", "Tea is brewed here.")])
def test_a_summary_has_the_version_or_passes_over_it(workspace, value, summary):
    page = "Tea\n===\n\nRelease v\\ |version|.\n\nTea is brewed here.\n\n.. toctree::\n\n   a"
    base = workspace.build({"conf.py": f"project = 'tea'\nversion = {value}", "index.rst": page, "a.rst": "A\n="})
    assert base.show("index.rst").summary == summary
    assert "|" not in base.tree("docs").introduction

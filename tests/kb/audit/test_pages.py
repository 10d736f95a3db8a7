"""What a site's pages lack: definitions, files, sound markup, and something that leads to them."""

import pytest

import kb

RST = """
Tea
===

`nowhere`_, `somewhere`_, `Tea`_, `shared`_, `inline <https://example.org>`_, inline_ and `the kettle`_.
|lost|, |kept|, |release|, [1]_, [2]_ and [BOOK]_.
:term:`oolong`, :term:`Sencha` and :term:`!matcha`.
:download:`a list <lost.csv>`, :download:`a list <kept.csv>`, :download:`/kept.csv` and :download:`/gone.csv`.

.. _somewhere: https://example.org
.. |kept| replace:: kept
.. [1] A note.

.. note:: An *unclosed mark.

.. plot::

   scale(*sizes, by_)

.. figure:: kept.csv
   :name: the kettle

.. glossary::

   sencha
      A green tea.

.. include:: part.inc
.. include:: news.rst

.. toctree::
   :glob:

   step?

The :class:`~tea.Pot`
---------------------

`Its section <The Pot_>`_

COPY-FROM: other.add_

.. versionchanged:: 1.2  After two spaces
   and on two lines.
"""
SPHINX = {
    "conf.py": 'project = "Tea"\nrst_epilog = ".. _shared: https://example.org"',
    "index.rst": RST,
    "kept.csv": "",
    "part.inc": ":doc:`lost-in-part` :doc:`linked`\n",
    "news.rst": "somewhere_\n\n:doc:`lost-in-news` unheard_\n\n- An item\nand no blank line.\n",
    "step1.rst": ".. autosummary::\n   :toctree: api\n\n   tea.brew\n\n:func:`tea.pour`\n",
    "api/tea.brew.rst": "Brew",
    "pour.rst": "Pour\n====\n\n.. function:: tea.pour()\n",
    "indexed.rst": ".. module:: tea.leaves",
    "linked.rst": "Linked",
    "meant.rst": ":orphan:\n\nMeant",
    "alone.rst": ":doc:`alone` :doc:`below`",
    "below.rst": "Below",
    "ping.rst": ":doc:`pong`",
    "pong.rst": ":doc:`ping`",
    "README.md": "Sphinx does not read this.",
}
MKDOCS = {
    "mkdocs.yml": "nav: [Start: [listed.md]]\nnot_in_nav: /legal/\nmarkdown_extensions: [pymdownx.snippets]",
    "README.md": "[x](docs/listed.md) [x](docs/alone.md)",
    "links.txt": "[far]: https://example.org",
    "docs/index.md": '--8<-- "README.md"\n\n--8<-- "lost.md"\n\n--8<-- "docs/part.md"\n--8<-- "links.txt"\n[x][far]',
    "docs/listed.md": "[x](linked.md) [x][near] [x][nowhere] `[x][code]` a[i][j] [1][2]\n\n[near]: /rooted/",
    **{f"docs/{name}.md": "Text." for name in ("note", "rooted", "part", "alone")},
    "docs/linked.md": '{% include "note.md" %}',
    "docs/404.md": "[x][home]\n\n[home]: {{ site url }}",
    "docs/legal/terms.md": "* [Fix][core] A tag.",
    "docs/draft.md": "---\ndraft: true\n---\nText.",
}


def found(workspace, *arguments):
    findings = workspace.run("audit", *arguments, "--json").json["findings"]
    return sorted((f["path"], f["line"], f["subject"] or f["rule"], f["severity"]) for f in findings)


def test_sphinx_site(workspace):
    workspace.build(SPHINX)
    assert not workspace.built.warnings
    own = [
        ("index.rst", 4, "`nowhere`_", "error"),
        ("index.rst", 5, "[2]_", "error"),
        ("index.rst", 5, "|lost|", "error"),
        ("index.rst", 6, "glossary.oolong", "error"),
        ("index.rst", 7, "/gone.csv", "error"),
        ("index.rst", 7, "lost.csv", "error"),
        ("index.rst", 13, "malformed-rst", "warning"),
        ("index.rst", 27, "lost-in-part", "error"),
    ]
    assert found(workspace) == [
        ("alone.rst", 1, "orphan-page", "warning"),
        *own,
        ("news.rst", 3, "lost-in-news", "error"),
        ("news.rst", 3, "unheard_", "error"),
        ("news.rst", 6, "malformed-rst", "warning"),
        ("ping.rst", 1, "orphan-page", "warning"),
        ("pong.rst", 1, "orphan-page", "warning"),
    ]
    assert {*own} - {*found(workspace, "docs/index.rst")} == {own[3]}  # A term may be in a file that was not given.
    assert "somewhere_" not in str(found(workspace, "docs/news.rst", "docs/alone.rst"))


def test_full_name_does_not_get_the_current_module_again(workspace):
    rows = "tea.brew", "pots.Pot", "tea.lost", "Cup.lost"
    page = ".. currentmodule:: tea\n\n" + "".join(f".. autofunction:: {name}\n" for name in rows)
    workspace.build({"tea/__init__.py": 'def brew():\n    """Brew."""', "api.rst": page})
    assert [f.name for f in workspace.build().audit().findings] == ["tea.lost", "tea.Cup.lost"]


def test_module_that_replaces_itself_may_have_any_name(workspace):
    workspace.write(
        {"tea/__init__.py": '"""Tea."""\nnew = sys.modules[__name__] = Lazy()', "a.rst": ".. autoclass:: tea.Pot"}
    )
    assert found(workspace) == [("a.rst", 1, "dangling-name", "warning")]


def test_page_that_only_renames_a_required_argument_gets_a_warning(workspace):
    code = 'def brew(fn, heat=1):\n    """Brew."""'
    workspace.write({"tea/__init__.py": code, "a.rst": ".. function:: tea.brew(callable, warmth=1)\n\n   Brew."})
    assert found(workspace)[:2] == [("a.rst", 1, "callable", "warning"), ("a.rst", 1, "warmth", "error")]


def test_loose_docstrings_have_no_false_parameters(workspace):
    google = "Arguments:\n    ---------\n        heat (int): How hot the\n            water.\n"
    numpy = "Parameters\n    ----------\n    heat, optional\n        How hot.\n"
    code = "".join(
        f'def {name}(heat):\n    """Do.\n\n    {text}    """\n' for name, text in [("a", google), ("b", numpy)]
    )
    workspace.write({"tea/__init__.py": code})
    assert not found(workspace)


def test_mkdocs_site(workspace):
    workspace.build(MKDOCS)
    assert found(workspace) == [
        ("docs/alone.md", 1, "orphan-page", "warning"),
        ("docs/index.md", 1, "docs/alone.md", "error"),
        ("docs/index.md", 1, "docs/listed.md", "error"),
        ("docs/index.md", 3, "lost.md", "error"),
        ("docs/listed.md", 1, "[nowhere]", "warning"),
    ]


@pytest.mark.parametrize(
    ("settings", "orphans"),
    [
        ("nav: [index.md]", ["a.md"]),
        ("site_name: Every page is in the automatic navigation", []),
        ("nav: [index.md]\nvalidation: {nav: {omitted_files: ignore}}", []),
        ("nav: [index.md]\nplugins: [awesome-nav]", []),
        ("nav: [index.md]\nplugins: [redirects: {redirect_maps: {old.md: a.md}}]", []),
    ],
)
def test_settings_above_the_source_decide_what_is_an_orphan(workspace, settings, orphans):
    workspace.write({"mkdocs.yml": settings}, under=".")
    workspace.build({"index.md": "Home.", "a.md": "Text."})
    assert [path for path, *_ in found(workspace)] == orphans


def test_nav_may_list_a_page_that_is_excluded_or_that_a_plug_in_makes(workspace):
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["old.md"]})
    workspace.write({"mkdocs.yml": "nav: [old.md, coverage.md]\nplugins: [coverage]", "docs/old.md": "Old."})
    assert not found(workspace)
    workspace.write({"mkdocs.yml": "nav: [old.md, coverage.md]"})
    assert found(workspace) == [("mkdocs.yml", 1, "docs/coverage.md", "error")]


def test_removing_the_last_link_makes_an_orphan(workspace):
    workspace.build({"conf.py": "project = 'Tea'", "index.rst": "Home.\n\nSee :doc:`a`.", "a.rst": "Text."})
    assert not found(workspace)
    workspace.write({"index.rst": "Home.\n\nSee nothing."})
    assert found(workspace) == [("a.rst", 1, "orphan-page", "warning")]


def test_built_site_knows_what_leads_where_also_for_one_file(workspace):
    def page(title, body=""):
        return f'<html><body><main><h1>{title}</h1><p id="made">All about {title}.</p></main>{body}</body></html>'

    workspace.configure({"name": "docs", "path": "docs", "built": "site"})
    workspace.write({f"{name}.md": f"# {name}\n\nAll about {name}." for name in ("footer", "alone")})
    workspace.write({"index.md": "# Home\n\n[x](footer.md#made) [x](footer.md#lost)"})
    assert len(found(workspace, "docs/index.md")) == 2  # It is not built yet.
    built = {"index.html": page("Home"), "footer/index.html": page("footer")}
    workspace.write(built | {"alone/index.html": page("alone", '<a href="/tea/alone/">Here</a>')}, under="site")
    workspace.write({"made.html": page("Made", "<footer><a class=x href=footer/>Footer</a></footer>")}, under="site")
    broken = ("index.md", 3, "footer.md#lost", "error")
    assert found(workspace, "docs/index.md") == [broken]
    workspace.write({"index.md": "# Home\n\nAll about Home."})
    assert found(workspace) == [("alone.md", 1, "orphan-page", "warning")]


def test_job_summary_lists_every_finding_as_text(workspace, monkeypatch):
    summary = workspace.folder / "summary.md"
    summary.write_text("An earlier command's.")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    workspace.build({"a.md": "\n\n".join([*(f"[x]({n}.md)" for n in range(12)), "[x](<\\<b\\>|@you.md>)"])})
    assert workspace.run("audit", "--format", "github").status == 1
    text = summary.read_text("utf-8")
    assert text.startswith("An earlier command's.\n") and "13 errors." in text
    assert text.count("broken-link") == 13 and "\\<b>\\|@\u2060you" in text


def test_what_may_be_outside_the_source_is_no_error(workspace):
    index = "# Tea\n\n[a](gone.md) [e](typo) ![b](gone.png) [c](../examples/gone.py)\n"
    files = {"PKG-INFO": "", "mkdocs.yml": "site_name: Tea", "docs/index.md": index, "README.md": "[d](NEWS.md)"}
    workspace.configure({"name": "docs", "path": "docs"}, {"name": "tea", "path": "tea"})
    workspace.write(files)
    workspace.write({"README.rst": ":doc:`install`\n\n{% for kind_ in kinds %}\n"}, under="tea")
    findings = workspace.run("audit", "--select", "broken-link", "--json").json["findings"]
    assert {one["subject"]: one["severity"] for one in findings} == {
        "gone.md": "error",
        "typo": "error",
        **dict.fromkeys(["gone.png", "../examples/gone.py", "NEWS.md", "install"], "warning"),
    }


@pytest.mark.parametrize(
    ("own", "broken"), [("tea-cups", ["#gone", "gone.png"]), ("tea", ["#gone", "gone.png", "pot.md"])]
)
def test_a_page_that_is_written_for_a_dependencys_site_may_link_to_that_ones_pages(workspace, own, broken):
    project = f'[project]\ndependencies = ["Tea>=2"]\nurls.Source = "https://github.com/leaf/{own}"'
    files = {"pyproject.toml": project, "mkdocs.yml": "site_name: Tea\nrepo_url: https://github.com/leaf/tea"}
    workspace.write(files | {"docs/index.md": "# Cups\n\n[a](pot.md) ![b](gone.png) [c](#gone)\n"})
    findings = workspace.run("audit", "--select", "broken-link", "--json").json["findings"]
    assert sorted(one["subject"] for one in findings) == broken


def test_auditing_a_module_reads_no_package_file_that_is_a_link_to_elsewhere(workspace, tmp_path, monkeypatch):
    (tmp_path / "other.py").write_text("from .pot import brew as unshared\n__all__ = ['unshared']")
    workspace.write({"tea/pot.py": 'def brew(a):\n    """Brew.\n\n    Args:\n        b: It.\n    """'})
    (workspace.folder / "docs/tea/__init__.py").symlink_to(tmp_path / "other.py")
    findings = kb.Project(workspace.folder, confined=True).audit([workspace.folder / "docs/tea/pot.py"])
    assert "unshared" not in str(findings)

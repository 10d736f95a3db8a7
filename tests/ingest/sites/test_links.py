"""Which links are sound, which are broken, and of which kb cannot be sure."""

import unicodedata

import pytest

MYST = 'extensions = ["myst_parser"]\n'
INTERSPHINX = 'intersphinx_mapping = {"werkzeug": ("https://example.org/", None)}\n'


def judged(workspace, files, *arguments):
    """The severity and message of each finding."""
    workspace.build(files)
    findings = workspace.run("audit", *arguments, "--select", "broken-link", "--json").json["findings"]
    return [(finding["severity"], finding["message"]) for finding in findings]


@pytest.mark.parametrize(
    ("files", "path", "text"),
    [
        ({}, "a.md", "## ⚙️ Setup\n\n[x](#%EF%B8%8F-setup)"),
        ({}, "a.md", "## हिन्दी\n\n## a  b\n\n## x²\n\n[x](#हिन्दी) [x](#a--b) [x](#x)"),
        ({}, "a.md", "# ![logo](https://example.org/a.png) Tea\n\n[x](#-tea) [x](#readme) [x](#top) [x](#)"),
        ({}, "a.md", "## Set up\n\n[x](#Set-Up) [x](#user-content-set-up) [x](#set-up:~:text=a) [x](#:~:text=a)"),
        ({}, "a.md", "A[^1]\n\n[^1]: B [x](#user-content-fnref-1) [x](a.md?plain=1#L2-L3) [x](../../issues)"),
        ({}, "a.md", "> ## Quoted\n\n[x](#quoted) [x]({{base}}/b.md)"),
        ({unicodedata.normalize("NFD", "café.md"): "# Café"}, "a.md", "[x](café.md#café)"),
        (
            {"n.ipynb": '{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# Load the Data!"}]}'},
            "a.md",
            "[x](n.ipynb#Load-the-Data!) [x](n.ipynb#load-the-data)",
        ),
        ({"mkdocs.yml": "markdown_extensions: [pymdownx.tabbed]"}, "docs/a.md", "[x](#__tabbed_1_2)"),
        (
            {"mkdocs.yml": "site_url: https://example.org/p/", "docs/b.md": "# B", "docs/i.png": ""},
            "docs/a.md",
            '[x](../b/#b) [x](/p/b/) [x](b.md) [x](../b/index.html) [x](../sitemap.xml) <img src="../i.png">',
        ),
        ({"mkdocs.yml": "plugins: [redirects: {redirect_maps: {b.md: a.md}}]"}, "docs/a.md", "[x](b.md)"),
        ({"mkdocs.yml": ""}, "docs/a.md", '<h3 id="a/b.C">\n\nC\n</h3>\n\n[x](#a%2fb.C) [x](img/favicon.ico)'),
        ({"conf.py": "", "_sources/b.rst": ":doc:`lost`"}, "a.rst", ".. include:: _build/made.rst"),
        ({"mkdocs.yml": "", "docs/b.md": "::: other.Pot"}, "docs/a.md", "[x](b.md#other.Pot.pour)"),
        ({"mkdocs.yml": "", "docs/b.md": "# C++ & Rust"}, "README.md", "[x](docs/b.md#c--rust)"),
        (
            {"mkdocs.yml": ""},
            "docs/a.md",
            "- A\n  {#one}\n\nB\n{: .x #two }\n\n[](){#three} [x](#one) [x](#two) [x](#three)",
        ),
        (
            {"mkdocs.yml": "markdown_extensions: [attr_list]"},
            "docs/a.md",
            "# A {: #a1 }\n## B { #b1 .c }\n[x](#a1) [x](#b1)",
        ),
        ({"mkdocs.yml": "", "part.md": "# B\n\n# A"}, "docs/a.md", '--8<-- "part.md"\n\n[x](#a) [x](#b)'),
        ({"mkdocs.yml": "", "docs/a.md": '--8<-- "NEWS.md"', "docs/b.md": "B"}, "NEWS.md", "[x](b.md)"),
        ({"doc/conf.py": "", "doc/b.rst": "B"}, "doc/a.rst", ":doc:`../b`"),
        ({"conf.py": "", "p/__init__.py": '"""P.\n\n.. _inside:\n\nText."""'}, "a.rst", ":ref:`inside`"),
        ({"conf.py": MYST, "b.md": "(labels/hot)=\n# B"}, "a.md", "[x](labels/hot) [x](py-modindex.html)"),
        ({"conf.py": MYST + INTERSPHINX}, "a.md", "[x](typing.Any) <inv:werkzeug#x>"),
        ({"conf.py": MYST, "p/__init__.py": 'def f():\n    """F."""'}, "a.md", "[x](p.f) [x](#p.f)"),
        ({"conf.py": INTERSPHINX}, "a.rst", ":doc:`werkzeug:middleware/proxy_fix` :ref:`theirs`"),
        ({}, "a.rst", ":doc:`werkzeug:middleware/proxy_fix` :doc:`genindex`"),
        ({"conf.py": "html_extra_path = ['x']", "x/b.pdf": ""}, "a.rst", "`x <b.pdf>`__ `x <_modules/p.html>`__"),
        ({"conf.py": "extensions = ['sphinx.ext.autosectionlabel']"}, "a.rst", "Hot Tea\n=======\n\n:ref:`hot tea`"),
    ],
)
def test_sound_links_pass_and_a_missing_file_beside_them_is_an_error(workspace, files, path, text):
    gone = "\n\n:doc:`gone`\n" if path.endswith(".rst") else "\n\n[x](gone.md)\n"
    found = judged(workspace, {**files, path: text + gone})
    assert [(severity, '"gone' in message) for severity, message in found] == [("error", True)]


@pytest.mark.parametrize(
    ("files", "path", "text"),
    [
        ({"mkdocs.yml": "site_name: a"}, "docs/a.md", "# C++ & Rust\n\n[x](#c--rust)"),
        ({"mkdocs.yml": "site_name: a"}, "docs/a.md", "[x](#__tabbed_1_2)"),
        ({"mkdocs.yml": "site_name: a"}, "docs/a.md", "# Mine {#own}\n\n[x](#own)"),
        ({"mkdocs.yml": "plugins: [search, minify]", "docs/b.md": "B"}, "docs/a.md", "[x](../b.md/../docs/c.md)"),
        ({"mkdocs.yml": "use_directory_urls: false", "docs/g/b.md": "B"}, "docs/g/a.md", "[x](../b/)"),
        ({"mkdocs.yml": "plugins: [magic]\nnav: [a.md]"}, "docs/a.md", "[x](b.md)"),
        ({"mkdocs.yml": "markdown_extensions: [magic]"}, "docs/a.md", "[x](made/b.md)"),
        ({"conf.py": INTERSPHINX}, "a.rst", ":doc:`flask:index`"),
        ({"conf.py": MYST}, "a.md", "[x](no-label)"),
        ({"book.toml": ""}, "a.md", "[x](b.md)"),
    ],
)
def test_what_the_generator_would_not_find_is_an_error(workspace, files, path, text):
    assert [severity for severity, _ in judged(workspace, {**files, path: text})] == ["error"]


@pytest.mark.parametrize(
    ("files", "path", "text", "named"),
    [
        ({"mkdocs.yml": "plugins: [magic]"}, "docs/a.md", "[x](b.md)", "magic"),
        ({"mkdocs.yml": "plugins: [gen-files]\nnav: [a.md]"}, "docs/a.md", "[x](reference/b.md)", "gen-files"),
        ({"mkdocs.yml": "hooks: [make.py]\nnav: [a.md, b.md]"}, "docs/a.md", "[x](b.md)", "make.py"),
        ({"mkdocs.yml": "markdown_extensions: [mkdocs-click]"}, "docs/a.md", "[x](#tea-brew)", "mkdocs-click"),
        ({"mkdocs.yml": "plugins: [i18n]\nnav: [a.md]", "docs/b.en.md": "B"}, "docs/a.md", "[x](b.md)", "i18n"),
        ({"mkdocs.yml": "plugins: [gen-files]\nnav: [a.md]"}, "docs/a.md", "[x](all.json)", "gen-files"),
        (
            {"mkdocs.yml": "", "docs/b.md": '--8<-- "../CHANGES.md"'},
            "docs/a.md",
            "[x](b.md#v1)",
            "a file that the page includes",
        ),
        ({"conf.py": "extensions = ['magic']"}, "a.rst", ":ref:`made`", "magic"),
        ({"conf.py": "def setup(app): ...\nproject = 'p'"}, "a.rst", ".. toctree::\n\n   made", "setup() in conf.py"),
        ({"conf.py": MYST + INTERSPHINX}, "a.md", "[x](their-label)", "intersphinx"),
        (
            {"conf.py": INTERSPHINX, "b.rst": ".. _brewing-tea:\n\nB"},
            "a.rst",
            ":ref:`brewed-tea` :ref:`brewing-teas`",
            "intersphinx",
        ),
        ({"docusaurus.config.js": ""}, "docs/a.md", "[x](some-slug)", "Docusaurus"),
    ],
)
def test_what_a_plug_in_may_make_is_a_warning_that_names_it(workspace, files, path, text, named):
    ((severity, message),) = judged(workspace, {**files, path: text})
    assert (severity, f"may provide it: {named}." in message) == ("warning", True)


def test_one_file_alone_does_not_miss_the_labels_of_the_others(workspace):
    files = {"conf.py": MYST, "a.md": "[x](hot) [x](gone.md)", "b.md": "(hot)=\n# B"}
    assert [message[:21] for _, message in judged(workspace, files, workspace.folder / "docs/a.md")] == [
        'The link to "gone.md"'
    ]


@pytest.mark.parametrize("readme_is_the_link", [True, False])
@pytest.mark.parametrize(
    ("settings", "suffix", "text"),
    [
        ("docs/conf.py", "rst", "Tea\n===\n\n:doc:`{0}`\n\n.. toctree::\n\n   {0}\n"),
        ("mkdocs.yml", "md", "# Tea\n\n[x]({0}.md)\n"),
    ],
)
def test_a_readme_that_is_a_page_by_a_symbolic_link_has_that_pages_links(
    workspace, settings, suffix, text, readme_is_the_link
):
    readme, page = f"README.{suffix}", f"docs/index.{suffix}"
    link, target = (readme, page) if readme_is_the_link else (page, readme)
    workspace.write({settings: "", f"docs/pots.{suffix}": "Pots", target: ""})
    root = workspace.folder / "docs"
    (root / link).symlink_to(root / target)

    def broken(name):
        workspace.build({target: text.format(name)})
        findings = workspace.run("audit", "--select", "broken-link", "--json").json["findings"]
        return {finding["path"] for finding in findings}

    assert broken("pots") == set()
    assert broken("cups") == {readme}
    assert broken("docs/pots") == {page}


@pytest.mark.parametrize("is_link", [True, False])
@pytest.mark.parametrize(
    ("settings", "suffix", "include", "text"),
    [
        ("docs/conf.py", "rst", ".. include:: ../README.rst", "Tea\n===\n\n:doc:`pots`\n\n:doc:`cups`\n"),
        ("mkdocs.yml", "md", '--8<-- "README.md"', "# Tea\n\n[x](pots.md)\n\n[x](cups.md)\n"),
    ],
)
def test_an_included_file_has_the_same_findings_when_it_is_audited_alone(
    workspace, settings, suffix, include, text, is_link
):
    readme, page = f"README.{suffix}", f"docs/index.{suffix}"
    workspace.write({settings: "", f"docs/pots.{suffix}": "Pots", readme: text, page: include})
    root = workspace.folder / "docs"
    if is_link:
        (root / page).unlink()
        (root / page).symlink_to(root / readme)
    [(severity, message)] = judged(workspace, {}, str(root / readme))
    assert severity == "error"
    assert "cups" in message
    assert (severity, message) in judged(workspace, {})

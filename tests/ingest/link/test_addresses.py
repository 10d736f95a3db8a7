"""Pages' addresses and headings' anchors, by kind of site."""

import pytest

from kb.ingest.sites.github import GitHub
from kb.ingest.sites.mkdocs import MkDocs
from kb.ingest.sites.site import Heading
from kb.ingest.sites.sphinx import Sphinx

HEADINGS = ["安装", "参数", "参数", "Tensor 形状", "os.path.join", "C++ & Rust", "1. Intro", "Setup", "Setup"]


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        (GitHub(), "安装 参数 参数-1 tensor-形状 ospathjoin c--rust 1-intro setup setup-1"),
        (MkDocs(), "_1 _2 _3 tensor ospathjoin c-rust 1-intro setup setup_1"),
        (Sphinx(), "id1 id2 id3 tensor os-path-join c-rust intro setup id4"),
    ],
)
def test_anchors_are_the_sites_own(site, expected):
    assert site.anchors([Heading(title) for title in HEADINGS], "a.md") == expected.split()


def test_repeated_headings_are_sections_with_distinct_anchors(workspace):
    (text,) = workspace.build({"a.md": "# Run\n\n# Run\n\n# Run 1\n\n# Mine {#own}"}).show("a.md").texts
    assert [section.anchor for section in text.sections] == ["run", "run-1", "run-1-1", "own"]


@pytest.mark.parametrize("slash", ["", "/"])
@pytest.mark.parametrize(
    ("site", "path", "address"),
    [
        ("mkdocs", "guide/a.md", "guide/a/"),
        ("mkdocs", "guide/index.md", "guide/"),
        ("mkdocs", "README.md", ""),
        ("sphinx", "guide/a.rst", "guide/a.html"),
        ("github", "a b#.md", "a%20b%23.md"),
    ],
)
def test_a_page_has_its_published_address(workspace, site, path, address, slash):
    workspace.configure({"name": "docs", "path": "docs", "site": site, "url": f"https://example.org/proj{slash}"})
    assert workspace.build({path: "Text."}).show(path).url == f"https://example.org/proj/{address}"


def test_an_api_is_published_where_a_page_describes_or_lists_it(workspace):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org", "site": "sphinx"})
    base = workspace.build(
        {
            "tea/__init__.py": 'def brew():\n    """Steep."""',
            "source/conf.py": "",
            "source/api.rst": "API\n===\n\nAll.\n\n.. autofunction:: tea.brew\n\n.. py:function:: tea.pour()\n",
        }
    )
    assert [base.show(name).url for name in ("brew", "pour")] == [
        "https://example.org/api.html#tea.brew",
        "https://example.org/api.html#tea.pour",
    ]


@pytest.mark.parametrize(("site", "mark"), [("mkdocs", "mkdocs.yml"), ("sphinx", "docs/conf.py")])
def test_a_file_beside_the_site_has_no_address(workspace, site, mark):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org", "site": site})
    base = workspace.build({mark: "", "README.md": "# Readme", "docs/a.md": "# A"})
    assert (base.show("README.md").url, base.show("a.md").url[:21]) == (None, "https://example.org/a")


def test_sphinx_numbers_headings_with_other_things_and_a_label_is_steadier(workspace):
    page = "安装\n====\n\n见 [#]_。\n\n.. _steps:\n\n步骤\n----\n\n其他\n----\n"
    (text,) = workspace.build({"a.rst": page}).show("a.rst").texts
    assert [section.anchor for section in text.sections] == ["id1", "steps", "id4"]
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org/"})
    urls = [workspace.build().search(word).hits[0].url for word in ("步骤", "其他")]
    assert urls == ["https://example.org/a.html#steps", "https://example.org/a.html"]

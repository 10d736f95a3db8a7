"""Recognising a generator, and reading its settings."""

import pytest

from kb.ingest.sites.conf import UNKNOWN, read_conf

URL = "https://example.org/p"


def address(workspace, files, path, **source):
    workspace.configure({"name": "docs", "path": "docs", "url": URL, **source})
    url = workspace.build({path: "Text.", **files}).show(path).url
    return url and url.removeprefix(f"{URL}/")


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("x = ['a']\nx += ['b']\nx.append('c')\nx.extend(('d',))\nx.insert(0, 'e')", list("abcde")),
        ("base = ['a']\nx: list[str] = [*base, 'b'] + ['c']", list("abc")),
        ("x = ['a']\nif on_host:\n    x = ['b']\ntry:\n    x += ['c']\nexcept E:\n    pass", list("abc")),
        ("x = 'a'\nif on_host:\n    x = 'b'", UNKNOWN),
        ("x = ['a', name()] + more", ["a", UNKNOWN, UNKNOWN]),
        ("x = dict(a=1)\nx['b'] = 2\nx.update({'c': 3})", {"a": 1, "b": 2, "c": 3}),
        ("x = '\\d' + '.txt'", "\\d.txt"),
    ],
)
def test_conf_gives_what_shows_without_running_it(code, value):
    assert read_conf(code)["x"] == value


def test_conf_is_never_run(workspace):
    mark = workspace.folder / "ran"
    assert address(workspace, {"conf.py": f"open({str(mark)!r}, 'w')\nproject = 'p'"}, "a.rst") == "a.html"
    assert not mark.exists()


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({"mkdocs.yaml": "docs_dir: pages\nuse_directory_urls: false"}, "pages/guide/a.md", "guide/a.html"),
        ({"mkdocs.yml": "use_directory_urls: !ENV [X, no]"}, "docs/README.md", "index.html"),
        ({"mkdocs.yml": "INHERIT: b.yml", "b.yml": "docs_dir: ./src/"}, "src/a.md", "a/"),
        ({"mkdocs.yml": b"\xef\xbb\xbfdocs_dir: src\r\n"}, "src/a.md", "a/"),
        ({"mkdocs.yml": "exclude_docs: |\n  drafts/\n"}, "docs/drafts/a.md", None),
        ({"mkdocs.yml": "nav: [unclosed"}, "docs/a.md", "a/"),
        ({"../mkdocs.yml": "use_directory_urls: false"}, "guide/a.md", "guide/a.html"),
        ({"../mkdocs.yml": "docs_dir: other"}, "guide/a.md", None),
        ({"../mkdocs.yml": "docs_dir: other", "../other/b.md": ""}, "guide/a.md", "guide/a.md"),
        ({"doc/conf.py": "extensions = ['myst_parser']"}, "doc/a.md", "a.html"),
        ({"doc/conf.py": "extensions = ['sphinx.ext.autodoc']"}, "doc/README.md", None),
        ({"conf.py": "exclude_patterns = ['old', '**/_*.rst']"}, "a/_part.rst", None),
        ({"conf.py": "print 'Python 2'"}, "a.rst", "a.html"),
        ({"conf.py": "html_file_suffix = '.htm'"}, "a.rst", "a.htm"),
        ({"conf.py": "", "../.readthedocs.yaml": "sphinx:\n  builder: dirhtml"}, "a/b.rst", "a/b/"),
        ({"conf.py": "", "../tox.ini": "commands = sphinx-build -b dirhtml docs out"}, "a/index.rst", "a/"),
        ({"conf.py": "", "Makefile": "sphinx-build -b html\nsphinx-build -b dirhtml"}, "a.rst", "a.html"),
        ({"app/conf.py": "DEBUG = True"}, "app/a.md", "app/a.md"),
    ],
)
def test_the_generators_files_decide_the_address(workspace, files, path, expected):
    assert address(workspace, files, path) == expected


def test_a_docs_dir_that_does_not_exist_is_a_warning(workspace):
    assert address(workspace, {"mkdocs.yml": "docs_dir: pagse"}, "pages/a.md") is None
    assert [(w.path, "docs_dir" in w.message) for w in workspace.build().status().warnings] == [("mkdocs.yml", True)]


@pytest.mark.parametrize("source", ["docs", "."])
@pytest.mark.parametrize(
    ("setting", "more", "reason"),
    [
        ("draft_docs: wip.md", {}, "invalid site settings"),
        ("draft_docs: wip.md", {"PKG-INFO": "Name: tea"}, None),
        ("plugins: [{mkdocstrings: {inherited_members: true}}]", {}, None),
    ],
)
def test_a_missing_docs_dir_withholds_pages_if_the_site_leaves_some_out(workspace, source, setting, more, reason):
    workspace.configure({"name": "docs", "path": source})
    files = {"mkdocs.yml": f"docs_dir: dcos\n{setting}", "docs/wip.md": "# Plan", **more}
    base = workspace.build({f"../{path}": text for path, text in files.items()})
    assert [base.show(entry.id).unpublished for entry in base.entries().entries] == [reason]


@pytest.mark.parametrize(
    ("options", "pages", "published"),
    [
        ("", "a a.fr a.de a.es a.pt-BR v1.2 de/b", "a a.fr v1.2 de/b"),
        ("docs_structure: folder,", "en/a fr/a de/a es/a api/a en/a.es", "en/a fr/a api/a en/a.es"),
        ("build_only_locale: en,", "a a.fr", "a"),
        ("build_only_locale: de,", "a a.de", ""),
        ("build_only_locale: de, docs_structure: folder,", "en/a de/a", "de/a"),
    ],
)
def test_only_the_languages_that_are_built_are_published(workspace, options, pages, published):
    languages = "[{locale: en, default: true}, {locale: fr}, {locale: de, build: false}]"
    settings = f"plugins:\n- i18n: {{{options} languages: {languages}}}"
    base = workspace.build({"mkdocs.yml": settings, **{f"docs/{page}.md": "# A" for page in pages.split()}})
    shown = (base.show(entry.id) for entry in base.entries(kind="page").entries)
    assert {page.path for page in shown if not page.unpublished} == {f"docs/{page}.md" for page in published.split()}


@pytest.mark.parametrize("date", ["2999-01-02", "\n  created: 2999-01-02", "{created: 2999-01-02}"])
def test_a_blog_post_has_no_guessed_address_and_may_wait_for_its_date(workspace, date):
    blogs = "[{blog: {blog_dir: news, draft_if_future_date: true}}, {blog: {post_dir: notes}}]"
    pages = dict.fromkeys(("news/posts/a.md", "notes/b.md", "posts/c.md"), f"---\ndate: {date}\n---\n# Tea")
    base = workspace.build({"mkdocs.yml": f"docs_dir: .\nsite_url: {URL}\nplugins: {blogs}", **pages})
    found = [(page.url, page.unpublished) for page in map(base.show, pages)]
    assert found == [(None, "scheduled"), (None, None), (f"{URL}/posts/c/", None)]
    assert ["`built`" in warning.message for warning in workspace.built.warnings] == [True]


@pytest.mark.parametrize(
    ("setting", "reason", "words"),
    [("", None, "only those in"), ("[output.html.search.chapter]", "invalid book.toml", "none of them")],
)
def test_a_build_cannot_stand_in_for_search_settings_that_do_not_parse(workspace, setting, reason, words):
    workspace.configure({"name": "docs", "path": "docs", "built": "book"})
    page = "<main><h1>Tea</h1><p>Boil the water first.</p></main>"
    files = {"book.toml": f"{setting}\nx = [", "src/a.md": "# Tea\n\nBoil the water first.", "../book/a.html": page}
    assert workspace.build(files).show("src/a.md").unpublished == reason
    assert [words in warning.message for warning in workspace.built.warnings] == [True]


def test_the_builder_can_be_named(workspace):
    assert address(workspace, {}, "a.rst", site="dirhtml") == "a/"


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({"mkdocs.yml": f"site_url: {URL}/"}, "docs/a.md", "a/"),
        ({"mkdocs.yml": f"site_url: {URL}/\nplugins: [mike]"}, "docs/a.md", None),
        ({"conf.py": f"html_baseurl = '{URL}/'"}, "a.rst", "a.html"),
    ],
)
def test_the_sites_own_address_serves_unless_it_lacks_the_version(workspace, files, path, expected):
    assert address(workspace, files, path, url=None) == expected


def test_settings_outside_the_project_are_not_read(workspace):
    (workspace.folder.parent / "mkdocs.yml").write_text("docs_dir: project/docs")
    assert address(workspace, {}, "a.md") == "a.md"


@pytest.mark.parametrize("setting", ["'.txt'", "['.rst', '.txt']", "{'.txt': 'restructuredtext'}"])
def test_source_suffix_makes_pages_of_other_files(workspace, setting):
    files = {"doc/conf.py": f"source_suffix = {setting}", "notes.txt": "Not a page.", "doc/b.txt": "B\n=\n\nText."}
    base = workspace.build({**files, "doc/index.txt": "Tea\n===\n\nSee :doc:`b`."})
    assert {entry.path: entry.title for entry in base.entries().entries} == {"doc/index.txt": "Tea", "doc/b.txt": "B"}
    assert [link.id for link in base.show("index.txt").texts[0].links] == [base.show("b.txt").id]


def test_a_changed_setting_is_a_change(workspace):
    assert address(workspace, {"../mkdocs.yml": "site_name: a"}, "a.md") == "a/"
    assert address(workspace, {"../mkdocs.yml": "use_directory_urls: false"}, "a.md") == "a.html"

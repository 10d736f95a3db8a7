"""Which folders and files are read as a built site, and what its pages say of one another."""

import subprocess
import sys

import pytest

from kb.errors import KbError

URL = "https://example.org/tea/"
SPHINX = '<script src="_static/documentation_options.js"></script>'


def paths(base):
    return sorted(entry.path for entry in base.entries().entries)


def category(base, path):
    return [own[1:] for own in map(list, base.show(path).categories) if own[0] == "site"]


def test_an_ignored_build_is_added_and_its_export_is_not_read(workspace, html, monkeypatch):
    subprocess.run(["git", "init", "-q", workspace.folder], check=True)
    page = html("<h1>Pots</h1><p>Warm the pot.</p>")
    files = {"index.html": page, "index.md": "# Pots", "build/index.html": page, "build/.buildinfo": ""}
    workspace.write({".gitignore": "public/\n*.html\n", "mkdocs.yml": "site_name: Tea"}, under=".")
    workspace.write(files, under="public")
    monkeypatch.chdir(workspace.folder)
    assert workspace.run("add", "./public", "--url", URL).status == 0
    assert workspace.run("export", "public/search").status == 0
    assert sorted(entry.url for entry in workspace.build().entries().entries) == [URL, f"{URL}build/"]


@pytest.mark.parametrize(
    "others",
    [
        {"_templates/layout.html": "<p>{{ body }}</p>"},
        {"index.html": '<div id="app"></div><script src="app.js"></script>'},
        {"api/index.html": "<h1>API</h1>", "api/a.html": "<h1>A</h1>"},
        {"mkdocs.yml": "docs_dir: .", "site/index.html": "<h1>Tea</h1>", "site/sitemap.xml.gz": ""},
    ],
)
def test_html_among_sources_is_no_page(workspace, others):
    assert paths(workspace.build({"guide.md": "# Tea", **others})) == ["guide.md"]
    assert "not in the store" in workspace.run("status", f"docs:{list(others)[-1]}").out


def test_a_folder_can_be_called_built(site):
    assert paths(site({"a.html": "<h1>A</h1>", "b.md": "# B"}, site="built")) == ["a.html"]


@pytest.mark.parametrize(
    ("path", "head", "reason"),
    [
        ("a.html", '<meta name="ROBOTS" content="NOINDEX, follow">', "marked noindex"),
        ("a.html", '<meta http-equiv="Refresh" content="0; URL=../../outside.html">', "a redirect"),
        ("a.html", '<noscript><meta http-equiv="refresh" content="0;url=b/"></noscript>', "a redirect"),
        ("a.html", '<meta http-equiv="Refresh" content="0;index.html">', "a redirect"),
        ("404.html", "", "the page for a wrong address"),
        ("genindex.html", SPHINX, "an index"),
        ("_modules/tea.html", SPHINX, "a listing of source code"),
        ("_print/index.html", "", "a copy for printing"),
    ],
)
def test_a_skipped_page_says_why(workspace, site, html, path, head, reason):
    base = site({"index.html": html("<h1>Home</h1>"), path: html("<h1>Oolong</h1>", head)})
    assert (paths(base), base.status().warnings) == (["index.html"], [])
    assert f"It is {reason}" in workspace.run("status", f"site:{path}").out


@pytest.mark.parametrize(
    "body", ["", "Loading...", "<noscript>This site needs JavaScript to show its pages.</noscript>"]
)
def test_an_empty_shell_is_named(workspace, site, html, body):
    base = site({"index.html": html(f'<div id="app">{body}</div><script src="app.js"></script>')})
    assert (paths(base), base.status().warnings[0].message[:17]) == ([], "is an empty shell")
    assert workspace.run("audit").status == 0


@pytest.mark.parametrize("href", ["../pots/#lid", "../pots/index.html#lid", "/tea/pots#lid", f"{URL}pots/#lid"])
def test_links_between_pages_resolve_and_none_is_called_broken(workspace, site, html, href):
    links = f'<a href="{href}">lid</a> <a href="../genindex.html">index</a> <img src="/logo.png">'
    pots = html('<h1>Pots</h1><h2 id="lid">Lid</h2>')
    base = site({"brew/index.html": html(f"<h1>Brew</h1>{links}"), "pots/index.html": pots})
    assert [(one.relation, one.title) for one in base.show("pots/index.html").related] == [("mentioned-by", "Brew")]
    assert workspace.run("audit", "--json").json["findings"] == []


def test_the_sidebar_gives_the_categories_in_its_order(workspace, site, html):
    sidebar = """<nav><p class="caption">Learn</p><ul><li><a href="/tea/z.html">Start</a>
        <li><a href="/tea/kinds/">Kinds</a><ul><li><a href="/tea/kinds/green">Green</a></ul></ul></nav>"""
    titles = {"z.html": "Start", "kinds/index.html": "All kinds", "kinds/green.html": "Green", "lost.html": "Lost"}
    base = site({path: html(f"{sidebar}<main><h1>{title}</h1></main>") for path, title in titles.items()})
    assert [category(base, path) for path in titles] == [[["Learn"]], [["Learn", "Kinds"]], [["Learn", "Kinds"]], [[]]]
    listed = workspace.run("tree", "Kinds", "--json").json["entries"]
    assert [entry["title"] for entry in listed] == [
        "All kinds",
        "Green",
    ]


def test_breadcrumbs_or_up_links_give_the_categories(site, html):
    crumbs = '<ol class="breadcrumb"><li><a href="index.html">Home</a><li><a href="k.html">Kinds</a></ol>'
    files = {
        "index.html": html("<h1>Home</h1>"),
        "a.html": html(f"{crumbs}<h1>Green</h1>"),
        "part.html": html("<h1>Tools</h1>", '<link rel="up" href="index.html">'),
        "b.html": html("<h1>Pots</h1>", '<link rel="up" href="part.html">'),
    }
    base = site(files)
    assert [category(base, path) for path in ("a.html", "part.html", "b.html")] == [[["Kinds"]], *[[["Tools"]]] * 2]


def test_a_table_of_contents_in_a_frame_gives_the_categories(site, html):
    toc = """<body class="sidebar-iframe-inner"><ol><li class="part-title">Guide<li><a href="a.html">Pots</a></li>
        <li><ol><li><a href="b.html">Lids</a></ol></ol>"""
    base = site({"toc.html": toc, "a.html": html("<h1>Pots</h1>"), "b.html": html("<h1>Lids</h1>")})
    assert (paths(base), category(base, "b.html")) == (["a.html", "b.html"], [["Guide", "Pots"]])


def test_pages_that_name_each_other_are_translations(site, html):
    def naming(*pages):
        return "".join(f'<link rel="alternate" hreflang="x" href="{page}">' for page in pages)

    files = {
        "brewing.html": html("<h1>Brewing</h1>", naming(f"{URL}paocha.html")),
        "paocha.html": html("<h1>Gongfu</h1>", naming("brewing.html", "paocha.html"), "zh-CN"),
        "other.html": html("<h1>水要烧开</h1>", naming("brewing.html")),
    }
    base = site(files)
    entries = [base.show(path) for path in files]
    assert [entry.texts[0].lang for entry in entries] == ["en", "zh", "zh"]
    assert [[one.title for one in entry.related] for entry in entries] == [["Gongfu"], ["Brewing"], []]


@pytest.mark.parametrize(
    ("folders", "newest"),
    [
        (["1.9/", "1.10/", "dev/"], "1.10/"),
        (["docs/", "docs/1.0/", "docs/next/"], "docs/"),
        (["v1/", "stable/"], "stable/"),
    ],
)
def test_a_search_finds_a_page_in_its_newest_version(site, html, folders, newest):
    files = {f"{folder}{name}.html": html(f"<h1>{name}</h1>") for folder in folders for name in ("index", "oolong")}
    base = site(files | {f"{folders[0]}matcha.html": html("<h1>Matcha</h1>"), "sitemap.xml": "", "index.html": ""})
    (hit,) = base.search("oolong").hits
    assert (hit.path, len(base.show(hit.id).versions)) == (f"{newest}oolong.html", len(folders))
    assert len(base.search("oolong", source="site").hits) == len(folders)
    assert len(base.search("matcha").hits) == 1


def test_folders_of_one_build_are_versions_only_while_they_are_near_copies(workspace, site, html, check_build):
    old, new = html("<h1>Users</h1><p>Send a password."), html("<h1>Users</h1><p>Ask for a token first.")
    assert len(site({"sitemap.xml": "", "v1/a.html": old, "v2/a.html": new}).search("users").hits) == 2
    workspace.write({"v2/a.html": old})
    check_build(workspace.folder)
    assert "A newer version has it too" in workspace.run("status", "site:v1/a.html").out
    assert "left out 1 entry that a newer version" in workspace.run("export", workspace.folder / "out").err
    workspace.write({"v2/a.html": new})
    check_build(workspace.folder)


def test_the_notes_of_releases_are_no_versions(site, html):
    files = {f"{folder}index.html": html("<h1>Oolong</h1>") for folder in ("", "dev/", "news/1.0/", "news/1.1/")}
    assert len(site(files).search("oolong").hits) == 4


def test_only_a_sites_own_404_page_is_skipped(site, html):
    own, others = ["404/index.html", "fr/404.html", "1.0/404.html"], ["errors/404.html", "v1/404/index.html"]
    assert (
        paths(site(dict.fromkeys(own + others, html("<h1>404</h1>")) | {"1.0/sitemap.xml": ""}, site="built")) == others
    )


def test_pages_are_tagged(site, html):
    rules = html("<h1>Contributing</h1>" + "<p>Open a pull request for each change, and wait for a review.</p>" * 9)
    base = site({"index.html": html("<h1>Home</h1>"), "contributing/index.html": rules})
    assert [entry.path for entry in base.entries(tag="dev-standard").entries] == ["contributing/index.html"]


def test_a_users_selectors_are_used_and_followed(workspace, site, html):
    page = html('<main>Teahouse</main><div id="story"><p>Oolong.</p><p class="rating">Stars.</p></div>')
    workspace.write({"theme.yaml": 'content: ["#story"]'}, under=".")
    assert (
        site({"index.html": page}, selectors="theme.yaml").show("index.html").texts[0].markdown == "Oolong.\n\nStars.\n"
    )
    workspace.write({"theme.yaml": 'content: ["#story"]\nignore: [.rating]'}, under=".")
    assert workspace.build().show("index.html").texts[0].markdown == "Oolong.\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [("contents: [main]", "unknown field"), ("content: main", "Give each key a list"), ("ignore: ['a[']", "no CSS")],
)
def test_faulty_selectors_are_named(workspace, site, text, message):
    workspace.write({"theme.yaml": text}, under=".")
    with pytest.raises(KbError, match=f"theme.yaml: .*{message}"):
        site({"index.html": "<h1>Tea</h1>"}, selectors="theme.yaml")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Warm it.", "Rinse it."),
        ('id="lid"', 'id="top-part"'),
        ("Tools", "Things"),
        ('"en"', '"de"'),
        ("<head>", "<head><meta name=robots content=noindex>"),
    ],
)
def test_an_incremental_build_equals_a_full_one(workspace, site, html, old, new):
    def everything(base):
        return [base.show(entry.id) for entry in base.entries().entries], base.tree()

    sidebar = '<nav><ul><li>Tools<ul><li><a href="pots.html">Pots</a></ul></ul></nav>'
    pots = html(f'{sidebar}<main><h1>Pots</h1><p>Of clay.</p><h2 id="lid">Lid</h2><p>Warm it.</p></main>')
    before = everything(site({"index.html": html('<h1>Home</h1><a href="pots.html#lid">Lid</a>'), "pots.html": pots}))
    edited = everything(workspace.build({"pots.html": pots.replace(old, new)}))
    assert before != edited == everything(workspace.build(full=True))


def generate(folder, *command):
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_sphinxs_deleted_and_unsearched_pages_are_skipped(workspace, site, html, builder):
    pages = {f"{name}.rst": f"{name}\n======\n\nTea." for name in ("index", "gone", "茶 pot")}
    workspace.write(pages | {"conf.py": "", "staff.rst": ":nosearch:\n\nStaff\n=====\n\nTea."}, under="src")
    generate(workspace.folder, "sphinx", "-b", builder, "src", "docs")
    (workspace.folder / "src/gone.rst").unlink()
    generate(workspace.folder, "sphinx", "-b", builder, "src", "docs")
    base = site({"extra/a.html": html("<h1>Extra</h1>")})
    assert sorted(entry.title for entry in base.entries().entries) == ["Extra", "site", "茶 pot"]
    gone = "gone.html" if builder == "html" else "gone/index.html"
    assert "left out of the site's own search" in workspace.run("status", f"site:{gone}").out


def test_a_page_that_material_keeps_out_of_search_is_skipped_but_not_a_site_inside(workspace, site, html):
    settings = "site_name: Tea\ndocs_dir: src\nsite_dir: docs\ntheme: {name: material}\nplugins: [search, blog]"
    staff = "---\ndate: 2020-01-02\nsearch: {exclude: true}\n---\n# Staff\n\nA gharial."
    workspace.write({"mkdocs.yml": settings}, under=".")
    workspace.write({"index.md": "# Home\n\nTea.", "茶 pot.md": "# Pot", "blog/posts/staff.md": staff}, under="src")
    generate(workspace.folder, "mkdocs", "build")
    inner = html("<h1>Inner</h1>", '<meta name="generator" content="mkdocs-1.6">')
    base = site({"inner/sitemap.xml": "", "inner/index.html": inner})
    assert sorted(entry.title for entry in base.entries().entries) == ["2020", "Blog", "Home", "Inner", "Pot"]
    assert not base.search("gharial").hits


@pytest.mark.parametrize(
    ("index", "kept"),
    [
        ('Search.setIndex({docnames:["a","b"],terms:{tea:0},titles:["A",""]})', ["a.html"]),
        ('Search.setIndex({"docnames": ["a"], "titl', ["a.html", "b.html"]),
    ],
)
def test_an_old_search_index_counts_and_a_damaged_one_does_not(site, html, index, kept):
    pages = {f"{name}.html": html(f"<h1>{name}</h1>", SPHINX) for name in "ab"}
    base = site(pages | {"searchindex.js": index})
    assert paths(base) == kept
    assert [warning.path for warning in base.status().warnings] == ["searchindex.js"] * ("b.html" in kept)


def test_a_search_index_with_a_byte_order_mark_counts(site, html):
    pages = {f"{name}.html": html(f"<h1>{name}</h1>", '<meta name="generator" content="mkdocs">') for name in "ab"}
    assert paths(site(pages | {"search/search_index.json": '\ufeff{"docs": [{"location": "a.html"}]}'})) == ["a.html"]


def test_a_chapter_that_mdbook_keeps_out_of_search_is_skipped(site, html):
    pages = {name: html(f'<div id="mdbook-content"><h1>{name}</h1></div>') for name in ("it's.html", "off.html")}
    index = """window.search = JSON.parse('{"doc_urls":["it\\'s.html#a"],"index":{}}');"""
    assert paths(site(pages | {"searchindex-0a1b2c3d.js": index}, site="built")) == ["it's.html"]

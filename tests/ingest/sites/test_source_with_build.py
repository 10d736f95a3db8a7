"""A source of documents with the site that is built from it."""

import os

import pytest

URL = "https://example.org/"


def html(body, head=""):
    return f"<!doctype html><html><head>{head}</head><body><nav>Menu</nav><main>{body}</main></body></html>"


SOURCES = {
    ".vitepress/config.js": "export default {}",
    "index.md": "# Tea\n\nSee [it](/options#pot-warmfirst) and [this](/made).\n\nNot [that](/options#potwarmfirst).\n",
    "options.md": "# Options\n\nAll of them.\n\n## pot.warmFirst\n\nHeats the {{ vessel }}.\n\nFor the staff.\n",
}
BUILT = {
    "index.html": html(
        '<h1 id="tea">Tea</h1><p>See <a href="/options#pot-warmfirst">it</a> and <a href="/made">this</a>.'
        '<p>Not <a href="/options#potwarmfirst">that</a>.'
    ),
    "options.html": html(
        '<h1>Options</h1><p>All of them.<h2 id="pot-warmfirst">pot.warmFirst</h2><p>Heats the gaiwan.'
    ),
    "made.html": html("<h1>Made</h1><p>A table of cultivars."),
}


@pytest.fixture
def build(workspace):
    def run(sources=SOURCES, built=BUILT, **settings):
        workspace.configure({"name": "docs", "path": "docs", "url": URL, "built": "out", **settings})
        workspace.write(sources)
        workspace.write(built, under="out")
        return workspace.build()

    return run


def hits(base, word):
    return [(hit.path, hit.url) for hit in base.search(word).hits]


def test_hit_has_the_built_text_address_and_anchor_and_the_file_and_line_of_its_source(build):
    base = build()
    assert hits(base, "gaiwan") == [("options.md", f"{URL}options.html#pot-warmfirst")]
    assert hits(base, "cultivars") == [("made.html", f"{URL}made.html")]
    assert [section.line for section in base.show("options.md").texts[0].sections] == [1, 5]
    assert base.status().entries == 3


def test_links_are_judged_by_what_exists_and_reported_at_their_source_line(build, workspace):
    links = "# Links\n\n[a](options.md#pot-warmfirst) [b](/logo.png) [c](old#any)\n\n[d](/gone)\n\n[e](plan.md)\n"
    built = {"logo.png": ".", "old.html": html("", '<meta http-equiv="refresh" content="0; url=/">')}
    build(SOURCES | {"links.md": links, "plan.md": "# Plan"}, BUILT | built | {"links.html": html("<h1>Links</h1>")})
    findings = workspace.run("audit", "--json").json["findings"]
    broken = [(one["path"], one["line"], one["severity"]) for one in findings if one["rule"] == "broken-link"]
    assert broken == [("index.md", 5, "error"), ("links.md", 5, "error"), ("links.md", 7, "error")]


def test_what_is_not_built_or_not_for_search_is_not_exported(build, workspace):
    names = ("plan", "quiet", "private", "skipped", "inner/deep")
    sources = {f"{name}.md": f"# {name}\n\nThe zqx{name}.\n" for name in names}
    sources["private.md"] = f"---\nsearch: false\n---\n{sources['private.md']}"
    built = {f"{name}.html": html(f"<h1>{name}</h1><p>The zqx{name}.") for name in names[1:]}
    built["quiet.html"] = built["quiet.html"].replace("<head>", '<head><meta name="robots" content="noindex">')
    base = build(SOURCES | sources, BUILT | built, exclude=["skipped.md", "inner/"])
    assert [base.show(f"{name}.md").unpublished for name in names[:3]] == [
        "not built",
        "not searchable",
        "not searchable",
    ]
    assert workspace.run("export", workspace.folder / "llms", "--format", "llms").status == 0
    text = (workspace.folder / "llms/llms-full.txt").read_text("utf-8")
    assert ["gaiwan" in text, "zqx" in text, "staff" in text] == [True, False, False]


def test_a_list_of_posts_keeps_no_teaser_of_a_draft_that_a_preview_built(build, workspace):
    draft = "<p>The zqxlaunch is in May.<h3>Price</h3><p>It is zqxcheap."
    teasers = f'<h2><a href="/plan">Zqxplan</a></h2>{draft}<h2><a href="/made">Made</a></h2><p>A digest.'
    built = {
        "plan.html": html(f"<h1>Zqxplan</h1>{draft}"),
        "news.html": html(f'<h1>News</h1><p>Newest: <a href="/plan">Zqxplan</a>.{teasers}'),
    }
    source = "---\ndraft: true\n---\n# Zqxplan\n\nThe zqxlaunch is in May.\n\n### Price\n\nIt is zqxcheap.\n"
    build(SOURCES | {"plan.md": source}, BUILT | built)
    assert workspace.run("export", workspace.folder / "llms", "--format", "llms").status == 0
    text = (workspace.folder / "llms/llms-full.txt").read_text("utf-8")
    assert ["A digest" in text, "Newest" in text, "zqx" in text.lower()] == [True, True, False]


def test_a_generators_own_list_of_pages_overrules_its_search_index(build):
    page = html("<h1>Tea</h1><p>Text.", '<meta name="generator" content="mkdocs-1.6">')
    built = {"index.html": page, "a.html": page, "search/search_index.json": '{"docs": [{"location": "a.html"}]}'}
    base = build({"index.md": "# Tea", "a.md": "# Tea"}, built, addresses={"index.md": "", "a.md": "a.html"})
    assert base.show("index.md").unpublished is None


def test_pages_are_matched_whatever_the_generator_calls_them(build):
    pages = {
        "docs/02-guides/01-start.md": ("docs/guides/start/", "Start", "Boil fresh water"),
        "docs/a.md": ("docs/b/", "Oolong", "It is partly oxidised"),
        "docs/b.md": ("docs/a/", "Sencha", "It is steamed early"),
        "blog/2020-01-02-news.md": ("blog/2020/01/02/news/", "News", "The harvest has come"),
    }
    sources = {path: f"# {title}\n\n{words}.\n" for path, (_, title, words) in pages.items()}
    built = {f"{at}index.html": html(f"<h1>{title}</h1><p>{words}.") for at, title, words in pages.values()}
    sources["docs/02-guides/whole.md"] = "{{#include ../x}}\n"
    built["docs/guides/whole/index.html"] = html("<h1>Whole</h1><p>Matcha.")
    base = build({"docusaurus.config.js": "", **sources}, built)
    for path, (at, title, _) in pages.items():
        assert (base.show(path).title, base.show(path).url) == (title, URL + at)
    assert hits(base, "matcha") == [("docs/02-guides/whole.md", f"{URL}docs/guides/whole/")]


def test_equal_pages_are_told_apart_by_their_links_to_the_source_or_else_not_joined(build, workspace):
    sources = {"hugo.toml": "", "new/a.md": "# A\n\nSame words.\n", "old/a.md": "# A\n\nSame words.\n"}
    page = html("<h1>A</h1><p>Same words.")
    build(sources, {"x/a.html": page, "y/a.html": page})
    assert {one.path for one in workspace.built.warnings if "with none" in one.message} == {"new/a.md", "old/a.md"}
    link = '<footer><a href="https://example.org/edit/%s/a.md">Edit</a></footer>'
    base = build(sources, {"x/a.html": page + link % "old", "y/a.html": page + link % "new"})
    assert sorted(hits(base, "same")) == [("new/a.md", f"{URL}y/a.html"), ("old/a.md", f"{URL}x/a.html")]


@pytest.mark.parametrize("is_preview", [False, True])
def test_a_draft_takes_its_own_page_and_no_list_that_quotes_it(build, is_preview):
    words, new = "Plug the kettle in. Boil the water and wait.", " Then descale it."
    sources = {
        "hugo.toml": "",
        "posts/boil.md": f"---\ntitle: Install\n---\n{words}",
        "posts/new.md": f"---\ntitle: Install\ndraft: true\n---\n{words}{new}",
        "posts/quiet.md": "---\nsearch: false\n---\n# Quiet\n\nHush now.",
    }
    lists = {
        "posts/index.html": html(f"<h1>Posts</h1><p>{words}"),
        "tags/install/index.html": html(f"<h1>Install</h1><p>{words}<p>One post has this tag."),
        "2024/index.html": html("<h1>2024</h1><h2>Quiet</h2><p>Hush now.<h2>Loud</h2><p>Bang all of the pots."),
    }
    own = {"posts/setup/index.html": html(f"<h1>Install</h1><p>Today.<p>{words}")}
    own |= {"posts/next/index.html": html(f"<h1>Install</h1><p>{words}{new}")} if is_preview else {}
    base = build(sources, lists | own)
    published = {entry.path: entry.url for entry in base.entries().entries if not entry.unpublished}
    assert published == {"posts/boil.md": f"{URL}posts/setup/"} | {f: URL + f[: -len("index.html")] for f in lists}


def test_a_page_whose_template_shows_none_of_its_text_is_published_by_its_title(build):
    sources = dict.fromkeys(("index.md", "index.fr.md", "quiet.md"), "# Tea\n\nFor the staff.") | {"hugo.toml": ""}
    built = {"index.html": html(""), "fr/index.html": html(""), "quiet.html": html("<p data-pagefind-ignore>Hush.")}
    base = build(sources, built)
    found = {e.path: (e.title, e.url) for e in base.entries().entries if not e.unpublished}
    assert found == {"index.md": ("Tea", URL), "index.fr.md": ("Tea", f"{URL}fr/")}
    assert "staff" not in base.show("index.md").texts[0].markdown


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("options.html", "is the built page of options.md, which is in the store, with 1 entry."),
        ("made.html", "is in the store, with 1 entry."),
        ("404.html", "is not in the store. It is the page for a wrong address, so it is skipped."),
    ],
)
def test_status_says_what_became_of_a_built_file(build, workspace, file, said):
    build(built=BUILT | {"404.html": html("<h1>Lost</h1>")})
    assert workspace.run("status", workspace.folder / "out" / file).out == f"docs:{file} {said}\n"


def test_outline_is_that_of_the_built_site(build):
    menu = '<nav><ul><li>Brewing<ul><li><a href="options.html" aria-current="page">Options</a></ul></ul></nav>'
    base = build(built=BUILT | {"options.html": BUILT["options.html"].replace("<nav>Menu</nav>", menu)})
    assert ["docs", "Brewing"] in base.show("options.md").categories


@pytest.mark.parametrize(("title", "is_kept"), [("4. Brewing", True), ("4. Plan", False)])
def test_an_export_keeps_the_titles_of_a_built_outline_but_for_a_drafts(build, workspace, title, is_kept):
    menu = f'<nav><ul><li>{title}<ul><li><a href="options.html" aria-current="page">Options</a></ul></ul></nav>'
    built = BUILT | {"options.html": BUILT["options.html"].replace("<nav>Menu</nav>", menu)}
    build(SOURCES | {"plan.md": "---\ndraft: true\n---\n# Plan"}, built)
    assert workspace.run("export", workspace.folder / "x", "--format", "ndjson").status == 0
    assert any(title in file.read_text("utf-8") for file in (workspace.folder / "x").glob("*json*")) == is_kept


def test_look_up_follows_the_build_and_a_missing_or_old_build_is_named(build, workspace):
    build()
    workspace.run("build")
    workspace.write({"options.html": BUILT["options.html"].replace("gaiwan", "kyusu")}, under="out")
    assert "kyusu" in workspace.run("search", "kyusu").out
    os.utime(workspace.folder / "docs/options.md", (2**32, 2**32))
    assert 'options.md: is newer than the built site "out"' in workspace.run("build").err
    (workspace.folder / "out").rename(workspace.folder / "gone")
    assert '"out" does not exist. Build the site first' in workspace.run("export", workspace.folder / "x").err


def test_build_outside_the_project_needs_consent(workspace, tmp_path, monkeypatch):
    monkeypatch.delenv("KB_TRUST")
    workspace.write(SOURCES)
    workspace.write(BUILT, under="../out")
    workspace.configure({"name": "docs", "path": "docs", "built": "../out"})
    assert f"would read {tmp_path / 'out'}" in workspace.run("build").err
    workspace.configure()
    assert workspace.run("add", workspace.folder / "docs", "--built", tmp_path / "out").status == 0
    assert "gaiwan" in workspace.run("search", "gaiwan").out


@pytest.mark.parametrize("sign", ["docs/.vitepress/config.js", "docusaurus.config.js", "book.toml", "zensical.toml"])
def test_url_without_a_build_is_an_error_where_kb_would_guess_and_the_store_still_answers(workspace, sign):
    workspace.write({sign: "", "docs/a.md": "# A\n\nWords.\n"}, under=".")
    workspace.run("build")
    workspace.configure({"name": "docs", "path": "docs", "url": URL})
    done = workspace.run("export", workspace.folder / "out")
    assert (done.status, '"built"' in done.err) == (2, True)
    assert "Words" in workspace.run("show", "a.md").out
    for way_out, address in (({"site": "github"}, "a.md"), ({"addresses": {"a.md": "b/"}}, "b/")):
        workspace.configure({"name": "docs", "path": "docs", "url": URL, **way_out})
        assert workspace.build().show("a.md").url == URL + address


def test_versions_are_those_of_the_built_folders(build):
    sources, built = {"hugo.toml": ""}, {}
    for number, words in (("1.0", "Use a cup of clay."), ("2.0", "Any glass will do.")):
        sources[f"version-{number}/a.md"] = f"# Pouring\n\n{words}\n"
        built[f"{number}/a.html"] = html(f"<h1>Pouring</h1><p>{words}")
    assert len(hits(build(sources, built), "pouring")) == 2
    built |= {"1.0/sitemap.xml": "", "2.0/sitemap.xml": ""}
    assert hits(build(sources, built), "pouring") == [("version-2.0/a.md", f"{URL}2.0/a.html")]


def test_each_version_has_its_own_mappings_and_the_newest_counts(build):
    sources, built = {"hugo.toml": ""}, {}
    for number, note in (("1.0", "Never."), ("2.0", "Soon.")):
        rows = "".join(f"| coffee.{name} | - | missing feature | {note} |\n" for name in ("grind", "roast"))
        sources[f"{number}/a.md"] = f"# Coffee\n\n| API | In tea | Category | Notes |\n|-|-|-|-|\n{rows}"
        built |= {f"{number}/a.html": html("<h1>Coffee</h1><p>A table."), f"{number}/sitemap.xml": ""}
    base = build(sources, built)
    new, old = base.map("coffee.grind").mappings
    assert (new.remark, old.remark) == ("Soon.", "Never.")
    assert [version.id for version in base.show(old.id).versions] == [new.id, old.id]

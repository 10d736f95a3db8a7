"""kb-search.js, run by Node.js against a web server."""

import gzip
import json
import sys
from dataclasses import asdict
from itertools import product

import pytest

EXACT = [
    *("窑炉", "炉缓慢", "窑炉 降温 开裂", "quench", "ｑｕｅｎｃｈ"),
    *("slip", "MAX_SLIP_DEPTH", "mixed colour", "porcelain", "2", "cobalt 2"),
    *("conv2d", "nn.Conv2D", "tinygrid.nn.", "step decay", "Cnov2D", "tinygrid.reshpe", "`reshape()`", "torch::sum"),
    *("teacup", "how do I reshape a grid", "学习率 衰减", "constructor", "__proto__", "toString", "needle"),
    *("nn layer", "optim learning rate", "tinygrid shape"),
    *("os.path", "it's", "read-only", "**kwargs", "x[0:2]", '"a', " ", "", "zzzzqq", "😀"),
    *("kind:api grid", "teacup tag:basic-concept", "grid -reshape", "cobalt OR porcelain", "source:guide"),
    *("(cobalt OR porcelain) AND sags", '"slip depth"', "grid NOT kind:mapping"),
    *(
        '"depth slip"',
        '"缓慢降温"',
        '"降温缓慢"',
        'cobalt -"slip depth"',
        'cobalt -"depth slip"',
        '"porcelain sags" OR teacup',
    ),
    *("pool status:accepted", "pool status:rejected", "pool status:proposed status:accepted"),
    *("kind:api grid kind:page", "source:guide source:clay", "kind:api AND kind:page"),
    *("param:axis", "param:nothing", "name:reshape", "name:nn.Conv*", "name:tinygrid.*.for?ard", "grid -name:*e*"),
    *(
        "窑",
        "porcel",
        "stir coba",
        "porcel*",
        "mixin*",
        "stir the cobatl",
        "teacpu kind:page",
        "二维 卷积",
        "2d AND conv",
    ),
]
OPTIONS = [
    ("grid", {"kind": "api"}),
    ("teacup", {"tag": "Basic-Concept"}),
    ("reshape", {"source": "docs"}),
    ("reshape", {"lang": "zh_CN"}),
    ("reshape", {"lang": "fr"}),
    ("reshape", {"kind": ["api", "mapping"], "lang": ["zh", "en"]}),
    ("grid shape", {"reading": "zh"}),
    *((query, {"reading": lang}) for query in ("sieve 筛子", "sieve OR 筛子", "sieve") for lang in ("zh", "en", "fil")),
    ("reshape", {"limit": 2, "offset": 1}),
]
SEARCH = """
    const index = await module.open(given.url), found = [];
    for (const [query, options] of given.asks) found.push(await index.search(query, options).catch((e) => e.message));
    return found;"""


@pytest.fixture(scope="module")
def search(node, site):
    return lambda *asks: node(site.export / "kb-search.js", SEARCH, {"url": site.export_url, "asks": asks})


@pytest.fixture(scope="module")
def answers(search):
    asks = [(query, {"limit": 200}) for query in EXACT] + OPTIONS
    return dict(zip(map(repr, asks), search(*asks), strict=True))


def _unscored(result):
    return {hit["id"]: {**hit, "score": None} for hit in result["hits"]}


@pytest.mark.parametrize(("query", "options"), [(query, {"limit": 200}) for query in EXACT] + OPTIONS)
def test_it_answers_as_the_terminal_does(site, answers, query, options):
    found, expected = answers[repr((query, options))], asdict(site.base.search(query, **options))
    assert all(found[key] == expected[key] for key in ("query", "total", "corrected"))
    long = site.base.show("bowls.md").id  # Its snippet is the best of one part, and not of the whole.
    assert _unscored(found) | {long: None} == _unscored(expected) | {long: None}
    scores = {hit["id"]: hit["score"] for hit in expected["hits"]}
    assert {hit["id"]: hit["score"] for hit in found["hits"]} == pytest.approx(scores, abs=0.002)
    assert [hit["id"] for hit in found["hits"]] == list(scores)


def test_a_page_and_its_translation_are_one_hit_in_the_readers_language(search):
    asks = [("sieve 筛子", {}), ("sieve 筛子", {"reading": "zh"}), ("sieve 筛子", {"reading": "en"})]
    found = search(*asks, ("sieve", {"reading": "zh"}))
    titles = [{hit["title"] for hit in one["hits"]} for one in found]
    assert titles == [{"Slip", "泥浆"}, {"泥浆"}, {"Slip"}, {"Slip"}]
    assert len({one["hits"][0]["score"] for one in found[:3]}) == 1


def test_highlights_count_code_points(search):
    ((hit,),) = (found["hits"] for found in search(("缓慢", {})))
    assert hit["snippet"].startswith("😀𠮷")
    assert [hit["snippet"][start:end] for start, end in hit["highlights"]] == ["缓慢"]


def test_a_hit_in_a_long_page_fetches_only_its_part(site, search):
    site.requests.clear()
    (found,) = search(("porcelain", {}))
    assert found["hits"][0]["section"] == "Firing"
    fetched = b"".join(
        gzip.decompress((site.folder / path[1:]).read_bytes()) for path in site.requests if ".gz" in path
    )
    assert (b"Porcelain sags" in fetched, b"upkeep of part 1." in fetched) == (True, False)
    assert len(site.requests) < 10


def test_facets_count_all_matches(search):
    (found,) = search(("teacup", {"limit": 1, "facets": True}))
    assert found["facets"]["source"] == {"extra": 14}
    assert found["facets"]["tag"]["basic-concept"] >= 10


def test_what_cannot_be_searched_says_why(search):
    asks = [("a", {"kind": "pages"}), ("a" * 1001, {}), ("a", {"limit": -1})]
    wrong_kind, too_long, negative = search(*asks)
    assert wrong_kind == 'there is no kind "pages". Use one of: api, page, mapping, thread.'
    assert "more than 1000 characters" in too_long
    assert "not negative" in negative


def test_a_hit_leads_to_its_published_section_or_else_to_its_entry(node, site):
    body = """
        const index = await module.open(given);
        const first = async (query) => index.link((await index.search(query)).hits[0]);
        return [await first("cobalt"), await first("porcelain"), index.link({ id: "a", url: "javascript:1" }),
            index.link({ id: "a", section: "Slow, even cooling" })];"""
    assert node(site.export / "kb-search.js", body, site.export_url.rstrip("/")) == [
        f"{site.url}proj/glaze/#mixing-colours",
        f"{site.export_url}index.html?entry={site.base.show('bowls.md').id}&lang=en#firing",
        f"{site.export_url}index.html?entry=a",
        f"{site.export_url}index.html?entry=a#slow-even-cooling",
    ]


def test_the_tree_is_that_of_kb_tree(node, site):
    path = site.base.show("tinygrid.reshape").categories[0]
    body = "const index = await module.open(given[0]); return [await index.tree(), await index.tree(given[1])];"
    whole, one = node(site.export / "kb-search.js", body, [site.export_url, path])
    assert one == asdict(site.base.tree(path))
    expected = [(found.title, found.count) for found in site.base.tree().categories if found.count]
    assert [(found["title"], found["count"]) for found in whole["categories"]] == expected


def test_the_tree_keeps_to_the_readers_language(node, workspace, empty_site):
    pages = {
        "index.rst": "Pots\n====\n\n.. toctree::\n\n   about",
        "about.rst": "About\n=====",
        "guide/index_en.rst": "Guide\n=====\n\nRead these pages in order.\n\n.. toctree::\n\n   kiln_en",
        "guide/index_cn.rst": "指南\n====\n\n请按顺序阅读这些页面。\n\n.. toctree::\n\n   kiln_cn",
        "guide/kiln_en.rst": "Kiln\n====\n\nLet it cool.",
        "guide/kiln_cn.rst": "窑炉\n====\n\n让它冷却。",
    }
    base = workspace.build(pages)
    workspace.run("export", empty_site.export)
    body = """
        const index = await module.open(given);
        const asked = [["Guide", "zh_CN"], ["指南", "en"]];
        return Promise.all(asked.map(([title, lang]) => index.tree(["docs", title], { lang })));"""
    chinese, english = node(empty_site.export / "kb-search.js", body, empty_site.export_url)
    assert [chinese, english] == [asdict(base.tree(["docs", "Guide"], lang=lang)) for lang in ("zh", "en")]
    assert (chinese["path"], english["path"]) == (["docs", "指南"], ["docs", "Guide"])
    assert [found["title"] for found in chinese["entries"]] == ["指南", "窑炉"]


def test_an_open_index_goes_on_after_a_new_export(node, workspace, empty_site):
    workspace.build({"a.md": "# Old\n\nA wheel."})
    workspace.run("export", empty_site.export)
    workspace.build({"a.md": "# New\n\nA wheel."})
    body = """
        const index = await module.open(given.url);
        (await import("node:child_process")).execFileSync(given.program, given.arguments);
        return (await index.search("wheel")).hits.map((hit) => hit.title);"""
    arguments = ["-m", "kb", "--project", str(workspace.folder), "export", str(empty_site.export)]
    given = {"url": empty_site.export_url, "program": sys.executable, "arguments": arguments}
    assert node(empty_site.export / "kb-search.js", body, given) == ["New"]


def test_an_export_of_another_version_is_refused(node, site, empty_site):
    (empty_site.folder / "manifest.json").write_text(json.dumps({"version": 3}))
    body = "return module.open(given).catch((error) => error.message);"
    assert "another version" in node(site.export / "kb-search.js", body, empty_site.url)


def test_a_long_list_of_shards_is_fetched_in_parts(node, workspace, empty_site, monkeypatch):
    monkeypatch.setattr("kb.export.static.search._MOST_LISTED", 2)
    words = ["w" + "".join(letters) for letters in product("bcdfghkmnp", repeat=3)]
    workspace.build({f"{number}.md": " ".join(words[number::20]) * 3 for number in range(20)})
    workspace.run("export", empty_site.export)
    assert len(json.loads((empty_site.export / "manifest.json").read_bytes())["search"]["terms"]["files"]) > 1
    asks = [(query, {}) for query in (words[21], words[500], words[-21], "w*", "zzzz")]
    found = node(empty_site.export / "kb-search.js", SEARCH, {"url": empty_site.export_url, "asks": asks})
    assert [result["total"] for result in found] == [1, 1, 1, 20, 0]


def test_an_entry_comes_with_its_html(node, workspace, empty_site):
    entry_id = workspace.build({"a.md": "# Anvil\n\nHeavy iron."}).show("a.md").id
    assert workspace.run("export", empty_site.export).status == 0
    body = "return (await module.open(given[0])).entry(given[1]);"
    (empty_site.folder / "package.json").write_text('{"type": "module"}')
    entry = node(empty_site.export / "kb-search.js", body, [empty_site.export_url, entry_id])
    assert (entry["title"], "Heavy iron." in entry["html"]) == ("Anvil", True)

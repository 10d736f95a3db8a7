"""Which page or API answers a query: by its best section, by what it is, and by its author's keywords."""

import re

import pytest

FILLER = " ".join(f"filler{number}" for number in range(150))
OTHERS = {f"other{number}.md": f"# Other\n\nPlain {number}.\n" for number in range(30)}
GUIDE = "# Networks\n\n## Retry requests\n\nSet a limit to retry requests.\n"


def paths(base, query):
    return [hit.name or hit.path for hit in base.search(query).hits]


def test_words_in_one_section_beat_words_that_are_scattered(workspace):
    def page(*texts):
        return "# Manual\n\nHello.\n" + "".join(f"\n## Part\n\n{text} {FILLER}\n" for text in texts)

    files = {"a.md": page("glaze", "kiln", "crack"), "b.md": page("clay", "glaze crack kiln", "wheel")}
    assert paths(workspace.build(files | OTHERS), "kiln glaze crack") == ["b.md", "a.md"]


def test_a_section_has_the_headings_above_it_as_context(workspace):
    def page(level):
        return f"# Manual\n\nHello.\n\n## Kilns\n\n{FILLER}\n\n{level} Cleaning\n\n{FILLER}\n"

    base = workspace.build({"a.md": page("##"), "b.md": page("###")} | OTHERS)
    assert paths(base, "clean a kiln") == ["b.md", "a.md"]


def test_a_hit_in_a_page_of_many_sections_has_the_best_one(workspace):
    texts = {3: "A kiln.", 9: "A glaze may crack in a kiln.", 15: "A glaze."}
    page = "# Manual\n" + "".join(f"\n## Part {at}\n\n{texts.get(at, 'Clay.')}\n" for at in range(20))
    (hit,) = workspace.build({"a.md": page}).search("kiln glaze crack").hits
    assert (hit.section, hit.snippet) == ("Part 9", texts[9])


def test_a_rare_api_is_found_by_its_summary_among_popular_ones(workspace):
    api = (
        "API\n===\n\n.. py:function:: open(x)\n\n   Opens a file.\n\n   It may return a descriptor, or be blocking.\n\n"
        ".. py:function:: kit.deep.er.probe(x)\n\n   Returns whether a file descriptor is blocking.\n"
    )
    uses = {f"use{number}.rst": "Use\n===\n\nSo :func:`open`.\n" for number in range(40)}
    assert paths(workspace.build({"api.rst": api} | uses), "file descriptor blocking")[0] == "kit.deep.er.probe"


@pytest.mark.parametrize(
    ("path", "start", "asked"),
    [
        ("CHANGELOG.md", "", "changelog"),
        ("history.md", "# 1.2\n\n", "release notes"),
        ("blog/retries.md", "", "blog"),
        ("archive/networks.md", "", "archive"),
        ("v1/zz.md", "", "v1"),
        ("adr/networks.md", "---\nstatus: superseded\n---\n", "superseded"),
    ],
)
def test_a_page_about_the_past_yields_to_the_guide_unless_it_is_asked_for(workspace, path, start, asked):
    base = workspace.build({path: f"{start}{GUIDE}\nRetry requests.\n", "zz.md": GUIDE} | OTHERS)
    assert paths(base, "retry requests") == ["zz.md", path]
    assert paths(base, f"{asked} retry requests")[0] == path


@pytest.mark.parametrize("path", ["history.md", "blog.md", "v1/only.md"])
def test_a_guide_with_such_a_name_does_not_yield(workspace, path):
    base = workspace.build({path: f"{GUIDE}\nRetry requests.\n", "zz.md": GUIDE} | OTHERS)
    assert paths(base, "retry requests") == [path, "zz.md"]


def test_an_index_yields_to_the_page_that_it_lists(workspace):
    index = "# Memory design\n\n- [Memory pool design](pool.md)\n- [Other](other1.md)\n"
    base = workspace.build({"index.md": index, "pool.md": "# Memory pool design\n\nBlocks wait."} | OTHERS)
    assert paths(base, "design of memory") == ["pool.md", "index.md"]
    unlinked = workspace.build({"index.md": re.sub(r"\[(.*)\]\(.*\)", r"\1", index)})
    assert paths(unlinked, "design of memory") == ["index.md", "pool.md"]


@pytest.mark.parametrize("old", ["kit.legacy.put", "kit.tests.put", "kit.compat.put", "paddle.static.put"])
def test_a_legacy_or_test_api_yields_though_more_pages_use_it(workspace, old):
    api = "API\n===\n\n" + "".join(f".. py:function:: {name}(x)\n\n   Stores it.\n\n" for name in (old, "kit.nn.put"))
    uses = {f"use{number}.rst": f"Use\n===\n\nSo :func:`{old}`.\n" for number in range(9)}
    assert paths(workspace.build({"api.rst": api} | uses), "put")[:2] == ["kit.nn.put", old]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "---\nkeywords: [troubleshooting, antivirus]\n---\n# Slow\n\nWait."),
        ("a.md", "---\ntags:\n  - antivirus\n---\n# Slow\n\nWait."),
        ("a.md", "---\nmyst:\n  html_meta:\n    keywords: speed, antivirus\n---\n# Slow\n\nWait."),
        ("a.rst", ".. meta::\n   :keywords lang=en: speed, antivirus\n\nSlow\n====\n\nWait."),
        ("a.rst", ":tags: antivirus\n\nSlow\n====\n\nWait."),
        ("a.rst", "Slow\n====\n\n.. index::\n   pair: speed; antivirus\n\nWait."),
        ("a.rst", "Slow\n====\n\n.. index:: antivirus\n\nWait."),
    ],
)
def test_the_words_that_an_author_attaches_are_searched(workspace, path, text):
    base = workspace.build({path: text})
    assert (paths(base, "antivirus"), paths(base, "pair")) == ([path], [])
    workspace.build({path: text.replace("antivirus", "firewall")})
    assert (paths(base, "antivirus"), paths(base, "firewall")) == ([], [path])

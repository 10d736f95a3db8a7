import pytest

PLAIN = "# Pool\n\nBlocks wait here until somebody asks again.\n"
PROPOSAL = """
    # Proposal: a pool of blocks

    ## Motivation

    We propose a design in which freed blocks are kept.

    ## Alternatives

    ## Drawbacks
"""


def triaged(workspace, files, **settings):
    workspace.configure(topics=["deep-learning"], **settings)
    return {row.path: row for row in workspace.build(files).triage(everything=True)}


def verdict(row):
    return row.tag, row.by, row.sure


def test_label_beats_front_matter_which_beats_place_which_beats_content(workspace):
    front = "---\ntags: [进阶使用]\n---\n" + PLAIN
    files = {"basics/a.md": front, "basics/b.md": front, "basics/c.md": PROPOSAL}
    rows = triaged(workspace, files, labels={"docs:basics/a.md": ["Dev standards"]})
    assert [(row.tag, row.by) for row in rows.values()] == [
        ("dev-standard", "label"),
        ("advanced-usage", "front-matter"),
        ("basic-concept", "place"),
    ]
    assert rows["basics/b.md"].reasons == ['its front matter has "tags: 进阶使用"']
    assert rows["basics/c.md"].reasons == ['it is in the folder "basics"']


@pytest.mark.parametrize(
    ("path", "tag", "topics"),
    [
        ("02_GettingStarted/a.md", "basic-concept", []),
        ("dev_guides/a.md", "dev-standard", []),
        ("进阶教程/a.md", "advanced-usage", []),
        ("RFCs/a.md", "design-doc", []),
        ("design-docs/memory/a.md", "design-doc", ["memory"]),
        ("design/concepts/a.md", "design-doc", ["core-concepts"]),
        ("basics/memory/a.md", "basic-concept", []),
        ("CONTRIBUTING.md", "dev-standard", []),
    ],
)
def test_place_decides(workspace, path, tag, topics):
    row = triaged(workspace, {path: PLAIN})[path]
    assert (*verdict(row), row.topics) == (tag, "place", True, topics)


@pytest.mark.parametrize("path", ["design-tokens/a.md", "guide/jit/basics.md", "a.md"])
def test_faint_evidence_is_unsure_and_no_tag(workspace, path):
    base = workspace.build({path: PLAIN})
    assert [row.path for row in base.triage()] == [path]
    assert base.show(path).tags == []


def test_navigation_decides_but_the_name_of_the_site_does_not(workspace):
    nav = "site_name: Design\ndocs_dir: .\nnav:\n- a.md\n- Advanced: [b.md]\n"
    rows = triaged(workspace, {"mkdocs.yml": nav, "a.md": PLAIN, "b.md": PLAIN})
    assert rows["b.md"].reasons == ['the navigation has it under "Advanced"']
    assert rows["a.md"].by != "place"


def test_front_matter_names_a_kind_more_freely_than_a_subject(workspace):
    files = {
        "a.md": "---\ntype: RFC\ntopic: memory\n---\n" + PLAIN,
        "basics/b.md": "---\ntags: [performance, memory]\n---\n" + PLAIN,
    }
    workspace.configure(topics=["deep-learning"])
    base = workspace.build(files)
    assert (base.show("a.md").tags, base.show("basics/b.md").tags) == (["design-doc", "memory"], ["basic-concept"])


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        (PROPOSAL, "design-doc"),
        ("# 缓存设计文档\n\n## 动机\n\n我们提出一个方案。\n\n## 备选方案\n", "design-doc"),
        ("# Basic concepts\n\n## What is a block?\n\nA block is a run of bytes.\n", "basic-concept"),
        ("# 性能调优\n\n## 启用缓存\n\n开启后可以降低延迟，提升吞吐。\n", "advanced-usage"),
        ("# Code review guidelines\n\nA maintainer reviews each pull request.\n", "dev-standard"),
    ],
)
def test_content_gives_a_guess_with_reasons(workspace, text, tag):
    row = triaged(workspace, {"a.md": text})["a.md"]
    assert (row.tag, row.by) == (tag, "content")
    assert any(reason.startswith("its title or file name has") for reason in row.reasons)


def test_page_among_the_code_leans_to_design(workspace):
    rows = triaged(
        workspace,
        dict.fromkeys(["docs/a.md", "examples/b.md", "pool/c.md"], "# The architecture of the pool\n\nOne module.\n"),
    )
    assert {row.tag for row in rows.values()} == {"design-doc"}
    assert rows["docs/a.md"].confidence == rows["examples/b.md"].confidence < rows["pool/c.md"].confidence
    assert "it lies among the code, outside the docs folder" in rows["pool/c.md"].reasons


def test_title_gives_a_design_doc_its_topic(workspace):
    rows = triaged(workspace, {"design/a.md": "# The memory allocator\n\nIt calls malloc.\n", "design/b.md": PLAIN})
    assert (rows["design/a.md"].topics, rows["design/b.md"].topics) == (["memory"], [])


def test_release_notes_and_indexes_stay_untagged_and_ask_nothing(workspace):
    files = {
        "CHANGELOG.md": PROPOSAL,
        "v2.md": "# 2.0 Release Notes\n\nA new design, with better performance.\n",
        "design/index.md": "# Design\n\n- [One](one.md)\n- [Two](two.md)\n",
        "empty.md": "",
    }
    assert {row.tag for row in triaged(workspace, files).values()} == {None}
    assert workspace.build().triage() == []


def test_labels_teach_the_guesses_for_like_pages(workspace):
    def page(subject, number):
        return f"# Sheet {number}\n\n{subject * 2}\n"

    birds, rocks = "Herons and egrets wade in marshes. ", "Basalt and granite cool from magma. "
    files = {f"bird{n}.md": page(birds, n) for n in range(4)} | {f"rock{n}.md": page(rocks, n) for n in range(4)}
    before = triaged(workspace, files)
    assert before["bird3.md"].tag == before["rock3.md"].tag
    rows = triaged(workspace, {}, labels={"docs:bird[012].md": ["dev-standard"], "docs:rock[012].md": ["design-doc"]})
    assert verdict(rows["bird3.md"]) == ("dev-standard", "learned", True)
    assert verdict(rows["rock3.md"]) == ("design-doc", "learned", True)
    assert rows["rock3.md"].reasons[0] == "it is like rock0.md, which has this tag"


def test_like_pages_sway_a_guess_only_from_the_same_folder(workspace):
    subject = "Herons and egrets wade in marshes.\n"
    files = {f"x/{n}.md": f"# Code review guidelines {n}\n\nA maintainer reviews it. {subject}" for n in range(3)}
    files |= {f"other{n}/a.md": f"# Rocks\n\nBasalt number{n}.\n" for n in range(6)}
    rows = triaged(workspace, files | dict.fromkeys(["x/d.md", "y/d.md"], f"# An overview\n\n{subject}"))
    assert (rows["x/d.md"].tag, rows["y/d.md"].tag) == ("dev-standard", "basic-concept")
    assert rows["x/d.md"].reasons[0] == "similar pages in its folder seem to have this tag"


def test_reasons_quote_the_page_and_name_the_runner_up(workspace):
    text = "# Custom pools\n\n## Why not the alternatives?\n\nWe would, thus, review it. " + "Our design is new. " * 3
    assert triaged(workspace, {"a.md": text})["a.md"].reasons[:2] == [
        'it often says "design" (3 times)',
        'it has the heading "Why not the alternatives?"',
    ]
    rival = workspace.build().triage()[0].reasons[2]
    assert rival.startswith("it could also be advanced-usage (")
    assert rival.endswith('its title or file name has "custom"')


def test_guess_with_nothing_behind_it_says_so(workspace):
    row = triaged(workspace, {"a.md": PLAIN})["a.md"]
    assert (row.reasons, row.sure) == (["nothing on the page points clearly to this tag"], False)


def test_translations_get_one_tag_unless_a_person_parts_them(workspace):
    files = {"a_en.md": PROPOSAL, "a_cn.md": "# 基本概念\n\n块是一段内存。\n"}
    rows = triaged(workspace, files)
    assert rows["a_en.md"].tag == rows["a_cn.md"].tag
    rows = triaged(workspace, {}, labels={"docs:a_cn.md": ["memory"]})
    assert (*verdict(rows["a_en.md"]), rows["a_en.md"].topics) == ("design-doc", "translation", True, ["memory"])
    rows = triaged(workspace, {}, labels={"docs:a_cn.md": ["memory"], "docs:a_en.md": []})
    assert (rows["a_cn.md"].tag, rows["a_en.md"].tag) == ("design-doc", None)


@pytest.mark.parametrize("name", ["design-doc", "Design docs", "设计文档", "memory", "内存管理"])
def test_list_and_search_go_by_any_name_of_a_tag_or_topic(workspace, name):
    workspace.configure(topics=["deep-learning"])
    workspace.build({"design/memory/a.md": PLAIN, "basics/b.md": PLAIN})
    assert [e["path"] for e in workspace.run("list", "--tag", name, "--json").json["entries"]] == ["design/memory/a.md"]
    hits = workspace.run("search", "blocks", "--tag", name, "--json").json["hits"]
    assert [hit["path"] for hit in hits] == ["design/memory/a.md"]


def test_page_with_several_tags_stands_under_each(workspace):
    workspace.configure(topics=["deep-learning"], labels={"docs:a.md": ["basic-concept", "memory"]})
    base = workspace.build({"a.md": PLAIN})
    assert base.show("a.md").tags == ["basic-concept", "design-doc", "memory"]
    assert [len(base.tree(slug).entries) for slug in ("basic-concept", "design-doc", "memory")] == [1, 0, 1]


def test_rebuild_gives_what_a_full_build_does(workspace):
    workspace.build({"a.md": PROPOSAL, "b.md": PLAIN, "basics/c.md": PLAIN, "design/d.md": PROPOSAL})
    changed = workspace.build({"basics/c.md": PROPOSAL}).triage(everything=True)
    assert changed == workspace.build(full=True).triage(everything=True)


def test_what_introduces_or_thanks_is_never_sure(workspace):
    rules = "## Contributing\n\nFork it, and open a pull request. A maintainer reviews each commit.\n"
    files = {
        "README.md": f"# Pool\n\n## Usage\n\nCall it.\n\n{rules}\n## Development\n\nRun the unit tests.\n",
        "CONTRIBUTING.md": rules,
        "contributors.md": rules,
        "guide/publishing.md": f"# Publishing your site\n\n{rules}",
        "community/shops.md": "# Shops\n\nThe community sells these.\n",
        "internal/pool/notes.md": PLAIN,
        "basics/advanced/reviews.md": f"# Code review guidelines\n\n{rules}",
        "internals/reference/pool.md": PLAIN,
        "advanced/faq.md": PLAIN,
        "design/index.md": "# Design\n\nHere is how it all works.\n\n| Page |\n|--|\n| [A](a.md) |\n",
        "design/a.md": PLAIN,
        "design/b/README.md": PLAIN,
    }
    sure = [path for path, row in triaged(workspace, files).items() if row.tag and row.sure]
    assert sorted(sure) == ["CONTRIBUTING.md", "design/a.md", "design/b/README.md"]


def test_captions_and_folders_that_say_nothing_make_no_category(workspace):
    toctree = ".. toctree::\n   :caption: {}\n\n   {}\n\n"
    index = "Pool\n====\n\n" + toctree.format("Contents:", "a") + toctree.format("Guides:", "b")
    files = {"conf.py": "", "index.rst": index, "a.md": PLAIN, "b.md": PLAIN, "notes/c.md": PLAIN}
    base = workspace.build({f"docs/source/{path}": text for path, text in files.items()})
    places = [base.show(name).categories for name in ("a.md", "b.md", "c.md")]
    assert places == [[["docs"]], [["docs", "Guides"]], [["docs", "notes"]]]

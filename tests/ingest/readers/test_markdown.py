"""Markdown files and notebooks."""

import base64
import json

import pytest

PAGE = "---\ntitle: A\n---\n# Heading\n\n第一句。第二句。\n\n## Next\n\nMore.\n"
IMAGE = base64.b64encode(bytes(range(256)) * 8000).decode()


def warnings(base):
    return [(warning.path, warning.line, warning.message) for warning in base.status().warnings]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_page_reads_the_same_however_it_was_saved(workspace, encoding, line_end):
    entry = workspace.build({"a.md": PAGE.replace("\n", line_end).encode(encoding)}).show("a.md")
    (text,) = entry.texts
    assert (entry.title, entry.summary, text.lang) == ("A", "第一句。", "zh")
    assert [(section.title, section.line) for section in text.sections] == [("Heading", 4), ("Next", 8)]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_is_a_warning_until_it_is_set(workspace, encoding):
    base = workspace.build({"a.md": PAGE.encode(encoding), "b.md": "# Fine".encode("ascii")})
    ((path, _, message),) = warnings(base)
    assert (path, '"encoding"' in message, base.entries().total) == ("a.md", True, 1)
    workspace.configure({"name": "docs", "path": "docs", "encoding": encoding})
    assert workspace.build().show("a.md").summary == "第一句。"


def test_broken_front_matter_is_a_warning_and_the_body_is_read(workspace):
    base = workspace.build({"a.md": "---\ntitle: A\nb: c: d\n---\n# Body\n\nA kettle."})
    assert warnings(base)[0][:2] == ("a.md", 3)
    assert base.search("kettle").hits[0].title == "Body"


@pytest.mark.parametrize("space", ["\u00a0", "\u3000"])
def test_any_space_makes_a_heading(workspace, space):
    assert workspace.build({"a.md": f"#{space}Title\n\nText."}).show("a.md").title == "Title"


def test_a_heading_in_a_fence_is_no_section(workspace):
    (text,) = workspace.build({"a.md": "# A\n\n```sh\n# comment\n```\n"}).show("a.md").texts
    assert [section.title for section in text.sections] == ["A"]


def test_an_unescaped_pipe_drops_no_column(workspace):
    base = workspace.build({"a.md": "# A\n\n| Type | Meaning |\n|---|---|\n| `int | None` | a kettle |\n"})
    assert "int | None  a kettle" in base.show("a.md").texts[0].sections[0].plain


def test_html_gives_its_text_and_an_unknown_tag_stays(workspace):
    base = workspace.build({"a.md": "# A\n\nA vector<int> is <b>bold</b>.\n\n<script>hidden()</script>\n"})
    assert base.show("a.md").texts[0].sections[0].plain == "A vector<int> is bold."


def test_a_notebook_gives_its_prose_code_and_short_output(workspace):
    outputs = [{"text": ["boiled\n"]}, {"data": {"image/png": IMAGE, "text/plain": "<Figure>"}}]
    cells = [
        {"cell_type": "markdown", "source": ["# Tea\n", "A kettle."]},
        {"cell_type": "code", "source": "# comment\nboil()", "outputs": outputs},
    ]
    entry = workspace.build({"a.ipynb": json.dumps({"cells": cells}, indent=1)}).show("a.ipynb")
    assert entry.title == "Tea"
    assert [section.plain.split() for section in entry.texts[0].sections] == [
        ["A", "kettle.", "#", "comment", "boil()", "boiled"]
    ]


def test_an_embedded_image_is_not_kept(workspace):
    base = workspace.build({"a.md": f"# A\n\n![plot](data:image/png;base64,{IMAGE})\n\nAfter."})
    assert len(base.show("a.md").texts[0].markdown) < 100


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", "{", "not a notebook"),
        ("a.md", "> " * 500 + "deep", "nested more than"),
        ("a.rst", "".join(" " * n + "x\n\n" for n in range(200)), "nested more than"),
        ("a.md", "word " * 900_000, "characters of text"),
    ],
    ids=["notebook", "quotes", "indents", "long"],
)
def test_a_bad_file_is_one_warning_and_the_rest_is_read(workspace, name, content, cause):
    base = workspace.build({name: content.encode(), "good.md": "# Good"})
    ((path, _, message),) = warnings(base)
    assert (path, cause in message, base.entries().total) == (name, True, 1)


def test_toml_front_matter_gives_the_title_and_properties(workspace):
    page = '+++\ntitle = "Setup"\ndate = 2024-03-05\n[taxonomies]\ntags = ["a", "b"]\n+++\n\nBoil.'
    entry = workspace.build({"a.md": page}).show("a.md")
    assert (entry.title, entry.summary) == ("Setup", "Boil.")
    assert (entry.properties["date"], entry.properties["tags"]) == (["2024-03-05"], ["a", "b"])


def test_broken_toml_is_a_warning_on_its_line(workspace):
    base = workspace.build({"a.md": "+++\na = 1\ntitle = Setup\n+++\n# Body"})
    assert (warnings(base)[0][:2], base.show("a.md").title) == (("a.md", 3), "Body")


MDX = """import Tabs from '@theme/Tabs';
import {
  TabItem,
} from '@theme/TabItem';

export const v = 1;

{/* A comment. */}

Use <Badge color={{ a: 1 }}>the</Badge> `<Kettle>`.

<Tabs groupId="os">
  <TabItem
    value="linux" label="Linux">
      Run **it**, as [told](gone.md):

      ```js
      import a from 'a';
      ```
  </TabItem>
</Tabs>

<Video src="a" />

## Next
"""


@pytest.mark.parametrize("name", ["a.mdx", "a.md"])
def test_mdx_gives_the_markdown_inside_its_components_and_no_javascript(workspace, name):
    base = workspace.build({name: MDX})
    first, second = base.show(name).texts[0].sections
    assert " ".join(first.plain.split()) == "Use the <Kettle>. Linux Run it, as told: import a from 'a';"
    assert (base.show(name).summary, second.title) == ("Use the <Kettle>.", "Next")
    assert [(finding.rule, finding.line) for finding in base.audit().findings] == [("broken-link", 15)]


@pytest.mark.parametrize(
    ("name", "page", "title"),
    [
        ("pool.md", "## Motivation\n\nWhy.\n\n## Design\n\nHow.", "pool"),
        ("pool_cn.md", "# 一、概述\n\n# 二、设计", "pool"),
        ("pool/index_en.md", "# 1. Install\n\n# 2. Run", "pool"),
        ("pool.md", "# Motivation\n\n## Design", "Motivation"),
        ("pool.md", "# Memory pool\n\n# Design", "Memory pool"),
    ],
)
def test_a_first_section_is_not_the_title_of_its_page(workspace, name, page, title):
    assert workspace.build({name: page}).show(name).title == title


@pytest.mark.parametrize(
    ("heading", "title", "anchor"),
    [
        ('`usePot` <Badge type="info" text="new" />', "usePot", "usepot"),
        ("<tea-icon /> Pot <Badge>new</Badge>", "Pot new", "pot-new"),
        ("List<Item>", "List<Item>", "listitem"),
        ("<Pot/>", "<Pot/>", "pot"),
    ],
)
def test_a_component_is_no_part_of_a_heading(workspace, heading, title, anchor):
    entry = workspace.build({"a.md": f"# {heading}\n\nText."}).show("a.md")
    assert (entry.title, entry.texts[0].sections[0].anchor) == (title, anchor)

"""What a generator would not publish is marked, or is not read at all."""

import json
import sqlite3
from contextlib import closing

import pytest

from kb.resources import DATA

PAGE = "# Plan\n\nA walrus.\n"
RST = "Plan\n====\n\nA walrus.\n"
MYST = {"conf.py": "extensions = ['myst_parser']"}


def front(text, marks="---"):
    return f"{marks}\n{text}\n{marks}\n{PAGE}"


def cell(source, kind="code", output="", **metadata):
    outputs = [{"output_type": "stream", "name": "stdout", "text": output}] if output else []
    return {"cell_type": kind, "source": source, "metadata": metadata, "outputs": outputs}


def notebook(*cells, **metadata):
    return json.dumps({"cells": cells, "metadata": metadata}, indent=1)


def rows(workspace, query):
    with closing(sqlite3.connect(workspace.project.store)) as db:
        return db.execute(query).fetchall()


def reasons(base):
    return {entry.path: entry.unpublished for entry in base.entries().entries}


def written(base):
    entries = [base.show(entry.id) for entry in base.entries().entries]
    return "\n".join(text.markdown for entry in entries for text in entry.texts)


def test_a_page_is_marked_by_its_own_metadata(workspace):
    pages = {
        "draft.md": (front("draft: true"), "draft"),
        "windows.md": (b"\xef\xbb\xbf---\r\nDraft: Yes\r\n---\r\n# Plan\r\n", "draft"),
        "spaced.md": (front("\ndraft: true"), "draft"),
        "toml.md": (front("draft = true", "+++"), "draft"),
        "jekyll.md": (front("published: false"), "draft"),
        "_drafts/post.md": (PAGE, "draft"),
        "unlisted.mdx": (front("unlisted: true"), "unlisted"),
        "hugo.md": (front("[build]\nrender = 'never'", "+++"), "unlisted"),
        "later.md": (front("publishDate: 2999-01-01T10:00:00Z"), "scheduled"),
        "over.md": (front("expiryDate = 2001-01-01", "+++"), "expired"),
        "material.md": (front("search:\n  exclude: true"), "not searchable"),
        "vitepress.md": (front("search: false"), "not searchable"),
        "starlight.md": (front("pagefind: false"), "not searchable"),
        "myst.md": (front("nosearch:"), "not searchable"),
        "old.rst": (f".. A comment.\n\n:orphan:\n:nosearch:\n\n{RST}", "not searchable"),
        "new.rst": (f":no-search:\n\n{RST}", "not searchable"),
        "robots.rst": (f".. meta::\n   :robots: noindex, nofollow\n\n{RST}", "not searchable"),
        "metadata.ipynb": (notebook(cell(PAGE, "markdown"), draft=True), "draft"),
        "quarto.ipynb": (notebook(cell("---\ndraft: true\n---", "raw"), cell(PAGE, "markdown")), "draft"),
        "broken.md": (front("title: a: b\ndraft: true"), "invalid front matter"),
        "unclosed.md": (f"---\ndraft: true\n\n{PAGE}", "invalid front matter"),
        "ready.md": (front("draft: false\nsearch: {boost: 2}\nstatus: draft\npublishDate: 2001-01-01"), None),
        "field.rst": (f"{RST}\n:nosearch:\n", None),
    }
    base = workspace.build({path: content for path, (content, _) in pages.items()})
    assert reasons(base) == {path: reason for path, (_, reason) in pages.items()}
    assert sorted(warning.path for warning in workspace.built.warnings) == ["broken.md", "unclosed.md"]
    assert "draft.md" in [hit.path for hit in base.search("walrus", limit=50).hits]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (
            {"mkdocs.yml": "exclude_docs: |\n  my a.md  # private\n  old/*\n  !old/b.md\ndraft_docs: x/\n"},
            {
                "docs/my a.md": "excluded",
                "docs/old/a.md": "excluded",
                "docs/old/b.md": None,
                "docs/x/a.md": "draft",
            },
        ),
        (
            {"mkdocs.yml": "plugins:\n- exclude: {glob: ['tmp/*']}\n- exclude-search: {exclude: [b.md]}\n"},
            {"docs/tmp/x/a.md": "excluded", "docs/x/b.md": "not searchable", "docs/a.md": None},
        ),
        (
            {"conf.py": "exclude_patterns = ['old', '**/v[0-9].md']\nif x:\n  exclude_patterns.append('a.md')"},
            {"old/b.md": "excluded", "x/v1.md": "excluded", "a.md": "excluded", "x/a.md": None, "older.md": None},
        ),
        ({"conf.py": "include_patterns = ['guide/**']"}, {"guide/x/a.md": None, "a.md": "excluded"}),
        (
            {"conf.py": "exclude_patterns = ['inner']", "inner/conf.py": "project = 'x'"},
            {"inner/a.md": None},
        ),
        (
            {"_config.yml": "exclude: [notes]\ndefaults:\n- {scope: {path: wip}, values: {published: false}}"},
            {"notes/a.md": "excluded", "wip/a.md": "draft", "_posts/a.md": None},
        ),
        (
            {"_config.yml": "collections: {a: {output: true}, b: {output: false}}\ninclude: [_pages]"},
            dict.fromkeys(["_a/a.md", "_pages/a.md", "x/_posts/2001-01-01-a.md", "2999-01-01-a.md", "a_b.md"])
            | dict.fromkeys(["_b/a.md", "_a/_a.md", "x/_a.md", "x/_old/a.md", "vendor/gems/a.md"], "excluded")
            | dict.fromkeys(["_posts/2999-1-1-a.md", "_a/2999-01-01-a.md"], "scheduled"),
        ),
        (
            {"_config.yml": "source: src\nexclude: [tmp, x/*.md]\ninclude: [b.md]\nfuture: true"},
            dict.fromkeys(["src/tmp/a.md", "src/tmp2.md", "src/x/y/a.md"], "excluded")
            | dict.fromkeys(["src/x/b.md", "src/y/tmp/a.md", "src/_posts/2999-01-01-a.md"]),
        ),
        ({"_config.yml": "", "_toc.yml": ""}, {"_a.md": None}),
        ({"docusaurus.config.js": ""}, {"docs/_part.md": "excluded", "docs/a.md": None}),
        (
            {".vitepress/config.mts": "{srcExclude: ['**/TODO.md']}"},
            {"TODO.md": "excluded", "a.md": None},
        ),
        (
            {"_quarto.yml": "project: {render: ['*.md', '!old/']}\nwebsite: {drafts: [b.md]}"},
            {"old/a.md": "excluded", "b.md": "draft", "a.md": None},
        ),
        (
            {
                "book.toml": "[output.html.search.chapter]\n'c.md' = {enable = false}",
                "src/SUMMARY.md": "- [A](./a.md)\n<!-- - [B](b.md) -->\n- [C](c.md)\n- [D](x/d.md)",
            },
            {"src/a.md": None, "src/b.md": "unlisted", "src/c.md": "not searchable", "src/x/d.md": None},
        ),
        ({"a/_index.md": front("cascade: {draft: true}")}, {"a/b/c.md": "draft", "b.md": None}),
        ({"a/.meta.yml": "search: {exclude: true}"}, {"a/b/c.md": "not searchable", "b.md": None}),
        ({"a/_metadata.yml": "draft: ["}, {"a/c.md": "invalid _metadata.yml"}),
    ],
)
def test_a_page_is_marked_by_settings(workspace, settings, expected):
    found = reasons(workspace.build(settings | dict.fromkeys(expected, PAGE)))
    assert {path: found[path] for path in expected} == expected


@pytest.mark.parametrize(("settings", "page"), [("_config.yml", None), ("hugo.toml", "scheduled")])
def test_a_future_date_counts_only_where_the_generator_waits_for_it(workspace, settings, page):
    later, moved = front("date: 2999-01-01"), "_posts/2999-01-01-b.md"
    files = {settings: "", "a.md": later, "_posts/2001-01-01-a.md": later, moved: front("date: 2001-01-01")}
    assert reasons(workspace.build(files)) == {"a.md": page, "_posts/2001-01-01-a.md": "scheduled", moved: None}


def test_status_says_which_pages_are_unpublished_and_why(workspace):
    workspace.build({"a.md": front("draft: true"), "b.md": PAGE})
    assert "It is unpublished (draft)" in workspace.run("status", "docs:a.md").out
    assert "unpublished" not in workspace.run("status", "docs:b.md").out
    assert ["docs:a.md", "draft"] in map(str.split, workspace.run("status").out.splitlines())
    assert workspace.run("status", "--json").json["unpublished"] == [
        {"source": "docs", "path": "a.md", "reason": "draft"}
    ]


def test_meta_private_marks_an_api_with_its_members(workspace):
    code = """
        def brew():
            "Brew.\\n\\n:meta private:"
        def brew_more():
            "Write ``:meta private:`` to hide one."
        class Pot:
            ":meta private:"
            def pour(self):
                "Pour."
        """
    base = workspace.build({"tea/__init__.py": code})
    marks = [base.show(f"tea.{name}").unpublished for name in ("brew", "brew_more", "Pot", "Pot.pour")]
    assert marks == ["private", None, "private", "private"]


def test_settings_above_the_source_count(workspace):
    workspace.write({"mkdocs.yml": "draft_docs: /guide/b.md", "conf.py": "exclude_patterns = ['docs/guide/c.md']"}, ".")
    workspace.configure({"name": "docs", "path": "docs/guide"})
    base = workspace.build({"guide/a.md": PAGE, "guide/b.md": PAGE})
    assert reasons(base) == {"a.md": None, "b.md": "draft"}


def test_a_page_can_undo_its_folders_mark(workspace):
    base = workspace.build({".meta.yml": "draft: true", "a.md": PAGE, "b.md": front("draft: false")})
    assert reasons(base) == {"a.md": "draft", "b.md": None}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mkdocs.yml", "docs_dir: pages\nexclude_docs: b.md\nnav: ["),
        ("pages/conf.py", "exclude_patterns = ['b.md']\nproject = ("),
        ("hugo.toml", "ignoreFiles = ['b.md']\ntitle = "),
    ],
)
def test_no_page_is_published_while_its_sites_settings_do_not_parse(workspace, name, text):
    base = workspace.build({name: text, "pages/a.md": "# A", "pages/b.md": "# B"})
    assert [base.show(f"pages/{page}.md").unpublished for page in "ab"] == ["invalid site settings"] * 2
    assert workspace.run("export", workspace.folder / "out").status == workspace.run("audit").status == 1


def test_patterns_that_cannot_be_known_get_a_warning(workspace):
    base = workspace.build({"conf.py": "exclude_patterns = ['a.rst', *private()]", "a.rst": RST})
    (warning,) = workspace.built.warnings
    assert warning.path == "conf.py" and "exclude_patterns" in warning.message
    assert reasons(base) == {"a.rst": "excluded"}


def test_an_api_is_marked_only_when_all_that_makes_it_is(workspace):
    base = workspace.build(
        {
            "conf.py": "exclude_patterns = ['old.rst', 'part.rst']",
            "old.rst": f"{RST}\n.. function:: both()\n\n   Old words.\n\n.. function:: gone()\n\n   Gone.\n",
            "part.rst": ".. function:: shared()\n\n   Included.\n",
            "new.rst": f"{RST}\n.. function:: both()\n\n   New words.\n\n.. include:: part.rst\n",
        }
    )
    assert [base.show(name).unpublished for name in ("both", "gone", "shared")] == [None, "excluded", None]
    marks = rows(workspace, "select path, unpublished from texts where name in ('both', 'shared') order by 1")
    assert marks == [("new.rst", None), ("new.rst", None), ("old.rst", "excluded")]


@pytest.mark.parametrize("heading", ["## Two { data-search-exclude }", "<h2 data-search-exclude>Two</h2>"])
def test_a_section_is_kept_out_of_search_with_its_subsections(workspace, heading):
    base = workspace.build({"a.md": f"# One\n\n{heading}\n\nA walrus.\n\n### Three\n\nMore.\n\n## Four\n\nShown.\n"})
    marks = rows(workspace, "select title, unpublished from sections order by position")
    assert marks == [("One", 0), ("Two", 1), ("Three", 1), ("Four", 0)]
    assert base.show("a.md").summary == "Shown."


def test_attributes_are_no_part_of_a_title(workspace):
    titles = {"T { .big }": "T", "U { lang=fr }": "U", "GET /a/{id}": "GET /a/{id}", "V { data-search-exclude }": "3"}
    base = workspace.build({f"{n}.md": f"# {title}\n\nText.\n" for n, title in enumerate(titles)})
    assert [base.show(f"{n}.md").title for n in range(len(titles))] == list(titles.values())


DROPPED = {
    "todo.rst": ".. todo:: walrus\n\n.. note::\n\n   .. todo::\n\n      walrus\n\n   kept",
    "only.rst": ".. only:: internal\n\n   .. function:: walrus()\n\n.. only:: html or internal\n\n   kept",
    "not.rst": ".. only:: not html\n\n   walrus\n\n.. only:: not x\n\n   walrus\n\n.. only:: not latex\n\n   kept",
    "ifconfig.rst": ".. ifconfig:: release in ('a', 'b')\n\n   walrus\n\nkept",
    "comment.rst": "..\n   walrus\n\n{# walrus\n\nwalrus #}\n\nCode::\n\n   {# kept #}",
    "raw.rst": ".. raw:: html\n\n   <p hidden>walrus</p><p>kept</p>\n\n.. testcode::\n   :hide:\n\n   walrus()",
    "fences.md": "```{todo}\nwalrus\n```\n\n:::{only} latex\nwalrus\n:::\n\n```{only} html\n% walrus\nkept\n```",
    "percent.md": "% walrus\n\n- a\n  % walrus\n\n```tex\n% kept\n```",
    "jinja.md": "## A {#a}\n\nkept {# walrus\n\n!!! note\n    walrus #} {#walrus#}",
    "liquid.md": "{% comment %}\nwalrus\n{% endcomment %} {%- # walrus -%} `{% comment %}kept{% endcomment %}`",
    "raw.md": "{% raw %}{# kept #}{% endraw %}",
    "script.mdx": "kept {/* walrus\n\nwalrus */}\n\n<Box hidden>\nwalrus\n</Box>",
    "html.md": "kept <!-- walrus\n\nwalrus -->\n\n<!--\n!!! note\n    walrus\n-->",
    "unended.md": "kept\n\n<!-- walrus\n\nwalrus",
    "box.md": "!!! note\n    kept {# walrus #}",
    "hidden.md": "<div hidden>\n\n## walrus\n\n<div>walrus</div>\n\nwalrus\n\n</div>\n\nkept <b hidden>walrus</b>",
    "style.md": '<p style="display: none">walrus</p>\n\n<p class="a hidden b" aria-hidden="true">kept</p>',
    "open.md": "<ul><li hidden>walrus<li>kept</ul>\n\n<div hidden>\n\nwalrus",
    "pre.md": "<pre class=x>{# kept #}</pre>",
    "block.md": "kept\n\nwalrus\nwalrus\n{ data-search-exclude }\n\n<div data-search-exclude>walrus</div>",
    "kramdown.md": "{::comment}\nwalrus\n{:/comment}\n\nkept {::comment}walrus{:/}",
    "shell.md": "Take ${#all[@]}, ${#} or {#a/b}.\n\n## kept\n\n{# walrus #}",
    "quoted.md": "It opens with {# and\n\n## kept\n\nends with `#}`. {# walrus #}",
    "fenced.md": "{% comment %} opens one.\n\nkept\n\n```\n{% endcomment %}\n```",
    "indented.md": "kept\n\n{#\n\n    walrus\n    #}\n\n{# ```\nwalrus\n``` #}",
    "attributes.md": 'walrus\n{: hidden }\n\nkept\n\n```\nwalrus\n\nwalrus\n```\n{: #a style="display:none" }',
    "leading.md": "kept\n\n{: hidden }\nwalrus\n\nA *walrus*{hidden} [walrus](a.md){#b hidden}",
    "heading.md": "## walrus {hidden}\nkept\n\nwalrus {: hidden }\n---\n\n## walrus\n{: hidden }",
    "braces.md": "## kept /{hidden}\n\n$h_{hidden}$ { display: none } {hidden}\n{: .hidden }\n{{ hidden }}",
    "template.md": "<template>\n\nwalrus\n\n</template>\n\n<template #slot>\n\nkept\n\n</template>",
    "break.md": '+++ walrus\n\n+++ {"tags": ["remove-cell"]}\n\nwalrus\n\n+++\n\n```diff\n+++ kept\n```',
    "quarto.md": "::: {.content-hidden}\n::: {.note}\nwalrus\n:::\nwalrus\n:::\n\nkept",
    "cell.md": "```{code-cell}\n:tags: [remove-cell]\nwalrus\n```\n\n```{code-cell}\n:tags: [hide-input]\nkept\n```",
    "cells.ipynb": notebook(
        cell("walrus", "markdown", tags=["remove-cell"]),
        cell("walrus", output="walrus", tags=["remove_cell"]),
        cell("walrus", output="walrus", nbsphinx="hidden"),
        cell("#| include: false\nwalrus", output="walrus"),
        cell("shown()", output="walrus", tags=["remove-stdout"]),
        cell("shown()", output="walrus", tags=["remove-output"]),
        cell("walrus", output="kept", tags=["remove-input"]),
    ),
    "tea.py": 'def brew():\n    """Brew.\n\n    .. todo:: walrus\n\n    .. only:: x\n\n       walrus\n\n'
    '    Todo:\n        walrus\n\n    kept\n    """',
}


def test_text_that_a_generator_drops_is_not_read(workspace):
    base = workspace.build({"conf.py": "extensions = ['myst_parser', 'own_templates']"} | DROPPED)
    entries = [base.show(entry.id) for entry in base.entries().entries]
    texts = {entry.path: entry.texts[0].markdown for entry in entries if entry.texts}
    assert [path for path in DROPPED if "walrus" in texts[path] or "kept" not in texts[path]] == []
    assert not base.search("walrus").hits


@pytest.mark.parametrize(
    ("settings", "is_shown"),
    [
        ({"mkdocs.yml": "plugins: [search, tags]"}, True),
        ({"mkdocs.yml": "plugins: [macros]"}, False),
        ({"mkdocs.yml": "hooks: [own.py]"}, False),
        (MYST, True),
        ({"conf.py": "project = 'x'\ndef setup(app): ..."}, False),
        ({"_config.yml": ""}, False),
        ({}, False),
    ],
)
def test_a_templates_comment_is_text_where_no_engine_runs(workspace, settings, is_shown):
    pages = {"docs/a.md": "A {# one #} {% comment %} two {% endcomment %}", "docs/b.rst": "B {# three #}"}
    text = written(workspace.build(settings | pages))
    assert [word in text for word in ("one", "two", "three")] == [is_shown] * 3


LIQUID = [
    "{% if false %}walrus{% else %}kept{% endif %}",
    "{% if jekyll.environment == 'development' %}\nwalrus\n{% endif %}kept",
    "{%- if site.beta and page.title == 'T' -%}kept{% if x %}walrus{% endif %}{% else %}walrus{% endif %}",
    "{% unless site.beta %}walrus{% elsif page.ready %}kept{% endunless %}",
    "{% if x contains 'a' %}walrus{% if true %}walrus{% endif %}{% else %}walrus{% endif %}kept",
    "{% case x %}{% when 1 %}walrus{% else %}walrus{% endcase %}kept",
    "{% if true %}{% for a in b %}{% else %}kept{% endfor %}{% endif %}",
    "```\nkept {% comment %}walrus {% if true %}walrus{% endif %}{% endcomment %}{% # walrus %}\n```",
    "```\n{% raw %}{% comment %}{% if x %}kept{% endif %}{% endcomment %}{% endraw %}\n```",
    "{% if x %} has no end, and is kept",
]


def test_jekyll_drops_what_liquid_does_even_in_code(workspace):
    pages = {f"{n}.md": f"---\ntitle: T\nready: true\n---\n{text}" for n, text in enumerate(LIQUID)}
    pages["off.md"] = "---\nrender_with_liquid: false\n---\n{% if x %}kept{% endif %}"
    base = workspace.build({"_config.yml": "beta: true"} | pages)
    texts = {path: base.show(path).texts[0].markdown for path in pages}
    assert [text for text in texts.values() if "walrus" in text or "kept" not in text] == []


def test_a_mapping_that_is_kept_as_typed_loses_its_comments(workspace):
    document = (DATA / "demo/mappings/torch.sum.md").read_text("utf-8")
    base = workspace.build({"torch.sum.md": f"{document}\n<!-- walrus\nwalrus -->\n\n{{# walrus #}}\n"})
    assert base.entries().entries[0].kind == "mapping" and "walrus" not in written(base)


def test_a_percent_sign_is_text_outside_myst(workspace):
    assert "% of" in written(workspace.build({"a.md": "Fifty\n% of all.\n"}))


@pytest.mark.parametrize(
    ("conf", "is_shown"),
    [
        ("todo_include_todos = True\ntags.add('staff')\nlevel = 'beta'", True),
        ("project = 'x'\nif x:\n  todo_include_todos = True\n  tags.add('staff')\n  level = 'beta'", False),
        ("todo_include_todos = True\ntags.add('staff')\nlevel = 'beta'\nfrom local import *", False),
    ],
)
def test_a_condition_holds_only_if_conf_surely_says_so(workspace, conf, is_shown):
    page = ".. todo:: one\n\n.. only:: staff\n\n   two\n\n.. ifconfig:: level in ('beta', 'rc')\n\n   three\n\nText."
    text = written(workspace.build({"conf.py": conf, "a.rst": page}))
    assert [word in text for word in ("one", "two", "three")] == [is_shown] * 3 and "beta" not in text


def test_a_link_into_dropped_text_is_not_broken(workspace):
    files = {
        "a.rst": ".. only:: staff\n\n   .. _inside:\n\n   Text.\n\nSee :ref:`x <inside>` and :ref:`x <missing>`.\n",
        "b.md": '# B\n\n<div hidden id="box">\n\n## Deep part\n\n</div>\n\n[a](#box) [b](#deep-part) [c](#gone)\n',
    }
    workspace.build(MYST | files)
    assert rows(workspace, "select target from links where broken order by 1") == [("#gone",), ("missing",)]


def test_a_changed_mark_is_seen_by_the_next_build(workspace):
    def marks():
        query = "select e.unpublished, t.unpublished, s.unpublished from entries e, texts t, sections s"
        return rows(workspace, f"{query} where s.title = 'Part'")

    workspace.build({"a.md": f"{PAGE}\n## Part\n"})
    for files, expected in [
        ({"a.md": f"{PAGE}\n## Part {{ data-search-exclude }}\n"}, (None, None, 1)),
        ({"a.md": f"{front('search: {exclude: true}')}\n## Part\n"}, ("not searchable", "not searchable", 0)),
        ({"a.md": f"{PAGE}\n## Part\n"}, (None, None, 0)),
        ({".meta.yml": "draft: true"}, ("draft", "draft", 0)),
        ({".meta.yml": "draft: false"}, (None, None, 0)),
    ]:
        workspace.build(files)
        assert marks() == [expected]

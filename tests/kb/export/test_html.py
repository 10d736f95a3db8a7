"""An entry's page."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.render.html.document import Markup
from kb.render.html.entry import entry_html
from kb.text.markdown import parse

PIECES = [
    *("<script>", "</script>", "<img src=x onerror=1>", '<a href="javascript:1" onclick=1>', "</a>", "<svg onload=1>"),
    *('<p id="a&quot; onclick=&quot;1">', "<iframe src=//x>", "<style>", "[a](javascript:1)", "[a](<\tjavascript:1>)"),
    *(
        "![a](data:text/html,1)",
        "[a](//x)",
        '[a](https://x"onclick="1)',
        "$\\href{javascript:1}{a}$",
        "$\\text{<img>}$",
    ),
    *("`", "```", "$$", "|", "|-|\n", "\n", "\n\n", "# ", "> ", "- ", "*", "<table><td>", "<pre>", "<!--", '"'),
]


def markdown_html(markdown):
    return Markup({}).blocks(parse(markdown))


class _Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_document_makes_a_script_or_loads_anything(markdown):
    for tag, attributes in _Tags(markdown_html(markdown)).found:
        assert tag not in ("script", "img", "svg", "iframe", "style")
        assert not [name for name in attributes if name.startswith("on") or name == "src"]
        assert attributes.get("href", "#").startswith(("https://", "#"))


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("`<b id=x>a</b>` vector<int>", "<p><code>&lt;b id=x&gt;a&lt;/b&gt;</code> vector&lt;int&gt;</p>"),
        ("3. a\n4. *b*", '<ol start="3"><li>a</li><li><em>b</em></li></ol>'),
        ("[a](ref:nowhere) [b](gone.md)", "<p>a b</p>"),
        ("![a](https://x.test/a.png)", '<p><a href="https://x.test/a.png"><span class="image">a</span></a></p>'),
        ("$x^2$", "<p><math><mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math></p>"),
        (r"$\mathbf{x}\mathbb{R}$", "<p><math><mrow><mi>𝐱</mi><mi>ℝ</mi></mrow></math></p>"),
        (r"$\nosuch{<b>}$", r"<p><code>\nosuch{&lt;b&gt;}</code></p>"),
    ],
)
def test_markdown_becomes_html(markdown, html):
    assert markdown_html(markdown) == html


def test_a_formula_with_bare_rows_is_a_table():
    assert markdown_html("$$a &= b \\\\ c &= d$$").count("<mtr>") == 2


def test_links_lead_to_entries_and_sections_have_their_anchors(workspace):
    base = workspace.build(
        {
            "a.md": "# A\n\nSee [it](b.md#run-1) and `lib.lift`.",
            "b.md": "# B\n\n## Run\n\nOne.\n\n## Run\n\nTwo.",
            "api.rst": ".. py:function:: lib.lift(x)\n\n   Lifts.",
        }
    )
    other, api = base.show("b.md"), base.show("lib.lift")
    html = entry_html(base.show("a.md"))
    assert f'<a href="?entry={other.id}#run-1">it</a>' in html
    assert f'<a href="?entry={api.id}"><code>lib.lift</code></a>' in html
    assert '<h2 id="run">Run</h2><p>One.</p><h2 id="run-1">Run</h2>' in entry_html(other)
    assert ">B</h2>" not in entry_html(other)


def test_an_api_has_a_text_for_each_language_and_its_mapping_table(site):
    html = entry_html(site.base.show("tinygrid.nn.Conv2D"))
    sections = [attributes for tag, attributes in _Tags(html).found if attributes.get("class") == "text"]
    assert sorted(section["lang"] for section in sections) == ["en", "zh"]
    assert "<th>torch</th><th>tinygrid</th>" in html


def test_a_page_opens_with_its_translation(site):
    other = site.base.show("basics_cn.md")
    top = entry_html(site.base.show("basics_en.md")).partition("<section")[0]
    assert f'<a href="?entry={other.id}" hreflang="zh">{other.title}</a>' in top


def test_an_api_opens_with_its_notice_summary_compact_signature_and_example(workspace):
    params = ", ".join(f"option{number}: Mapping[str, Sequence[float]] | None = None" for number in range(4))
    source = f'''
        from typing_extensions import deprecated

        @deprecated("Use lib.load instead.")
        def read(path, {params}):
            """Read a table. {"It is told at length. " * 80}

            Examples:
                >>> read("a.csv")
            """
    '''
    workspace.configure({"name": "lib", "path": "docs/lib"})
    workspace.write({"pyproject.toml": '[project]\nname = "lib"\nversion = "2.1"'})
    html = entry_html(workspace.build({"lib/__init__.py": source}).show("lib.read"))
    parts = [
        '<small class="version">2.1</small>',
        "Deprecated</span></strong>. Use lib.load instead.",
        '<p class="lead">Read a table.</p>',
        "lib.read(path, option0=None, option1=None, option2=None, option3=None)",
        '<details><summary><span class="label">Whole signature',
        "option0: Mapping[str, Sequence[float]] | None = None",
        'read("a.csv")',
        "<p>It is told at length.",
    ]
    assert sorted(parts, key=html.index) == parts


def test_a_mappings_notes_have_their_formulas_drawn(workspace):
    mapping = """
        api_mappings:
          - source_api: clay.bake
            target_api: pot.fire
            category: args-renamed
            params: [{source: warmth, target: heat, note: "It is $x^2$."}, {source: a, target: a, note: "If a < b."}]
    """
    html = entry_html(workspace.build({"map.yaml": mapping}).show("clay.bake"))
    assert "<p>It is <math><mrow><msup>" in html
    assert "<td>If a &lt; b.</td>" in html


def test_a_cut_signature_is_copied_whole_and_an_example_in_view_is_shown_once(workspace):
    params = ", ".join(f"option{number}='a default that is too long to show'" for number in range(3))
    said = f"Read a table{', and then another' * 5}.\n\nIt is quick.\n\nUsage:\n\n>>> read()"
    workspace.configure({"name": "lib", "path": "docs/lib"})
    base = workspace.build({"lib/__init__.py": f'def read({params}):\n    """{said}\n"""'})
    signature, _, example = entry_html(base.show("lib.read")).split("<pre")[1:]
    copied, _, shown = signature.partition("<code>")
    assert ("too long" in copied, "too long" in shown, "&gt;&gt;&gt;" in example) == (True, False, True)

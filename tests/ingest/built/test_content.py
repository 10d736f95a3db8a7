"""What one built page gives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.readers.registry import read_file
from kb.ingest.sites.built import Built
from kb.model import tree
from kb.render.html.entry import entry_html

BREW = """
<h1>Brewing</h1><p>Start here.</p>
<h2 id="s-2_b">Water &amp; heat<a href="#s-2_b">¶</a></h2><p>Boil it gently.</p>
<div><button>Copy</button><pre><code class="language-python">boil(90)</code></pre></div>
"""


def read(markup):
    data = markup if isinstance(markup, bytes) else markup.encode()
    return read_file(SourceFile("a.html", data, ReadSettings(site=Built())))


def markdown(markup):
    return read(markup).drafts[0].text.markdown.strip()


@pytest.mark.parametrize(
    "layout",
    [
        "<header>Teahouse</header><nav>Teahouse</nav><main>{}<footer>Teahouse</footer></main>",
        "<header>Teahouse</header><nav>Teahouse</nav>{}<aside>Teahouse</aside><footer>Teahouse</footer>",
        '<div class="navbar">Teahouse</div><div>{}</div><div id="footer">Teahouse</div>',
        '<div>Teahouse</div><div id="content">{}</div>',
        '<table><tr><td class="sidebar">Teahouse<td>{}</table>',
        "<main>Teahouse<div data-pagefind-body>{}</div></main>",
    ],
)
def test_a_hit_is_at_its_real_anchor_and_the_theme_is_left_out(site, html, layout):
    base = site({"index.html": html("<h1>Home</h1>"), "brew/index.html": html(layout.format(BREW))})
    (hit,) = base.search("gently").hits
    assert (hit.url, hit.section) == ("https://example.org/tea/brew/#s-2_b", "Water & heat")
    assert base.show(hit.id).texts[0].markdown == (
        "# Brewing\n\nStart here.\n\n## Water & heat\n\nBoil it gently.\n\n```python\nboil(90)\n```\n"
    )


@pytest.mark.parametrize(
    ("markup", "anchor"),
    [
        ('<section id="a"><h2>Tea</h2></section>', "a"),
        ('<section id="a"><span id="b"></span><h2>Tea<a class="headerlink" href="#a">¶</a></h2></section>', "a"),
        ('<div id="all"><div id="a"><div><h2>Tea</h2></div></div></div>', "a"),
        ('<a name="a"></a>\n<h2>Tea</h2>', "a"),
        ('<h2><a name="a"></a>Tea</h2>', "a"),
        ('<h2 id="a"><a href="#a">Tea</a></h2>', "a"),
        ('<p id="other">Words.</p><h2>Tea</h2>', None),
    ],
)
def test_a_heading_has_the_id_that_leads_to_it(markup, anchor):
    section = read(markup).drafts[0].text.sections[-1]
    assert (section.title, section.anchor, "](" in section.markdown) == ("Tea", anchor, False)


def test_headings_with_one_title_keep_their_own_anchors(site, html):
    body = '<h2 id="x">Notes</h2><p>Green.</p><h2 id="y">Notes</h2><p>Black.</p>'
    base = site({"index.html": html(body, "<title>Kinds</title>")})
    assert [base.search(word).hits[0].anchor for word in ("green", "black")] == ["x", "y"]


@pytest.mark.parametrize(
    "markup",
    [
        "<p data-pagefind-ignore>secret</p>",
        "<div data-search-exclude><p>secret</p></div>",
        "<p hidden>secret</p>",
        '<p style="display: none">secret</p>',
        "<script>secret()</script><style>.secret {}</style><template>secret</template><!-- secret -->",
        "<pre>a<span hidden>secret</span></pre><code>b<span data-pagefind-ignore>secret</span></code>",
        "<table><tr hidden><td>secret<tr><td>a<td hidden>secret</table>",
        '<div role="tabpanel" data-pagefind-ignore>secret</div>',
        '<p style="DISPLAY : none">secret</p>',
        "<div hidden><main>secret</main></div>",
        "<div data-search-exclude><article>secret</article></div>",
        "<div data-pagefind-ignore><p data-pagefind-body>secret</p></div>",
        "<h2 data-search-exclude>secret</h2><p>secret</p><h3>secret</h3><h2>Next</h2>",
    ],
)
def test_what_an_author_hides_is_left_out(markup):
    text = markdown(f"<p>Before.</p>{markup}<p>After.</p>")
    assert ("Before." in text, "secret" in text, "After." in text) == (True, False, True)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>One\n   <b>two</b> <span> three</span></p>", "One **two** three"),
        ("<p>先烧\n开水</p>", "先烧开水"),
        ('<div class="highlight-c"><div><pre><span class="linenos">1</span>f();</pre></div></div>', "```c\nf();\n```"),
        (
            '<div class="language-go"><table class="highlighttable"><tr><td class="linenos"><pre>1</pre>'
            "<td><div><pre>f()</pre></div></table></div>",
            "```go\nf()\n```",
        ),
        ('<pre class="rust rust-example-rendered"><code>f();</code></pre>', "```rust\nf();\n```"),
        ('<pre data-language="sh"><div>a</div><div>b<br></div><span>c<br></span></pre>', "```sh\na\nb\nc\n```"),
        ('<p>So <span class="math">\\(x^2\\)</span></p>', "So $x^2$"),
        ('<div class="arithmatex">\\[a+b\\]</div>', "```math\na+b\n```"),
        (
            '<p>So <span class="katex"><math><mi>y</mi><annotation encoding="application/x-tex">\\bar y</annotation>'
            "</math><span>y</span></span></p>",
            "So $\\bar y$",
        ),
        ("<p>So <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math></p>", "So $\\frac{a}{2}$"),
        ('<ol start="3"><li>a<li><input type="checkbox" checked> b</ol>', "3. a\n4. [x] b"),
        ('<p>See <img src="pot.png" alt="a pot"></p>', "See ![a pot](pot.png)"),
        ('<p><code><a href="b.html">B</a></code></p>', "[`B`](b.html)"),
    ],
)
def test_markup_becomes_the_tree(markup, expected):
    assert markdown(markup) == expected


def test_boxes_tabs_definitions_and_tables_keep_their_structure():
    reading = read("""
        <div class="admonition warning"><p class="admonition-title">Careful</p><p>Hot.</p></div>
        <div><button role="tab">Green</button><button role="tab">Black</button></div>
        <div role="tabpanel">Cool.</div><div role="tabpanel" hidden>Boiling.</div>
        <dl><dt>Pot</dt><dd>Holds tea.</dd></dl>
        <table><tr><th colspan="2">Times<tr><td>1<td>2</table>""")
    *headed, table = tree.unpack(*reading.drafts[0].text.sections)
    assert [(getattr(node, "kind", None), *node.head, *node.children[0].children) for node in headed] == [
        ("warning", "Careful", "Hot."),
        ("tab", "Green", "Cool."),
        ("tab", "Black", "Boiling."),
        (None, "Pot", "Holds tea."),
    ]
    assert (table.header_rows, [[cell.columns for cell in row.children] for row in table.children]) == (
        1,
        [[2], [1, 1]],
    )


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ("<title>Other | Teahouse</title><h1>Pots</h1>", "Pots"),
        ("<title>Pots | Teahouse</title><p>Words.</p><h2>Lids</h2>", "Pots"),
        ("<title>Teahouse: Pots</title><h2>Pots</h2>", "Pots"),
    ],
)
def test_a_page_has_its_own_title(markup, title):
    assert read(markup).drafts[0].title == title


@pytest.mark.parametrize(
    "data",
    [
        '<meta charset="gbk"><p>泡茶'.encode("gbk"),
        "<p>泡茶".encode("utf-16"),
        "<p>泡茶".encode("utf-8-sig"),
        '<?xml version="1.0"?>\r\n<html><body><p>泡茶</p></body></html>\r\n'.encode(),
    ],
)
def test_a_page_is_read_in_its_charset(data):
    assert markdown(data) == "泡茶"


def test_a_charset_that_is_not_declared_must_be_named(site):
    files = {"index.html": "<p>泡茶".encode("gbk")}
    assert "not valid utf-8" in site(files).status().warnings[0].message
    assert site(files, encoding="gbk").search("泡茶").hits


def test_no_tag_or_script_passes_through(site, html):
    hostile = """<h1 id='"><script>a()</script>'>&lt;script&gt;</h1><p onclick="a()"><a href="javascript:a()">Go</a>
        <img src="x" onerror="a()"><iframe src="x"></iframe><pre class='language-"onx=a'>&lt;/pre&gt;&lt;b&gt;</pre>"""
    shown = str(entry_html(site({"index.html": html(hostile)}).show("index.html")))
    assert not [part for part in ("<script", "onclick", "onerror", "javascript:", "<iframe", "<b>") if part in shown]
    assert "&lt;/pre&gt;" in shown


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("<div>" * 200_000, "has more than 5,000 tags open"),
        ("<div></span><!--</div>-->" * 20_000, "has more than 5,000 tags open"),
        ("<p>" + "".join(f"<b id={n}>" for n in range(4000)) + "<p>a" * 20_000, "has too many styles"),
        (f"<p {' '.join(map(str, range(100_000)))}>", "has a tag with more than 1,000 attributes"),
        ("<blockquote>" * 200 + "a", "nested more than 64 levels"),
        ("<table><td>" * 200 + "a", "nested more than 64 levels"),
        ("<p>" + "a" * 4_000_001, "has more than 4,000,000 characters"),
    ],
    ids=["open", "never closed", "styles", "attributes", "quotes", "tables", "long"],
)
def test_a_page_past_a_limit_is_refused(markup, message):
    assert read(markup).problems[0].message.startswith(message)


def test_sloppy_markup_within_the_limits_is_read():
    assert markdown("<div><font>" * 1000 + "Deep.") == "Deep."
    assert markdown("<ul>" + "<li><p>a<br>" * 6000 + "</ul>").count("- a") == 6000


TAGS = "a b p pre code table tr td ul li dl dt dd h1 h2 details summary math msup svg nav main div title"
PIECES = [*(f"<{end}{tag}" for tag in TAGS.split() for end in ("", "/")), ">", ">", ">", "a", " ", "&", "<!--", "\0"]
PIECES += [" id=a", " href", " href=#a", " href=a.html", " class=math", " class=admonition", " role=tabpanel"]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_markup_is_read_or_explained(markup):
    assert not [problem for problem in read(markup).problems if "kb failed" in problem.message]


def test_the_lines_of_vitepress_s_home_title_stay_apart(html):
    body = '<div class="VPHero"><h1><span>Tea</span><span>Hot drinks</span></h1></div>'
    assert read(html(body, '<meta name="generator" content="VitePress v2">')).drafts[0].title == "Tea Hot drinks"

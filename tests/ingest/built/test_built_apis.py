"""The APIs on built pages and in docsets. The pages are small, and marked up as each generator does it."""

import plistlib
import re
import sqlite3
import zlib
from contextlib import closing

import pytest

from kb.errors import KbError

URL = "https://example.org/"
SPHINX = '<script src="_static/doctools.js"></script>'


def page(body, head=""):
    return f"<!doctype html><html><head>{head}</head><body><main>{body}</main></body></html>"


def inventory(*rows):
    return b"# Sphinx inventory version 2\n# Project: t\n# Version: 1\n# zlib\n" + zlib.compress(
        "\n".join(rows).encode()
    )


def built(workspace, files, *others, **settings):
    workspace.configure({"name": "docs", "path": "docs", "url": URL, "site": "built", **settings}, *others)
    return workspace.build(files)


def said(entry):
    return "\n".join(section.plain for text in entry.texts for section in text.sections)


def names(base, **filters):
    return sorted(entry.title for entry in base.entries(kind="api", **filters).entries)


MANUAL = {
    "objects.inv": inventory(
        "tea_brew c:function 1 api.html#c.$ -",
        "tea_pour c:function 1 api.html#c.$ -",
        "tea_brew.cups c:functionParam 1 api.html#c.tea_brew -",
        "tea.Pot py:class 1 api.html#$ -",
        "tea.Pot.fill py:method 1 api.html#$ -",
        "tea.Pot.empty py:method 1 api.html#$ -",
        "tea::Cup cpp:class 1 api.html#_CPPv4N3tea3CupE -",
        "brew.-q std:cmdoption 1 api.html#cmdoption-q -",
        "brew.--quiet std:cmdoption 1 api.html#cmdoption-quiet -",
        "first flush std:term -1 api.html#term-first-flush -",
        "outside py:function 1 ../secret.html#$ -",
    ),
    "api.html": page(
        """<h1>Reference</h1><p>Warm everything beforehand. See <a href="#c.tea_pour">pouring</a>.</p>
        <dl class="c function"><dt id="c.tea_brew">int tea_brew(const char *leaf, int cups)</dt>
        <dd><p>Steeps the leaves.</p></dd></dl>
        <dl class="c function"><dt id="c.tea_pour">void tea_pour(void)</dt><dd><p>Tips the spout.</p></dd></dl>
        <dl class="py class"><dt id="tea.Pot">class tea.Pot(size)</dt><dt>class tea.Pot(width, height)</dt>
        <dd><p>A round vessel.</p>
        <dl class="field-list"><dt>Parameters:</dt><dd><p><strong>size</strong> (<em>int</em>) – In cups.</p></dd></dl>
        <dl class="py method"><dt id="tea.Pot.fill">async fill() → None</dt><dt id="tea.Pot.empty">empty()</dt>
        <dd><p>Changes the level.</p><p>Only the manual mentions limescale.</p></dd></dl></dd></dl>
        <dl class="cpp class"><dt id="_CPPv4N3tea3CupE">class Cup</dt><dd><p>Made of china.</p></dd></dl>
        <dl><dt id="cmdoption-q">-q</dt><dt id="cmdoption-quiet">--quiet</dt><dd><p>No whistle.</p></dd></dl>
        <dl><dt id="term-first-flush">first flush</dt><dd><p>The spring harvest.</p></dd></dl>""",
        SPHINX,
    ),
}


def test_an_inventory_names_the_objects_of_every_domain(workspace):
    workspace.write({"secret.html": page('<dl><dt id="outside">outside()</dt><dd>No.</dd></dl>')}, under=".")
    base = built(workspace, MANUAL)
    brew, pot = base.show("tea_brew"), base.show("Pot")
    assert (brew.language, brew.url, said(brew)) == ("c", f"{URL}api.html#c.tea_brew", "Steeps the leaves.")
    assert [(param.name, param.type) for param in brew.params] == [("leaf", "const char *"), ("cups", "int")]
    assert pot.signatures == ["tea.Pot(size)", "tea.Pot(width, height)"]
    assert pot.params[0].description == "In cups."
    assert "level" not in said(pot)
    assert base.show("Pot.fill").summary == base.show("Pot.empty").summary == "Changes the level."
    assert "async tea.Pot.fill() -> None" in workspace.run("show", "Pot.fill").out
    assert base.show("brew.-q").title == "brew.--quiet"
    assert base.show("brew.--quiet").signatures == ["-q, --quiet"]
    assert base.show("first flush").summary == "The spring harvest."
    assert "outside" not in names(base)


def test_a_page_keeps_only_its_own_text_and_links_to_its_apis(workspace):
    base = built(workspace, MANUAL)
    assert [hit.title for hit in base.search("spout").hits] == ["tea_pour"]
    assert [hit.title for hit in base.search("beforehand").hits] == ["Reference"]
    assert base.show("tea_pour").id in {link.id for link in base.show("api.html").texts[0].links}


def test_the_filter_by_language_may_be_repeated(workspace):
    base = built(workspace, MANUAL)
    assert names(base, language="c") == ["tea_brew", "tea_pour"]
    assert names(base, language=["C++", "c"]) == ["tea::Cup", "tea_brew", "tea_pour"]
    assert base.search("language:c language:cpp").total == 3
    assert "tea::Cup" in workspace.run("list", "--language", "cpp").out
    assert workspace.run("search", "china", "--language", "c").status == 1
    with pytest.raises(KbError, match="Use one of: c, cpp, python"):
        base.entries(language="cobol")


def test_a_python_api_joins_its_docstring_and_says_it_once(workspace):
    code = 'class Pot:\n    """A round vessel."""\n    async def fill(self):\n        """Changes the level."""\n'
    workspace.write({"tea/__init__.py": code}, under=".")
    base = built(workspace, MANUAL, {"name": "tea", "path": "tea"})
    fill = base.show("tea.Pot.fill")
    assert fill.url == f"{URL}api.html#tea.Pot.fill"
    assert said(fill) == "Changes the level.\nOnly the manual mentions limescale."


def test_the_audit_has_no_error_for_other_languages(workspace):
    workspace.write({"tea/__init__.py": '"""Has no Jug."""'}, under=".")
    built(workspace, JAVA | RUST | DOXYGEN, {"name": "tea", "path": "tea"})
    assert workspace.run("audit", "--json").json["findings"] == []


def test_a_damaged_inventory_is_a_warning(workspace):
    base = built(workspace, MANUAL | {"objects.inv": MANUAL["objects.inv"][:-9]})
    assert [warning.path for warning in base.status().warnings] == ["objects.inv"]
    assert base.show("tea_brew").language == "c"


JAVA = {
    "tea/Pot.html": page(
        """<div class="header"><h1 title="Class Pot" class="title">Class Pot&lt;T&gt;</h1></div>
        <section class="class-description"><div class="type-signature">public class Pot&lt;T&gt;</div>
        <div class="block">Holds tea, or \0.</div></section>
        <section class="summary">
        <div class="inherited-list"><h3>Methods inherited from class tea.Jug</h3></div></section>
        <section class="method-details">
        <section class="detail" id="pour()"><h3>pour</h3><div class="member-signature">@Deprecated void pour()</div>
        <div class="deprecation-block"><span>Deprecated.</span><div>Name a cup.</div></div></section>
        <section class="detail" id="pour(java.util.Map)"><h3>pour</h3>
        <div class="member-signature">int pour(Map&lt;T, T&gt; cups, int n)</div>
        <div class="block">Fills the cups.</div>
        <dl class="notes"><dt>Parameters:</dt><dd><code>cups</code> - by guest</dd>
        <dd><code>n</code> - rounds</dd></dl></section></section>""",
        '<meta name="generator" content="javadoc/ClassWriterImpl">'
        '<meta name="description" content="declaration: package: tea, class: Pot">',
    ),
    "tea/Jug.html": """<html><body><div class="topNav"><a name="navbar.top"></a>Overview</div>
        <div class="header"><div class="subTitle">tea</div><h2 title="Class Jug" class="title">Class Jug</h2></div>
        <div class="contentContainer"><div class="description"><ul class="blockList"><li class="blockList"><hr><br>
        <pre>public class Jug</pre><div class="block">Holds water.</div></li></ul></div>
        <div class="details"><ul class="blockList"><li class="blockList"><a name="method.detail"></a>
        <h3>Method Detail</h3>
        <a name="rinse-int-"><!-- --></a><ul class="blockList"><li class="blockList"><h4>rinse</h4>
        <pre>public void rinse(int times)</pre><div class="block"><span class="deprecatedLabel">Deprecated.</span>
        Wash it.</div><div class="block">Swirls water.</div></li></ul></li></ul></div></div></body></html>""",
}


def test_javadoc_in_its_old_and_current_layouts(workspace):
    base = built(workspace, JAVA)
    assert names(base) == ["tea.Jug", "tea.Jug#rinse", "tea.Pot", "tea.Pot#pour"]
    assert not base.entries(kind="page").entries
    assert base.show("tea/Pot.html").title == "tea.Pot"
    pour, rinse = base.show("Pot.pour"), base.show("Pot.rinse")
    assert pour.signatures == ["int pour(Map<T, T> cups, int n)", "void pour()"]
    assert (pour.url, pour.deprecated) == (f"{URL}tea/Pot.html#pour(java.util.Map)", None)
    assert [(param.name, param.description) for param in pour.params] == [("cups", "by guest"), ("n", "rounds")]
    assert (rinse.url, rinse.deprecated.message) == (f"{URL}tea/Jug.html#rinse-int-", "Wash it.")
    assert (said(rinse), said(base.show("Jug"))) == ("Swirls water.", "Holds water.")


def test_a_package_of_java_11_is_an_entry_and_the_list_of_classes_is_none(workspace):
    package = """<a id="navbar.top"></a><main><div class="header"><h1 class="title">Package tea</h1></div>
        <section><a id="package.description"></a><div class="block">All for brewing.</div></section></main>"""
    classes = '<h1 class="bar">All Classes</h1><main class="indexContainer"><ul><li>Pot</ul></main>'
    base = built(workspace, {"tea/package-summary.html": package, "allclasses.html": classes})
    assert [(entry.title, entry.summary) for entry in base.entries().entries] == [("tea", "All for brewing.")]


def rust_method(name, text, marks="", notice=""):
    head = f'<section id="method.{name}" class="{marks}"><h4 class="code-header">fn {name}(&amp;self)</h4></section>'
    return f'<details><summary>{head}{notice}</summary><div class="docblock">{text}</div></details>'


RUST = {
    "tea/struct.Urn.html": f"""<html><head><meta name="generator" content="rustdoc"><title>Urn in tea - Rust</title>
    </head><body class="rustdoc struct"><section id="main-content"><div class="main-heading"><h1>Struct Urn</h1></div>
    <pre class="item-decl">pub struct Urn {{ pub len: u8 }}</pre><div class="docblock"><p>Serves many.</p></div>
    <h2 id="fields">Fields</h2><span id="structfield.len" class="section-header"><code>len: u8</code></span>
    <div class="docblock"><p>In litres.</p></div><h2 id="implementations">Implementations</h2><div class="impl-items">
    {rust_method("len", "<p>Measures it.</p>", notice='<div class="stab deprecated">Deprecated since 1.2.0: ask</div>')}
    {rust_method("clone", "Copies a value.", "trait-impl")}
    {rust_method("drop", "<p>Drains it.</p>", "trait-impl")}</div>
    <div id="blanket-implementations-list">{rust_method("into", "<p>Converts.</p>")}</div></section></body></html>"""
}


def test_rustdoc_without_what_every_type_has(workspace):
    base = built(workspace, RUST)
    assert names(base, language="rust") == ["tea::Urn", "tea::Urn.len", "tea::Urn::drop", "tea::Urn::len"]
    length = base.show("Urn::len")
    assert (length.url, said(length)) == (f"{URL}tea/struct.Urn.html#method.len", "Measures it.")
    assert (length.deprecated.since, length.deprecated.message) == ("1.2.0", "ask")
    assert (base.show("Urn").signatures, said(base.show("Urn"))) == (["pub struct Urn"], "Serves many.")


def rustdoc(kind, title, text, more=""):
    return f"""<meta name="generator" content="rustdoc"><title>{title} - Rust</title><body class="rustdoc {kind}">
        <section id="main-content"><div class="main-heading"></div><div class="docblock"><p>{text}</p></div>{more}"""


def test_rustdoc_with_a_re_export_and_a_function_named_as_its_module(workspace):
    uses = """<h2>Re-exports</h2><dl><dt id="reexport.Urn"><code>pub use <a title="struct tea::urn::Urn">Urn</a></code>
        <dt id="reexport.Cup"><code>pub use <a title="struct china::Cup">Cup</a></code></dl>"""
    files = {
        "tea/index.html": rustdoc("mod", "tea", "Brews.", uses),
        "tea/fn.urn.html": rustdoc("fn", "urn in tea", "Makes one."),
        "tea/urn/index.html": rustdoc("mod", "tea::urn", "All urns."),
        "tea/urn/struct.Urn.html": rustdoc("struct", "Urn in tea::urn", "Serves many."),
    }
    base = built(workspace, files)
    assert names(base) == ["tea", "tea::urn", "tea::urn", "tea::urn::Urn"]
    assert (base.show("tea::Urn").title, said(base.show("tea::Urn"))) == ("tea::urn::Urn", "Serves many.")
    assert "Serves many." in workspace.run("show", "docs:tea/urn/index.html").out
    function = workspace.run("show", "tea::urn").out
    assert ("docs:tea/fn.urn.html\n" in function, "Serves many." in function) == (True, False)


def doxygen(title, contents):
    heading = f'<div class="headertitle"><div class="title">{title}</div></div>'
    return f'<meta name="generator" content="Doxygen 1.9">{heading}<div class="contents">{contents}</div>'


DOXYGEN = {
    "tea_8h.html": doxygen(
        "tea.h File Reference",
        """<p>All for brewing.</p><a id="a1"></a><h2 class="memtitle">steep()</h2><div class="memitem">
        <div class="memproto"><table><tr><td class="memname">int steep </td><td>(</td><td>long </td>
        <td class="paramname">seconds</td><td>)</td></tr></table></div><div class="memdoc"><p>Waits a while.</p>
        <dl class="params"><dt>Parameters</dt><dd><table><tr><td>[in]</td><td>seconds</td><td>How long.</td></tr>
        </table></dd></dl></div></div><a id="a2"></a><h2 class="memtitle">Done</h2><div class="memitem">
        <div class="memproto"><table><tr><td class="memname">typedef void(* Done) (int)</td></tr></table>
        </div></div>""",
    )
}


def test_doxygen_is_about_c_until_it_has_a_class(workspace):
    base = built(workspace, DOXYGEN)
    steep = base.show("steep")
    assert names(base, language="c") == ["Done", "steep"]
    assert (steep.url, steep.signatures) == (f"{URL}tea_8h.html#a1", ["int steep(long seconds)"])
    assert steep.params[0].description == "How long."
    text = '<a id="details"></a><h2>Detailed Description</h2><div class="textblock"><p>Has a lid.</p></div>'
    base = workspace.build({"classPot.html": doxygen("tea::Pot&lt; T &gt; Class Template Reference", text)})
    assert names(base, language="cpp") == ["Done", "steep", "tea::Pot"]


def test_doxygens_members_with_only_a_row_in_a_table(workspace):
    def rows(before, declared, brief):
        cells = f'<td>{before}</td><td class="memItemRight">{declared}</td>'
        return f'<tr class="memitem:a">{cells}</tr><tr class="memdesc:a"><td>{brief}</td></tr>'

    table = rows('<a id="a1"></a>int', '<a class="el" href="#a1">size</a>', "In litres.")
    table += rows('<a id="a2"></a>enum', '<a class="el" href="#a2">Heat</a> { <b>LOW</b> }', "How hot.")
    table += '<tr class="memitem:a"><td class="memTemplParams"><a id="a3"></a>template&lt;class U&gt;</td></tr>'
    table += rows("U", "<b>as</b> ()", "Converts it.")
    contents = f'<p>Has a lid.</p><table class="memberdecls">{table}</table>'
    base = built(workspace, {"classPot.html": doxygen("Pot Class Reference", contents)})
    assert names(base) == ["Pot", "Pot::Heat", "Pot::as", "Pot::size"]
    assert (said(base.show("Pot::as")), base.show("Pot::as").url) == ("Converts it.", f"{URL}classPot.html#a3")
    assert [list(path) for path in base.show("Pot::size").categories] == [["docs", "Pot"]]


def test_doxygen_without_headings_above_its_members(workspace):
    old = re.sub('<h2 class="memtitle">.*?</h2>', "", DOXYGEN["tea_8h.html"])
    base = built(workspace, {"tea_8h.html": re.sub("<meta.*?>", '<link href="doxygen.css">', old)})
    assert [(base.show(name).type, base.show(name).url) for name in names(base)] == [
        ("type", f"{URL}tea_8h.html#a2"),
        ("function", f"{URL}tea_8h.html#a1"),
    ]
    assert base.show("steep").summary == "Waits a while."


def test_mkdocstrings_with_its_table_of_parameters(workspace):
    body = """<div class="doc doc-object doc-function"><h2 id="tea.boil" class="doc-heading"><code>boil(litres=1)</code>
        </h2><div class="doc-contents"><p>Heats water.</p><p>Parameters:</p><table><thead><tr><th>Name</th><th>Type</th>
        <th>Description</th></tr></thead><tr><td>litres</td><td>float</td><td>How much.</td></tr></table>
        <details class="mkdocstrings-source"><pre>def boil(): ...</pre></details></div></div>"""
    boil = built(workspace, {"api/index.html": page(body)}).show("boil")
    assert (boil.url, boil.signatures) == (f"{URL}api/#tea.boil", ["tea.boil(litres=1)"])
    assert (boil.params[0].type, boil.params[0].description) == ("float", "How much.")
    assert "def boil" not in said(boil)


def test_a_users_selectors_read_another_generator(workspace):
    rule = "objects: [{heads: {function: h3}, language: go, scope: [{select: h1}], named: '{scope}.{name}'%s}]"
    workspace.write({"go.yaml": rule % ""}, under=".")
    body = '<h1>tea</h1><h3 id="Brew">func Brew()</h3><p>Starts.</p><h3 id="Stop">func Stop()</h3><p>Ends.</p>'
    brew = built(workspace, {"tea.html": page(body)}, selectors="go.yaml").show("go:tea.Brew")
    assert (brew.signatures, said(brew)) == (["func Brew()"], "Starts.")
    workspace.write({"go.yaml": rule % ", name: {match: '('}"}, under=".")
    assert 'go.yaml: "(" is no regular expression' in workspace.run("build").err


def test_a_page_of_a_docset_may_say_where_it_is_online(workspace):
    copy = JAVA["tea/Jug.html"].replace("<html>", f"<html><!-- Online page at {URL}17/Jug.html -->")
    assert built(workspace, {"Jug.html": copy}, url=None).show("rinse").url == f"{URL}17/Jug.html#rinse-int-"


PLAIN = "create table searchIndex(name, type, path); insert into searchIndex select * from given"
CORE_DATA = """create table ztoken as select name ztokenname, rowid ztokentype, rowid zmetainformation from given;
    create table ztokentype as select rowid z_pk, type ztypename from given;
    create table zfilepath as select rowid z_pk, substr(path, 1, instr(path || '#', '#') - 1) zpath from given;
    create table ztokenmetainformation as
        select rowid z_pk, rowid zfile, nullif(substr(path, instr(path || '#', '#') + 1), '') zanchor from given"""


@pytest.mark.parametrize("schema", [PLAIN, CORE_DATA], ids=["plain", "core-data"])
def test_a_docset_gives_its_names_language_and_address(workspace, schema):
    strings = """<h1>Strings</h1><p>All are immutable.</p>
        <a name="//apple_ref/cpp/Function/cut%20up"></a>
        <h2 id="cut">cut(text, sign)</h2><p>Splits a string.</p><h3>Example</h3><p>At commas.</p>
        <h2><a name="//dash_ref/Function/glue/0"></a>glue(parts)</h2><p>Joins strings.</p>
        <h2>Credits</h2><p>Many.</p>"""
    settings = {"DocSetPlatformFamily": "js", "DashDocSetFallbackURL": URL}
    files = {"Info.plist": plistlib.dumps(settings), "Resources/secret.html": page("<h1>Secret</h1>")}
    files |= {
        "Resources/Documents/all strings.html": page(strings),
        "Resources/Documents/Rope.html": page("<p>Long.</p>"),
    }
    workspace.write(files, under="Tea.docset/Contents")
    rows = [
        ("cut", "Function", "all%20strings.html#//apple_ref/cpp/Function/cut%20up"),
        ("glue", "func", "<dash_entry_originalName=str.glue>all strings.html#//dash_ref/Function/glue/0"),
        ("Rope", "Class", "Rope.html"),
        ("Strings", "Guide", "all strings.html"),
        ("secret", "Class", "../secret.html"),
    ]
    with closing(sqlite3.connect(workspace.folder / "Tea.docset/Contents/Resources/docSet.dsidx")) as db:
        db.execute("create table given(name, type, path)")
        db.executemany("insert into given values (?, ?, ?)", rows)
        db.executescript(schema)
    assert workspace.run("add", workspace.folder / "Tea.docset").status == 0
    base = workspace.build()
    assert names(base, language="javascript") == ["Rope", "cut", "str.glue"]
    assert base.search("split a string").hits[0].url == f"{URL}all%20strings.html#cut"
    assert (said(base.show("cut")), said(base.show("glue"))) == ("Splits a string.\nAt commas.", "Joins strings.")
    assert (said(base.show("Rope")), base.show("glue").url) == ("Long.", f"{URL}all%20strings.html")
    assert "Many." in said(base.show("all strings.html"))

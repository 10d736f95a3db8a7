"""Input of the kinds that bench/fuzz.py makes: each is read rightly or is one warning, and the build goes on."""

import json

import pytest

from kb.ingest.files import Indexed, ReadSettings, SourceFile
from kb.ingest.readers.registry import read_file
from kb.ingest.sites.conf import UNKNOWN, read_conf
from kb.names.existence import Answer, exists
from kb.render.html.entry import entry_html

HUGE = "0x" + "f" * 5000
DEEP = "> " * 200 + "Steep."
SPACES = " " * 50_000
SPARSE = "<table>" + "<tr><td colspan=100 rowspan=999>a" * 100
ISSUE = {"url": "https://github.com/tea/pot/issues/1", "number": 1, "title": "Leak", "body": "It drips."}


def maker(comment="Boils.", statement=""):
    return f"""
        class BoilOpMaker : public OpProtoAndCheckerMaker {{
          void Make() {{ {statement} AddInput("X", "Water."); AddComment(R"DOC({comment})DOC"); }}
        }};
        REGISTER_OPERATOR(boil, BoilOp, BoilOpMaker);
    """


def warnings_of(base):
    return [warning.message for warning in base.status().warnings]


def read(name, text):
    return read_file(SourceFile(name, text.encode()))


def test_a_number_too_long_for_decimal_is_shown_in_hexadecimal(workspace):
    code = f"from dataclasses import *\n@dataclass\nclass Key:\n    prime: int = field(default={HUGE})\n"
    base = workspace.build({"tea/__init__.py": code})
    assert base.show("tea.Key").params[0].default.startswith("0xffff")
    assert [misuse.line for misuse in base.check(f"import tea\ntea.Key({HUGE}, 2)")] == [2]


def test_half_a_character_in_conf_py_stops_no_build(workspace):
    conf = 'exclude_patterns = ["a\\ud800"]\nintersphinx_mapping = {"b\\ud800": 1}\nintersphinx_mapping["\\udfff"] = 2'
    assert read_conf(conf) == {"exclude_patterns": [UNKNOWN], "intersphinx_mapping": {UNKNOWN: 2}}
    assert workspace.build({"conf.py": conf, "a.rst": "Tea\n===\n"}).show("a.rst").title == "Tea"


def test_a_paconvert_item_with_no_name_is_skipped():
    item = {"Matcher": "ChangePrefixMatcher"}
    reading = read("api_mapping.json", json.dumps({"": item, "torch.abs": item}))
    assert len(reading.drafts) == 1
    assert [problem.message.partition(".")[0] for problem in reading.problems] == ["an item with no name is skipped"]


def test_a_description_or_comment_that_is_nested_too_deeply_is_shown_as_typed(workspace):
    thread = json.dumps(ISSUE | {"comments": [{"author": {"login": "kim"}, "body": DEEP}]})
    base = workspace.build({"boil.cc": maker(DEEP), "1.json": thread})
    assert warnings_of(base) == []
    pages = [entry_html(base.show(entry.id)) for entry in base.entries().entries]
    assert ["&gt; &gt; Steep." in page for page in pages] == [True, True]


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        (maker(statement="|-" * 20_000), "has too many syntax errors"),
        (maker(statement='auto a = {a}; AddAttr<int>("n", "").SetDefault(a);'), 'operator "boil" is nested too deeply'),
        (maker(SPARSE), 'operator "boil" has a table with more than 100,000'),
    ],
    ids=["errors", "loop", "table"],
)
def test_cpp_that_cannot_be_read_is_one_warning(workspace, code, warning):
    base = workspace.build({"boil.cc": code, "a.md": "# Tea"})
    assert [message[: len(warning)] for message in warnings_of(base)] == [warning]
    assert base.show("a.md").title == "Tea"


def test_a_long_text_in_cpp_is_read_whole(workspace):
    comment = "把水烧开, then wait." * 200
    assert workspace.build({"boil.cc": maker(comment)}).show("boil").texts[0].sections[0].plain == comment


def test_nesting_is_counted_through_the_blocks_of_extensions():
    level = "<blockquote>" * 100 + "\n"
    (problem,) = read("a.md", f"{level}!!! note\n    {level}    Steep.").problems
    assert problem.message.startswith("nested more than 64 levels")
    assert not read("a.md", f"{level}!!! note\n    Steep.").problems


@pytest.mark.parametrize("table", [SPARSE, "<table><tr>" + "<td>a" * 400 + "<tr><td>b" * 400], ids=["spans", "ragged"])
def test_a_table_that_is_nearly_all_gaps_is_refused(table):
    (problem,) = read("a.md", table).problems
    assert problem.message == "has a table with more than 100,000 missing or merged cells. Split it."


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("a.md", f'!!! note{SPACES}"Hot"{SPACES}\n    Tea.', "Hot Tea."),
        ("a.md", f":::tip{SPACES}Hot{SPACES}tea\nPour.\n:::", "Hot tea Pour."),
        ("a.mdx", "import {\n" * 5000 + "\nTea.", "Tea."),
        ("a.mdx", "{/*\n" * 5000 + "\nTea.", "Tea."),
        ("a.mdx", "Tea <Cup />" + "`" * 5000, "Tea " + "`" * 5000),
    ],
    ids=["box", "container", "imports", "comments", "backticks"],
)
def test_a_long_run_of_one_mark_is_read(name, text, shown):
    assert " ".join(read(name, text).drafts[0].text.sections[0].plain.split()) == shown


@pytest.mark.parametrize("page", ["", "\n", "<!doctype html><html><head><title>Te"])
def test_a_built_page_without_a_body_is_one_warning(page):
    assert [problem.message[:8] for problem in read("a.html", page).problems] == ["is empty"]


def test_an_indexed_anchor_may_be_on_a_tag_of_any_name():
    page = b'<h1>Tea</h1><o:p id="boil">boil</o:p><p>Boils.</p><x,y id="pour">pour</x,y><p>Pours.</p>'
    index = tuple(Indexed(name, "function", "c", name) for name in ("boil", "pour"))
    reading = read_file(SourceFile("a.html", page, ReadSettings(index=index)))
    assert [draft.title for draft in reading.drafts] == ["Tea", "boil", "pour"]


def test_a_header_that_was_copied_from_a_web_page_keeps_its_fields():
    reading = read("pep-0009.rst", "PEP:\xa09\nTitle:\xa0Tea\nStatus:\xa0Final\n\nAbstract\n========\n")
    assert (reading.drafts[0].title, reading.problems) == ("Tea", ())


@pytest.mark.parametrize("value", ["<date>2020Z</date>", "<date>May</date>", "<key>a</key>"])
def test_a_docset_is_read_without_its_damaged_settings(workspace, value):
    files = {"Info.plist": f"<plist>{value}</plist>", "Resources/Documents/a.html": "<h1>Tea</h1>"}
    workspace.write(files | {"Resources/docSet.dsidx": b""}, under="docs/Contents")
    assert workspace.build().show("a.html").title == "Tea"


def test_long_runs_in_a_decision_and_in_a_translation_are_audited(workspace):
    word, escaped = "a" * 100_000, '\\"' * 50_000
    files = {
        "adr/0001-tea.md": f"---\nstatus: accepted\nsupersedes: '{'[' * 100_000}'\n---\n# Tea\n",
        "en/a.md": f"# Tea\n\n{word}\n\n```js\n{escaped}\n```\n\n## Pour\n\nSlowly.\n",
        "zh/a.md": f"# 茶\n\n```js\n{escaped}\n```\n",
    }
    workspace.build(files)
    found = workspace.run("audit", "--select", "translation-*", "--json").json["findings"]
    assert [finding["rule"] for finding in found] == ["translation-missing-section"]


def test_a_function_that_calls_itself_many_times_is_followed_once(workspace):
    calls = "    if node.left:\n        walk(node.left, **options)\n" * 12
    new = f"def walk(node, **options):\n{calls}    if 'deep' in options:\n        raise TypeError('deep is gone.')\n"
    workspace.write({"old/tea/__init__.py": "def walk(node, *, deep=0): ...", "new/tea/__init__.py": new})
    changes = workspace.run("diff", *(workspace.folder / "docs" / name for name in ("old", "new")), "--json").json
    assert [change["breaking"] for change in changes["changes"] if change["param"] == "deep"] == [True]
    assert "deep is gone" in json.dumps(changes)


def test_half_a_character_in_cpp_stays_as_typed(workspace):
    base = workspace.build({"boil.cc": maker(statement=r'AddInput("Y", "\ud800 caf\u00e9");')})
    assert base.show("boil").params[0].description == r"\ud800 café"


@pytest.mark.parametrize("text", ["9" * 30 + ". Tea", f".. list-table::\n   :header-rows: {'9' * 5000}\n\n   * - Tea"])
def test_a_huge_number_in_markup_keeps_the_text(text):
    assert "Tea" in read("a.rst", f"A\n=\n\n{text}\n").drafts[0].text.sections[0].plain


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mkdocs.yml", "site_name: a\ndocs_dir: .\nplugins:\n- exclude:\n    glob: {}"),
        ("_config.yml", "exclude: {}"),
        ("conf.py", "exclude_patterns = {}"),
    ],
)
def test_brackets_that_nothing_closes_are_letters_of_a_pattern(workspace, name, settings):
    globs = json.dumps(["[" * 20_000, "[ab][.*"])
    base = workspace.build({name: settings.format(globs), "a[.md": "# A", "c[.md": "# C"})
    assert [bool(base.show(path).unpublished) for path in ("a[.md", "c[.md")] == [True, False]


@pytest.mark.parametrize("name", ["pyproject.toml", "hugo.toml"])
@pytest.mark.parametrize("value", ["[" * 2000, "1" * 5000], ids=["deep", "long"])
def test_toml_that_python_cannot_hold_stops_no_build(workspace, name, value):
    base = workspace.build({"mkdocs.yml": "site_name: a", "docs/a.md": "# Tea", name: f"a = {value}"})
    assert base.show("a.md").title == "Tea"


@pytest.mark.parametrize("regex", [r"\pL", "a{99999999999}", "(?a)(?u)a", "(" * 2000], ids=range(4))
def test_a_pattern_of_exclusions_that_python_refuses_gives_a_warning(workspace, regex):
    base = workspace.build({"hugo.toml": f"ignoreFiles = ['{regex}', 'b.md']", "a.md": "# A", "b.md": "# B"})
    assert [bool(base.show(path).unpublished) for path in ("a.md", "b.md")] == [False, True]
    assert ["cannot tell which pages" in warning.message for warning in base.status().warnings] == [True]


def test_a_name_of_thousands_of_parts_is_not_known():
    assert exists("a" + ".b" * 5000, lambda name: None) is Answer.NOT_KNOWN


def test_a_thread_with_a_huge_number_is_named(workspace):
    thread = '{"issue_url": "https://example.org/1", "user": {"login": "a"}, "body": "Tea", "id": ' + "7" * 5000 + "}"
    (warning,) = workspace.build({"pull.json": thread}).status().warnings
    assert "thousands of digits" in warning.message

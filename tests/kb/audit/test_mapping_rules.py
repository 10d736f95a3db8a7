"""Each rule for mappings, on a sound document with one thing changed."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.audit.rules import RULES

EXAMPLES = "### Examples"
ROWS = "| input | x | The array. |\n| dim | axis | The axis. |\n"
FAULTS = [
    ("table-param-not-in-signature", 22, ("| axis |", "| axes |")),
    ("table-param-not-in-signature", 23, ("| out | - |", "| out | _ |")),
    ("signature-param-not-in-table", 6, ("| dim | axis | The axis. |\n", "")),
    ("category-contradicted", 1, ("source has more parameters", "parameters renamed")),
    ("heading-vs-signature", 9, ("new.sum(x,", "new.mean(x,")),
    ("heading-vs-signature", 3, ("] old.total", "] old.totals")),
    ("link-names-other-api", 3, ("old.total.html#old.total", "old.mean.html#old.mean")),
    ("link-names-other-api", 9, ("new/sum.html", "new/mean_cn.html")),
    ("example-syntax", 31, ("a, dim=1", "a，dim=1")),
    ("example-calls-other-api", 34, ("new.sum(a", "new.mean(a")),
    ("example-kwarg-not-in-signature", 34, ("axis=1", "dim=1")),
    ("example-heading-unknown-param", 27, ("#### out:", "#### output:")),
    ("section-heading", 17, ("### Parameters", "### Arguments")),
    ("summary-position", 17, ("Only old has `out`.\n\n### Parameters", "### Parameters\n\nOnly old has `out`.")),
    ("summary-param-not-code", 15, ("Only old has `out`.", "只有 old 有 out 参数。")),
    ("double-backticks", 15, ("`out`", "``out``")),
    ("html-comment", 25, (EXAMPLES, f"<!-- | a | b | -->\n\n{EXAMPLES}")),
    ("bad-fence", 11, ("```python\nnew.sum(x, axis=0, name=None)\n```", "'''python\nnew.sum(x, axis=0)\n'''")),
    ("bad-fence", 29, ("b)\n```\n", "b)\n")),
    ("code-indented", 12, ("\nnew.sum(x", "\n    new.sum(x")),
    ("table-order", 21, (ROWS, "".join(reversed(ROWS.splitlines(True))))),
    ("example-output-names", 34, ("y = new", "z = new")),
    (
        "category-lookalike",
        1,
        ("source has more parameters", "输入参数用法不⼀致", "Parameters", "参数映射", "Examples", "转写示例"),
    ),
]
NO_FAULTS = [
    (),
    ("new/sum.html", "new/index.html"),
    ("generated/old.total.html#old.total", "math.html#id7"),
    ("generated/old.total.html#old.total", "generated/old.Array.total.html"),
    ("out=None)", "out=None, *args, **kwargs)"),
    ("dim=0, *, out=None)", "**kwargs)"),
    ("| out | - |", "| - | name | Its name. |\n| out | - |"),
    ("`out`", "the input `out`, as ``a`b`` shows"),
    ("y = old", "@old.quick()\ndef f():\n    y = old", "y = new", "w = new"),
    ("a, dim=1, out=b", "a, dim=1, ..."),
    ("## [ source", "<!-- Copyright -->\n## [ source"),
]


def faults(workspace, text):
    return [(finding.rule, finding.line) for finding in workspace.build({"old.total.md": text}).audit().findings]


@pytest.mark.parametrize(("rule", "line", "change"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_one_fault_is_one_finding_on_its_line(workspace, document, rule, line, change):
    assert faults(workspace, document(*change)) == [(rule, line)]


@pytest.mark.parametrize("change", NO_FAULTS)
def test_what_only_looks_like_a_fault_is_left_alone(workspace, document, change):
    assert faults(workspace, document(*change)) == []


def test_front_matter_keeps_the_lines_right(workspace, document):
    assert faults(workspace, "---\nby: me\n---\n" + document("axis=1", "dim=1")) == [
        ("example-kwarg-not-in-signature", 37)
    ]


@pytest.mark.parametrize(
    ("note", "wanted"), [("Needs a rewrite.", [("missing-example", 23)]), ("Drop it.", []), ("Not supported.", [])]
)
def test_only_a_rewrite_needs_an_example(workspace, document, note, wanted):
    assert faults(workspace, document("Needs a rewrite.", note).partition(EXAMPLES)[0]) == wanted


def test_a_contradicted_category_is_offered_in_the_documents_words(workspace, document):
    text = document("source has more parameters", "仅参数名不一致")
    findings = workspace.build({"a.md": text}).audit().findings
    assert any(finding.message.endswith('only the source has out. Write "torch 参数更多".') for finding in findings)


def test_the_receiver_of_a_function_is_no_extra_parameter(workspace):
    text = (
        "## [ same parameters ] old.Array.flip\n\n### old.Array.flip\n\n```python\nold.Array.flip(axis)\n```\n\n"
        "### new.flip\n\n```python\nnew.flip(x, axis)\n```\n\n"
        "| old | new | Notes |\n| - | - | - |\n| - | x | The array. |\n| axis | axis | The axis. |\n"
    )
    assert faults(workspace, text) == []


@pytest.mark.parametrize(
    ("reference", "change", "subjects"),
    [
        ("x, axis=0", (), []),
        ("x, axes=0", (), ["axis"]),
        ("x, axis=-1", (), ["axis"]),
        ("x, axis=0, dtype=None", ("name=None", "dtype='int8'"), []),  # Pinned on purpose.
    ],
)
def test_a_signature_is_compared_with_the_reference(workspace, document, reference, change, subjects):
    page = f"sum\n===\n\n.. py:function:: new.sum({reference})\n\nAdds up.\n"
    base = workspace.build({"a.md": document(*change), "sum.rst": page})
    assert [(f.rule, f.severity, f.subject) for f in base.audit().findings] == [
        ("signature-vs-reference", "warning", subject) for subject in subjects
    ]
    assert base.audit("old.total").findings == base.audit().findings


def test_mappings_in_yaml_are_checked_too(workspace):
    text = """
        api_mappings:
          - source_api: old.total
            target_api: new.sum
            category: args-renamed
            source_signature: old.total(input)
            target_signature: new.sum(x)
            params:
              - {source: input, target: y}
    """
    (finding,) = workspace.build({"all.yaml": text}).audit().findings
    assert (finding.rule, finding.line, finding.subject) == ("table-param-not-in-signature", 8, "y")


PIECES = ["```", "'''", "```python", "<!--", "-->", "### Examples", "### old.total", "| a | b |", "|-|-|", "  x(", "``"]


@given(edits=st.lists(st.tuples(st.integers(0, 36), st.sampled_from(PIECES) | st.text(max_size=12), st.booleans())))
def test_a_fix_leaves_nothing_to_fix_in_any_document(workspace, document, edits):
    lines = document().split("\n")
    for index, piece, replaces in edits:
        lines[index : index + replaces] = [piece]
    workspace.write({"a.md": "\n".join(lines).encode()})
    ran = workspace.run("audit", workspace.folder / "docs/a.md", "--fix", "--json", "--no-blame")
    if "\0" in "".join(lines):
        assert (ran.status, "NUL bytes" in ran.err) == (2, True)
    else:
        assert [finding for finding in ran.json["findings"] if finding["fixable"]] == []
        assert (workspace.folder / "docs/a.md").read_bytes().count(b"\n") == "\n".join(lines).count("\n")


def test_the_manual_lists_every_rule_in_order_with_its_severity():
    manual = (Path(__file__).parents[3] / "docs/audit-rules.md").read_text("utf-8")
    listed = re.findall(r"^### (\S+)\n\n(\w+)", manual, re.MULTILINE)
    assert listed == [(rule.name, rule.severity.capitalize()) for rule in RULES]


@pytest.mark.parametrize(
    ("category", "dialect", "is_found"),
    [
        ("source has more parameters", None, True),
        ("torch 参数更多", None, False),
        ("more", "categories: {source-more-args: more}\nignored_params: {source: name}", False),
        ("torch 参数更多", "categories: {source-more-args: torch 参数更多}", False),
        ("torch 参数更多", "categories: {source-more-args: torch 参数更多}\nignored_params: {source: []}", True),
    ],
)
def test_the_dialect_says_which_parameters_need_no_row(workspace, document, category, dialect, is_found):
    if dialect:
        workspace.write({"own.yaml": dialect + "\nsections: {params: Parameters}"}, under=".")
        workspace.configure({"name": "docs", "path": "docs", "dialect": "own.yaml"})
    text = document("source has more parameters", category, "out=None)", "out=None, name=None)")
    assert (("signature-param-not-in-table", 6) in faults(workspace, text)) == is_found

"""--fix and --diff."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

UNTIDY = (
    *("`out`", "``out``", "### Parameters", "### Arguments"),
    *("```python\nnew.sum(x, axis=0, name=None)\n```", "'''python\n    new.sum(x, axis=0, name=None)\n'''"),
    *(
        "| input | x | The array. |\n| dim | axis | The axis. |",
        "| dim | axis | The axis. |\n| input | x | The array. |",
    ),
)


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_fix_corrects_form_and_changes_no_other_byte(workspace, document, start, end):
    def saved(text):
        return (start + text.replace("axis=1", "dim=1").rstrip().replace("\n", end) + "  ").encode()

    workspace.write({"a.md": saved(document(*UNTIDY))})
    ran = workspace.run("audit", "--fix", "--json")
    assert Path("docs/a.md").read_bytes() == saved(document())
    assert "Fixed 5 findings in 1 file." in ran.err
    assert [finding["rule"] for finding in ran.json["findings"]] == ["example-kwarg-not-in-signature"]


def test_fix_leaves_what_is_ignored_or_suppressed(workspace, document):
    workspace.configure(audit={"suppress": {"old.total": ["double-backticks"]}})
    workspace.write({"a.md": document(*UNTIDY)})
    workspace.run("audit", "--fix", "--ignore", "section-heading")
    assert Path("docs/a.md").read_text() == document(*UNTIDY[:4])


def test_diff_changes_nothing_and_is_a_patch_that_applies(alone, document):
    status, out, _ = alone({"a.md": document(*UNTIDY).rstrip().replace("\n", "\r\n")}, "a.md", "--diff")
    assert (status, Path("a.md").read_text()) == (1, document(*UNTIDY).rstrip())
    subprocess.run(["git", "apply"], input=out.encode(), check=True, capture_output=True)
    assert Path("a.md").read_text() == document().rstrip()
    assert alone({}, "a.md", "--diff")[:2] == (0, "")


# Each looks like a fault of form, and is none.
BLOCKS = [
    "```diff\n a = 1\n b = 2\n```",
    "```yaml\n  key: 1\n```",
    "```text\n   1 | ``a``\n```",
    "```\n   total\n   12 3\n```",
    "```python\ns = '``a``'\n```",
    "Then:\n\n    s = '``a``'\n\n    t = ``b``",
    "Then:\n\n\t``a``",
    "Then:\n\n    " + "'" * 3 + "\n        ``a``\n    " + "'" * 3,
    "> ```rst\n> ``a``\n> ```",
    "$$\n\\text{``a'' ``b''}\n$$",
    "\\[\n``a``\n\\]",
    "\\begin{align}\n``a``\n\\end{align}",
    "<pre>\n``a``\n</pre>",
    "[a]: https://example.org/``a``",
    "A stray ` and\n``a`` too.",
]
SPANS = [
    "$\\text{``a'' ``b''}$",
    "$$``a``$$",
    "\\(``a``\\)",
    "[x](https://example.org/``a``)",
    "![x](https://example.org/(b)``a``.png)",
    "<https://example.org/``a``>",
    "https://example.org/?q=``a``",
    '<a href="https://example.org/``a``">x</a>',
    "<code>``a``</code>",
    "<!-- ``a`` -->",
    "``a`b``",
    "```a```",
    "\\`\\`a\\`\\`",
    "数组",
]


@settings(max_examples=40)
@given(
    st.sets(st.sampled_from(range(0, len(UNTIDY), 2)), min_size=1),
    st.lists(st.sampled_from(BLOCKS), max_size=5),
    st.lists(st.sampled_from(SPANS), max_size=4),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_fix_changes_only_the_span_of_its_fault(alone, document, faults, blocks, spans, end):
    def saved(*changes):
        before, after = " ".join(spans[::2]), " ".join(spans[1::2])
        text = document(*changes, "Only old has ", f"Only {before} has ", "`.\n", f"` {after} .\n")
        return "\n".join([text, "### Notes", *(f"\n{block}" for block in blocks)]).replace("\n", end).encode()

    alone({"a.md": saved(*(text for fault in faults for text in UNTIDY[fault : fault + 2]))}, "a.md", "--fix")
    assert Path("a.md").read_bytes() == saved()


@pytest.mark.parametrize("block", BLOCKS + [f"See {span}" for span in SPANS])
def test_code_maths_and_addresses_have_nothing_to_fix(alone, document, block):
    assert alone({"a.md": f"{document()}\n### Notes\n\n{block}\n"}, "a.md", "--diff")[:2] == (0, "")


@pytest.mark.parametrize(
    ("sound", "faulty", "fixed"),
    [
        ("### Parameters", '### <a id="Arguments"></a>Arguments', '### <a id="Arguments"></a>Parameters'),
        (
            "[ source has more parameters ] old.total",
            "[ 参数不⼀致 ] [old.total](https://example.org/⼀)",
            "[ 参数不一致 ] [old.total](https://example.org/⼀)",
        ),
    ],
)
def test_a_fix_in_a_heading_leaves_its_addresses(alone, document, sound, faulty, fixed):
    alone({"a.md": document(sound, faulty)}, "a.md", "--fix")
    assert Path("a.md").read_text() == document(sound, fixed)


@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_fix_keeps_mode_and_owner(workspace, document, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    workspace.write({"a.md": document(*UNTIDY)})
    file = Path("docs/a.md")
    if os.geteuid() == 0:
        os.chown(file, 1234, 4321)
    file.chmod(0o750)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    before = file.stat()
    workspace.run("audit", "--fix")
    after = file.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert (file.read_text(), [path.name for path in file.parent.iterdir()]) == (document(), ["a.md"])


def test_a_file_that_cannot_be_fixed_does_not_stop_the_others(workspace, document):
    workspace.configure({"name": "docs", "path": "docs", "encoding": {"a.md": "utf-16", "b.md": "gb18030"}})
    swapped = ("\ufeff" + document(*UNTIDY)).encode("utf-16-be" if sys.byteorder == "little" else "utf-16-le")
    workspace.write({"a.md": swapped, "b.md": document(*UNTIDY, "The array", "数组").encode("gb18030")})
    assert "a.md was not fixed" in workspace.run("audit", "--fix").err
    assert Path("docs/a.md").read_bytes() == swapped
    assert Path("docs/b.md").read_text("gb18030") == document("The array", "数组")

"""kb's edits of kb.yaml change what they are for, and lose nothing else."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kb
from kb.config.edit import edit_config
from kb.config.load import load_config, parse_config
from kb.config.splicing import with_label, with_source, without_label

ONE = "sources:\n  - name: docs\n    path: docs\n"


@pytest.fixture
def project(workspace):
    workspace.build({f"{name}.md": f"# {name}\n" for name in "abc"})
    workspace.write({"n.md": "# Note\n"}, under="notes")
    return workspace


def after(project, text, *arguments):
    project.project.config.write_text(text, "utf-8")
    ran = project.run(*arguments)
    assert ran.status == 0, ran.err
    return project.project.config.read_text("utf-8")


def test_a_list_keeps_its_comments_and_the_lines_of_the_tags_that_stay(project):
    before = "labels:\n  docs:a.md:  # Why\n    # In May\n    - design-doc  # Old\n    - dev-standard # Stays\n# End\n"
    assert after(project, ONE + before, "tag", "a.md", "basic-concept", "dev-standard") == ONE + (
        "labels:\n  docs:a.md:  # Why\n    # In May\n    - basic-concept\n    # Old\n"
        "    - dev-standard # Stays\n# End\n"
    )


def test_a_tab_before_a_comment_stays(project):
    before = "sources:\t# All\n  - name: docs\t# Ours\n    path: docs\nlabels:\n  docs:a.md: [dev-standard]\t# Why\n"
    assert after(project, before, "tag", "a.md", "design-doc") == before.replace("dev-standard", "design-doc")
    assert after(project, before, "add", project.folder / "notes").count("\t") == 3


@pytest.mark.parametrize("shared", ["&same [design-doc]", "&same\n    - design-doc", "&same design-doc"])
@pytest.mark.parametrize("tags", [("dev-standard",), ()])
def test_label_that_an_anchor_shares_is_left_for_a_hand_edit_and_its_alias_is_not(project, shared, tags):
    text = f"{ONE}labels:\n  docs:a.md: {shared}\n  docs:b.md: *same\n"
    project.project.config.write_text(text)
    assert "by hand" in project.run("tag", "a.md", *(tags or ["--remove"])).err
    assert project.project.config.read_text() == text
    after(project, text, "tag", "b.md", *(tags or ["--remove"]))
    labels = load_config(project.project).labels
    assert (labels["docs:a.md"], labels.get("docs:b.md", ())) == (("design-doc",), tags)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("sources: [{name: docs, path: docs}]", ["add", "notes"]),
        ("sources: [{name: docs, path: docs}]", ["remove", "docs"]),
        ('{"sources": [{"name": "docs", "path": "docs"}]}', ["tag", "a.md", "design-doc"]),
        (ONE + "labels: {'docs:b.md': []}", ["tag", "a.md", "design-doc"]),
        (ONE + "labels: {'docs:b.md': []}", ["tag", "b.md", "--remove"]),
    ],
)
def test_sources_and_labels_inside_brackets_are_left_for_a_hand_edit(project, monkeypatch, text, arguments):
    monkeypatch.chdir(project.folder)
    project.project.config.write_text(text)
    ran = project.run(*arguments)
    assert (ran.status, "inside brackets" in ran.err, project.project.config.read_text()) == (2, True, text)


VALUES = [
    *(
        " [x, y]@",
        " x@",
        "@",
        " [@\n      x,@\n      y@\n    ]@",
        "@\n  - x@\n  @\n  - y@",
        "@\n    @\n    - y@\n\n    - x",
    ),
    *(" &N [x]@", " &N@\n    - x@\n    - 'a # b'@", " [&N x, y]@"),
]
TAGS = st.none() | st.lists(st.sampled_from("xyz"), unique=True).map(tuple)


@given(
    st.lists(st.sampled_from(VALUES), max_size=3),
    st.sampled_from(["", "  # C", "\t# C"]),
    st.lists(st.tuples(st.integers(0, 4), TAGS), min_size=1, max_size=3),
    st.sampled_from(["", "\n", "\n# Last\naudit: {math: katex}\n"]),
)
def test_any_edit_of_a_label_changes_that_label_and_keeps_every_comment(values, comment, edits, end):
    lines = [f'  "d:{index}.md":{value.replace("N", f"n{index}")}' for index, value in enumerate(values)]
    text = re.sub(r"(?m)^ +\t", "  ", "\n".join([ONE + "labels:@", *lines]).replace("@", comment) + end)
    labels, comments = dict(parse_config(text).labels), text.count("# C") + text.count("# Last")
    for index, tags in edits:
        key = f"d:{index}.md"
        text = without_label(text, key) if tags is None else with_label(text, key, tags)
        labels = {name: value for name, value in (labels | {key: tags}).items() if value is not None}
        assert parse_config(text).labels == labels
        assert text.count("# C") + text.count("# Last") == comments


def test_an_edit_keeps_line_ends_and_the_byte_order_mark(project):
    before = b"\xef\xbb\xbf# Ours\r\nsources:\r\n- {name: docs, path: docs}  # main\r\n"
    project.project.config.write_bytes(before)
    project.run("tag", "a.md", "design-doc")
    assert project.project.config.read_bytes() == before + b'labels:\r\n  "docs:a.md": [design-doc]\r\n'


def test_an_edit_that_would_be_invalid_is_not_written(project):
    before = project.project.config.read_text()
    with pytest.raises(kb.KbError):
        edit_config(project.project, lambda edited: edited.change(with_source(edited.text, {"name": "docs"})))
    assert project.project.config.read_text() == before


def test_an_edit_is_applied_again_to_a_file_that_was_saved_meanwhile(project):
    saves = [ONE + "# By hand\n"]

    def edit(edited):
        edited.change(with_label(edited.text, "docs:a.md", ()), labels={"docs:a.md": ()})
        if saves:
            project.project.config.write_text(saves.pop())

    edit_config(project.project, edit)
    assert project.project.config.read_text() == ONE + 'labels:\n  "docs:a.md": []\n# By hand\n'


def saving_during_the_build(project, text):
    saves = [text]
    return kb.Project(project.folder, progress=lambda *_: saves and project.project.config.write_text(saves.pop()))


def test_a_file_saved_while_add_builds_keeps_both_changes(project):
    by_hand = ONE + "    exclude: [b.md]  # By hand\n"
    saving_during_the_build(project, by_hand).add(str(project.folder / "notes"))
    assert project.project.config.read_text() == by_hand + "  - name: notes\n    path: notes\n"
    with kb.open(project.folder) as base:
        assert sorted(entry.title for entry in base.entries().entries) == ["Note", "a", "c"]


def test_add_stops_and_says_why_if_the_saved_file_is_half_typed(project):
    with pytest.raises(kb.KbError, match=r"changed during the build.*kb\.yaml:2"):
        saving_during_the_build(project, "sources: [\n").add(str(project.folder / "notes"))
    assert project.project.config.read_text() == "sources: [\n"

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.globs import glob_spec
from kb.ingest.classify.labels import matching_paths

PAGE = "# Pool\n\nBlocks wait here.\n"
PATHS = ["README.md", "a/README.md", "a/[id].md", "a/b/c.md", "café.md"]


def labelled(workspace, labels):
    workspace.configure(labels=labels)
    base = workspace.build(dict.fromkeys(PATHS, PAGE))
    rows = {row.path: row.tag for row in base.triage(everything=True) if row.by == "label"}
    return rows, [(warning.path, warning.message) for warning in base.status().warnings]


@pytest.mark.parametrize(
    ("key", "paths"),
    [
        ("docs:README.md", ["README.md"]),
        ("docs:a/[id].md", ["a/[id].md"]),
        ("docs: ./a/b/c.md", ["a/b/c.md"]),
        ("docs:a\\b\\c.md", ["a/b/c.md"]),
        ("docs:cafe\u0301.md", ["café.md"]),
        ("docs:a/*.md", ["a/README.md", "a/[id].md"]),
        ("docs:a/b/", ["a/b/c.md"]),
        ("docs:a", PATHS[1:4]),
        ("docs:**", PATHS),
    ],
)
def test_label_names_a_file_a_folder_or_a_glob(workspace, key, paths):
    assert labelled(workspace, {key: ["design-doc"]}) == (dict.fromkeys(paths, "design-doc"), [])


def test_own_label_wins_over_a_glob_and_a_later_glob_over_an_earlier(workspace):
    labels = {"docs:a/**": ["design-doc"], "docs:a/README.md": ["dev-standard"], "docs:a/[Rb]*": ["basic-concept"]}
    rows, _ = labelled(workspace, labels)
    assert rows == {"a/README.md": "dev-standard", "a/[id].md": "design-doc", "a/b/c.md": "basic-concept"}


@pytest.mark.parametrize(
    ("key", "tag", "said"),
    [
        ("docs:gone.md", "design-doc", 'the label "docs:gone.md" matches no page'),
        ("docs:[z-a].md", "design-doc", 'the label "docs:[z-a].md" matches no page'),
        ("docs:c.md", "design-doc", 'change the label to "docs:a/b/c.md"'),
        ("guide:README.md", "design-doc", 'no source named "guide"'),
        ("README.md", "design-doc", "SOURCE:PATH"),
        ("docs:README.md", "desing-doc", 'Did you mean "design-doc"?'),
    ],
)
def test_label_that_cannot_apply_is_reported(workspace, key, tag, said):
    rows, warnings = labelled(workspace, {key: [tag]})
    assert (rows, [(path, said in message) for path, message in warnings]) == ({}, [("kb.yaml", True)])


NAMES = ["guide", "Guide", "notes", "notes.md", "a.md"]


@given(
    st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3).map("/".join), min_size=8, unique=True),
    st.lists(st.sampled_from([*NAMES, "/", "/", "*", "**", "?", "[gG]uide", "[!x]"]), min_size=1, max_size=4),
)
def test_index_of_paths_finds_all_that_a_glob_matches(paths, pieces):
    pattern = "".join(pieces) + "*"
    assert matching_paths(pattern, paths) == list(glob_spec([pattern]).match_files(paths))

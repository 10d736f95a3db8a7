"""What a file says is read as it was typed, or a warning says why not."""

import json
from textwrap import indent

import pytest
import yaml

from kb.ingest.files import SourceFile
from kb.ingest.readers.registry import read_file

TITLES = ["3.10", "No", "on", "true", "12:30", "010", "0x1F", "1_000", "1e3", ".inf", "NULL", "2024-03-01", "="]
REGISTRIES = [
    {"api_mappings": [{"source_api": "f", "target_api": "b.f"}]},
    [{"op": "f", "args": "(Tensor x, int n=1)", "output": "Tensor(out)"}],
    [{"func": "f(Tensor self, int n=1) -> Tensor"}],
    [{"name": "f", "signature": "Tensor (Tensor x, Int32 n=1) => F"}],
    [{"type": "f", "inputs": [{"name": "x"}], "layer_attr": [{"name": "n"}]}],
]
LAYOUTS = {
    "indented": lambda value: indent(yaml.safe_dump(value), "  "),
    "flow": lambda value: yaml.safe_dump(value, default_flow_style=True),
    "flow items": lambda value: yaml.safe_dump(value, default_flow_style=None),
    "json": json.dumps,
    "nested": lambda value: yaml.safe_dump({"project": {"tables": value}}),
}
ISSUE = "https://github.com/acme/pool/issues/7"


def read(path, text):
    return read_file(SourceFile(path, text.encode()))


def names(reading):
    return [draft.name for draft in reading.drafts]


def issue(*comments, **fields):
    return {"number": 7, "title": "Pool", "body": "Opening.", "url": ISSUE, "comments": list(comments)} | fields


@pytest.mark.parametrize("title", TITLES)
def test_a_title_stays_as_typed(title):
    assert read("a.md", f"---\ntitle: {title}\n---\nText.").drafts[0].title == title
    nav = f"site_name: {title}\nnav:\n- {title}:\n  - {title}: a.md\n"
    (listing,) = read("mkdocs.yml", nav).listings
    assert (listing.headings, listing.title, listing.line) == ((title, title), title, 4)


def test_other_front_matter_stays_as_typed():
    (draft,) = read("a.md", "---\ntitle:\nsince: 3.10\ntags: [no]\ndraft: true\n---\n# Head").drafts
    assert (draft.title, draft.properties) == ("Head", (("since", "3.10"), ("tags", "no"), ("draft", "True")))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("value", REGISTRIES)
def test_mappings_and_operators_are_read_in_any_layout(value, layout):
    reading = read("a.yaml", LAYOUTS[layout](value))
    assert (names(reading), reading.problems) == (["f"], ())


def test_two_lists_of_mappings_are_both_read():
    assert names(read("a.yaml", "api_mappings:\n- source_api: f\napi_mappings:\n- source_api: g\n")) == ["f", "g"]


@pytest.mark.parametrize(
    "text",
    [
        "api_mappings:\n- source_api: f\n  source_api: g\n",
        "- op: f\n  args: (Tensor x)\n  op: g\n  output: Tensor\n",
    ],
)
def test_a_key_given_twice_is_a_warning(text):
    reading = read("a.yaml", text)
    assert (names(reading), [(p.line, "given twice" in p.message) for p in reading.problems]) == (["g"], [(3, True)])


def test_pending_and_minimized_comments_are_left_out():
    review = {"id": 5, "body": "Draft.", "state": "PENDING", "html_url": ISSUE}
    inline = {"diff_hunk": "", "body": "Draft note.", "html_url": ISSUE, "pull_request_review_id": 5}
    thread = issue({"body": "Spam.", "isMinimized": True}, {"body": "Kept.", "isMinimized": False}, reviews=[review])
    (draft,) = read("t.json", json.dumps([thread, inline, review])).drafts
    assert [comment.markdown for comment in draft.comments] == ["Opening.", "Kept."]


@pytest.mark.parametrize(("count", "listed", "warns"), [(100, True, 1), (99, True, 0), (101, True, 0), (100, False, 0)])
def test_a_listed_thread_with_a_full_page_of_comments_may_be_cut(count, listed, warns):
    thread = issue(*({"body": f"Comment {n}."} for n in range(count)))
    reading = read("t.json", json.dumps([thread] if listed else thread))
    assert len(reading.drafts[0].comments) == count + 1
    assert ["gh issue view 7" in problem.message for problem in reading.problems] == [True] * warns

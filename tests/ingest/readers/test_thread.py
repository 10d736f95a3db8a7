import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.ingest.files import SourceFile
from kb.ingest.readers.registry import read_file
from kb.model import tree
from kb.render.plain.document import words
from kb.text.markdown import parse

URL = "https://github.com/acme/pool/pull/7"


def pull(**fields):
    return {
        "number": 7,
        "title": "Add a pool",
        "body": "Blocks are reused.",
        "state": "MERGED",
        "url": URL,
        "createdAt": "2024-03-01T08:00:00Z",
        "author": {"login": "proposer"},
        "labels": [{"name": "design"}],
        "comments": [],
        "reviews": [],
    } | fields


def said(body, day, **fields):
    return {"author": {"login": "reviewer"}, "body": body, "createdAt": f"2024-03-{day:02}T08:00:00Z"} | fields


def inline(number, body, **fields):
    return {
        "id": number,
        "path": "docs/pool.md",
        "diff_hunk": "@@ -0,0 +1,2 @@\n+# Pool\n+It never shrinks.",
        "body": body,
        "created_at": f"2024-03-{number:02}T09:00:00Z",
        "pull_request_url": "https://api.github.com/repos/acme/pool/pulls/7",
        "user": {"login": "reviewer"},
    } | fields


def read(value):
    return read_file(SourceFile("t.json", value if isinstance(value, bytes) else json.dumps(value).encode()))


def bodies(value):
    return [comment.markdown for draft in read(value).drafts for comment in draft.comments]


def test_pull_request_has_its_facts_and_its_comments_by_date():
    reviews = [
        {"author": None, "body": "", "state": "APPROVED", "submittedAt": "2024-03-09T08:00:00Z"},
        {"author": None, "body": "", "state": "COMMENTED", "submittedAt": "2024-03-02T08:00:00Z"},
        {"author": None, "body": "Too big.", "state": "CHANGES_REQUESTED", "submittedAt": "2024-03-03T08:00:00Z"},
    ]
    (draft,) = read(pull(comments=[said("Smaller\r\nnow.", 4, url=f"{URL}#issuecomment-5")], reviews=reviews)).drafts
    assert (draft.kind, draft.key, draft.title, draft.text.summary) == (
        "thread",
        URL,
        "Add a pool",
        "Blocks are reused.",
    )
    assert dict(draft.properties) == {
        "status": "merged",
        "authors": "proposer",
        "date": "2024-03-01",
        "labels": "design",
    }
    assert [c.markdown for c in draft.comments] == ["Blocks are reused.", "Too big.", "Smaller\nnow.", "Approved."]
    assert [(s.title, s.anchor) for s in draft.text.sections[1:3]] == [
        ("ghost, 2024-03-03", None),
        ("reviewer, 2024-03-04", "issuecomment-5"),
    ]


def test_list_of_issues_gives_a_thread_each():
    issues = [pull(url=f"https://github.com/acme/pool/issues/{number}", body=None) for number in (1, 2)]
    assert [draft.key[-8:] for draft in read(issues).drafts] == ["issues/1", "issues/2"]


@pytest.mark.parametrize(
    "layout",
    [
        lambda a, b: json.dumps([a, b], indent=2).replace("\n", "\r\n"),
        lambda a, b: "\ufeff" + json.dumps([[a], [b]]),
        lambda a, b: json.dumps([a]) + json.dumps([b]),
        lambda a, b: f"{json.dumps(a)}\n{json.dumps(b)}\n",
    ],
)
def test_inline_comments_are_read_however_gh_paged_them(layout):
    (draft,) = read(layout(inline(1, "Why?"), inline(2, "How?", user=None)).encode()).drafts
    assert (draft.key, draft.title) == (URL, "acme/pool#7")
    assert [(c.author, c.markdown) for c in draft.comments] == [("reviewer", "Why?"), (None, "How?")]


def test_reply_follows_the_comment_that_it_answers():
    assert bodies([inline(1, "a"), inline(2, "b"), inline(3, "re a", in_reply_to_id=1)]) == ["a", "re a", "b"]


@pytest.mark.parametrize(
    ("fields", "line", "quote"),
    [
        ({"line": 6}, 6, "3\n4\n5\n6"),
        ({"line": None, "original_line": 6, "original_start_line": 5}, 6, "5\n6"),
        ({"diff_hunk": "@@ -1,2 +1,2 @@\n same\n-old\n+new\n\\ No newline at end of file"}, None, "same\nnew"),
        ({"diff_hunk": "@@ -1,2 +1,2 @@\n same\n+new\n-old"}, None, "same\nold"),
        ({"diff_hunk": ""}, None, None),
    ],
)
def test_quote_is_the_lines_that_the_comment_is_on(fields, line, quote):
    hunk = "@@ -0,0 +1,6 @@" + "".join(f"\n+{number}" for number in range(1, 7))
    (comment,) = read([inline(1, "Why?", diff_hunk=hunk) | fields]).drafts[0].comments
    assert (comment.line, comment.quote) == (line, quote)


def test_enterprise_host_and_rest_issue_give_the_address_in_a_browser():
    address = "https://git.example.org/api/v3/repos/acme/pool/issues/3"
    issue = {"url": address, "number": 3, "title": "Leak", "body": "It leaks.", "comments": 1, "user": {"login": "a"}}
    (draft,) = read([issue, {"issue_url": address, "body": "Mended.", "user": None}]).drafts
    assert (draft.key, len(draft.comments)) == ("https://git.example.org/acme/pool/issues/3", 2)


@pytest.mark.parametrize(
    "data",
    [
        b'{"name": "x", "bugs": {"url": "https://github.com/acme/pool/issues"}}',
        b'[{"number": 1, "title": "Chapter one"}]',
        b'{"login": {"body": "Sign in"}}',
        b'{"compilerOptions": {} // not JSON\n}',
        b'{"title": "Form", "properties": {"age": {"type": "number"}}, // not JSON\n}',
        b"[]",
        b"",
    ],
)
def test_other_json_is_passed_over(data):
    reading = read(data)
    assert (reading.drafts, reading.problems) == ((), ())


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (json.dumps(pull(), sort_keys=True).encode()[:90], "not valid JSON"),
        (json.dumps(pull()).encode("utf-16"), '"encoding"'),
        (pull(url=None), "url among the fields"),
        (pull(comments="none"), '"comments" is not a list'),
        (pull(comments=[said(["x"], 2)]), '"body" is not text'),
        ([inline(1, "Why?", pull_request_url=None)], '"pull_request_url"'),
    ],
)
def test_broken_thread_gets_a_warning_with_the_cause(value, cause):
    reading = read(value)
    assert not reading.drafts
    assert [cause in problem.message for problem in reading.problems] == [True]


def test_broken_thread_does_not_take_its_neighbours_with_it():
    reading = read([pull(url=URL + "1", comments=3.5), pull()])
    assert ([draft.key for draft in reading.drafts], len(reading.problems)) == ([URL], 1)


@given(st.lists(st.lists(st.sampled_from(["```", "# a", "<!--", "<pre>", "$$", "\n", "b", "---", "\t"])).map("".join)))
def test_no_comment_spills_into_the_next(texts):
    (draft,) = read(pull(comments=[said(text, 2 + day % 20) for day, text in enumerate(texts)])).drafts
    headings = [words(block.children) for block in parse(draft.text.markdown) if isinstance(block, tree.Heading)]
    assert headings == [section.title for section in draft.text.sections]
    assert len(headings) == len(draft.comments)

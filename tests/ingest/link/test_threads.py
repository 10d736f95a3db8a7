import json

import pytest

URL = "https://github.com/acme/pool/pull/7"
PULL = {"number": 7, "title": "Add a pool", "body": "Blocks are reused.", "url": URL, "comments": []}


def inline(number, body, path="docs/design/pool.md", **fields):
    return {
        "id": number,
        "path": path,
        "line": 3,
        "diff_hunk": "@@ -0,0 +1,3 @@\n+It never shrinks.",
        "body": body,
        "created_at": f"2024-03-0{number}T09:00:00Z",
        "html_url": f"{URL}#discussion_r{number}",
        "user": {"login": "reviewer"},
    } | fields


def test_files_of_one_thread_are_one_entry_searchable_by_comment(workspace):
    first, second = inline(1, "Does it starve others?"), inline(2, "Rename it.", diff_hunk="@@ -0,0 +1 @@\n+# Pool")
    base = workspace.build(
        {
            "a.json": json.dumps([first, second]),
            "b.json": json.dumps([first, inline(3, "There is a watermark.", in_reply_to_id=1)]),
            "c.json": json.dumps(PULL),
            "d.json": json.dumps([PULL]),
        }
    )
    (hit,) = base.search("watermark").hits
    assert (hit.kind, hit.title, hit.url) == ("thread", "Add a pool", f"{URL}#discussion_r3")
    sections = base.show(hit.id).texts[0].sections
    assert [section.anchor for section in sections[1:]] == ["discussion_r1", "discussion_r3", "discussion_r2"]
    assert len(base.search("reused").hits) == 1


def test_show_lists_the_comments_on_a_page_with_their_quotes(workspace):
    comments = [inline(1, "Does it starve others?"), inline(2, "A typo.", path="src/pool.cc")]
    base = workspace.build({"design/pool.md": "# Pool\n\nIt shrinks now.\n", "t.json": json.dumps(comments)})
    (comment,) = base.show("design/pool.md").comments
    assert (comment.author, comment.line, comment.quote) == ("reviewer", 3, "It never shrinks.")
    shown = workspace.run("show", "design/pool.md").out
    assert "Does it starve others?" in shown
    assert "It never shrinks." in shown


@pytest.mark.parametrize(
    ("path", "pages", "expected"),
    [
        ("docs/design/pool.md", ["pool.md", "design/pool.md"], ["design/pool.md"]),
        ("design/pool.md", ["repository/design/pool.md"], ["repository/design/pool.md"]),
        ("docs/design/pool.md", ["guide/pool.md"], []),
        ("pool.md", ["a/pool.md", "b/pool.md"], []),
        ("tools/README.md", ["README.md"], []),
        ("docs/README.md", ["README.md"], ["README.md"]),
    ],
)
def test_comment_goes_to_the_one_page_that_its_path_names(workspace, path, pages, expected):
    files = dict.fromkeys(pages, "# Pool\n\nText.\n") | {"t.json": json.dumps([inline(1, "Why?", path=path)])}
    base = workspace.build(files)
    assert [page for page in pages if base.show(f"docs:{page}").comments] == expected

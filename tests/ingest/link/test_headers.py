import pytest

FACTS = {"status": ["accepted"], "authors": ["ann", "bo"], "date": ["2024-03-05"]}


def facts(workspace, text, path="design/a.md"):
    properties = workspace.build({path: text + "\n\nBlocks are kept for reuse.\n"}).show(path).properties
    return {key: properties[key] for key in FACTS if key in properties}


@pytest.mark.parametrize(
    "header",
    [
        "---\nstate: Accepted\nauthor: [ann, bo]\ncreation-date: 2024-03-05\n---\n# Pool\n\nStatus: draft",
        "- Start Date: (2024-03-05)\n- Authors: [ann](https://example.org/ann),\n  bo\n- Status: ACCEPTED\n\n# Pool",
        "# Pool\n\n**Status:** Accepted\n**Author(s)**: ann <ann@example.org> and bo\n_Date_: March 5, 2024",
        "# 1. Pool\n\nDate: 2024/3/5\n\n## Status\n\nAccepted\n\n## Authors\n\n* ann\n* bo\n\n## Context",
        "# Pool\n\n| Status | Accepted |\n|---|:--|\n| **Authors** | ann, bo |\n| Created | 05-Mar-2024 |",
        "# Pool\n\n| Authors | Status | Date |\n|---|---|---|\n| ann; bo | Accepted | 2024-03-05 |",
        "# 内存池\n\n> 状态：accepted\n> 作者：ann、bo\n> 日期：2024 年 3 月 5 日",
        "```\nStatus: Accepted\nAuthor: ann, bo\nCreated: 2024-03-05\n```\n\n# Pool",
    ],
)
def test_header_gives_status_authors_and_date(workspace, header):
    assert facts(workspace, header) == FACTS


@pytest.mark.parametrize(
    "header",
    [
        "Pool\n====\n\n:Status: Accepted\n:Authors: ann, bo\n:Date: 2024-03-05",
        "PEP: 1\nAuthor: ann <ann@example.org>,\n        bo\nStatus: Accepted\nCreated: 05-Mar-2024\n\nPool\n====",
    ],
)
def test_header_in_restructuredtext(workspace, header):
    assert facts(workspace, header, "design/a.rst") == FACTS


@pytest.mark.parametrize(
    "text",
    [
        "# Pool\n\nA reply looks like this.\n\n```yaml\nstatus: ready\n```",
        "# Pool\n\n## State\n\nEach block is either free or in use, and the pool keeps a list of the free ones.",
        "# Pool\n\nStatus:\nDate: (fill me in)\n\n## Authors\n\n## Summary",
    ],
)
def test_what_only_looks_like_a_header_gives_nothing(workspace, text):
    assert facts(workspace, text) == {}


def test_ambiguous_date_stays_as_written(workspace):
    assert facts(workspace, "# Pool\n\nDate: 01/02/2024") == {"date": ["01/02/2024"]}

import json

import pytest
from fastapi.testclient import TestClient

import kb
from kb.cli.app import run
from kb.mcp.tools import Search
from kb.server.app import create_app
from kb.tui.subsets import Listing, grouped


def record(title, status, decision="We keep orders in a table."):
    return f"# {title}\n\n## Status\n\n{status}\n\n## Context\n\nOrders get lost.\n\n## Decision\n\n{decision}\n"


def proposal(number, title, *fields):
    header = "\n".join([f"TEP: {number}", f"Title: {title}", "Author: Ann <a@example.org>,\n        Bo", *fields])
    return f"{header}\n\nAbstract\n========\n\nLeaves are weighed. Then they are packed.\n"


# Each pair has a folder, and so numbers, of its own: the first is replaced by the second.
PAIRS = {
    "link": (record("Old", "Superseded by [2. Keep 3 ledgers, not 1](0002-b.md)"), record("New", "Accepted")),
    "newer": (record("Old", "Accepted"), record("New", "Accepted\n\nSupercedes [1. Old](0001-a.md)")),
    "number": (record("Old", "~~Accepted~~ Superseded by ADR-0002 on 2024-03-05"), record("New", "Accepted")),
    "inline": (record("Old", "Accepted"), record("New", "Accepted, supersedes #1")),
    "matter": ('---\nstatus: "superseded by [ADR-2](0002-b.md)"\n---\n# Old\n', record("New", "Accepted")),
    "key": (record("Old", "Accepted"), "---\nstatus: accepted\nsupersedes: [1]\n---\n# New\n"),
    "file": ("---\nstatus: superseded\nsuperseded_by: 0002-b.md\n---\n# Old\n", record("New", "Accepted")),
    "table": (record("Old", "Accepted"), "# New\n\n| Status | Accepted |\n|--|--|\n| Replaces | ADR 1 |\n"),
    "section": (record("Old", "Accepted"), record("New", "Accepted") + "\n## Supersedes\n\n- [Old](0001-a.md)\n"),
    "prose": (record("Old", "Accepted"), record("New", "Accepted", "This decision supersedes ADR 1.")),
}
STATUSES = {
    "Accepted (March 2024)": "accepted",
    "✅ **APPROVED** on 2024-03-05": "accepted",
    "- 2024-04-01 Deprecated\n- 2024-03-05 Accepted": "deprecated",
    "Proposed\n\nAccepted practice differs.": "proposed",
    "Withdrawn": "rejected",
    "Not accepted": "rejected",
    "已采纳": "accepted",
    "Proposed | Accepted | Rejected": None,
    "Accepted values are on and off.": None,
    "Partly superseded by [S](s0.md)": None,
    "Sleeping": None,
}
FILES = {
    "shop/__init__.py": "class OrderLedger:\n    pass\nclass Till:\n    pass\nclass CashBox:\n    pass\n",
    "shop/old.py": "class Till:\n    pass\n",
    "notes/0011-tables.md": record("11. Tables", "Superseded by [12. Ledger](0012-ledger.md)"),
    "notes/0012-ledger.md": record("12. Ledger", "Accepted", "`OrderLedger` has orders, and a CashBox or `Till` cash."),
    "notes/0013-queue.md": record(
        "13. Queue", "Proposed\n\nSupersedes 12", "Orders are accepted.\n\nReplaces 11 jobs."
    ),
    "notes/adr-template.md": record("Title", "Proposed"),
    "notes/madr.md": "# M\n\n## Context and Problem Statement\n\nWhich?\n\n## Decision Outcome\n\nThe second.\n",
    "plugin.md": "---\nstatus: deprecated\n---\n# A plug-in\n\nIt uses `OrderLedger`.\n",
    "others/log.md": "# Log\n\n| Title | Status |\n|--|--|\n| Tables | Accepted |\n| Queue | Proposed |\n",
    "others/words.md": "# Words\n\n## Status\n\n- Proposed: new.\n- Accepted: agreed.\n- Rejected: not agreed.\n",
    "others/reply.md": "# HTTP 202\n\nStatus: 202 Accepted\n",
    "text/0345-slices.md": "- Start Date: 2024-03-05\n- RFC PR #: 345\n\n## Summary\n\nAdd slices.\n\n## Drawbacks\n",
    "text/0346-rows.md": "---\nstage: ready-for-release\n---\n# Summary\n\nAdd rows.\n\n# Motivation\n\n"
    "## The old loader\n\nReplaced by [RFC 345](0345-slices.md).\n\n# Drawbacks\n",
    "late/adr-020-late.md": "# Late\n\n## Context\n\n" + "Words.\n\n" * 50 + "## Decision\n\n## Status\n\nProposed\n",
    "late/adr.template.md": record("Title", "Proposed"),
    "tep-0007.rst": proposal(7, "Tea: Weighing Leaves: By hand", "Status: Superseded", "Superseded-By: 12"),
    "tep-0012.rst": proposal(12, "Scales", "Status: Final", "Created: 05-Mar-2024") + "\nStatus: In use.\n" * 2,
    **{f"{name}/000{n + 1}-{'ab'[n]}.md": text for name, pair in PAIRS.items() for n, text in enumerate(pair)},
    **{f"design/s{n}.md": record("S", status) for n, status in enumerate(STATUSES)},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decisions")
    for path, text in {**FILES, "kb.yaml": "sources: [{name: docs, path: .}]"}.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    kb.Project(folder).build()
    return folder


@pytest.fixture
def base(folder):
    with kb.open(folder) as opened:
        yield opened


def related(entry, relation):
    return [other.path for other in entry.related if other.relation == relation]


def test_status_is_one_of_five_words_or_not_known(base):
    assert [base.show(f"s{n}.md").status for n in range(len(STATUSES))] == list(STATUSES.values())
    assert base.show("s1.md").properties == {"status": ["approved"], "date": ["2024-03-05"]}


def test_either_record_may_say_what_replaced_what(base):
    for name in PAIRS:
        old, new = base.show(f"{name}/0001-a.md"), base.show(f"{name}/0002-b.md")
        assert (old.status, related(old, "superseded-by")) == ("superseded", [new.path]), name
        assert (new.status, related(new, "supersedes")) == ("accepted", [old.path]), name


def test_proposal_replaces_nothing_yet(base):
    assert (base.show("ADR 12").status, related(base.show("ADR 13"), "supersedes")) == ("accepted", [])


def test_header_like_a_peps(base):
    old, new = base.show("TEP 7"), base.show("tep-0012")
    assert (old.title, old.summary, old.tags) == (
        "Tea: Weighing Leaves: By hand",
        "Leaves are weighed.",
        ["design-doc"],
    )
    assert (related(old, "superseded-by"), related(new, "supersedes")) == ([new.path], [old.path])
    assert (new.status, new.serial, new.properties["authors"]) == ("accepted", "TEP 12", ["Ann", "Bo"])


def test_templates_with_no_status_are_design_docs_and_other_pages_are_not(base):
    shown = [base.show(name) for name in ("madr.md", "rfc345", "adr-template.md", "plugin.md")]
    assert [(entry.tags, entry.status) for entry in shown] == [(["design-doc"], None)] * 2 + [([], None)] * 2
    assert base.entries(category="others", tag="design-doc").total == 0
    assert [entry.summary for entry in shown[:2]] == ["The second.", "Add slices."]


def test_an_rfc_with_a_stage_and_no_title(base):
    rows = base.show("0346-rows.md")
    assert (rows.title, rows.status, related(rows, "superseded-by")) == ("346. Rows", "accepted", [])


def test_status_may_follow_the_decision(base):
    assert (base.show("ADR 20").status, base.show("adr.template.md").tags) == ("proposed", [])


def test_number_that_several_have_is_ambiguous(base):
    with pytest.raises(kb.Ambiguous):
        base.show("ADR 1")


def test_old_decision_says_first_what_replaced_it(folder, base, capsys):
    run(["--project", str(folder), "show", "ADR-0011"])
    assert capsys.readouterr().out.split("\n")[1] == "Superseded by 12. Ledger (notes/0012-ledger.md)"
    assert base.show("ADR 11").summary == "We keep orders in a table."


def test_class_lists_the_decisions_that_can_mean_only_it(base):
    names = ("shop.OrderLedger", "shop.CashBox", "shop.Till", "shop.old.Till")
    assert [related(base.show(name), "mentioned-by") for name in names] == [["notes/0012-ledger.md"]] * 2 + [[]] * 2
    assert len(related(base.show("ADR 12"), "mentions")) == 2


def test_every_front_end_filters_by_status(folder, base, capsys):
    wanted = ["notes/0012-ledger.md"]
    for command in (["list", "--status", "accepted"], ["search", "orders", "status:accepted"]):
        run(["--project", str(folder), *command, "--category", "notes", "--json"])
        answer = json.loads(capsys.readouterr().out)
        assert [entry["path"] for entry in answer.get("hits") or answer["entries"]] == wanted
    answer = (
        TestClient(create_app(base, title="Docs")).get("/api/entries?status=accepted&category=notes&facets=true").json()
    )
    assert ([entry["path"] for entry in answer["entries"]], answer["facets"]["status"]) == (wanted, {"accepted": 1})
    assert Search(query="queue ledger", status="proposed").answer(base).count(".md") == 1
    subset = next(one for one in grouped(base.tree(), base.status())["Statuses"] if one.status == "rejected")
    assert [entry.status for entry in Listing(subset).batch(base, "en", 0, 9, meaning=False).entries] == [
        "rejected"
    ] * 2
    with pytest.raises(kb.KbError, match="Use one of: proposed, accepted"):
        base.entries(status="final")


def test_edits_give_what_a_full_build_does(workspace):
    workspace.build({"0001-a.md": record("Old", "Accepted"), "shop/__init__.py": "class Till:\n    pass\n"})
    seen = []
    for said in ("We use a box.", "We use a `Till`.", "We use a `Till`.\n\nSupersedes ADR 1."):
        base = workspace.build({"0002-b.md": record("New", "Accepted") + f"\n{said}\n"})
        seen.append((base.show("ADR 1").status, len(base.show("ADR 2").related)))
    assert seen == [("accepted", 0), ("accepted", 1), ("superseded", 2)]

"""What an export does to the folder that it is given."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from kb.export.formats import FORMATS
from kb.export.static import site as static_site


def contents(folder):
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return {name: gzip.decompress(data) if name.endswith(".gz") else data for name, data in files.items()}


@pytest.fixture
def out(workspace, tmp_path):
    workspace.build({"a.md": "# Anvil\n\nHeavy iron.", "b.md": "# Bellows\n\nMoving air."})
    assert workspace.run("export", tmp_path / "out").status == 0
    return tmp_path / "out"


def test_the_same_store_gives_the_same_bytes_and_no_local_path(site, tmp_path):
    program = "import sys; from kb.cli.app import run; [run(['export', '--format', f, f]) for f in sys.argv[1:]]"
    for seed in "12":
        (tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed, "KB_PROJECT": str(site.project)}
        subprocess.run([sys.executable, "-c", program, *FORMATS], cwd=tmp_path / seed, env=environment, check=True)
    made = contents(tmp_path / "1")
    assert {path.partition("/")[0] for path in made} == set(FORMATS)
    assert made == contents(tmp_path / "2")
    assert not [path for path, data in made.items() if str(site.project.parent).encode() in data]


def test_every_file_fits_the_schema(site):
    schema, manifest = (json.loads((site.export / name).read_bytes()) for name in ("schema.json", "manifest.json"))

    def read(name):
        return json.loads((site.export / "data" / f"{name}.json").read_bytes())

    def check(definition, value):
        jsonschema.Draft202012Validator({**schema, "$ref": f"#/$defs/{definition}"}).validate(value)

    jsonschema.validate(manifest, schema)
    check("Categories", read(manifest["tree"]))
    cards = [card for name in manifest["summaries"] for card in read(name)]
    entries = {key: entry for name in read(manifest["entries"])["files"] for key, entry in read(name).items()}
    assert len(cards) == len(entries) == manifest["count"] == site.base.status().entries
    for card in cards:
        check("Card", card)
        check("EntryPage", entries[card["id"]])


def test_a_new_export_removes_its_old_files_and_no_others(workspace, out):
    theirs = {"CNAME": b"docs", "data/theirs.json": b"{}"}
    for name, data in theirs.items():
        (out / name).write_bytes(data)
    workspace.run("export", out, "--format", "feed")
    workspace.build({"a.md": "# Anvil\n\nCold steel."})
    workspace.run("export", out)
    left = contents(out)
    assert theirs.items() <= left.items()
    assert [name for name, data in left.items() if b"Heavy" in data] == ["feed.json"]


@pytest.mark.parametrize(("is_first", "cause"), [(True, "was not written by kb"), (False, "has changed since")])
def test_a_file_that_is_not_kbs_is_never_replaced(workspace, out, is_first, cause):
    folder = out / "new" if is_first else out
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text("mine")
    before = contents(folder)
    workspace.build({"a.md": "# Anvil\n\nCold steel."})
    ran = workspace.run("export", folder)
    assert ran.status == 2
    assert f"index.html {cause}" in ran.err
    assert contents(folder) == before


def test_a_failed_export_leaves_the_last_one(workspace, out, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    before = contents(out)
    workspace.build({"a.md": "# Anvil\n\nCold steel."})
    monkeypatch.setattr(static_site, "search_index", full_disk)
    assert workspace.run("export", out).err.endswith("\nkb: No space left on device.\n")
    assert contents(out) == before


def test_an_export_cut_short_while_it_moves_files_is_finished_by_the_next(workspace, out, monkeypatch, tmp_path):
    replace = Path.replace

    def interrupted(draft, target):
        if target.name == "manifest.json":
            raise OSError(5, "Input/output error")
        return replace(draft, target)

    before = contents(out)
    workspace.build({"a.md": "# Anvil\n\nCold steel."})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        assert workspace.run("export", out).status == 2
    assert all(contents(out)[name] == data for name, data in before.items() if not name.startswith("."))
    workspace.build({"a.md": "# Anvil\n\nWarm brass."})
    workspace.run("export", out)
    workspace.run("export", tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh")


def test_an_edited_ledger_removes_nothing_outside_the_folder(workspace, out):
    ledger = json.loads((out / ".kb-export.json").read_text())
    (out.parent / "precious").write_bytes((out / "schema.json").read_bytes())
    ledger["static"]["../precious"] = ledger["static"]["schema.json"]
    (out / ".kb-export.json").write_text(json.dumps(ledger))
    assert workspace.run("export", out).status == 0
    assert (out.parent / "precious").exists()


def test_an_export_among_the_documents_is_not_read_back_and_hides_none(workspace):
    workspace.build({"guide/a.md": "# Anvil"})
    ran = workspace.run("export", workspace.folder / "docs" / "guide")
    assert (ran.status, "holds documents" in ran.err) == (2, True)
    assert workspace.run("export", workspace.folder / "docs" / "guide" / "search").status == 0
    assert workspace.build().status().entries == 1


def test_a_filtered_export_has_no_trace_of_the_rest(workspace, tmp_path):
    workspace.configure(*({"name": name, "path": name} for name in ("docs", "more", "backroom")))
    workspace.write({"secret/plan.md": "# Zeppelin\n\nIt uses `lib.lift`."}, under="backroom")
    workspace.write({"b.md": "# Bellows"}, under="more")
    workspace.build({"api.rst": "API\n===\n\n.. py:function:: lib.lift(x)\n\n   Lifts."})
    ran = workspace.run("export", tmp_path / "out", "--source", "docs", "--source", "more", "--json")
    data = b"".join(contents(tmp_path / "out").values()).lower()
    assert ran.json["format"] == "static"
    assert [word for word in (b"lifts", b"bellows", b"zeppelin", b"secret", b"backroom") if word in data] == [
        b"lifts",
        b"bellows",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--format", "pdf"], 2, 'there is no format "pdf". Use one of: static,'),
        (["--source", "nope"], 2, 'there is no source "nope"'),
        (["--kind", "thread"], 1, "no entry matches the filters"),
    ],
)
def test_a_wrong_call_changes_nothing(workspace, out, arguments, status, message):
    before = contents(out)
    ran = workspace.run("export", out, *arguments)
    assert (ran.status, message in ran.err) == (status, True)
    assert contents(out) == before


def test_a_file_is_no_folder(workspace, out):
    assert "is a file. Give a folder" in workspace.run("export", out / "index.html").err


def test_an_entrys_html_is_in_the_table_of_pages_and_not_in_its_record(out):
    read = {path.removeprefix("data/").partition(".")[0]: data for path, data in contents(out).items()}
    manifest = json.loads(read["manifest"])

    def table(name):
        names = json.loads(read[manifest[name]])["files"]
        return {key: row for file in names for key, row in json.loads(read[file]).items()}

    entries, pages = table("entries"), table("pages")
    assert (manifest["version"], entries.keys()) == (2, pages.keys())
    assert sum("Heavy iron." in html for html in pages.values()) == 1
    assert not any("html" in entry for entry in entries.values())

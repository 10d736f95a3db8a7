"""The facts that older formats had among an API's properties, or did not have."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import kb

FIXTURES = Path(__file__).parents[2] / "compatibility"
PROPERTIES = [("defines", "__getattr__"), ("serves", "old older"), ("other-names", "os"), ("incomplete", "text")]


def unpacked(version, folder):
    store = folder / "kb.db"
    store.write_bytes(gzip.decompress((FIXTURES / f"format-{version}" / "kb.db.gz").read_bytes()))
    return store


def unknown_names(base, *names):
    code = "import tinygrid\n" + "".join(f"tinygrid.{name}()\n" for name in names)
    return [misuse.name for misuse in base.check(code)]


def test_the_properties_of_format_2_become_facts(tmp_path):
    store = unpacked(2, tmp_path)
    with closing(sqlite3.connect(store)) as db, db:
        (key,) = db.execute("select id from entries where name = 'tinygrid'").fetchone()
        db.execute("delete from properties where entry_id = ?", (key,))
        db.executemany("insert into properties values (?, ?, ?, ?)", [(key, n, *p) for n, p in enumerate(PROPERTIES)])
    with kb.open(store) as base:
        package = base.show("tinygrid")
        assert (package.language, package.properties) == (
            "python",
            {"defines": ["__getattr__"], "incomplete": ["text"]},
        )
        assert unknown_names(base, "older", "os", "gone") == ["tinygrid.gone"]
        assert base.show("nn.Conv2D").forms[0].pieces[0] == "tinygrid.nn.Conv2D("
        assert base.show("tinygrid.reshape").facts.is_async is None


def test_format_1_does_not_say_that_a_name_is_missing(tmp_path):
    with kb.open(unpacked(1, tmp_path)) as base:
        assert (base.show("tinygrid").language, unknown_names(base, "gone")) == ("python", [])

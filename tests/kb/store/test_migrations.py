"""A store of an older format is upgraded when it is opened."""

import gzip
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import kb
from kb.model import tree
from kb.store.format import FORMAT
from kb.store.writer import Writer, writing

RELEASED = Path(__file__).parents[2] / "compatibility/format-1/kb.db.gz"


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/kb.db").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return tmp_path / "old/kb.db"


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def top_hit(path):
    with kb.open(path) as base:
        return base.search("learning rate", kind="api").hits[0].name


def test_what_the_old_store_held_is_kept(old):
    kept = [
        "select id, kind, name, title, summary, type, source, path, line, url from entries order by id",
        "select entry_id, name, alias from names order by 1, 2",
        "select id, lang, path, summary from texts order by id",
        "select text_id, position, target, entry_id, broken from links order by 1, 2",
        "select entry_id, source_api, target_api, category, source_url, target_url from mappings order by 1",
        "select entry_id, overload, position, code_before, code_after from mapping_examples order by 1, 2, 3",
        "select entry_id, source, target, note, action from mapping_params order by entry_id, overload, position",
        "select id, parent_id, last_id, path, branch, slug, labels, introduction, count from categories",
        *(f"select * from {table}" for table in ("entry_categories", "files", "sources", "notes")),
        "select value from meta where key = 'build'",
    ]
    sql(old, "create table notes (x)", "insert into notes values (1)")
    before = [sql(old, query) for query in kept]
    assert top_hit(old) == "tinygrid.nn.StepDecay"
    assert [sql(old, query) for query in kept] == before
    assert (sql(old, "pragma user_version"), sql(old, "pragma foreign_key_check")) == ([(FORMAT,)], [])
    assert ("tinygrid.clip",) in sql(old, "select name from entries where unlisted")
    assert ("tinygrid.reshape",) in sql(old, "select name from entries where not unlisted")


def test_a_read_only_store_answers_and_is_left_as_it_is(old, monkeypatch):
    before = old.read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anywhere.
    assert top_hit(old) == "tinygrid.nn.StepDecay"
    monkeypatch.delattr(Writer, "put")  # The copy is made once.
    assert top_hit(old) == "tinygrid.nn.StepDecay"
    assert (old.read_bytes(), list(old.parent.iterdir())) == (before, [old])


def test_an_interrupted_upgrade_leaves_the_old_store(old, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Writer, "_replace", interrupt)
        kb.open(old)
    assert sql(old, "pragma user_version") == [(1,)]
    assert top_hit(old) == "tinygrid.nn.StepDecay"


def test_several_readers_may_open_an_old_store_at_once(old):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(top_hit, [old] * 3)) == ["tinygrid.nn.StepDecay"] * 3


def test_a_token_in_an_old_address_is_gone_from_the_file(old):
    sql(old, "update sources set location = 'https://s3cret@example.org/docs.git' where name = 'docs'")
    with kb.open(old) as base:
        assert "https://example.org/docs.git" in [source.location for source in base.status().sources]
    assert b"s3cret" not in old.read_bytes()


def test_upgrade_keeps_the_vectors_of_an_unfinished_build(old):
    with writing(old) as writer:
        writer.keep_vectors([(b"digest", b"vector")])
    assert top_hit(old)
    assert sql(old, "pragma user_version") == [(FORMAT,)]
    assert sql(old, "select * from vectors") == [(b"digest", b"vector")]


def test_format_2_keeps_its_vectors_their_model_and_its_synonyms(old):
    old.write_bytes(gzip.decompress((RELEASED.parents[1] / "format-2/kb.db.gz").read_bytes()))
    sql(
        old,
        "update entries set number = number + 1000 where name = 'tinygrid.reshape'",  # As after an edit.
        "insert into vectors values (x'01', x'7f00')",
        "insert into entry_vectors select number, x'01' from entries where name = 'tinygrid.reshape'",
        """insert into meta values ('model', '{"name": "tiny", "digest": "d", "stamp": "s"}')""",
        "insert into search_synonyms values (' kettl ', 'learning rate'), (' learn rate ', 'kettle')",
        "create table notes (entry_id references entries(id) on delete cascade)",
        "insert into notes select id from entries",
    )
    kept = [
        "select name, vector from entries join entry_vectors e using (number) join vectors v on v.digest = e.digest",
        "select * from search_synonyms where 'kettle' = synonym or phrase = ' kettl ' order by 1",
        "select * from notes",
    ]
    before = [sql(old, query) for query in kept]
    with kb.open(old) as base:
        assert base.model() == "tiny"
        assert base.search("kettle", kind="api", meaning=False).hits[0].name == "tinygrid.nn.StepDecay"
    assert all(before)
    assert [sql(old, query) for query in kept] == before


def test_section_that_is_nested_too_deeply_for_today_does_not_stop_an_upgrade(old):
    deep = "> " * 200 + "Steep."
    sql(old, f"update sections set markdown = '{deep}'")
    with kb.open(old) as base:
        (node,) = tree.unpack(base.show(base.entries(kind="page").entries[0].id).texts[0].sections[0])
    assert node.text == deep

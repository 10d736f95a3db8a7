"""Yes, no and not known: what the source of a package shows of the names that have no entry."""

import sqlite3
from contextlib import closing

from kb.names.existence import Answer, exists
from kb.store.corpus import api_reader

PACKAGE = {
    "p/__init__.py": """
        import os
        from elsewhere import Base
        def plain(): "Plain."
        class Closed:
            def __init__(self): self.size = 1
        class Lazy:
            def __getattr__(self, name): ...
        class Derived(Base): ...
        class Failure(ValueError): ...
    """,
    "p/old.py": """
        def kept(): "Kept."
        def __getattr__(name):
            if name == "moved":
                return 1
            raise AttributeError(name)
    """,
    "manual.rst": ".. py:module:: told\n\n.. py:function:: one()\n\n   The only one described.\n",
}
ANSWERS = {
    Answer.YES: ["p.plain", "p.os", "p.Closed.size", "p.Failure.args", "told.one"],
    Answer.NO: ["p.gone", "p.gone.deeper", "p.Closed.gone", "p.Failure.gone", "p.old.gone"],
    Answer.NOT_KNOWN: ["p.Lazy.x", "p.Derived.x", "p.old.moved", "p.os.path", "p.plain.x", "told.two", "unread.x"],
}


def test_a_name_is_missing_only_where_the_source_would_have_shown_it(workspace):
    workspace.build(PACKAGE)
    expected = {name: answer for answer, names in ANSWERS.items() for name in names}
    with closing(sqlite3.connect(workspace.project.store)) as db:
        assert {name: exists(name, api_reader(db)) for name in expected} == expected


def test_a_private_name_is_not_known_to_be_missing(workspace):
    workspace.build(PACKAGE)
    with closing(sqlite3.connect(workspace.project.store)) as db:
        assert {exists(name, api_reader(db)) for name in ("p._inner.deep", "p.Closed._step")} == {Answer.NOT_KNOWN}


def test_the_json_has_the_documented_facts_among_its_properties(workspace):
    base = workspace.build(PACKAGE)
    assert base.show("p.Lazy").properties == base.show("p.old").properties == {"defines": ["__getattr__"]}
    assert (base.show("p.Derived").properties, base.show("p.Closed").properties) == (
        {"extends": ["elsewhere.Base"]},
        {},
    )


def test_front_matter_is_no_fact(workspace):
    base = workspace.build({"a.md": "---\nincomplete: members\n---\n# A\n\nWords."})
    assert base.show("a.md").properties == {"incomplete": ["members"]}
    assert base.status().sources[0].incomplete == 0
    assert "Incomplete" not in workspace.run("show", "a.md").out

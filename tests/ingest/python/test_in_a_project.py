"""What the harvest's marks come to once a project is built."""

import pytest

import kb

PACKAGE = {
    "__init__.py": """
        from .core.tables import Table
        from ._C import fast
        __all__ = ["Table", "fast", "old"]
        @deprecated("Use g instead.")
        def old(): "Does it the old way."
        def spare(): "Left out of the list."
    """,
    "core/__init__.py": "",
    "core/tables.py": "class Table: 'A table.'\ndef plumbing(): 'Joins pipes.'\ndef hook(): 'For plug-ins.'",
    "zones.py": "def utc(): ...",
}


@pytest.fixture
def package(workspace):
    workspace.write(PACKAGE, under="p")
    workspace.configure({"name": "p", "path": "p"})
    return workspace


def test_show_says_first_that_an_api_is_deprecated_or_incomplete(package):
    package.build()
    assert package.run("show", "p.old").out.splitlines()[:2] == ["p.old (function)", "Deprecated. Use g instead."]
    assert package.run("show", "p.fast").out.splitlines()[1].startswith("Incomplete: it is in a binary")
    assert "Incomplete" not in package.run("show", "p.Table").out


def test_internals_are_folded_into_the_last_category_of_their_library(package):
    base = package.build()
    assert [node.title for node in base.tree("p").categories] == ["zones", "(internal)"]
    assert base.show("p.core.tables.plumbing").categories == [["p", "(internal)", "core", "tables"]]


def test_a_name_that_the_reference_lists_is_public(package):
    package.write(
        {"index.rst": "API\n===\n\n.. autofunction:: p.spare\n\n.. autofunction:: p.core.tables.hook\n"}, under="docs"
    )
    package.configure({"name": "p", "path": "p"}, {"name": "docs", "path": "docs"})
    base = package.build()
    assert base.show("p.spare").summary == "Left out of the list."
    assert base.show("p.core.tables.hook").categories == [["docs", "API"], ["p", "core", "tables"]]


def test_a_missing_name_under_an_incomplete_module_gets_a_hint(workspace):
    workspace.write({"__init__.py": "from ._C import *", "plain.py": "def f(): ..."}, under="p")
    workspace.configure({"name": "p", "path": "p"})
    base = workspace.build()
    with pytest.raises(kb.NotFound, match=r"Some names of p are in a binary.*--inspect"):
        base.show("p.getcwd")
    with pytest.raises(kb.NotFound, match=r'named "p\.plain\.getcwd"\.$'):
        base.show("p.plain.getcwd")


def test_a_name_that_is_exported_from_another_source_leads_to_its_entry(workspace):
    front = "from q import define\nfrom unread import other\n__all__ = ['define', 'other']"
    workspace.write({"p/__init__.py": front, "q/__init__.py": "def define(): 'Defines.'"}, under=".")
    workspace.configure({"name": "p", "path": "p"}, {"name": "q", "path": "q"})
    base = workspace.build()
    assert (base.show("p.define").name, base.show("p.define").summary) == ("q.define", "Defines.")
    assert [entry.name for entry in base.entries().entries] == ["p", "q", "q.define"]

"""Of entries that match alike, which comes first."""

import pytest

OTHERS = {f"{number}.rst": f"Page\n====\n\nPlain {number}.\n" for number in range(60)}


def functions(*names, text="Stores a model."):
    return "API\n===\n\n" + "".join(f".. py:function:: {name}(x)\n\n   {text}\n\n" for name in names)


def first(base, query="stores model"):
    return base.search(query, kind="api").hits[0].name


@pytest.mark.parametrize("use", [":func:`kit.zip`", "::\n\n    kit.zip(1)", "::\n\n    zip(1)"])
def test_an_api_that_pages_link_to_or_call_comes_first(workspace, use):
    base = workspace.build({"api.rst": functions("kit.add", "kit.zip"), **OTHERS})
    assert first(base) == "kit.add"
    workspace.build({f"use{number}.rst": f"Use\n===\n\nSo {use}\n" for number in range(5)})
    assert first(base) == "kit.zip"


def test_a_shallow_name_comes_before_a_deep_one(workspace):
    base = workspace.build({"api.rst": functions("kit.a.b.put", "kit.zeta_one_put"), **OTHERS})
    assert first(base) == "kit.zeta_one_put"


@pytest.mark.parametrize("query", ["Block", "block", "Blokc", "joins arrays into one"])
def test_an_internal_never_comes_before_the_public_name(workspace, query):
    workspace.configure({"name": "kit", "path": "kit"})
    files = {
        "__init__.py": 'from kit.core.parts import block\n\n__all__ = ["block"]\n',
        "core/__init__.py": "",
        "core/parts.py": 'def block():\n    """Joins."""\n',
        "core/inner.py": 'def block():\n    """Joins arrays into one."""\n\n\nclass Block:\n    """A block."""\n',
    }
    workspace.write(files, under="kit")
    base = workspace.build()
    names = [hit.name for hit in base.search(query).hits]
    assert names[0] == "kit.block"
    assert "kit.core.inner.block" in names
    assert base.search("kit.core.inner.Block").hits[0].name == "kit.core.inner.Block"


def test_a_search_gives_the_newest_version_once(workspace):
    sources = [{"name": name, "path": f"{name}/kit", "version": n} for name, n in (("old", "1"), ("new", "2"))]
    workspace.configure(*sources)
    for name in ("old", "new"):
        workspace.write({"kit/__init__.py": f'def put():\n    """Stores a model, the {name} way."""\n'}, under=name)
    base = workspace.build()
    (hit,) = base.search("stores model").hits
    assert (hit.source, [version.source for version in hit.versions]) == ("new", ["new", "old"])
    assert "also in old (1)" in workspace.run("search", "put").out
    for result in (base.search("old:put"), base.search("stores source:old"), base.search("stores", source="old")):
        assert [hit.source for hit in result.hits] == ["old"]


def test_a_query_that_names_a_module_stays_in_it(workspace):
    inside = functions("lib.vault.put", "lib.vault.get", "lib.vault.drop", text="Handles a record.")
    popular = {f"use{number}.rst": "Use\n===\n\nSo :func:`lib.store_record`\n" for number in range(9)}
    outside = functions("lib.store_record", text="Stores a record safely.")
    base = workspace.build({"vault.rst": inside, "other.rst": outside, **popular, **OTHERS})
    assert first(base, "store a record safely") == "lib.store_record"
    assert first(base, "vault store a record").startswith("lib.vault.")

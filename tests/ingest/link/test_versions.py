"""Two versions of one package stand side by side."""

import pytest

import kb

OLD = '''
__version__ = "1.9.0"

def brew(leaves):
    """Brew with a strainer."""

def strain():
    """Strain the leaves."""

class Pot:
    """A pot."""

    def pour(self):
        """Pour slowly."""
'''
NEW = '''
__version__ = "1.10.0"

def brew(leaves, minutes=3):
    """Brew with a timer."""

class Vessel:
    """A vessel."""

    def pour(self, cups):
        """Pour into cups."""

class Pot(Vessel):
    """A pot."""
'''
PAGE = ".. py:function:: tea.brew(leaves)\n\n   {}\n"
SOURCES = {name: {"name": name, "path": name} for name in ("old", "new", "docs")}


def build(workspace, *sources, old=OLD, new=NEW):
    workspace.configure(*(SOURCES.get(source) if isinstance(source, str) else source for source in sources))
    workspace.write({"old/tea/__init__.py": old, "new/tea/__init__.py": new}, under=".")
    return workspace.build({"brew.rst": PAGE.format("From the manual.")})


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_a_bare_name_gives_the_newest_and_mentions_the_others(workspace, order):
    base = build(workspace, *order)
    new, old = base.show("tea.brew"), base.show("old:tea.brew")
    assert (new.version, new.signatures, len(new.texts)) == ("1.10.0", ["tea.brew(leaves, minutes=3)"], 1)
    assert (old.version, old.summary, base.show("old:brew").id) == ("1.9.0", "Brew with a strainer.", old.id)
    assert [(v.source, v.version, v.id) for v in new.versions] == [("new", "1.10.0", new.id), ("old", "1.9.0", old.id)]
    assert "old (1.9.0)" in workspace.run("show", "tea.brew").out


def test_the_newest_keeps_the_ids_that_it_has_alone(workspace):
    alone = {entry.id for entry in build(workspace, "new").entries().entries}
    assert {entry.id for entry in build(workspace, "old", "new").entries(source="new").entries} == alone


def test_a_removed_name_gives_the_last_version_that_has_it(workspace):
    base = build(workspace, "old", "new")
    assert [(v.source, bool(v.id)) for v in base.show("strain").versions] == [("new", False), ("old", True)]
    with pytest.raises(kb.NotFound) as raised:
        base.show("new:tea.strain")
    assert raised.value.suggestions == ["old:tea.strain"]


def test_a_member_that_moved_to_a_base_class_is_still_the_newest(workspace):
    base = build(workspace, "old", "new")
    assert (base.show("tea.Pot.pour").summary, base.show("Pot.pour").version) == ("Pour into cups.", "1.10.0")
    assert base.show("old:Pot.pour").summary == "Pour slowly."


@pytest.mark.parametrize(("version", "joined"), [(None, "new"), ("1.9", "old"), ("old", "old"), ("1.10.0", "new")])
def test_texts_join_the_version_that_their_source_names(workspace, version, joined):
    base = build(workspace, "old", "new", {**SOURCES["docs"], "version": version})
    assert [name for name in ("old", "new") if len(base.show(f"{name}:tea.brew").texts) == 2] == [joined]


def test_without_numbers_the_later_source_is_the_newer(workspace):
    base = build(workspace, "new", "old", old=OLD.replace("__version__", "x"), new=NEW.replace("__version__", "x"))
    assert (base.show("tea.brew").source, base.show("tea.brew").version) == ("old", None)


def test_a_copy_or_a_set_of_stubs_is_no_other_version(workspace):
    workspace.write({"stubs/tea-stubs/__init__.pyi": "def brew(leaves: int) -> None: ..."}, under=".")
    base = build(workspace, "old", "new", {"name": "stubs", "path": "stubs"}, new=OLD)
    assert (base.show("tea.brew").versions, base.entries(kind="api").total) == ([], 5)


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"tea/_version.py": "__version__ = version = '2.1.dev3'"}, "2.1.dev3"),
        ({"tea/version/__init__.py": "full_version: str = '3.0.0'"}, "3.0.0"),
        ({"pyproject.toml": '[project]\nversion = "0.4.1"'}, "0.4.1"),
        ({"tea/kettle/__init__.py": "__version__ = '9.9'", "pyproject.toml": "not = [toml"}, None),
        ({"pyproject.toml": "a = " + "[" * 2000}, None),
    ],
)
def test_a_version_is_read_from_where_packages_keep_it(workspace, files, version):
    base = workspace.build({"tea/__init__.py": 'def brew():\n    """Brew."""', **files})
    assert base.show("tea.brew").version == version


def test_a_version_is_not_read_through_a_link_that_leaves_the_project(workspace, tmp_path):
    (tmp_path / "other.toml").write_text('[project]\nversion = "7.7.7"')
    workspace.write({"tea/__init__.py": 'def brew():\n    """Brew."""'})
    (workspace.folder / "pyproject.toml").symlink_to(tmp_path / "other.toml")
    assert workspace.build().show("tea.brew").version is None

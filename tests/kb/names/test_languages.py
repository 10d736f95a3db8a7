"""APIs in other languages than Python. All that a language needs is a reader, so these tests bring one."""

from types import SimpleNamespace

import pytest

import kb
from kb.ingest.formats import Takes
from kb.ingest.markup.text import text_of
from kb.ingest.readers import registry
from kb.model import tree
from kb.model.records import Draft, Kind, Origin, Reading, Signature

DECLARED = """
    rust | module | std::vec | | A growable array.
    rust | struct | std::vec::Vec | | A contiguous list.
    rust | method | std::vec::Vec::with_capacity | | Reserves room for some elements.
    rust | function | tea::brew | | Steeps in Rust.
    java | module | java.util | | Collections.
    java | interface | java.util.Collection | | A group.
    java | method | java.util.Collection#stream | | Gives a stream.
    java | interface | java.util.List | java.util.Collection | An ordered group.
    java | method | java.util.List#add | | Appends an element.
    java | method | java.util.List#size | | Counts the elements.
    java | attribute | java.util.List.size | | A field.
    java | class | tea.Pot | | A pot in Java.
"""
PYTHON = {"tea/__init__.py": 'def brew():\n    "Steeps in Python."\nclass Pot:\n    "A pot in Python."\n'}


def read_declarations(file):
    drafts = []
    for line, row in enumerate(file.text().splitlines(), 1):
        language, kind, name, bases, summary = (cell.strip() for cell in row.split("|"))
        text = text_of((tree.Paragraph((summary,)),), Origin.REFERENCE, file.path, line)
        more = {"signatures": (Signature(f"public {name}", Origin.REFERENCE),), "bases": tuple(bases.split())}
        drafts.append(Draft(Kind.API, name, name, file.path, line, text, type=kind, language=language, **more))
    return Reading(tuple(drafts))


@pytest.fixture
def base(workspace, monkeypatch):
    reader = SimpleNamespace(takes=Takes.PAGE, suffixes=(".rst",), load=lambda: SimpleNamespace(read=read_declarations))
    monkeypatch.setattr(registry, "READERS", [reader, *registry.READERS])
    return workspace.build({"declared.rst": DECLARED, **PYTHON})


def related(entry, relation):
    return [other.name for other in entry.related if other.relation == relation]


def test_a_name_is_found_whole_or_by_its_end(base):
    for typed, name in {
        "std::vec::Vec": "std::vec::Vec",
        "Vec::with_capacity": "std::vec::Vec::with_capacity",
        "vec.Vec": "std::vec::Vec",
        "withcapacity": "std::vec::Vec::with_capacity",
        "java.util.List#add": "java.util.List#add",
        "`List#add(int, E)`": "java.util.List#add",
        "List.add": "java.util.List#add",
        "List#size": "java.util.List#size",
        "List.size": "java.util.List.size",
        "List#stream": "java.util.List#stream",
        "tea::brew": "tea::brew",
        "tea.brew": "tea.brew",
    }.items():
        assert (base.show(typed).name, base.search(typed).hits[0].name) == (name, name)
    with pytest.raises(kb.NotFound) as missing:
        base.show("Vec::with_capacty")
    assert missing.value.suggestions[0] == "std::vec::Vec::with_capacity"


def test_entries_have_owners_members_and_categories(workspace, base):
    vec, java_list = base.show("Vec"), base.show("List")
    assert (vec.language, related(vec, "owner"), vec.categories) == ("rust", ["std::vec"], [["std", "vec"]])
    assert related(vec, "member") == ["std::vec::Vec::with_capacity"]
    assert related(java_list, "member") == ["java.util.List#add", "java.util.List#size", "java.util.List.size"]
    assert related(java_list, "inherited") == ["java.util.List#stream"]
    assert base.show("List#add").categories == [["java", "util", "List"]]
    assert "public java.util.List#add" in workspace.run("show", "List#add").out.split("\n")


def test_names_are_completed_as_they_are_written(base):
    assert base.complete("std::vec::Vec::") == base.complete("with_c") == ["std::vec::Vec::with_capacity"]
    assert base.complete("std:")[0] == "std::vec"
    assert base.complete("java.util.List#a") == ["java.util.List#add"]


def test_search_finds_their_words_and_corrects_their_names(base):
    assert base.search("reserves room").hits[0].name == "std::vec::Vec::with_capacity"
    assert [hit.name for hit in base.search("name:Vec::with_*").hits] == ["std::vec::Vec::with_capacity"]
    assert base.search("Vec::with_capcaity").corrected == "Vec::with_capacity"


def test_one_name_in_two_languages_is_two_entries(workspace, base):
    with pytest.raises(kb.Ambiguous) as both:
        base.show("tea.Pot")
    assert sorted(both.value.suggestions) == ["java:tea.Pot", "python:tea.Pot"]
    in_java, in_python = base.show("java:Pot"), base.show("python:tea.Pot")
    assert (in_java.summary, in_python.summary) == ("A pot in Java.", "A pot in Python.")
    assert (related(in_java, "owner"), related(in_python, "owner")) == ([], ["tea"])
    assert workspace.build({"declared.rst": "rust | module | other | | Another."}).show("tea.Pot").id == in_python.id

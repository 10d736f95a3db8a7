"""The query language, and filters."""

import pytest

import kb

PAGES = {
    "a.md": "---\ntags: [design-doc]\n---\n# A\n\nThe red kettle boils. An optimization.",
    "b.md": "# B\n\nThe kettle is red, and the teapot is green.",
    "c.md": "# C\n\nA green teapot.",
    "d.md": "# D\n\n先调用 boil 之后，再倒出热水。red 色的 kettle",
    "e.rst": "E\n=\n\nText.\n\n.. py:function:: tea.brew(leaves, *cups)\n\n   Steeps.\n",
}


@pytest.fixture
def base(workspace):
    return workspace.build(PAGES)


def found(base, query, **filters):
    return "".join(sorted((hit.name or hit.path)[0] for hit in base.search(query, **filters).hits))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"red kettle"', "a"),
        ("“red kettle”", "a"),
        ('"调用 boil 之后"', "d"),
        ('"boil 调用"', ""),
        ('"倒出热"', "d"),
        ('"green teapot" OR "red kettle"', "ac"),
        ("kettle AND teapot", "b"),
        ("kettle NOT teapot", "ad"),
        ("kettle -teapot", "ad"),
        ("-teapot kettle", "ad"),
        ("kettle -热水", "ab"),
        ('kettle -"red kettle"', "bd"),
        ("(boils OR green) kettle", "abd"),
        ("teap*", "bc"),
        ("optimiza*", "a"),
        ("kettle lang:zh", "d"),
        ("kettle -lang:zh", "ab"),
        ("kind:api", "t"),
        ("tag:设计文档 kettle", "a"),
        ('tag:"design doc"', "a"),
        ("source:docs green", "bc"),
        ("name:brew", "t"),
        ("name:tea.b*", "t"),
        ("param:cups", "t"),
        ("colour:green", "bc"),
        ("teapot or nothing", "bc"),
    ],
)
def test_operators(base, query, expected):
    assert found(base, query) == expected


@pytest.mark.parametrize("query", ["NOT NOT a", "a OR OR b", "( OR )", "a AND NOT ", "a OR (b"])
def test_a_muddled_query_is_searched_or_explained(base, query):
    try:
        assert base.search(query).query == query
    except kb.KbError as error:
        assert "cannot read the query" in str(error)


def test_filters_are_arguments_too(base):
    assert found(base, "kettle", lang="zh_CN.UTF-8") == "d"
    assert found(base, "kettle", tag="design-doc", kind="page", source="docs") == "a"
    assert [entry.name for entry in base.entries(kind="api").entries] == ["tea.brew"]


@pytest.mark.parametrize(("field", "known"), [("kind", "mapping"), ("source", "docs"), ("tag", "design-doc")])
def test_an_unknown_filter_value_lists_the_known_ones(base, field, known):
    with pytest.raises(kb.KbError, match=f'no {field} "wrong".*{known}'):
        base.search(f"{field}:wrong kettle")


def test_facets_count_the_matches(base):
    facets = base.facets("kettle")
    assert (facets.kind, facets.lang, facets.tag["design-doc"]) == ({"page": 3}, {"en": 2, "zh": 1}, 1)


def test_a_phrase_in_lower_case_finds_words_with_capitals_inside(workspace):
    base = workspace.build(
        {"a.md": "# A\n\nStart the PostgreSQL\nserver.", "b.md": "# B\n\nThe server, or PostgreSQL."}
    )
    assert found(base, '"the postgresql server"') == "a"

"""Names as people type them mean the same wherever a name is taken."""

import pytest

import kb

FILES = {
    "pandas/__init__.py": "from pandas.tables import DataFrame, Series, Table, read_csv",
    "pandas/tables.py": '''
        def read_csv(path):
            """Read a file."""

        class Table:
            """A table."""

            def fillna(self, value):
                """Fill the gaps."""

            def size(self):
                """Count the cells."""

        class DataFrame(Table):
            """Rows and columns."""

            def size(self):
                """Count the rows."""

        class Series(Table):
            """One column."""
    ''',
    "guide.md": "# Guide\n\n```python\nfrom pandas import tables as tb\n```\n",
    "links.rst": "Links\n=====\n\nUse :meth:`pandas.tables.Series.fillna`.\n",
    "mappings.yaml": "api_mappings:\n- {source_api: pandas.read_csv, target_api: grid.load}\n",
}


@pytest.fixture
def base(workspace):
    return workspace.build(FILES)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pd.read_csv", "pandas.read_csv"),
        ("tb.read_csv", "pandas.read_csv"),
        ("docs:pd.read_csv", "pandas.read_csv"),
        ("df.size", "pandas.DataFrame.size"),
        ("df.fillna(0)", "pandas.DataFrame.fillna"),
        ("Series.fillna", "pandas.Series.fillna"),
        ("pandas.tables.Series.fillna", "pandas.Series.fillna"),
        ("fillna", "pandas.Table.fillna"),
    ],
)
def test_show_and_search_take_a_short_form(base, typed, name):
    assert base.show(typed).name == name
    assert base.search(typed).hits[0].id == base.show(typed).id


def test_map_takes_a_short_form(base):
    assert base.map("pd.read_csv").mappings[0].target_api == "grid.load"


def test_a_typo_after_a_short_form_gets_a_suggestion(base):
    with pytest.raises(kb.NotFound) as raised:
        base.show("pd.raed_csv")
    assert raised.value.suggestions[0] == "pandas.read_csv"


def test_an_inherited_member_is_shown_and_listed_under_the_class_asked_for(base):
    member = base.show("DataFrame.fillna")
    assert (member.signatures, member.id) == (["pandas.DataFrame.fillna(value)"], base.show("Table.fillna").id)
    related = [(other.relation, other.name) for other in base.show("DataFrame").related if other.relation != "owner"]
    assert [pair for pair in related if pair[0] in ("member", "inherited")] == [
        ("member", "pandas.DataFrame.size"),
        ("inherited", "pandas.DataFrame.fillna"),
    ]


def test_a_link_leads_where_a_look_up_does(base):
    assert [link.id for link in base.show("links.rst").texts[0].links] == [base.show("Series.fillna").id]


def test_test_helpers_and_deprecated_apis_never_come_first(workspace):
    function = 'def {}():\n    """Does it."""\n'
    old = 'from warnings import deprecated\n@deprecated("Gone.")\n' + function.format("parse")
    new = function.format("parse") + function.format("upsert")
    files = {"db/__init__.py": old, "db/testing.py": function.format("upsert"), "db/sql/dml.py": new}
    base = workspace.build({**files, "db/sql/__init__.py": ""})
    assert [base.show(name).name for name in ("parse", "upsert")] == ["db.sql.dml.parse", "db.sql.dml.upsert"]
    assert base.show("db.parse").name == "db.parse"


def test_of_two_libraries_a_name_means_the_one_that_the_project_imports(workspace):
    field = 'def Field():\n    """A field."""\n'
    base = workspace.build({"wire/__init__.py": field, "models/__init__.py": "", "models/fields.py": field})
    with pytest.raises(kb.Ambiguous) as raised:
        base.show("Field")
    assert raised.value.suggestions == ["wire.Field", "models.fields.Field"]
    workspace.write({"main.py": "from models.fields import Field"}, under="app")
    assert base.show("Field").name == workspace.run("show", "Field", "--json").json["name"] == "models.fields.Field"

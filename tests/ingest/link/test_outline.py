"""Categories, from the outlines that authors wrote."""

import pytest

import kb

FILES = {
    "tea/__init__.py": '''
        def brew():
            """Steep."""
        def pour():
            """Fill."""
        def forgotten():
            """Unlisted."""
        class Pot:
            """Holds."""
            def warm(self):
                """Heat."""
            def rinse(self):
                """Wash."""
    ''',
    "index.rst": "Welcome\n=======\n\n.. toctree::\n   :glob:\n\n   api\n   guide/*\n",
    "api.rst": """
        API
        ===

        .. currentmodule:: tea

        Making
        ------

        How tea is made.

        .. autosummary::

           pour
           brew

        Vessels
        -------

        .. autoclass:: Pot
           :members:
           :exclude-members: rinse

        .. toctree::

           index
    """,
    "guide/start.md": "# Start",
    "notes/old.md": "# Old",
}


@pytest.fixture
def base(workspace):
    return workspace.build(FILES)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("brew", "docs > API > Making"),
        ("Pot.warm", "docs > API > Vessels"),
        ("start.md", "docs"),
        ("forgotten", "tea"),
        ("Pot.rinse", "tea > Pot"),
        ("old.md", "docs > notes"),
    ],
)
def test_an_entry_is_in_its_outlines_category_or_else_its_module_or_folder(base, name, path):
    assert base.show(name).categories == [path.split(" > ")]


@pytest.mark.parametrize("category", ["Making", "api > making", "docs/API/Making", ["docs", "API", "Making"]])
def test_a_category_has_its_introduction_and_its_entries_in_their_order(base, category):
    tree = base.tree(category)
    assert tree.introduction == "How tea is made."
    assert [(entry.name, entry.summary) for entry in tree.entries] == [("tea.pour", "Fill."), ("tea.brew", "Steep.")]


def test_counts_and_filters_include_the_categories_below(base):
    assert [(node.title, node.count) for node in base.tree("API").categories] == [("Making", 2), ("Vessels", 3)]
    assert base.entries(category="API", kind="api").total == 4
    assert base.search("steep", category="Vessels").total == 0


def test_a_table_of_references_is_an_outline(workspace):
    overview = 'tea.kit\n=======\n\n冲泡\n----\n\n.. csv-table::\n\n   " :ref:`brew <cn_brew>` ", "泡茶"\n'
    page = ".. _cn_brew:\n\nbrew\n====\n\n.. py:function:: tea.kit.brew()\n\n泡茶。\n"
    base = workspace.build({"api/kit/Overview.rst": overview, "api/kit/brew.rst": page})
    assert base.show("brew").categories == [["docs", "api", "tea.kit", "冲泡"]]


def test_a_module_and_a_listed_member_of_a_native_class_are_placed(workspace):
    code = '"""Tea."""\nfrom tea._c import Cup, add_docstr\nadd_docstr(Cup.fill, "Fills.")\nCup.tip = lambda self: 1'
    page = "API\n===\n\n.. automodule:: tea\n\n.. autosummary::\n\n   Cup.size\n   gone\n"
    base = workspace.build({"tea/__init__.py": code, "api.rst": page})
    assert [entry.name for entry in base.tree("API").entries] == [None, "tea", "tea.Cup.size"]


def test_a_mkdocs_nav_is_an_outline(workspace):
    nav = "site_name: Tea\nnav:\n  - Use:\n      - Start: a.md\n  - Learn:\n      - Use: [b.md]\n"
    base = workspace.build({"mkdocs.yml": nav, "docs/a.md": "# A", "docs/b.md": "# B"})
    assert base.show("a.md").categories == [["docs", "Use"]]
    with pytest.raises(kb.Ambiguous) as raised:
        base.tree("Use")
    assert raised.value.suggestions == ["docs > Use", "docs > Learn > Use"]

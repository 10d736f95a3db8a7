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
        ("brew", "docs > API > Making; tea"),
        ("Pot.warm", "docs > API > Vessels; tea > Pot"),
        ("start.md", "docs"),
        ("forgotten", "tea"),
        ("Pot.rinse", "tea > Pot"),
        ("old.md", "docs > notes"),
    ],
)
def test_an_entry_is_in_its_outlines_category_and_its_module_or_else_its_folder(base, name, path):
    assert base.show(name).categories == [one.split(" > ") for one in path.split("; ")]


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
    assert base.show("brew").categories == [["docs", "api", "tea.kit", "冲泡"], ["tea", "kit"]]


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


def outline(title, *pages, words=""):
    return f"{title}\n==========\n\n{words}\n\n.. toctree::\n\n" + "".join(f"   {page}\n" for page in pages)


TRANSLATED = {
    "index_en.rst": outline("The manual", "guides/index_en"),
    "index_cn.rst": outline("欢迎使用", "guides/index_cn", "faq/index_cn"),
    "guides/index_en.rst": outline("Guides", words="Read them.") + outline("First steps", "kiln_en").replace("=", "-"),
    "guides/index_cn.rst": outline("使用指南", words="请阅读。") + outline("入门", "kiln_cn", "釉").replace("=", "-"),
    "guides/kiln_en.rst": "Kiln\n====",
    "guides/kiln_cn.rst": "窑炉\n====",
    "guides/釉.rst": "釉料\n====",
    "guides/overview.rst": "Overview\n========",
    "faq/index_cn.rst": outline("常见问题", "clay_cn"),
    "faq/clay_cn.rst": "黏土\n====",
}


def contents(base, path, lang):
    tree = base.tree(path, lang=lang)
    return [entry.title for entry in tree.entries], {node.title: node.count for node in tree.categories}


def test_a_translated_category_is_one_and_has_the_pages_of_every_language(workspace):
    base = workspace.build(TRANSLATED)
    assert contents(base, "docs", "en") == (["The manual"], {"Guides": 4, "常见问题": 2})
    assert contents(base, "docs", "zh") == (["欢迎使用"], {"使用指南": 4, "常见问题": 2})
    assert contents(base, "docs", "fr")[1] == {"Guides": 6, "常见问题": 2}
    for path in ("Guides > First steps", "入门", ["docs", "使用指南", "入门"]):
        assert contents(base, path, "en") == (["Kiln", "釉料"], {})
        assert contents(base, path, "zh") == (["窑炉", "釉料"], {})
        assert base.entries(category=path).total == 3
    assert [base.tree("Guides", lang=lang).introduction for lang in ("en", "zh")] == ["Read them.", "请阅读。"]
    assert base.show("kiln_cn.rst").categories == [["docs", "使用指南", "入门"]]


def test_an_unlisted_page_is_in_its_indexs_category_whose_name_a_general_title_gets(workspace):
    page = workspace.build(TRANSLATED).show("overview.rst")
    assert (page.title, page.categories) == ("Guides: Overview", [["docs", "Guides"]])


def test_a_folder_is_the_category_of_its_name_and_a_languages_folder_is_none(workspace):
    nav = "site_name: Tea\nnav:\n  - User Guide: [a.md]\n"
    pages = {"a.md": "# A", "user_guide/b.md": "# B", "en/use/c.md": "# C", "zh/use/c.md": "# 丙的用法"}
    base = workspace.build({"mkdocs.yml": f"docs_dir: .\n{nav}", **pages})
    assert base.show("en/use/c.md").categories == base.show("zh/use/c.md").categories
    assert base.show("b.md").categories[0][-1] == "User Guide"


def test_a_module_with_no_sign_of_being_public_is_out_of_the_way_and_an_override_has_a_summary(workspace):
    base = workspace.build(
        {
            "tea/__init__.py": '__all__ = ["Pot"]\nclass Pot:\n    def warm(self):\n        """Heat."""',
            "tea/shared_imports.py": "from tea import Pot\nclass Jug(Pot):\n    def warm(self): ...",
            "tea/cups.py": '"""Cups."""\ndef fill(): ...',
            "api.rst": "API\n===\n\n.. autoclass:: tea.Pot",
        }
    )
    assert [node.title for node in base.tree("tea").categories] == ["cups", "Pot", "(internal)"]
    assert base.show("Jug.warm").summary == "Heat."


def test_the_nav_of_a_mkdocs_yml_above_the_source_is_its_outline(workspace):
    workspace.write({"mkdocs.yml": "site_name: Tea\nnav:\n- Brewing: [a.md, gone.md]\n- b.md"}, under=".")
    assert workspace.build({"a.md": "# A", "b.md": "# B"}).show("a.md").categories[0][-1] == "Brewing"
    assert 'mkdocs.yml:3: error dangling-name: The page "gone.md"' in workspace.run("audit").out
    workspace.write({"mkdocs.yml": "site_name: Tea\nnav:\n- Serving: [a.md]\n- b.md"}, under=".")
    assert workspace.run("show", "a.md", "--json").json["categories"][0][-1] == "Serving"

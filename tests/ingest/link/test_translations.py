import pytest

ENGLISH, CHINESE = "# Pool\n\nIt keeps blocks.\n", "# 内存池\n\n它保留空闲的块。\n"


def translations(base, path):
    return [other.title for other in base.show(f"docs:{path}").related if other.relation == "translation"]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("pool_en.md", "pool_cn.md"),
        ("pool_en.md", "pool.md"),
        ("README.md", "README.zh-CN.md"),
        ("en/guide/pool.md", "zh_CN/guide/pool.md"),
        ("guide/pool.md", "zh/guide/pool.markdown"),
        ("docs/pool.md", "docs_zh/pool.md"),
        ("docs/pool.md", "i18n/zh-Hans/docusaurus-plugin-content-docs/current/pool.md"),
    ],
)
def test_translations_link_to_each_other(workspace, english, chinese):
    base = workspace.build({english: ENGLISH, chinese: CHINESE})
    assert (translations(base, english), translations(base, chinese)) == (["内存池"], ["Pool"])


@pytest.mark.parametrize("pair", [("user.md", "user_id.md"), ("a.md", "a.markdown"), ("a/x_en.md", "b/x_cn.md")])
def test_like_names_are_no_translations(workspace, pair):
    assert translations(workspace.build(dict.fromkeys(pair, ENGLISH)), pair[0]) == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_copy_that_is_not_translated_yet_is_listed_once(workspace, lang):
    base = workspace.build({"pool_en.md": ENGLISH, "pool_zh.md": ENGLISH})
    assert [entry.path for entry in base.tree("docs", lang=lang).entries] == ["pool_en.md"]

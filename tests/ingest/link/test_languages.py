"""The language and the address of a translated page."""

TEXTS = {"en": "# Tea\n\nBoil water.\n", "de": "# Tee\n\nWasser kochen.\n", "zh": "# 茶\n\n先烧开水。\n"}


def pages(base):
    shown = (base.show(entry.id) for entry in base.entries(kind="page").entries)
    return {page.path: (page.texts[0].lang, page.url) for page in shown}


def test_each_language_of_the_menu_has_its_own_code_and_address(workspace):
    menu = "[{link: /}, {link: /de/}, {link: /zh/}, {link: 'https://tw.example.org', lang: zh-TW}]"
    base = workspace.build(
        {
            "en/mkdocs.yml": f"site_url: https://example.org/\nextra: {{alternate: {menu}}}\n",
            "de/mkdocs.yml": "INHERIT: ../en/mkdocs.yml\n",
            **{f"{code}/docs/tea.md": text for code, text in TEXTS.items()},
            "zh-TW/docs/tea.md": "# 茶\n\n先燒開水。\n",
            "ja/docs/tea.md": TEXTS["en"],
            "it/printers.md": "# Printers\n\nAsk the IT department.\n",
        }
    )
    assert pages(base) == {
        "en/docs/tea.md": ("en", "https://example.org/tea/"),
        "de/docs/tea.md": ("de", "https://example.org/de/tea/"),
        "zh/docs/tea.md": ("zh", "https://example.org/zh/tea/"),
        "zh-TW/docs/tea.md": ("zh-hant", "https://tw.example.org/tea/"),
        "ja/docs/tea.md": ("en", None),
        "it/printers.md": ("en", None),
    }
    for given, path in {"zh_CN": "zh/docs/tea.md", "zh_TW.UTF-8": "zh-TW/docs/tea.md"}.items():
        assert [entry.path for entry in base.entries(lang=given).entries] == [path]


def test_the_i18n_plug_in_publishes_the_default_language_at_the_top(workspace):
    plugin = "i18n: {languages: [{locale: de}, {locale: en, default: true}, {locale: zh}]}"
    files = {f"docs/tea.{code}.md": text for code, text in TEXTS.items()}
    base = workspace.build({"mkdocs.yml": f"site_url: https://example.org/t\nplugins:\n  - {plugin}\n", **files})
    assert pages(base) == {
        "docs/tea.en.md": ("en", "https://example.org/t/tea/"),
        "docs/tea.de.md": ("de", "https://example.org/t/de/tea/"),
        "docs/tea.zh.md": ("zh", "https://example.org/t/zh/tea/"),
    }
    assert [entry.path for entry in base.entries(lang="zh-TW").entries] == ["docs/tea.zh.md"]

"""`kb audit --translations`, on real repositories."""

import shlex
import subprocess

import pytest

KETTLE = "# Kettle\n\nFill it.\n\n## Boiling\n\n* Switch it on.\n* Wait.\n\n## Descaling\n\nUse vinegar.\n"
WHOLE = "# 水壶\n\n加满水。\n\n## 烧水\n\n* 打开开关。\n* 等待。\n\n## 除垢\n\n使用白醋。\n"
NAMES = ("changed", "rewrapped", "same")


@pytest.fixture
def git(workspace, tool):
    def run(*arguments, author="Ann"):
        command = [tool("git"), "-c", f"user.name={author}", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(command, cwd=workspace.folder, check=True, capture_output=True, text=True).stdout

    run("init", "-q", "-b", "main")
    return run


@pytest.fixture
def commit(workspace, git):
    def committed(files, subject="Write", author="Ann"):
        workspace.write(files)
        git("add", "docs", "kb.yaml")
        git("commit", "-qm", subject, author=author)
        return git("rev-parse", "HEAD").strip()

    return committed


def audited(workspace, rule):
    found = workspace.run("audit", "--translations", "--json").json
    return [one for one in found["findings"] if one["rule"] == f"translation-{rule}"], found["translations"]


def behind(workspace):
    return [finding["path"] for finding in audited(workspace, "behind")[0]]


@pytest.mark.parametrize(
    ("original", "translation"), [("en/{}.md", "zh/{}.md"), ("{}.md", "{}.zh-CN.md"), ("{}_en.md", "{}_cn.md")]
)
def test_only_a_change_of_words_leaves_a_translation_behind(workspace, git, commit, original, translation):
    commit({original.format(name): KETTLE + name for name in NAMES})
    commit({translation.format(name): WHOLE + name for name in NAMES}, author="Bo")
    commit({original.format("changed"): KETTLE.replace("vinegar", "citric acid")}, "Prefer acid")
    restyled = KETTLE.replace("Fill it", "Fill\nit").replace("* ", "- ").replace("# Kettle", "Kettle\n===")
    commit({original.format("rewrapped"): restyled + "rewrapped"})
    commit({translation.format("changed"): WHOLE.replace("* ", "- ").replace("加满", "加满\n") + "changed"})

    (finding,), coverage = audited(workspace, "behind")
    assert (finding["path"], finding["author"]) == (translation.format("changed"), "Bo")
    assert '"Prefer acid"' in finding["message"]
    assert "+Use citric acid." in git(*shlex.split(finding["message"].split("`")[1])[1:])
    assert coverage == [{"language": "zh", "kind": "page", "total": 3, "translated": 3, "behind": 1, "not_known": 0}]
    assert "translation" not in workspace.run("audit").out
    assert "(Bo)" not in workspace.run("audit", "--translations", "--no-blame").out


def test_history_is_followed_through_merges_renames_and_reverts(workspace, git, commit):
    commit({f"en/{name}.md": KETTLE + name for name in NAMES} | {f"zh/{name}.md": WHOLE + name for name in NAMES})
    git("checkout", "-qb", "side")
    commit({"en/changed.md": KETTLE + "Take care.", "en/same.md": KETTLE + "Take care."})
    commit({"en/same.md": KETTLE + "same"})
    git("checkout", "-q", "main")
    commit({"zh/changed.md": WHOLE + "还没有看到那次修改。"})
    git("merge", "-q", "--no-edit", "side")
    for language in ("en", "zh"):
        git("mv", f"docs/{language}/changed.md", f"docs/{language}/moved é.md")
    commit({})
    assert behind(workspace) == ["zh/moved é.md"]
    workspace.write({"zh/moved é.md": WHOLE + "请小心。"})
    assert behind(workspace) == []


def test_a_page_is_checked_until_its_original_changes_again(workspace, commit):
    commit({"en/kettle.md": KETTLE, "zh/kettle.md": WHOLE.partition("## 除垢")[0]})
    checked = commit({"en/kettle.md": KETTLE + "Rinse it."}, "Rinse")
    workspace.configure(audit={"checked": {"zh/kettle.md": checked[:8]}})
    assert workspace.run("audit", "--translations", "--json").json["findings"] == []
    commit({"en/kettle.md": KETTLE + "Rinse it twice."}, "Again")
    table = workspace.run("audit", "--translations", "--format", "markdown", "--by-author").out
    assert "Ann (2)" in table and "1 commit behind" in table and "1 of 1 page" in table and "Rinse" not in table
    workspace.configure(audit={"checked": {"zh/kettle.md": "--all"}})
    assert "needs the id of the commit" in workspace.run("audit").err


def test_a_shallow_clone_does_not_know(workspace, git, commit):
    commit({"en/kettle.md": KETTLE, "zh/kettle.md": WHOLE})
    (workspace.folder / ".git/shallow").write_text(commit({"en/kettle.md": KETTLE + "Rinse it."}))
    findings, (coverage,) = audited(workspace, "behind")
    assert (findings, coverage["behind"], coverage["not_known"]) == ([], 0, 1)


def test_what_a_translation_lacks_is_found_without_git(workspace):
    code = '\n```python\nboil("{}", litres={})  # {}\n```\n```console\n$ pour\nDone with {}\n```\n'
    last, middle = WHOLE.partition("## 除垢")[0], "# 水壶\n\n## 除垢\n\n使用白醋。\n"
    translated = {
        "last": last,
        "middle": middle,
        "untitled": WHOLE.replace("# 水壶", "---\ntitle: 水壶\n---"),
        "copy": KETTLE,
    }
    workspace.write({f"en/{name}.md": KETTLE for name in (*translated, "new", "legal")})
    workspace.write({f"zh/{name}.md": text for name, text in translated.items()})
    workspace.write({f"en/{name}.md": KETTLE + code.format("water", 2, "Hot", "it") for name in ("old", "sound")})
    workspace.write(
        {f"zh/{name}.md": WHOLE + code.format("水", n, "很烫", "tea") for name, n in (("old", 1), ("sound", 2))}
    )
    workspace.write({f"{folder}/contents.md": "# tea\n\n- [Last](last.md)\n" for folder in ("en", "zh")})
    workspace.write({"zh-hant/last.md": WHOLE.replace("壶", "壺"), "README.md": KETTLE, "README.ja.md": "# やかん\n"})
    workspace.configure(audit={"untranslated": "*/legal.md", "suppress": {"*": "translation-missing-page:zh-hant"}})
    found = workspace.run("audit", "--translations", "--json").json
    assert {(one["rule"], one["path"], one["subject"]) for one in found["findings"] if "README" not in one["path"]} == {
        ("translation-missing-section", "zh/last.md", "Descaling"),
        ("translation-missing-section", "zh/middle.md", "Boiling"),
        ("translation-missing-page", "en/new.md", "zh"),
        ("translation-missing-page", "en/copy.md", "zh"),
        ("translation-code-differs", "zh/old.md", 'boil("water", litres=2)  # Hot'),
    }
    counts = {row["language"]: (row["total"], row["translated"], row["not_known"]) for row in found["translations"]}
    assert counts == {"ja": (1, 1, 1), "zh": (7, 5, 5), "zh-hant": (7, 1, 1)}


@pytest.mark.parametrize(
    ("url", "chinese"),
    [("https://example.org/en/latest/", "https://example.org/zh-cn/latest/index.html"), ("https://example.org/", None)],
)
def test_a_sphinx_translation_does_not_take_its_originals_address(workspace, url, chinese):
    workspace.configure({"name": "docs", "path": "docs", "url": url})
    settings = {"en/conf.py": 'project = "Tea"', "zh_cn/conf.py": 'project = "Tea"\nlanguage = "zh_CN"'}
    base = workspace.build({**settings, "en/index.rst": "Tea\n===\n", "zh_cn/index.rst": "茶叶\n====\n"})
    assert [base.show(f"{folder}/index.rst").url for folder in ("en", "zh_cn")] == [f"{url}index.html", chinese]


def test_an_apis_page_is_compared_with_its_docstring(workspace):
    docstring = '    """Heat water.\n\n    Args:\n        litres: How much.\n        lid: Whether it is on.\n    """\n'
    page = "# 参考\n\n```{py:function} tea.boil(litres, lid)\n把水烧开。\n\n:param litres: 水的多少。\n```\n"
    workspace.write({"tea/__init__.py": f"def boil(litres, lid):\n{docstring}", "boil.md": page})
    (finding,), coverage = audited(workspace, "missing-param")
    assert (finding["name"], finding["path"], finding["subject"]) == ("tea.boil", "boil.md", "lid")
    assert [(row["language"], row["kind"], row["translated"]) for row in coverage] == [("zh", "api", 1)]

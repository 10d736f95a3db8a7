"""Projects in which everything refers to everything, edited piece by piece. Each build must equal a full one."""

import json
import random
import re

import pytest
import yaml

NAMES = ["brew", "pour", "Pot", "Urn"]
WORDS = ["milk", "sugar", "mint"]
PAGES = ["index", "a", "a_cn", "a.de", "sub/index", "sub/overview", "design/adr-1", "design/adr-2"]
NOTICE = "This text was taken over from another library."
PULL = "https://github.com/tea/tea/pull/$digit"
# A piece's $page, $word and $digit are chosen at random, and so is each $name in it.
PIECES = {
    "mkdocs.yml": [
        *("- $page.md", "- $word: $page.md", "- $word: [$page.md, a.md]", "- $word: [{$name: [$page.md]}]"),
        "- {$word: 'https://tea.example/$page/'}",
    ],
    ".md": [
        *("# $word", "# Overview", "## $word", "($word)=\n## $word", "A $word.", "中文的$word说明。"),
        *("[It]($page.md#$word)", "[It](/$page.rst)", "[It](#$word)", "{ref}`$word`", "`tea.$name` and `$name`."),
        *("[It](https://tea.example/$page/#$word)", "[It][$word]", "[$word]: $page.md", "![It]($word.png)"),
        *("Status: accepted", "Supersedes ADR-$digit.", "Superseded by [it](adr-$digit.md).", "Status: rejected"),
        *("```python\nimport tea as $word\n$word.$name()\n```", "```{toctree}\n/$page\n```", '--8<-- "$page.md"'),
        *("---\ndraft: true\n---", "---\ntitle: $word\ntags: [design-doc]\n---", "---\nsearch: {exclude: true}\n---"),
        "::: tea.$name",
        "| API | In tea | Category | Notes |\n|-|-|-|-|\n| coffee.$name | - | alias | Another name for coffee.$name. |",
    ],
    ".rst": [
        *("$word\n=====", "$word\n-----", ".. _$word:\n\n$word\n-----", "A $word.", ":ref:`$word`", ":doc:`/$page`"),
        *(".. toctree::\n\n   /$page", ".. toctree::\n   :glob:\n\n   *", ".. include:: /$page.rst", ":orphan:"),
        *(".. autofunction:: tea.$name", ".. automodule:: tea\n   :members:", ".. deprecated:: 2.0", "`$word`_"),
        *(".. py:function:: tea.$name(x)\n\n   See :func:`tea.$name`.", ".. py:class:: tea.$name\n\n   A $word."),
        *(".. py:function:: tea.$name(x)\n\n   COPY-FROM: tea.$name", ".. autosummary::\n\n   tea.$name.$word"),
    ],
    ".py": [
        *('"""The $word module."""', '__all__ = ["$name", "$name"]', "from tea._core import $name", "$name = $name"),
        'def $name(x: "$name"):\n    """Heats $word.\n\n    >>> $word()\n    """',
        'def $name():\n    """See :func:`tea.$name`."""',
        'def $name(x):\n    """Stirs.\n\n    Args:\n        x ($name): Some $word.\n    """',
        'class $name($name):\n    """A $word.\n\n    :meta private:\n    """\n    def fill(self): ...',
        'class $name:\n    """A $word."""\n    def fill(self):\n        """Fills it with $word."""',
        "".join(f'def $word{n}():\n    """{NOTICE}\n\n    It stirs the cup {n} times over."""\n' for n in range(8)),
    ],
    ".yaml": [
        "- {source_api: coffee.$name, target_api: tea.$name, category: identical, remark: $word}",
        "- {source_api: coffee.$name, target_api: $word.$name, params: [{source: y, target: x}]}",
        "- {source_api: coffee.$name, alias_of: coffee.$name}",
    ],
    ".jsonl": [
        json.dumps({"url": PULL, "number": 1, "title": "$word", "body": "Use `tea.$name`.", "author": {"login": "a"}}),
        json.dumps({"html_url": f"{PULL}#$word", "diff_hunk": "+$word", "path": "docs/$page.md", "body": "A $name."}),
    ],
    ".cc": [
        'class $wordMaker : public OpProtoAndCheckerMaker {\n  void Make() { AddComment("Adds $name."); }\n};',
        "class $wordMaker : public mintMaker {};",
        "REGISTER_OPERATOR($name, Op, $wordMaker);",
    ],
    ".html": [
        *("<h1>$word</h1>", '<h2 id="$word">$word</h2>', "<p>A $word.</p>", "<p><code>tea.$name</code></p>"),
        *('<p><a href="/$page.html#$word">It</a></p>', '<p><a href="/$page.html#tea.$name">It</a></p>'),
        *('<link rel="next" href="/$page.html">', '<link rel="alternate" hreflang="de" href="/$page.html">'),
        '<nav><ul><li>$word<ul><li><a href="/$page.html">$name</a></li></ul></li></ul></nav>',
        '<dl class="py function"><dt id="tea.$name">tea.$name(x)</dt><dd><p>Steeps $word.</p></dd></dl>',
        '<meta name="robots" content="noindex">',
    ],
}
STARTS = {
    "mkdocs.yml": "site_name: Tea\nnav:\n",
    ".yaml": "api_mappings:\n",
    ".html": '<!doctype html><script src="_static/doctools.js"></script><main>\n',
}


def pages(folder, suffix, count=None):
    return [f"{folder}/{page}{suffix}" for page in PAGES[:count]]


def code(folder):
    return [f"{folder}/{name}.py" for name in ("__init__", "_core", "cups")]


URL, SPHINX = {"url": "https://tea.example/"}, "extensions = ['myst_parser', 'sphinx.ext.autosectionlabel']"
VERSIONS = [*pages("site", ".html", 3), *pages("site/1.0", ".html", 3), *pages("site/2.0", ".html", 2)]
# Each has its sources by their folders, the files that never change, and those that do.
PROJECTS = {
    "sphinx": (
        {"tea": {}, "docs": URL},
        {"docs/conf.py": SPHINX},
        [*pages("docs", ".md"), *pages("docs", ".rst"), *code("tea") * 2],
    ),
    "mkdocs": (
        {"tea": {}, "guide": URL, "talk": {}},
        {},
        [*pages("guide/docs", ".md"), *["guide/mkdocs.yml"] * 3, *code("tea"), "talk/a.jsonl", "talk/b.jsonl"],
    ),
    "inside": ({"docs": URL}, {}, [*pages("docs", ".md"), *["mkdocs.yml"] * 3]),
    "names": (
        {"tea": {}, "docs": {}, "ops": {"prefix": "tea"}},
        {},
        [*code("tea"), "docs/a.rst", "docs/a.md", "docs/a.yaml", "docs/b.yaml", "ops/a.yaml", "ops/a.cc", "ops/b.cc"],
    ),
    "versions": (
        {"old": {"version": "1.0"}, "new": {"version": "2.0"}, "guide": {"version": "1.0"}, "docs": URL},
        {},
        [*code("old/tea"), *code("new/tea"), *pages("guide", ".rst", 2), *pages("docs", ".rst", 2)],
    ),
    "site": ({"tea": {}, "site": {"site": "built", **URL}}, {}, [*VERSIONS, "tea/__init__.py"]),
    "built": (
        {"docs": {"built": "site", **URL}},
        {"docs/conf.py": SPHINX, "site/about.html": "<h1>About</h1>"},
        [*VERSIONS, *pages("docs", ".md", 3), *pages("docs", ".rst", 2)],
    ),
}


class Project:
    def __init__(self, folder, name, seed):
        self.folder, self._chance, self._files = folder, random.Random(seed), {}
        sources, fixed, self._paths = PROJECTS[name]
        for path in self._paths:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        config = {"sources": [{"name": path, "path": path, **settings} for path, settings in sources.items()]}
        for path, text in (fixed | {"kb.yaml": yaml.safe_dump(config)}).items():
            (folder / path).write_text(text, "utf-8")
        for _ in range(2 * len(self._paths)):
            self.edit()

    def edit(self):
        """Add, replace or remove one piece of a file; or add, remove, rename or spoil the file."""
        chance, files = self._chance, self._files
        path, luck = chance.choice(self._paths), chance.random()
        kind = next(kind for kind in PIECES if path.endswith(kind))
        if path not in files:
            files[path] = [self._piece(kind) for _ in range(5)]
        elif luck < 0.08:
            del files[path]
        elif luck < 0.14:
            other = chance.choice([other for other in self._paths if other.endswith(kind)])
            files[other] = files.pop(path)
            self._save(other, kind)
        elif luck < 0.18:
            (self.folder / path).write_bytes(b"\xff")
            return path
        else:
            at = chance.randint(0, len(files[path]))
            files[path][at : at + chance.randint(0, 1)] = [self._piece(kind)][: chance.randint(0, 3)]
        self._save(path, kind)
        return path

    def _piece(self, kind):
        choice = self._chance.choice
        text = re.sub(r"\$name", lambda _: choice(NAMES), choice(PIECES[kind]))
        return text.replace("$page", choice(PAGES)).replace("$word", choice(WORDS)).replace("$digit", choice("12"))

    def _save(self, path, kind):
        if path in self._files:
            (self.folder / path).write_text(STARTS.get(kind, "") + "\n\n".join(self._files[path]) + "\n", "utf-8")
        else:
            (self.folder / path).unlink(missing_ok=True)


@pytest.mark.parametrize("name", PROJECTS)
def test_each_edit_gives_what_a_full_build_gives(tmp_path, check_build, name):
    project = Project(tmp_path / "project", name, seed=1)
    for _ in range(15):
        print(project.edit())
        check_build(project.folder)

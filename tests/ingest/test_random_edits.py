"""Projects in which everything refers to everything, edited piece by piece. Each build must equal a full one."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest
import yaml

from kb.config.project import ProjectPaths
from kb.ingest.build import build
from kb.store.corpus import read_corpus

NAMES = ["brew", "pour", "Pot", "Urn"]
PAGES = ["index", "a", "a_cn", "sub/index", "sub/overview", "design/adr-1", "design/adr-2"]
NOTICE = "This text was taken over from another library."
# Each piece's {name}, {page} and {word} are chosen at random.
PIECES = {
    ".md": [
        *("# {word}", "# Overview", "## {word}", "({word})=\n## {word}", "A {word}.", "中文的{word}说明。"),
        *(
            "[It]({page}.md#{word})",
            "[It](/{page}.rst)",
            "[It](#{word})",
            "{{ref}}`{word}`",
            "`tea.{name}` and `{name}`.",
        ),
        *("Status: accepted", "Supersedes ADR-1.", "```python\nimport tea as {word}\n{word}.{name}()\n```"),
        "```{{toctree}}\n/{page}\n```",
    ],
    ".rst": [
        *(
            "{word}\n=====",
            "{word}\n-----",
            ".. _{word}:\n\n{word}\n-----",
            "A {word}.",
            ":ref:`{word}`",
            ":doc:`/{page}`",
        ),
        *(".. toctree::\n\n   /{page}", ".. toctree::\n   :glob:\n\n   *", ".. include:: /{page}.rst"),
        *(".. autofunction:: tea.{name}", ".. automodule:: tea\n   :members:", ".. deprecated:: 2.0"),
        *(".. py:function:: tea.{name}(x)\n\n   See :func:`tea.{name}`.", ".. py:class:: tea.{name}\n\n   A {word}."),
        ".. py:function:: tea.{name}(x)\n\n   COPY-FROM: tea.{name}",
    ],
    ".py": [
        *(
            '"""The {word} module."""',
            '__all__ = ["{name}", "{name}"]',
            "from tea._core import {name}",
            "{name} = {name}",
        ),
        'def {name}(x: "{name}"):\n    """Heats {word}.\n\n    >>> {word}()\n    """',
        'def {name}():\n    """See :func:`tea.{name}`."""',
        'class {name}({name}):\n    """A {word}.\n\n    :meta private:\n    """\n    def fill(self): ...',
        'class {name}:\n    """A {word}."""\n    def fill(self):\n        """Fills it with {word}."""',
        "".join(f'def {{word}}{n}():\n    """{NOTICE}\n\n    It stirs the cup {n} times over."""\n' for n in range(8)),
    ],
    ".yaml": [
        "- {{source_api: coffee.{name}, target_api: tea.{name}, category: identical, remark: {word}}}",
        "- {{source_api: coffee.{name}, alias_of: coffee.{name}}}",
    ],
}
FILES = [
    *(f"docs/{page}{suffix}" for page in PAGES for suffix in (".md", ".rst")),
    *("tea/__init__.py", "tea/_core.py", "tea/cups.py", "docs/one.yaml", "docs/two.yaml") * 2,
]


def piece(path, chance):
    parts = chance.choice(PIECES[path[path.rindex(".") :]]).split("{name}")
    text = parts[0] + "".join(chance.choice(NAMES) + part for part in parts[1:])
    return text.format(page=chance.choice(PAGES), word=chance.choice(["milk", "sugar", "mint"]))


def edit(files, chance):
    """Add, replace or remove one piece of a file, or the file itself."""
    path = chance.choice(FILES)
    if path not in files:
        files[path] = [piece(path, chance) for _ in range(5)]
    elif chance.random() < 0.1:
        del files[path]
    else:
        at = chance.randint(0, len(files[path]))
        files[path][at : at + chance.randint(0, 1)] = [piece(path, chance)][: chance.randint(0, 3)]
    return path


def save(folder, path, pieces):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    if pieces is None:
        (folder / path).unlink(missing_ok=True)
    else:
        start = "api_mappings:\n" if path.startswith("docs/") and path.endswith(".yaml") else ""
        (folder / path).write_text(start + "\n\n".join(pieces) + "\n", "utf-8")


def built(folder):
    build(ProjectPaths(folder))
    with closing(sqlite3.connect(folder / ".kb/kb.db")) as db:
        corpus, (priors,) = read_corpus(db), db.execute("select priors from search_totals").fetchone()
        priors = {key: priors[number] for number, key in db.execute("select number, id from entries")}
        words = set(db.execute("select * from search_words"))
    return set(corpus.entries), corpus.categories, corpus.listings, corpus.problems, corpus.short_names, priors, words


@pytest.mark.parametrize(("seed", "edits"), [(1, 20), (2, 20)])
def test_each_edit_gives_what_a_full_build_gives(tmp_path, seed, edits):
    folder, chance, files = tmp_path / "project", random.Random(seed), {}
    sources = [{"name": "tea", "path": "tea"}, {"name": "docs", "path": "docs", "url": "https://tea.example/"}]
    save(folder, "kb.yaml", [yaml.safe_dump({"sources": sources})])
    save(folder, "tea/__init__.py", [])
    save(folder, "docs/conf.py", [f"extensions = {['myst_parser', 'sphinx.ext.autosectionlabel'][: 1 + seed % 2]}"])
    for number in range(-20, edits):
        path = edit(files, chance)
        save(folder, path, files.get(path))
        if number >= 0:
            fresh = shutil.copytree(folder, tmp_path / str(number), ignore=shutil.ignore_patterns(".kb"))
            assert built(folder) == built(fresh), path

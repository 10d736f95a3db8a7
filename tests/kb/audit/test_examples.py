"""The code in fences, doctests and notebooks, against the package's signatures."""

import json

import pytest

import kb

PACKAGE = {
    "lib/__init__.py": '''
        """A library."""
        import os
        from typing_extensions import deprecated
        from . import lazy

        __all__ = ["Base", "Grid", "Table", "loose", "old", "scale"]

        def scale(x, /, factor=2, *, out=None): ...
        def loose(*values, **options): ...
        def aside(): ...

        @deprecated("Use scale.")
        def old(x): ...

        class Table(dict): ...

        class Base:
            on_fill = None
            def fill(self, value): ...

        class Grid(Base):
            def __init__(self, rows):
                self.callback = print
            def sum(self, axis=0): ...
        ''',
    "lib/lazy.py": '"""Lazy."""\ndef __getattr__(name):\n    return load(name)\n',
    "lib/renamed.py": '"""New."""\ndef __getattr__(name):\n    if name == "before":\n        return 1\n    raise No',
    "lib/wrapped.py": 'def f(x):\n    """Does.\n\n    Args:\n        added: By a decorator.\n    """\n',
    "lib/grown.py": '''
        def f():
            """Does.

            .. deprecated:: 1.9 *size*
            .. versionadded:: 1.10 *shape*
            """
        ''',
    "lib/nn.py": "def relu(x): ...\n",
}
WRONG = [
    ("lib.scael(1)", "unknown-name", "lib.scael"),
    ("from lib import gone\ngone()", "unknown-name", "lib.gone"),
    ("import lib.gone.deep", "unknown-name", "lib.gone"),
    ("import lib.nn as nn; nn.gelu(1)", "unknown-name", "lib.nn.gelu"),
    ("lib.scale(1, by=2)", "bad-argument", "lib.scale(by)"),
    ("lib.scale(x=1)", "bad-argument", "lib.scale(x)"),
    ("lib.scale(1, 2, 3, 4)", "bad-argument", "lib.scale(*)"),
    ("lib.scale(1, 2, factor=3)", "bad-argument", "lib.scale(factor)"),
    ("lib.Grid(columns=2)", "bad-argument", "lib.Grid(columns)"),
    ("grid = lib.Grid(2); grid.sum(dim=1)", "bad-argument", "lib.Grid.sum(dim)"),
    ("lib.Grid(2).fill(1, 2)", "bad-argument", "lib.Grid.fill(*)"),
    ("lib.Grid(2).total()", "unknown-name", "lib.Grid.total"),
    ("lib.renamed.never()", "unknown-name", "lib.renamed.never"),
    ("lib.old(1)", "deprecated", "lib.old"),
]
RIGHT = [
    "lib.scale(1, factor=2, out=None)",
    "lib.scale(1, ..., 2, 3)",
    "lib.scale(*values, **options)",
    "lib.loose(1, 2, anything=3)",
    "lib.Grid.sum(grid, 1)",
    "lib.Grid(2).set_elsewhere",
    "grid = lib.Grid(2); grid.hook = print; grid.hook()",
    "lib.Grid(2).callback(); lib.Grid(2).on_fill(); lib.Table().keys()",
    "lib.renamed.before()",
    "lib.aside(); lib.os.getcwd(); lib._own(); lib.__version__",
    "lib.lazy.anything()",
    "lib.xxx(1)",
    "lib.grown.f()",
    "lib.gone()  # AttributeError",
    "lib.wrapped.f(1, added=2)",
    "lib.patched = 1; lib.patched",
    "other.scale(by=1)",
    "import other as lib; lib.scale(by=1)",
    "def f(lib): lib.scale(by=1)",
    "try:\n    from lib import newer\nexcept ImportError:\n    pass",
    "with pytest.raises(TypeError):\n    lib.scale(1, by=2)",
    ">>> lib.scale(1, by=2)\nTraceback (most recent call last):\nTypeError: no",
    ">>> print(1)\nlib.gone",
    "lib.gone(",
]


def found(workspace, files):
    findings = workspace.build(PACKAGE | files).audit().findings
    return [(f.rule, f.subject, f.path, f.line) for f in findings if f.rule.startswith("example-")]


def pages(samples):
    return {f"{number:02}.md": f"# A\n\n```python\n{code}\n```\n" for number, code in enumerate(samples)}


def test_each_wrong_use_is_one_finding_on_its_line(workspace):
    assert found(workspace, pages(code for code, *_ in WRONG)) == [
        (f"example-{kind}", subject, f"{number:02}.md", 4) for number, (_, kind, subject) in enumerate(WRONG)
    ]


def test_what_may_work_is_left_alone(workspace):
    assert found(workspace, pages(RIGHT)) == []


def test_fences_doctests_and_notebooks_are_checked(workspace):
    cells = [{"cell_type": "code", "source": lines} for lines in (["import lib as l"], ["%time 1\n", "l.gone()"])]
    files = {
        "a.md": "# A\n\n```py\nfrom lib import scale\n```\n\n- Then:\n\n  ```\n  scale(\n      1, by=2)\n  ```\n",
        "b.rst": "B\n=\n\nAs in::\n\n    lib.gone()\n\n.. code-block:: pycon\n\n   >>> if 1:\n   ...     lib.lost()\n",
        "c.ipynb": json.dumps({"cells": cells}, indent=1),
        "lib/more.py": 'def twice(x):\n    """Doubles.\n\n    >>> twice(y=1)\n    2\n    """\n',
        "shell.md": "```sh\nlib.gone\n```\n",
    }
    assert [finding[1:] for finding in found(workspace, files)] == [
        ("lib.scale(by)", "a.md", 11),
        ("lib.gone", "b.rst", 6),
        ("lib.lost", "b.rst", 11),
        ("lib.gone", "c.ipynb", 13),
        ("lib.more.twice(y)", "lib/more.py", 4),
    ]


def test_old_code_that_is_shown_on_purpose_is_left_alone(workspace):
    code = "\n```python\nlib.gone(); lib.old(1)\n```\n"
    files = {
        "CHANGELOG.md": code,
        "design/pool.md": code,
        "a.md": f"# A\n\n## Migrating from 1.0\n\n### Names\n{code}\n## Today\n\n```python\nlib.lost()\n```\n",
        "b.md": "# B\n\nThis is deprecated.\n\n```python\nlib.old(1)\n```\n",
    }
    assert [finding[1] for finding in found(workspace, files)] == ["lib.lost"]


def test_a_file_and_an_entry_are_checked_against_the_last_build(workspace):
    base = workspace.build(PACKAGE | pages(["lib.Grid(2).fill(by=1); lib.nn.gelu()"]))
    whole = [finding for finding in base.audit().findings if finding.path == "00.md"]
    assert len(whole) == 2
    assert kb.Project().audit(["docs/00.md"]).findings == base.audit("00.md").findings == whole


def test_a_piece_of_code_is_checked_by_itself(workspace):
    base = workspace.build(PACKAGE)
    assert [(one.kind, one.line, one.message) for one in base.check("import lib\nlib.old(1)\nlib.scale(1, by=2)")] == [
        ("deprecated", 2, "lib.old is deprecated. Use scale."),
        ("bad-argument", 3, "lib.scale takes no argument `by`. It is scale(x, /, factor=2, *, out=None)."),
    ]
    with pytest.raises(kb.KbError, match="line 2 is not valid Python"):
        base.check("import lib\nlib.scale(")


def test_the_other_rules_still_run_if_the_type_checker_fails(workspace, monkeypatch):
    workspace.build(PACKAGE | pages(["lib.Grid(2).fill(by=1)"]) | {"b.md": "# B\n\n[Lost](lost.md)"})
    monkeypatch.setattr("kb.code.pyrefly.TIME_LIMIT", 0)
    ran = workspace.run("audit", "--select", "example-*", "--select", "broken-link", "--json")
    said = {one["rule"]: one["message"] for one in ran.json["findings"]}
    assert (ran.status, set(said)) == (1, {"broken-link", "unreadable-file"})
    assert "Pyrefly, the type checker, did not finish" in said["unreadable-file"]
    baseline = workspace.folder / "accepted.json"
    ran = workspace.run("audit", "--baseline", str(baseline), "--update-baseline")
    assert (ran.status, baseline.exists()) == (2, False)

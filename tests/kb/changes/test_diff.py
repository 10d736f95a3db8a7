import subprocess

import pytest

OLD = {
    "grid/__init__.py": '''
        import warnings
        from grid._frame import Frame, Row
        from grid.io import load
        from grid.tools import smooth, shrink
        __version__ = "1.5"
        debug = False

        def rank(x):
            """Count the axes."""
            warnings.warn("rank is deprecated. Use ndim instead.", DeprecationWarning)

        def join(left, right, how="inner", sort=False): ...
        def save(x, path, line_ending="\\\\n"): ...
        def clip(x, low=0): ...
        def slow(x): ...
    ''',
    "grid/_frame.py": """
        def _helper(): ...
        class Row:
            def total(self): ...
            @property
            def width(self): ...
            @property
            def kind(self): ...
        class Frame:
            def append(self, other) -> "Frame": ...
            def items(self): ...
            def pairs(self): ...
            def head(self) -> "Frame": ...
            def drop(self, labels, axis=0): ...
            def __getattr__(self, column): ...
    """,
    "grid/io.py": '''
        from grid._frame import Frame
        def load(path, squeeze=False) -> Frame:
            """Read a file.

            Parameters
            ----------
            squeeze : bool
                Give a row.

                .. deprecated:: 1.4
                    Call ``.squeeze()`` on the result.
            """
    ''',
    "grid/tools.py": "def smooth(x): ...\ndef shrink(x): ...",
    "grid/plot.py": "def bars(x, width=1): ...\ndef dots(x): ...",
    "grid/lazy.py": "def kept(): ...\ndef gone(): ...",
    "grid/open.py": "def anything(): ...",
}
NEW = {
    "grid/__init__.py": '''
        from grid._frame import Frame, Row
        from grid.io import load
        from grid._smoothing import smooth, shrink
        __version__ = "2.0"

        def ndim(x): ...
        def join(left, right, sort=False, how="left"): ...
        def save(x, path, lineending="\\\\n"): ...
        def clip(x, low=0, *, high): ...
        def slow(x):
            """Take long.

            .. deprecated:: 2.0
                Use ``ndim``.
            """
    ''',
    "grid/_frame.py": """
        class _Base:
            def items(self): ...
        class Row:
            kind = "row"
            def __init__(self):
                self.width = 0
            def total(self): ...
        class Frame(_Base):
            def head(self) -> "Frame": ...
            def drop(self, labels, *, axis=0): ...
            def __getattr__(self, column): ...
    """,
    "grid/io.py": "def load(path): ...",
    "grid/_smoothing.py": "def smooth(x): ...\ndef shrink(x): ...",
    "grid/plot.py": "def dots(x): ...",
    "grid/charts.py": "def bars(x, width=1): ...",
    "grid/lazy.py": """
        'Lazy.'
        def __getattr__(name):
            if name in ("kept",):
                return make()
            raise AttributeError(name)
    """,
    "grid/open.py": "'Open.'\ndef __getattr__(name):\n    return make(name)",
    "CHANGELOG.md": """
        # Changes
        ## 3.0
        - Removed `Frame.append` again, in a later version.
        ## 2.0
        - Removed `Frame.append`. Use `join`.
        - Faster `Frame.pairs`.
        ## 1.0
        - Removed `pairs()`. Use `Frame.pairs` instead.
    """,
}


@pytest.fixture
def folders(workspace, monkeypatch):
    workspace.write(OLD, under="v1")
    workspace.write(NEW, under="v2")
    monkeypatch.chdir(workspace.folder)
    return workspace


@pytest.fixture
def versions(folders):
    folders.configure({"name": "old", "path": "v1"}, {"name": "new", "path": "v2"})
    return folders


def said(ran):
    return {(one["name"], one["change"], one["param"]): one for one in ran.json["changes"]}


def test_each_kind_of_change_is_reported_and_a_move_to_a_base_or_a_file_is_none(folders):
    ran = folders.run("diff", "v1", "v2", "--json")
    assert [(*key, one["breaking"], one["new_name"]) for key, one in said(ran).items()] == [
        ("grid.Frame.append", "removed", None, True, None),
        ("grid.Frame.pairs", "removed", None, True, None),
        ("grid.lazy.gone", "removed", None, True, None),
        ("grid.plot.bars", "removed", None, True, "grid.charts.bars"),
        ("grid.rank", "removed", None, True, None),
        ("grid.load", "param-removed", "squeeze", True, None),
        ("grid.save", "param-removed", "line_ending", True, "lineending"),
        ("grid.clip", "param-required", "high", True, None),
        ("grid.Frame.drop", "param-keyword-only", "axis", True, None),
        ("grid.join", "param-reordered", "how", True, None),
        ("grid.join", "param-reordered", "sort", True, None),
        ("grid.join", "default-changed", "how", True, None),
        ("grid.open.anything", "not-seen", None, False, None),
        ("grid.slow", "deprecated", None, False, None),
        ("grid.charts", "added", None, False, None),
        ("grid.ndim", "added", None, False, None),
    ]
    assert (ran.status, ran.json["old"]["version"], ran.json["new"]["version"]) == (1, "1.5", "2.0")
    assert not (folders.folder / ".kb").exists()


def test_sources_of_the_project_give_the_same_as_their_folders(versions):
    def without_places(ran):
        return [one | {"advice_from": None} for one in ran.json["changes"]]

    from_folders = without_places(versions.run("diff", "v1", "v2", "--json"))
    assert without_places(versions.run("diff", "old", "new", "--json")) == from_folders
    assert without_places(versions.run("diff", "old", "v2", "--json")) == from_folders


def test_a_change_has_the_advice_that_the_docs_hold(versions):
    changes = said(versions.run("diff", "old", "new", "--json"))
    assert {key[0]: one["advice"] for key, one in changes.items() if one["advice"]} == {
        "grid.rank": "rank is deprecated. Use ndim instead.",
        "grid.Frame.append": "Removed Frame.append. Use join.",
        "grid.load": "Deprecated since 1.4. Call .squeeze() on the result.",
        "grid.slow": "Use ndim.",
    }
    assert changes["grid.Frame.append", "removed", None]["advice_from"] == "new:CHANGELOG.md:4"


def test_text_and_markdown_have_breaking_changes_first(folders):
    text, markdown = (folders.run("diff", "v1", "v2", *more).out for more in ([], ["--format", "markdown"]))
    assert text.startswith("grid 1.5 → 2.0: 16 changes, 12 breaking\n\nBreaking: removed\ngrid.Frame.append\n  Removed")
    assert "## Breaking: moved\n\n- `grid.plot.bars`: Moved to grid.charts.bars.\n" in markdown


USES = [
    ("grid.rank(x)", [("removed", None, True)]),
    ("from grid.plot import bars", [("removed", None, True)]),
    ("from grid.tools import smooth", [("removed", None, True)]),
    ("import grid.tools as t\nt.smooth(x), t.shrink(x)", [("removed", None, True)]),
    ("grid.smooth(x), grid.load(p), grid.Frame().items()", []),
    ("grid.load(p, True)", [("param-removed", "squeeze", True)]),
    ("grid.load(p, **options)", [("param-removed", "squeeze", False)]),
    ("grid.save(x, p, '')", []),
    ("grid.save(x, p, line_ending='')", [("param-removed", "line_ending", True)]),
    ("grid.clip(x)", [("param-required", "high", True)]),
    ("grid.join(a, b, how='outer', sort=True)", []),
    ("grid.join(a, b, 'outer')", [("param-reordered", "how", True)]),
    ("grid.join(a, b)", [("default-changed", "how", True)]),
    ("grid.load(p).head().drop('a', 1)", [("param-keyword-only", "axis", True)]),
    ("grid.load(p).drop('a', axis=1)", []),
    ("def f(frame: grid.Frame): frame.append(1)", [("removed", None, True)]),
    ("class Mine(grid.Frame):\n  def f(self): self.pairs()", [("removed", None, True)]),
    ("def f(frame, rows): frame.pairs(), rows.append(1)", [("removed", None, False)]),
    ("grid.debug", [("removed", None, True)]),
    ("grid.slow(x)", [("deprecated", None, True)]),
    ("def f(frame): frame.total(), frame.items()", []),
    ("from grid._frame import _helper, Row", [("removed", None, True)]),
    ("try:\n  from grid import rank\nexcept ImportError: ...", [("removed", None, False)]),
]


def test_used_in_judges_each_call_by_its_own_arguments(folders):
    folders.write({f"a{number}.py": f"import grid\n{line}" for number, (line, _) in enumerate(USES)}, under="src")
    changes = folders.run("diff", "v1", "v2", "--used-in", "src", "--json").json["changes"]
    for number, (line, met) in enumerate(USES):
        uses = ((one, use) for one in changes for use in one["uses"] if use["path"] == f"src/a{number}.py")
        assert [(one["change"], one["param"], use["certain"]) for one, use in uses] == met, line


def test_used_in_takes_several_paths_and_names_a_broken_file(folders):
    folders.write(
        {"a.py": "import grid as g\n\ng.slow(x)", "b.py": "def (", "c.py": "from grid import slow"}, under="src"
    )
    ran = folders.run("diff", "v1", "v2", "--used-in", "src/a.py", "src/b.py", "src/c.py")
    assert "Use ndim.\n    src/a.py:3: g.slow(x)\n    src/c.py:1: from grid import slow\n" in ran.out
    assert ran.status == 2 and "src/b.py:1: not valid Python" in ran.err


def test_a_working_tree_is_compared_with_a_tag(folders):
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm one", "tag v1.5"):
        subprocess.run(["git", *command.split()], cwd="v1", check=True)
    same = folders.run("diff", "v1/grid@v1.5", "v1/grid")
    folders.write({"grid/plot.py": "def bars(x, width=1): ..."}, under="v1")
    changed = folders.run("diff", "v1/grid@v1.5", "v1/grid", "--json")
    assert same.status == 0
    assert same.out.startswith("grid v1/grid@v1.5 → v1/grid: no changes\n\nChanges of behaviour are not covered.")
    assert (changed.status, list(said(changed))) == (1, [("grid.plot.dots", "removed", None)])
    missing = folders.run("diff", "v1/grid@v9", "v1/grid")
    assert missing.status == 2 and "v9" in missing.err


@pytest.mark.parametrize(
    ("new", "message"),
    [("other", "v1 has grid, and other has mesh."), ("docs", "docs has no Python API"), ("v9/x", "does not exist")],
)
def test_what_cannot_be_compared_is_explained(folders, new, message):
    folders.write({"mesh/__init__.py": "def f(): ..."}, under="other")
    folders.write({"a.md": "# A"})
    ran = folders.run("diff", "v1", new)
    assert (ran.status, ran.out) == (2, "") and message in ran.err


def test_show_says_when_an_api_came_changed_and_went(versions):
    versions.build()
    expected = {
        "grid.ndim": "Added in 2.0.",
        "grid.load": "Changed in 2.0: squeeze is removed.",
        "Frame.append": "Removed in 2.0. Removed Frame.append. Use join.",
        "grid.plot.bars": "Removed in 2.0. Moved to grid.charts.bars.",
    }
    for name, sentence in expected.items():
        assert sentence in versions.run("show", name).out
    assert versions.run("show", "grid.smooth", "--json").json["history"] == []

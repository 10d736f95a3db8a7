import yaml

import kb
from kb.cli.app import run


def started(workspace, files):
    workspace.project.config.unlink()
    workspace.write(files, under="")
    assert workspace.run("init").status == 0
    return yaml.safe_load(workspace.project.config.read_text())["sources"]


def test_finds_documents_and_packages_but_not_tests_or_environments(workspace):
    files = {
        "README.md": "# Shapes\n\nSee [the guide](docs/guide.md).",
        "docs/guide.md": "# Guide",
        "src/shapes/__init__.py": 'def area():\n    """The area."""',
        "src/shapes/solid/__init__.py": "",
        "tests/__init__.py": "",
        "env/pyvenv.cfg": "",
        "env/other/__init__.py": "",
    }
    assert started(workspace, files) == [
        {"name": "docs", "path": ".", "exclude": ["/src/shapes/"]},
        {"name": "shapes", "path": "src/shapes"},
    ]
    with kb.open(workspace.folder) as base:
        assert base.show("shapes.area").source == "shapes"
        assert [link.id for link in base.show("README.md").texts[0].links] == [base.show("guide.md").id]


def test_pages_that_tests_take_as_input_are_left_out(workspace):
    pages = ["README.md", "docs/tests/a.md", "guide/test/a.md"]
    inputs = ["pkg/tests/site/docs/a.md", "tests/a.rst", "web/test/fixtures/a.md", "go/testdata/a.md"]
    inputs += ["demo/README.md", "fixtures/a.md", "playground/ssr/a.md", "create/template-vue/README.md"]
    code = ["pkg/__init__.py", "pkg/tests/__init__.py", "tests/test_a.py", "docs/tests/example.py"]
    started(workspace, dict.fromkeys(pages + inputs, "Text.") | dict.fromkeys(code, ""))
    with kb.open(workspace.folder) as base:
        assert sorted(entry.path for entry in base.entries(kind="page").entries) == pages


def test_packages_of_tests_and_demos_are_no_sources(workspace):
    code = ["pkg/__init__.py", "test/packages/one/__init__.py", "demo/two/__init__.py"]
    found = started(workspace, {"a.md": "# A"} | dict.fromkeys(code, "def run(): ..."))
    assert [source["name"] for source in found] == ["docs", "pkg"]
    with kb.open(workspace.folder) as base:
        assert {entry.source for entry in base.entries(kind="api").entries} == {"pkg"}


def test_folder_of_decisions_keeps_what_its_name_says(workspace, monkeypatch):
    notes = {"a.md": "# A\n\nWe use tea.", "b.md": "# B\n\nWe use cups.", "index.md": "# Log\n\n[A](a.md), [B](b.md)"}
    workspace.write(notes, under="docs/decisions")
    monkeypatch.chdir(workspace.folder / "docs/decisions")
    assert run(["init"]) == 0
    with kb.open() as base:
        assert [base.show(name).tags for name in notes] == [["design-doc"], ["design-doc"], []]


def test_documents_in_one_folder_make_that_the_source(workspace):
    assert started(workspace, {"doc/source/index.rst": "Title\n====="}) == [{"name": "docs", "path": "doc/source"}]


def test_each_package_is_a_source(workspace):
    found = started(workspace, {"a.md": "# A", "one/__init__.py": "", "two/__init__.py": ""})
    assert [source["name"] for source in found] == ["docs", "one", "two"]


def test_empty_folder_starts_a_project_that_can_be_added_to(workspace):
    assert started(workspace, {}) is None
    assert workspace.run("add", workspace.folder / "docs").status == 0


def test_starts_here_even_inside_another_project(workspace, monkeypatch):
    workspace.write({"a.md": "# A"})
    monkeypatch.chdir(workspace.folder / "docs")
    assert run(["init"]) == 0
    assert (workspace.folder / "docs" / "kb.yaml").exists()


def test_existing_project_is_left_alone(workspace):
    before = workspace.project.config.read_text()
    assert "already exists" in workspace.run("init").err
    assert workspace.project.config.read_text() == before

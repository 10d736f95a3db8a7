import pytest

import kb


def functions(**summaries):
    return "".join(f'def {name}():\n    """{summary}"""\n' for name, summary in summaries.items())


def page(title, module, sections):
    blocks = (
        f"{heading}\n{'-' * 30}\n\n.. autosummary::\n\n" + "".join(f"    {module}.{name}\n" for name in names.split())
        for heading, names in sections.items()
    )
    return f"{title}\n{'=' * 30}\n\n" + "\n".join(blocks)


@pytest.fixture
def project(workspace):
    code = functions(
        zeros="Makes zeros.",
        ones="Makes ones.",
        sin="Sine.",
        cos="Cosine.",
        pool1d="Pools.",
        pool2d="Pools.",
        zeros_like="Makes zeros of one shape.",
        blank="Alias for :func:`grid.zeros`.",
        tan="Tangent.",
        hyp="Hypotenuse.",
        qq="Xyzzy.",
    )
    shape = 'class Shape:\n    """A shape."""\n    def size(self):\n        """Its size."""\n'
    files = {"__init__.py": code + shape, "io.py": functions(load="Loads."), "debug.py": functions(dump="Dumps.")}
    workspace.write(files, under="grid")
    other = functions(sin="S.", cos="C.", tan="T.", hypot="H.")
    workspace.write({"__init__.py": other, "io.py": functions(load="L.")}, under="mesh")
    workspace.configure(*({"name": name, "path": name} for name in ("docs", "grid", "mesh")))
    own = {"Creation": "zeros ones Shape", "Trigonometry": "sin cos", "池化 *layers*": "pool1d"}
    workspace.build(
        {
            "grid.rst": page("grid", "grid", own),
            "mesh.rst": page("mesh", "mesh", {"Angles": "sin cos tan hypot", "Files of mesh": "io.load"}),
            "map.yaml": "api_mappings:\n  - {source_api: mesh.hypot, target_api: grid.hyp}\n",
        }
    )
    return workspace


def test_each_forgotten_api_gets_a_category_and_a_reason(project):
    found = project.run("tree", "--suggest", "--json").json
    assert {item["name"]: (item["category"][-1], item["by"], item["reason"]) for item in found["suggestions"]} == {
        "grid.blank": ("Creation", "alias", "an alias of grid.zeros"),
        "grid.zeros_like": ("Creation", "sibling", "similar to grid.zeros"),
        "grid.pool2d": ("池化 layers", "sibling", "a variant of grid.pool1d"),
        "grid.tan": ("Trigonometry", "name", "same name as mesh.tan, in Angles"),
        "grid.hyp": ("Trigonometry", "mapping", "maps to mesh.hypot, in Angles"),
        "grid.io.load": ("Files of grid", "name", "same name as mesh.io.load"),
    }
    assert [item["name"] for item in found["suggestions"] if item["new"]] == ["grid.io.load"]
    assert found["unplaced"] == ["grid.debug.dump", "grid.qq"]


def test_category_narrows_the_suggestions(project):
    ran = project.run("tree", "Trigonometry", "--suggest")
    assert [line.split()[0] for line in ran.out.splitlines()] == ["docs", "grid.hyp", "grid.tan"]
    assert ran.err == "2 APIs to place.\n"


def test_rst_is_autosummary_blocks_under_titles(project):
    assert project.run("tree", "Trigonometry", "--format", "rst").out == (
        "Trigonometry\n============\n\n.. autosummary::\n    :toctree: generated\n    :nosignatures:\n\n"
        "    grid.sin\n    grid.cos\n"
    )


def test_pasted_rst_puts_each_api_where_it_was_suggested(project):
    suggested = project.run("tree", "docs > grid", "--suggest", "--json").json["suggestions"]
    base = project.build({"grid.rst": project.run("tree", "docs > grid", "--suggest", "--format", "rst").out})
    assert len(suggested) == 5
    assert [base.show(item["name"]).categories[0] for item in suggested] == [item["category"] for item in suggested]


@pytest.mark.parametrize("title", [r"\*args and x\_", r"1\. First", r"\- \`odd\` \|x\|", "长标题长标题"])
def test_titles_stay_text_in_rst(workspace, title):
    files = {"grid/__init__.py": functions(sin="S."), "a.rst": page("grid", "grid", {title: "sin"})}
    before = workspace.build(files).show("sin").categories
    workspace.build({"a.rst": workspace.run("tree", "docs > grid", "--format", "rst").out})
    with kb.open(workspace.folder) as base:
        assert base.show("sin").categories == before


def test_with_no_outline_rst_starts_one_from_the_modules(workspace):
    workspace.build({"grid/__init__.py": functions(sin="S."), "grid/io.py": functions(load="L.")})
    assert "No outline lists any API" in workspace.run("tree", "--suggest").err
    words = [line.strip() for line in workspace.run("tree", "--format", "rst").out.splitlines()]
    assert [word for word in words if word[:1].isalpha()] == ["grid", "grid.sin", "io", "grid.io.load"]

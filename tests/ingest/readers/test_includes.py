"""Files that a page includes."""

import pytest

CODE = "import os\n\n\nclass Pot:\n    @cached\n    def warm(self):\n        # start\n        heat()\n        # end\n"


def plain(base, path):
    return " ".join(" ".join(f"{s.title} {s.plain}" for s in base.show(path).texts[0].sections).split())


def test_an_included_file_gives_sections_apis_and_substitutions(workspace):
    base = workspace.build(
        {
            "conf.py": "project = 'Tea'",
            "guide/a.rst": "A\n=\n\nUse |name|.\n\n.. include:: /parts/b.inc\n\nThe end.",
            "parts/b.inc": ".. |name| replace:: tea\n\nMaking\n------\n\n.. function:: brew()\n\n   Steeps.",
        }
    )
    assert plain(base, "a.rst") == "A Use tea. Making brew() - Steeps. The end."
    assert [(section.title, section.line) for section in base.show("a.rst").texts[0].sections] == [
        ("A", 1),
        ("Making", 6),
    ]
    assert (base.show("brew").path, base.show("brew").line) == ("guide/a.rst", 6)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (":lines: 1,4", "import os class Pot:"),
        (":pyobject: Pot.warm", "@cached def warm(self): # start heat()"),
        (":start-after: # start\n   :end-before: # end", "heat()"),
        (":start-at: heat\n   :end-at: # end", "heat() # end"),
    ],
)
def test_literalinclude_takes_the_part_that_it_names(workspace, options, expected):
    base = workspace.build({"a.rst": f"A\n=\n\n.. literalinclude:: pot.txt\n   {options}\n", "pot.txt": CODE})
    assert plain(base, "a.rst") == f"A {expected}"


@pytest.mark.parametrize(
    "directive",
    ["```{include} part.txt\n:start-after: Skipped.\n```", '--8<-- "part.txt:2"'],
    ids=["myst", "mkdocs"],
)
def test_markdown_includes_markdown(workspace, directive):
    base = workspace.build({"a.md": f"# A\n\n{directive}\n", "part.txt": "Skipped.\n## B\n\nA [*kettle*](gone.md)."})
    assert plain(base, "a.md") == "A B A kettle."
    assert [(one.path, one.line, one.subject) for one in base.audit().findings] == [("a.md", 3, "gone.md")]


def test_a_snippet_in_a_fence_is_its_code(workspace):
    code = "x = 1\n# --8<-- [start:main]\ny = 2\n# --8<-- [end:main]\n"
    base = workspace.build({"a.md": '# A\n\n```py\n--8<-- "code.txt:main"\n```', "code.txt": code})
    assert base.show("a.md").texts[0].markdown == "# A\n\n```py\ny = 2\n```\n"


def test_a_change_to_an_included_file_reaches_the_page(workspace):
    workspace.build({"a.rst": "A\n=\n\n.. include:: b.inc", "b.inc": "One."})
    assert workspace.build({"b.inc": "Two."}).show("a.rst").summary == "Two."


def test_a_file_that_includes_itself_is_read_once(workspace):
    base = workspace.build({"a.rst": "A\n=\n\n.. include:: b.inc", "b.inc": "Once.\n\n.. include:: b.inc"})
    assert (plain(base, "a.rst"), base.status().warnings) == ("A Once. b.inc", [])


@pytest.mark.parametrize("name", ["../private.txt", "link.txt", ".env"])
@pytest.mark.parametrize("directive", ["include", "literalinclude"])
def test_nothing_outside_the_source_or_hidden_is_included(workspace, directive, name):
    workspace.write({"private.txt": "kettle"}, under="")
    (workspace.folder / "docs/link.txt").symlink_to(workspace.folder / "private.txt")
    base = workspace.build({"a.rst": f"A\n=\n\n.. {directive}:: {name}\n", ".env": "kettle"})
    assert plain(base, "a.rst") == f"A {name}"


def test_a_missing_file_is_a_broken_link(workspace):
    (finding,) = workspace.build({"a.rst": "A\n=\n\n.. include:: gone.inc"}).audit().findings
    assert (finding.rule, finding.line) == ("broken-link", 4)

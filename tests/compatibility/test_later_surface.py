"""kb.Project and the MCP tools are pinned in later-surface.txt, by the same rule as surface.txt."""

import inspect
from pathlib import Path

import kb
from kb.mcp.tools import TOOLS

PINNED = Path(__file__).with_name("later-surface.txt")
METHODS = {name: one for name, one in vars(kb.Project).items() if name == "__init__" or not name.startswith("_")}


def surface():
    for name, method in METHODS.items():
        yield f"python Project.{name}()"
        for index, param in enumerate(list(inspect.signature(method).parameters.values())[1:]):
            place = index if param.kind is param.POSITIONAL_OR_KEYWORD else param.kind.description
            yield f"python Project.{name}({param.replace(annotation=param.empty)}) {place}"
    yield from (f"tool {name} {field}" for name, tool in TOOLS.items() for field in tool.__struct_fields__)


def test_the_surface_is_the_pinned_one():
    found, pinned = set(surface()), set(PINNED.read_text("utf-8").splitlines())
    assert sorted(pinned - found) == [], "a released name is gone"
    assert sorted(found - pinned) == [], f"add these to {PINNED.name}, if they are to be public for good"


def test_every_method_and_argument_of_a_project_is_documented():
    manual = (Path(__file__).parents[2] / "docs/python-api.md").read_text("utf-8").partition("## Building")[2]
    for name, method in METHODS.items():
        written = manual if name == "__init__" else manual.partition(f"`{name}(")[2].partition(")`")[0] + ")"
        assert name == "__init__" or f"`{name}(" in manual
        assert [param for param in inspect.signature(method).parameters if param not in f"self {written}"] == [], name

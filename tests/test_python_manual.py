"""docs/python-api.md describes all of kb.Project."""

import inspect
from pathlib import Path

import kb

METHODS = {name: one for name, one in vars(kb.Project).items() if name == "__init__" or not name.startswith("_")}


def test_every_method_and_argument_of_a_project_is_documented():
    manual = (Path(__file__).parents[1] / "docs/python-api.md").read_text("utf-8").partition("## Building")[2]
    for name, method in METHODS.items():
        written = manual if name == "__init__" else manual.partition(f"`{name}(")[2].partition(")`")[0] + ")"
        assert name == "__init__" or f"`{name}(" in manual
        assert [param for param in inspect.signature(method).parameters if param not in f"self {written}"] == [], name

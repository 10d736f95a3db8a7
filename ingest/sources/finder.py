"""Prints where a module is installed, as JSON, without importing it. This file runs as a script in the user's
interpreter, which may be older than kb's and has only the standard library to offer."""

# ruff: noqa: E402
import sys

sys.path[:] = filter(None, sys.path)  # No file in the current folder may stand in for a module.

import json
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec


def _spec(name: str) -> "ModuleSpec | None":
    top, *rest = name.split(".")
    spec = find_spec(top) if top != "__main__" and all(map(str.isidentifier, (top, *rest))) else None
    if spec and spec.origin == "frozen":  # As os is, whose source is there all the same.
        spec = PathFinder.find_spec(top) or spec
    for part in rest:  # Given a dotted name, find_spec would import the packages above it.
        folders = spec.submodule_search_locations if spec else None
        spec = PathFinder.find_spec(part, list(folders)) if folders else None
    return spec


def _import_name(project: str) -> str:
    """What a distribution such as PyYAML is imported as: the folder or module with most of its files."""
    from importlib import metadata

    found = next(iter(metadata.distributions(name=project)), None)
    tops = (found.read_text("top_level.txt") or "").split() if found else []
    tops += [file.parts[0].partition(".")[0] for file in (found and found.files) or () if file.suffix == ".py"]
    return max(filter(str.isidentifier, tops), key=tops.count, default=project)


def main() -> None:
    name = sys.argv[1]
    spec = _spec(name)
    if not spec:
        name = _import_name(name)
        spec = _spec(name)
    if spec:
        places = [*(spec.submodule_search_locations or ()), spec.origin if spec.has_location else None]
        print("\n" + json.dumps({"name": name, "place": places[0], "version": sys.version}))


if __name__ == "__main__":
    main()

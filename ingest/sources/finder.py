"""Prints where modules are installed, as JSON, without importing them. This file runs as a script in the user's
interpreter, which may be older than kb's and has only the standard library to offer.

Its arguments are `module` or `distribution`, the folders to search in place of its own (or ""), and names.
"""

# ruff: noqa: E402, PTH112, PTH118
import sys

sys.path[:] = filter(None, sys.path)  # No file in the current folder may stand in for a module.

import json
import os
from importlib.machinery import PathFinder
from importlib.util import find_spec

_NOT_SHIPPED_ON_PURPOSE = ("test", "tests", "testing", "doc", "docs", "example", "examples", "benchmarks", "scripts")


def _places(name: str, site: "list[str]") -> "list[str] | None":
    """A package's folders, a module's file, nothing for what is built in, or None for what is not there."""
    top, *rest = name.split(".")
    if top.endswith("-stubs") and not rest:
        stubs = (os.path.join(folder, top) for folder in site or sys.path)
        return next(([place] for place in stubs if os.path.isdir(place)), None)
    if top == "__main__" or not all(map(str.isidentifier, (top, *rest))):
        return None
    spec = PathFinder.find_spec(top, site) if site else find_spec(top)
    if spec and spec.origin == "frozen":  # As os is, whose source is there all the same.
        spec = PathFinder.find_spec(top) or spec
    for part in rest:  # Given a dotted name, find_spec would import the packages above it.
        folders = spec.submodule_search_locations if spec else None
        spec = PathFinder.find_spec(part, list(folders)) if folders else None
    if not spec:
        return None
    return list(spec.submodule_search_locations or ([spec.origin] if spec.has_location and spec.origin else []))


def _import_names(distribution: str, site: "list[str]") -> "list[str]":
    """What a distribution such as PyYAML is imported as, the largest first. In a namespace, only its own part."""
    from importlib import metadata

    found = next(iter(metadata.distributions(name=distribution, path=site or sys.path)), None)
    if not found:
        return []
    files = [file.parts for file in found.files or () if file.suffix in (".py", ".pyi", ".so", ".pyd")]
    packages = {parts[:-1] for parts in files if parts[-1].startswith("__init__.")}
    names = []
    for parts in files:
        depth = next((depth for depth in range(1, len(parts)) if parts[:depth] in packages), len(parts))
        names.append(".".join(part.partition(".")[0] if part is parts[-1] else part for part in parts[:depth]))
    names = [name for name in names if all(part.replace("-stubs", "").isidentifier() for part in name.split("."))]
    public = [name for name in names if "._" not in "." + name and name.split(".")[0] not in _NOT_SHIPPED_ON_PURPOSE]
    # An editable install lists none of its files.
    public = public or (found.read_text("top_level.txt") or "").split() or [distribution.lower().replace("-", "_")]
    return sorted(set(public), key=lambda name: (-public.count(name), name))


def _answer(kind: str, name: str, site: "list[str]") -> "list[dict[str, object]]":
    if kind == "module":
        found = [(name, _places(name, site))]
        if found[0][1] is None:
            found = [(other, _places(other, site)) for other in [*_import_names(name, site)[:1], name + "-stubs"]]
    else:
        found = [(other, _places(other, site)) for other in _import_names(name, site)]
    return [{"name": other, "places": places, "version": sys.version} for other, places in found if places is not None]


def main() -> None:
    kind, site, *names = sys.argv[1:]
    print("\n" + json.dumps({name: _answer(kind, name, site.split(os.pathsep) if site else []) for name in names}))


if __name__ == "__main__":
    main()

"""Imports a package and describes what it finds, as JSON. This file runs as a script in the user's interpreter, which
may be older than kb's and has only the standard library to offer.

Standard input has the package's name, its public modules, and the file to write."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_LONGEST_VALUE = 80


def main() -> None:
    request = json.load(sys.stdin)
    root = importlib.import_module(request["package"])
    # Only the modules that the package itself imports or offers: importing the others could start programs.
    for name in sorted(request["modules"]):
        parent, _, last = name.rpartition(".")
        if parent in sys.modules:
            with contextlib.suppress(Exception):
                getattr(sys.modules[parent], last)  # It may be loaded on first use.
    modules = {name: sys.modules[name] for name in request["modules"] if name in sys.modules}
    modules[request["package"]] = root
    found: dict[int, dict[str, Any]] = {}
    alive = []  # An id is unique only while its object lives.
    for name, value, is_member in _everything(modules):
        alive.append(value)
        key = id(value) if callable(value) or inspect.isdatadescriptor(value) else id(name)
        alive.append(name)
        with contextlib.suppress(Exception):  # Any attribute of a foreign object may raise.
            if key not in found:
                found[key] = _described(value, is_member=is_member)
            found[key]["names"].append(name)
    Path(request["output"]).write_text(json.dumps(list(found.values())), "ascii")
    os._exit(0)  # The package's threads and exit handlers might never end.


def _everything(modules: dict[str, Any]) -> Iterator[tuple[str, Any, bool]]:
    offered = [
        (f"{prefix}.{name}", value)
        for prefix, module in sorted(modules.items(), key=lambda item: (item[0].count("."), item[0]))
        for name, value in _offered(module, prefix.partition(".")[0])
    ]
    classes = {id(value) for _, value in offered if isinstance(value, type)}
    yield from ((name, module, False) for name, module in modules.items())
    yield from ((name, value, False) for name, value in offered)
    for prefix, value in offered:
        if isinstance(value, type):
            public = [base for base in value.__mro__[1:] if id(base) in classes or base.__module__ == "builtins"]
            covered = {id(ancestor) for base in public for ancestor in base.__mro__}
            members = {
                name: member
                for owner in reversed(value.__mro__)
                if id(owner) not in covered
                for name, member in vars(owner).items()
            }
            for name, member in members.items():
                if name[0] != "_" and (inspect.isroutine(member) or inspect.isdatadescriptor(member)):
                    yield f"{prefix}.{name}", member, True


def _offered(module: Any, package: str) -> Iterator[tuple[str, Any]]:
    listed = getattr(module, "__all__", None)
    for name in sorted(listed or vars(module), key=str):
        with contextlib.suppress(Exception):
            value = getattr(module, name)
            home = (getattr(value, "__module__", None) or package).partition(".")[0].lstrip("_")
            is_own = home == package or not hasattr(module, "__file__") or not module.__file__.endswith(".py")
            if name[0] != "_" and not inspect.ismodule(value) and (listed or is_own):
                yield name, value


def _described(value: Any, *, is_member: bool) -> dict[str, Any]:
    plain = inspect.unwrap(value.__func__ if isinstance(value, (classmethod, staticmethod)) else value)
    if inspect.ismodule(value):
        kind, native = "module", not (getattr(value, "__file__", None) or "").endswith(".py")
    elif isinstance(value, type):
        kind, native = "class", not any(inspect.isfunction(member) for member in vars(value).values())
    elif callable(plain):
        kind, native = "method" if is_member else "function", not hasattr(plain, "__code__")
    else:
        kind, native = "property" if is_member else "attribute", not isinstance(value, property)
    docstring = getattr(value, "__doc__", None)
    if not isinstance(docstring, str) or kind == "attribute" or docstring == type(value).__doc__:
        docstring = None  # An instance's is its class's.
    signature = None
    if kind == "attribute" and isinstance(value, (int, float, str)) and len(repr(value)) <= _LONGEST_VALUE:
        signature = f" = {value!r}"
    with contextlib.suppress(TypeError, ValueError):
        signature = str(inspect.signature(plain))
    bases = [f"{base.__module__}.{base.__qualname__}" for base in value.__mro__[1:-1]] if kind == "class" else []
    return {
        "names": [],
        "own_name": str(getattr(value, "__name__", "")),
        "type": kind,
        "native": native,
        "docstring": docstring and docstring.encode(errors="backslashreplace").decode(),
        "signature": signature and signature.encode(errors="backslashreplace").decode(),
        "bases": bases,
    }


if __name__ == "__main__":
    main()

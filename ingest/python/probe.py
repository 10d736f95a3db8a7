"""Imports a package and describes what it finds, as JSON. This file runs as a script in the user's interpreter, which
may be older than kb's and has only the standard library to offer.

Standard input has the request that `probe_process.py` makes. Each step is named in a file before it is taken, so that
after a crash or a hang, another run can skip it."""

from __future__ import annotations

import contextlib
import enum
import faulthandler
import importlib
import importlib.machinery
import importlib.util
import inspect
import json
import os
import pkgutil
import socket
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_LONGEST_VALUE = 80
_MISSING = object()


class Probe:
    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.package = request["package"].partition(".")[0]
        self.failed: dict[str, str] = {}
        self.printed: list[str] = []
        self.found: dict[object, dict[str, Any]] = {}
        self.named: set[str] = set()
        self.classes: dict[int, type] = {}  # Those that public modules offer.
        self.alive: list[Any] = []  # An id is unique only while its object lives.

    def run(self) -> None:
        modules = {name: module for name in self.modules() if (module := sys.modules.get(name))}
        offered = []
        for prefix, module in modules.items():
            self.add(prefix, module)
            if self.step(prefix):
                offered += [(f"{prefix}.{name}", value) for name, value in self.offered(module)]
        self.classes = {id(value): value for _, value in offered if isinstance(value, type)}
        for name, value in offered:
            if self.step(name):
                self.add(name, value)
                # Of another package's classes, only a binary's may be part of this one, as posix's are of os.
                if isinstance(value, type) and (self.is_own(value) or _is_from_binary(value)):
                    self.add_members(name, value)
        for name in self.request["names"]:  # What the source shows, though no module offers it.
            if name not in self.named and self.step(name):
                self.add_by_name(name)

    def step(self, name: str) -> bool:
        if name in self.request["skipped"]:
            return False
        Path(self.request["step"]).write_text(name, "utf-8")
        faulthandler.dump_traceback_later(self.request["seconds"], exit=True)
        return True

    def modules(self) -> Iterator[str]:
        waiting = [self.request["package"], *self.request["modules"]]
        asked, seen = set(waiting), set()
        for name in waiting:
            if name in seen or name.rpartition(".")[0] in self.failed or not self.step(name):
                continue
            seen.add(name)
            before = _output_size()
            try:
                module = importlib.import_module(name)
            except BaseException as error:  # A module may call sys.exit().
                if name == self.request["package"]:
                    raise
                self.failed[name] = f"{type(error).__name__}: {error}"
                continue
            self.printed += [name] if _output_size() > before else []
            for child in pkgutil.iter_modules(_attribute(module, "__path__") or ()):
                origin = _attribute(child.module_finder.find_spec(child.name, None), "origin") or ""
                if child.name[0] != "_" and origin.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES)):
                    waiting += [] if child.name.startswith("lib") and child.name != "lib" else [f"{name}.{child.name}"]
            if name in asked or module.__doc__:  # A binary with no docstring is taken for an internal one.
                yield name

    def offered(self, module: Any) -> Iterator[tuple[str, Any]]:
        listed = _attribute(module, "__all__")
        with contextlib.suppress(Exception):
            for name in sorted(name for name in listed or dir(module) if isinstance(name, str) and name[:1] != "_"):
                value = _attribute(module, name, _MISSING)
                if value is not _MISSING and not inspect.ismodule(value) and (listed or self.is_export(module, value)):
                    yield name, value

    def is_export(self, module: Any, value: Any) -> bool:
        """Whether a module with no `__all__` exports the value. A plain module's imports and private state are not."""
        home = _attribute(value, "__module__")
        if not self.is_own(value) or _is_binary(module):
            return self.is_own(value)
        if not callable(value) and not isinstance(home, str):
            return hasattr(module, "__path__") and isinstance(value, (int, float, str)) and not isinstance(value, bool)
        is_instance = not isinstance(value, type) and not inspect.isroutine(value)
        return (
            is_instance or hasattr(module, "__path__") or home == module.__name__ or _is_binary(sys.modules.get(home))
        )

    def is_own(self, value: Any) -> bool:
        home = _attribute(value, "__module__")
        return not isinstance(home, str) or home.partition(".")[0].lstrip("_") == self.package.lstrip("_")

    def add_members(self, prefix: str, owner: type, *, is_accessor: bool = False) -> None:
        """Describe a class's members, except those that a public base has."""
        public = [base for base in owner.__mro__[1:] if id(base) in self.classes and not is_accessor]
        public += [base for base in owner.__mro__[1:] if base.__module__ == "builtins" or not self.is_own(base)]
        covered = {id(ancestor) for base in public for ancestor in base.__mro__}
        members = {name: base for base in reversed(owner.__mro__) for name in vars(base) if isinstance(name, str)}
        for name, base in members.items():
            member = vars(base)[name]
            if name[:1] == "_" or id(base) in covered:
                continue
            if hasattr(type(member), "__get__") or callable(member) or isinstance(member, enum.Enum):
                if isinstance(member, type) and member.__qualname__ != f"{base.__qualname__}.{name}":
                    continue  # An attribute that holds a class is no name for it.
                seen = _attribute(owner, name, member)
                self.add(f"{prefix}.{name}", member, owner, seen)
                if isinstance(seen, type) and not is_accessor and self.is_own(seen):
                    self.add_members(f"{prefix}.{name}", seen, is_accessor=True)

    def add_by_name(self, dotted: str) -> None:
        module = dotted
        while module and module not in sys.modules:
            module = module.rpartition(".")[0]
        owner, value, name = None, sys.modules.get(module, _MISSING), ""
        for name in dotted[len(module) :].split(".")[1:]:
            owner, value = value, _MISSING if value is _MISSING else _attribute(value, name, _MISSING)
        if value is not _MISSING and isinstance(owner, type):
            self.add(dotted, inspect.getattr_static(owner, name, value), owner, value)
        elif value is not _MISSING and (owner is None or inspect.ismodule(owner)):
            self.add(dotted, value)

    def add(self, name: str, value: Any, owner: type | None = None, seen: Any = None) -> None:
        """Describe an object. A member is `value` in its class's namespace, and `seen` through the class."""
        self.alive.append(value)
        self.named.add(name)
        key = id(value) if callable(value) or owner or inspect.ismodule(value) else name
        with contextlib.suppress(Exception):  # Any attribute of a foreign object may raise.
            if key not in self.found:
                self.found[key] = self.described(name, value, owner, value if owner is None else seen)
            self.found[key]["names"].append(name)

    def described(self, name: str, value: Any, owner: type | None, seen: Any) -> dict[str, Any]:
        function = seen
        with contextlib.suppress(Exception):
            function = inspect.unwrap(_attribute(seen, "__func__") or seen)
        code = _attribute(function, "__code__")
        code = code if inspect.iscode(code) and not type(function).__name__.startswith("cython") else None
        if inspect.ismodule(value):
            kind, native = "module", _is_binary(value)
        elif isinstance(value, type):
            kind, native = "class", _is_binary(sys.modules.get(value.__module__))
            native = native or not value.__flags__ & 1 << 9  # A class statement makes a heap type.
        elif callable(seen) and not isinstance(seen, type) and isinstance(_attribute(seen, "__name__"), str):
            kind = "method" if owner else "function"
            native = not (code or inspect.isfunction(_attribute(type(seen), "__call__")))
        elif owner and hasattr(type(value), "__get__") and not isinstance(seen, enum.Enum):
            kind, native = "property", inspect.isgetsetdescriptor(value)
        else:
            kind, native = "attribute", False
        ancestors = value.__mro__[1:-1] if kind == "class" else ()
        constructor = vars(value).get("__init__") if kind == "class" else None
        deprecation = _attribute(seen, "__dict__", {}).get("__deprecated__") if kind != "module" else None
        return {
            "names": [],
            "own_name": str(_attribute(seen, "__name__", "")),
            "type": kind,
            "native": native,
            "docstring": _storable(self.docstring(name, value, owner, seen, kind)),
            "constructor": _storable(_attribute(constructor, "__doc__")) if constructor else None,
            "signature": _storable(_signature(seen, kind, is_method=bool(owner) and seen is value)),
            "bases": [f"{base.__module__}.{base.__qualname__}" for base in ancestors],
            "deprecation": _storable(deprecation),
            "file": _storable(code.co_filename) if code else None,
            "line": code.co_firstlineno if code else 1,
        }

    def docstring(self, name: str, value: Any, owner: type | None, seen: Any, kind: str) -> Any:
        """The docstring that help() shows, unless it is that of a public class or of a public base's member."""
        text = _attribute(seen, "__doc__")
        if kind in ("module", "class") or isinstance(seen, type):
            return text
        if text == type(seen).__doc__:
            is_spoken_for = kind == "property" or id(type(seen)) in self.classes or not self.is_own(type(seen))
            text = None if is_spoken_for or isinstance(seen, enum.Enum) else text
        for base in owner.__mro__[1:-1] if owner and not text and kind != "attribute" else ():
            overridden = vars(base).get(name.rpartition(".")[2], value)
            text = _attribute(overridden, "__doc__")
            if overridden is not value and text not in (None, type(overridden).__doc__):
                return None if id(base) in self.classes else text
            text = None
        return text


def _signature(value: Any, kind: str, *, is_method: bool) -> str | None:
    """The signature or value that follows the name."""
    if kind == "attribute" and isinstance(value, (int, float, str)) and len(repr(value)) <= _LONGEST_VALUE:
        return f" = {value!r}"
    if kind in ("function", "method", "class"):
        with contextlib.suppress(Exception):
            signature = inspect.signature(value)
            parameters = list(signature.parameters.values())
            if is_method and parameters and parameters[0].kind < inspect.Parameter.VAR_POSITIONAL:
                signature = signature.replace(parameters=parameters[1:])
            return str(signature)
    return None


def _is_binary(module: Any) -> bool:
    return not str(_attribute(module, "__file__", "")).endswith(".py") and not hasattr(module, "__path__")


def _is_from_binary(value: type) -> bool:
    return value.__module__ != "builtins" and _is_binary(sys.modules.get(value.__module__))


def _attribute(owner: Any, name: str, default: Any = None) -> Any:
    try:
        found = getattr(owner, name)
    except (Exception, SystemExit):
        return default
    return default if found is None and default is not _MISSING else found


def _storable(text: Any) -> str | None:
    return text.encode(errors="backslashreplace").decode() if isinstance(text, str) else None


def _output_size() -> int:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    return os.fstat(1).st_size


def _hide_names() -> None:
    """Have the standard library report a made-up user and host, whose names could not be told from words later."""
    os.getlogin = lambda: "user"
    socket.gethostname = lambda: "localhost"
    if hasattr(os, "uname"):
        import pwd

        system, real_user = os.uname(), pwd.getpwuid
        os.uname = lambda: type(system)((system[0], "localhost", *system[2:]))
        pwd.getpwuid = lambda uid: pwd.struct_passwd(("user", "x", *real_user(uid)[2:4], "", *real_user(uid)[5:]))


def _places(package: str) -> list[str]:
    """The paths of this machine that the package may have put into its texts."""
    spec = None
    with contextlib.suppress(Exception):
        spec = importlib.util.find_spec(package)
    own = [*(spec.submodule_search_locations or ()), spec.origin or ""] if spec else []
    folders = [str(Path(place).parent) for place in own if Path(place).stem != "__init__"]
    return [*map(str, sys.path), *folders, sys.prefix, sys.base_prefix, sys.executable]


def main() -> None:
    probe = Probe(json.load(sys.stdin))
    Path(probe.request["places"]).write_text(json.dumps(_places(probe.package)), "ascii")
    _hide_names()
    probe.run()
    answer = {"found": list(probe.found.values()), "failed": probe.failed, "printed": probe.printed}
    Path(probe.request["output"]).write_text(json.dumps(answer), "ascii")
    os._exit(0)  # The package's threads and exit handlers might never end.


if __name__ == "__main__":
    main()

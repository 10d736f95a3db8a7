"""Which modules are public, and which of those are only there to implement the others."""

import re

from kb.ingest.python.conventions import Conventions
from kb.ingest.python.layout import Location
from kb.ingest.python.modules import Modules, declared_exports
from kb.ingest.python.values import Module, is_function, is_name
from kb.names.dotted import last_part, library_of, owner_of, parts

_EXPORTS_NOTHING = re.compile(rb"^__all__(?:: .*)? = (?:\[\]|\(\))", re.MULTILINE)


def public_modules(locations: dict[str, Location], conventions: Conventions) -> list[str]:
    """The public modules. Under a subpackage whose `__all__` is empty, a module needs an `__all__` of its own."""
    closed: set[str] = set()
    public = []
    for name, location in locations.items():  # A package comes before its modules.
        parent, data = owner_of(name), location.file.data if location.file else b""
        declares = b"__all__" in data
        is_empty = (
            declares and not conventions.private and _EXPORTS_NOTHING.search(data) and data.count(b"__all__") == 1
        )
        if (parent and is_empty) or (parent in closed and not declares):
            closed.add(name)
        elif location.wanted and all(map(conventions.is_public, parts(name))):
            public.append(name)
    return public


def internal_modules(public: list[str], modules: Modules, conventions: Conventions) -> set[str]:
    """The internal modules. In a library whose packages declare their API in `__all__`, those are in each subpackage
    that declares none, and that its parent does not name."""
    packages = {
        name: module
        for name in public
        if modules.locations[name].is_package and isinstance(module := modules.module(name), Module)
    }
    votes: dict[str, int] = {}
    for name, package in packages.items():
        if package.members:
            votes[library_of(name)] = votes.get(library_of(name), 0) + (1 if declared_exports(package) else -1)
    internal: set[str] = set()
    for name in public:
        parent = packages.get(owner_of(name))
        is_undeclared = name in packages and votes.get(library_of(name), 0) > 0 and not _declares(packages[name])
        if (
            owner_of(name) in internal
            or conventions.internal_modules.match(name)
            or (is_undeclared and parent and _leaves_out(parent, last_part(name)))
        ):
            internal.add(name)
    return internal


def _declares(package: Module) -> bool:
    """Whether it offers an API: in `__all__`, by a star import, lazily, or by documenting functions of its own."""
    own = (member for name, member in package.members.items() if name not in package.imports and name[:1] != "_")
    return bool(
        declared_exports(package)
        or package.reexported - package.named_children
        or "__getattr__" in package.members
        or any(is_function(member) and member.docstring for member in own)
    )


def _leaves_out(package: Module, child: str) -> bool:
    listed = declared_exports(package)
    return bool(listed) and all(map(is_name, listed or ())) and child not in (*(listed or ()), *package.named_children)

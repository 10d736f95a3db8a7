"""The names that import statements bind."""

from kb.ingest.python.modules import Modules, exported
from kb.ingest.python.statements import Import
from kb.ingest.python.values import Api, LexicalScope, Module, Reference, Value
from kb.names.dotted import last_part, library_of, owner_of, prefixes


class Imports:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._late_stars: list[tuple[Module, Module, int]] = []

    def complete(self) -> bool:
        """Bind the names that a star import in a cycle did not see yet. Return whether there were any."""
        late, self._late_stars = self._late_stars, []
        for module, origin, line in reversed(late):
            self._bind_all(module, origin, line, [name for name in exported(origin) if name not in module.members])
        return bool(late)

    def bind(self, statement: Import, scope: LexicalScope) -> None:
        module, origin = scope.module, absolute(statement.module, scope.module.package)
        if origin not in self._modules.locations:
            self._modules.binary(origin)
        if origin.startswith(f"{module.name}."):  # Importing a submodule binds it in its package.
            child = library_of(origin.removeprefix(f"{module.name}."))
            if child not in module.members:
                module.members[child], module.imports[child] = Reference(f"{module.name}.{child}"), statement.line
        if statement.name == "*":
            self._import_all(module, self._modules.module(origin), statement.line)
            return
        name = statement.alias or statement.name or library_of(origin)
        child = f"{origin}.{statement.name}"
        needed = child if child in self._modules.locations else origin
        if owner_of(needed) == module.name and (needed == child or not statement.name):
            module.named_children.add(last_part(needed))
        if scope.owner is module and not f"{module.name}.".startswith(f"{needed}."):
            module.imported.append(needed)
        if not statement.name:
            value: Value = Reference(origin if statement.alias else name)
        elif origin == module.name and statement.name not in module.members:
            value = Reference(child)
        elif origin == module.name:
            value = module.members[statement.name]
        else:
            value = Reference(origin, (statement.name,))
        present = scope.names.get(name)
        if isinstance(present, Api) and present.type in ("function", "class") and self._modules.is_foreign(origin):
            return  # An accelerator replaces the Python version, which is the one that can be read.
        scope.names[name] = value
        if scope.owner is module:
            module.imports[name] = statement.line
            if statement.name and statement.alias == statement.name:
                module.reexported.add(name)
            if not statement.name:
                module.plain_imports.add(name)

    def _import_all(self, module: Module, origin: Api, line: int) -> None:
        if origin.native:
            module.binaries.append(origin)
        if isinstance(origin, Module) and origin is not module:
            module.binaries[:0] = [] if "__all__" in origin.members else origin.binaries[-1:]
            self._bind_all(module, origin, line, exported(origin))
            if origin.running:
                self._late_stars.append((module, origin, line))

    def _bind_all(self, module: Module, origin: Module, line: int, names: list[str]) -> None:
        for name in names:
            module.members[name] = origin.members.get(name, Reference(origin.name, (name,)))
            module.imports[name] = line
            module.reexported.add(name)


def absolute(module: str, package: str) -> str:
    name = module.lstrip(".")
    if name == module:
        return module
    owners, levels = [package, *prefixes(package)], len(module) - len(name)
    return ".".join(filter(None, [*owners[levels - 1 : levels], name]))

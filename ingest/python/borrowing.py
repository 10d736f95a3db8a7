"""The APIs that a package re-exports from other distributions, which are its lenders."""

import re
from collections.abc import Iterator

from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.modules import Modules, declared_exports, exported
from kb.ingest.python.names import Names
from kb.ingest.python.values import Api, Module, Reference, is_class, is_name
from kb.names.dotted import library_of, owner_of, parts


def borrowed_names(names: Names, modules: Modules, lenders: Interpreter) -> Names:
    """The lenders' APIs under the package's names for them, and its classes' bases under their own."""
    theirs = lenders.modules
    offered = [pair for module in names.public_modules for pair in _offered(module, modules, theirs)]
    ancestors = (base for api in names.exported if is_class(api) for base in modules.ancestry(api))
    libraries = {library_of(origin) for _, origin in offered}
    bases = sorted({base.name for base in ancestors if library_of(base.name) in libraries})
    found = {origin: _imported(origin, theirs) for origin in (*(origin for _, origin in offered), *bases)}
    lenders.apply_deferred()
    wanted = [(name, api) for name, origin in offered if (api := found[origin])]
    taken = {api for _, api in wanted}
    wanted += [(base, api) for base in bases if (api := found[base]) and api not in taken]
    borrowed = Names(theirs, lenders.conventions, [], (), wanted)
    for origin, api in found.items():
        if api:
            borrowed.others[api].append(origin)
    for name, _ in wanted:
        names.foreign.pop(name, None)
        if owner_of(name) in modules.locations:
            names.keep_module(modules.module(owner_of(name)))
    return borrowed


def _imported(name: str, theirs: Modules) -> Api | None:
    module, *attributes = parts(name)
    while attributes and f"{module}.{attributes[0]}" in theirs.locations and len(attributes) > 1:
        module += f".{attributes.pop(0)}"
    api = theirs.resolve(Reference(module, tuple(attributes)))
    return api if isinstance(api, Api) and api.name and not theirs.is_foreign(api.name) else None


def _offered(module: Module, modules: Modules, theirs: Modules) -> Iterator[tuple[str, str]]:
    """Each name by which the module offers an object of a lender, with the lender's name for it."""
    declared = declared_exports(module)
    for origin in module.binaries if declared is None else ():
        if origin.name in theirs.locations and isinstance(starred := theirs.module(origin.name), Module):
            # Without `__all__`, a star also brings all that the lender's module imports for its own use.
            own = "__all__" in starred.members or starred.package == starred.name
            for name in exported(starred):
                if name not in module.members and (own or name not in starred.imports):
                    yield f"{module.name}.{name}", f"{origin.name}.{name}"
    meant = (
        filter(is_name, declared) if declared else (name for name in module.imports if _is_meant(name, module, modules))
    )
    for name in map(str, meant):
        api = modules.member(module, name)
        if name[0] != "_" and isinstance(api, Api) and "." in api.name and not theirs.is_foreign(api.name):
            yield f"{module.name}.{name}", api.name


def _is_meant(name: str, module: Module, modules: Modules) -> bool:
    """Whether an import is there to be offered: it has the form `x as x`, or a facade has it and does not use it."""
    lines = modules.lines(module.path)
    line = lines[module.imports[name] - 1] if module.imports[name] <= len(lines) else ""
    if f"{name} as {name}" in line:
        return True
    is_facade = module.package == module.name or "noqa" in line or module.members.keys() <= module.imports.keys()
    return is_facade and name not in module.plain_imports and len(re.findall(rf"\b{name}\b", "\n".join(lines))) == 1

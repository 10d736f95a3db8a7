"""Which objects are public, and by which names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kb.ingest.python.conventions import Conventions
from kb.ingest.python.modules import Modules, declared_exports
from kb.ingest.python.values import UNKNOWN, UNLISTED, Api, Instance, Module, Reference, is_class, is_function, is_name
from kb.ingest.python.visibility import internal_modules
from kb.names.dotted import depth, last_part, library_of, owner_of

# A name as a function, a base, a type or an argument. In an import, none of these follows it.
_USE = re.compile(r"(?<![\w.])(\w++)(?=[.(\[)\]:]| [=|]|, *\w[^\n)\]]{0,120}+[)\]])", re.ASCII)
_MOST_DEPTH = 10  # Of a dotted name. It ends the walk through classes that contain each other.


@dataclass(frozen=True, order=True, slots=True)
class Name:
    """One name of an API. Names sort by these fields, the best first."""

    is_internal: bool
    is_outside_its_class: bool  # Of a variable: not in the class that defines it, as RED is for Colour.RED.
    is_member: bool
    is_direct: bool  # Not through a module that stands for a top-level one, as os.path does for posixpath.
    depth: int
    is_borrowed: bool  # A plain module's import, or a module under another's name.
    is_renamed: bool
    is_elsewhere: bool  # Not in the module that defines it.
    negated_size: int  # Of the class. A member that two classes share goes by the one with more members.
    dotted: str
    path: str = field(compare=False)  # Where it is bound.
    line: int = field(compare=False)


class Names:
    def __init__(
        self,
        modules: Modules,
        conventions: Conventions,
        public: list[str],
        listed: Sequence[str],
        given: Sequence[tuple[str, Api]] = (),  # Objects to export under these names, whatever their modules say.
    ) -> None:
        self.exported: dict[Api, list[Name]] = defaultdict(list)
        self.others: dict[Api, list[str]] = defaultdict(list)  # Names that work, though nothing exports them.
        self.foreign: dict[str, str] = {}  # Names in `__all__` for other packages' objects, with their names there.
        self._modules, self._conventions = modules, conventions
        self._public = set(public)
        self._internal = internal_modules(public, modules, conventions)
        self._module_aliases: set[str] = set()
        for name in public:
            module = modules.module(name)
            if isinstance(module, Module):
                self._add_module(module, name, ())
        self._add_listed(listed)
        for name, api in given:
            if isinstance(api, Module):
                self._add_module(api, name, ())
            else:
                self._add(api, name, (api.path, api.line), internal=False, borrowed=False)
        classes = [api for api in self.exported if not isinstance(api, Module)]
        self._classes = set(classes)
        for api in classes:
            self._add_members(api, sorted(self.exported[api]))

    def best(self, api: Api) -> str:
        return min(self.exported[api]).dotted if api in self.exported else api.name

    def is_public(self, api: Api) -> bool:
        return api in self.exported and not min(self.exported[api]).is_internal

    @property
    def public_modules(self) -> list[Module]:
        found = map(self._modules.module, sorted(self._public - self._internal))
        return [module for module in found if isinstance(module, Module) and module.path]

    def keep_module(self, module: Api) -> None:
        """Export a module that has nothing of its own."""
        if module not in self.exported:
            self._add(module, module.name, (module.path, 1), internal=False, borrowed=False)

    def _add(
        self,
        api: Api,
        dotted: str,
        place: tuple[str, int],
        *,
        internal: bool,
        borrowed: bool,
        holder: Api | None = None,
        size: int = 0,
    ) -> None:
        name = Name(
            is_internal=internal,
            is_outside_its_class=api.type == "attribute" and not (holder and owner_of(api.name) == holder.name),
            is_member=bool(holder),
            is_direct=not any(f"{dotted}.".startswith(f"{front}.") for front in self._module_aliases),
            depth=depth(dotted),
            is_borrowed=borrowed,
            is_renamed=last_part(dotted) != last_part(api.name),
            is_elsewhere=dotted != api.name,
            negated_size=-size,
            dotted=dotted,
            path=place[0],
            line=place[1],
        )
        self.exported[api].append(name)

    def _add_listed(self, listed: Sequence[str]) -> None:
        """Export what a module defines and the reference lists, even where `__all__` leaves it out."""
        for dotted in listed:
            module = self._modules.locations.get(owner_of(dotted)) and self._modules.module(owner_of(dotted))
            api = self._modules.find(module, last_part(dotted)) if isinstance(module, Module) else None
            is_defined = isinstance(api, Api) and api.type not in (None, "module") and bool(api.path)
            if isinstance(api, Api) and isinstance(module, Module) and is_defined and not self.is_public(api):
                self._add(api, dotted, (module.path, 1), internal=False, borrowed=False)

    def _add_module(self, module: Module, dotted: str, above: tuple[Module, ...]) -> None:
        found, internal = False, (above[0] if above else module).name in self._internal
        is_package = self._modules.locations[module.name].is_package
        for name, api, is_exported in self._contents(module):
            full = f"{dotted}.{name}"
            if isinstance(api, Module):
                # A package may offer a module under a shorter name, as os does with os.path.
                is_own = (
                    is_package and api.name.startswith(f"{module.name}.") and (is_exported or api.name in self._public)
                )
                is_offered = is_own or name in (declared_exports(module) or ())
                if is_offered and full not in self._modules.locations and api not in above and len(above) < 2:
                    if "." not in api.name and api.name not in (name, library_of(dotted)):
                        self._module_aliases.add(full)
                    self._add_module(api, full, (*above, module))
            elif is_exported:
                borrowed = bool(above) or (not is_package and name in module.imports)
                self._add(api, full, (module.path, module.imports.get(name, 1)), internal=internal, borrowed=borrowed)
                found = True
            else:
                self.others[api].append(full)
        if module.path and (found or module.docstring or is_package):
            self._add(module, dotted, (module.path, 1), internal=internal, borrowed=bool(above))

    def _contents(self, module: Module) -> Iterator[tuple[str, Api, bool]]:
        declared = declared_exports(module)
        listed = {str(name): None for name in declared or () if is_name(name)}
        is_complete = declared is not None and all(map(is_name, declared)) and not self._conventions.private
        is_package = self._modules.locations[module.name].is_package
        reexported = set(module.imports) if is_package and not module.is_stub else self._reexported(module)
        for name in {**listed, **module.members}:
            is_listed = name in listed
            if not is_name(name) or not self._conventions.is_public(name):
                continue
            is_offered = not is_complete and (name not in module.imports or name in reexported)
            if not is_listed and name in module.plain_imports:
                continue
            is_alias = is_package or name not in module.imports or (declared is None and _is_renamed(module, name))
            if not (is_listed or is_offered or is_alias):
                continue
            api = self._modules.member(module, name)
            # Whoever writes a docstring for a binary's function means it to be used, even if __all__ forgets it.
            is_offered |= isinstance(api, Api) and api.native and getattr(api.docstring, "path", "") == module.path
            if is_listed and not isinstance(api, Api) and (api is not UNKNOWN or name in module.members):
                api = module.members[name] = Api(f"{module.name}.{name}", "attribute", module.path)
            if isinstance(api, Api) and self._is_api(api, name, module, listed=is_listed):
                yield name, api, is_listed or (is_offered and (is_package or not isinstance(api, Module)))
            elif is_listed and isinstance(api, Api) and "." in api.name:
                self.foreign[f"{module.name}.{name}"] = api.name
            elif is_listed and not isinstance(api, Api) and "__getattr__" not in module.members:
                module.members[UNLISTED] = UNKNOWN

    def _is_api(self, api: Api, name: str, module: Module, *, listed: bool) -> bool:
        if api.name and self._modules.is_foreign(api.name):
            # A top-level binary that only this module's API shows, as _bisect is to bisect.
            return api.name.startswith("_") and "." in api.name and (listed or name in module.reexported)
        if api.assignment and api.assignment.is_type_alias:
            return True
        if api.type != "attribute" or listed or api.docstring or api.native:
            return True
        if api.scope and name in module.reexported and name in (declared_exports(api.scope.module) or ()):
            return True
        is_typed = api.assignment and api.assignment.type
        if (is_typed or isinstance(api.value, Instance)) and module.package == module.name and name in module.imports:
            return bool(is_typed or api.value.of.docstring)  # A package imports it to offer it.
        return name.isupper() and isinstance(api.value, str | int | float)

    def _reexported(self, module: Module) -> set[str]:
        """The imports that a module re-exports. One that uses few of its imports is there to offer them."""
        if module.is_stub or "__all__" in module.members or not module.imports:
            return module.reexported
        own = {
            name: line
            for name, line in module.imports.items()
            if name not in module.plain_imports
            and name not in module.reexported
            and not self._modules.is_foreign(getattr(module.members.get(name), "module", ""))
        }
        text = "\n".join(self._modules.lines(module.path)) if own else ""
        unused = {name for name in own if not _is_used(name, text)}
        defined = sum(name not in module.imports for name in module.members)
        is_facade = len(unused) * 2 >= len(own) and len(unused) * 4 >= defined
        return module.reexported | {name for name in unused if is_facade or _is_renamed(module, name)}

    def _add_members(self, owner: Api, names: list[Name], size: int = 0) -> None:
        """Export a class's members, less a public ancestor's, unless `size` marks `owner` as an accessor's class."""
        if owner.type not in ("class", None) or names[0].depth >= _MOST_DEPTH:
            return
        members: dict[str, Api | None] = {}
        covered: set[Api] = set()
        for ancestor in self._modules.ancestry(owner):
            is_listed = ancestor in self._classes and (names[0].is_internal or self.is_public(ancestor))
            if ancestor is not owner and is_listed and not size and ancestor not in covered:
                covered.update(self._modules.ancestry(ancestor))
            for name in ancestor.members:
                members.setdefault(name, None if ancestor in covered else ancestor)
        breadth = len(members)
        is_enum = any(base.name.endswith(("Enum", "Flag")) for base in self._modules.ancestry(owner)[1:])
        for name, holder in members.items():
            is_special = isinstance(name, str) and name.startswith("__") and name.endswith("__")
            if not holder or not is_name(name) or not (is_special or self._conventions.is_public(name)):
                continue
            api = self._modules.resolve(holder.members[name])
            if is_special and (holder is not owner or not is_function(api) or api.native or not api.docstring):
                continue
            if name in ("__init__", "__new__"):  # Its docstring is part of the class's.
                self.others[owner].append(f"{names[0].dotted}.{name}")
                continue
            if not isinstance(api, Api) or isinstance(api, Module) or (api.name and self._modules.is_foreign(api.name)):
                continue
            if api.type == "class" and api.name and api.name != f"{holder.name}.{name}":
                continue  # An attribute that holds a class is no name for it.
            if api.type == "attribute" and not (api.docstring or api.native or is_enum or self.accessor(api)):
                continue
            is_new = api not in self.exported
            weight = size or (breadth if holder in self._classes and holder is not owner else 0)
            for own in (own for own in names if own is names[0] or not own.is_borrowed):
                self._add(
                    api,
                    f"{own.dotted}.{name}",
                    (own.path, own.line),
                    internal=own.is_internal,
                    borrowed=own != names[0],
                    holder=holder,
                    size=weight,
                )
            if (accessor := self.accessor(api)) and not size:
                self._add_members(
                    accessor,
                    [name for name in self.exported[api] if name.dotted.startswith(f"{names[0].dotted}.")][:1],
                    breadth,
                )
            elif is_new:
                self._add_members(api, sorted(self.exported[api])[:1])

    def accessor(self, api: Api) -> Api | None:
        found = self._modules.resolve(api.accessor)
        return found if is_class(found) else None


def _is_used(name: str, text: str) -> bool:
    position = text.find(name)
    while position >= 0:
        if (use := _USE.match(text, position)) and use[1] == name:
            return True
        position = text.find(name, position + len(name))
    return False


def _is_renamed(module: Module, name: str) -> bool:
    """Whether it is imported under another name than its own."""
    imported = module.members.get(name)
    return isinstance(imported, Reference) and last_part(imported.dotted) != name

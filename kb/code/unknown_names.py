"""Whether a name that some code uses is missing from its library, and what to write instead."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from kb.code.bodies import Bodies, Outcome
from kb.code.findings import Misuse, MisuseKind
from kb.code.pyrefly import Libraries
from kb.model.records import Entry
from kb.names.dotted import last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, FindApi, exists, needs_import
from kb.names.resolver import Resolver

_SETS_ANY = re.compile(r"def \w+\((\w+).*(?:\bsetattr\(\1, \w+,|\b\1\.__dict__\.update\()", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Known:
    """All that is known of the libraries, beside what the checker says."""

    names: Resolver
    find: FindApi
    libraries: Libraries = field(default_factory=Libraries)
    read: Callable[[Path], Bodies] = lambda place: Bodies()  # Of the library in a folder or a file.
    starting: Callable[[str], list[str]] = lambda prefix: []  # The stored names that start so, shortest first.
    is_set: Callable[[str], bool] = lambda name: False  # Whether any of the user's files sets this member.

    def bodies(self, name: str) -> Bodies:
        """Those of the library that has a name."""
        return self.read(place) if (place := self.libraries.place(library_of(name))) else Bodies()

    def current(self, name: str) -> Entry | None:
        """Its entry, unless only an older version of its library has one."""
        api = self.find(name)
        return None if api and api.age and (top := self.find(library_of(name))) and top.age < api.age else api

    def is_dynamic(self, name: str) -> bool:
        """Whether a module or a class has a `__getattr__`."""
        return bool((api := self.find(name)) and api.facts and api.facts.dynamic)

    def in_subclasses(self, name: str) -> list[Entry]:
        """A value may be of a subclass of the class that its annotation names."""
        if not (holder := self.find(owner_of(name))):
            return []
        rows = (row for row in self.names.apis_ending_in(last_part(name)) if not row.is_alias)
        owners = ((row, self.names.api(owner_of(row.name))) for row in rows)
        heirs = (self.find(row.name) for row, owner in owners if owner and holder.title in self.names.bases(owner.id))
        return list(filter(None, heirs))

    def first_gone(self, name: str) -> str:
        """The shortest part of a name that the store knows not to exist, or else all of it."""
        return next((one for one in reversed(prefixes(name)) if exists(one, self.find) is Answer.NO), name)

    def unknown(self, name: str, line: int, *, is_missing: bool, is_called: bool = False) -> Misuse | None:
        """The misuse, if the store does not show a name, and knows that it is missing or the checker says so."""
        owner, member, library, old = owner_of(name), last_part(name), library_of(name), self.find(name)
        holder, answer = self.find(owner), Answer.NOT_KNOWN if old else exists(name, self.find)
        if not owner or self.current(name) or answer is Answer.YES:
            return None
        is_module, is_read = not holder or holder.type == "module", self.libraries.is_read(library)
        asked = self.bodies(name).asked_for(name) if is_module and self.is_dynamic(owner) else Outcome()
        if asked.works is Answer.YES:
            warning = Misuse(MisuseKind.DEPRECATED, line, name, f"{name} is deprecated. {asked.message}")
            return warning if asked.message else None
        is_seen = is_missing and is_read and not needs_import(holder.facts if holder else None)
        # Any code may set an attribute of an object, so the store alone judges only its methods.
        is_gone = Answer.NO in (answer, asked.works) or (old and not is_read)
        if not is_seen and not (is_gone and holder and (is_called or holder.type != "class")):
            return None
        if not (holder and is_module) and self._sets_any(owner, holder.aliases if holder else ()):
            return None
        advice = asked.message or (old and old.deprecated and old.deprecated.message) or self._instead(name, is_module)
        message = f"{owner} has no `{member}`. {f'It was removed after {old.version}.' if old else ''} {advice}"
        return Misuse(MisuseKind.UNKNOWN_NAME, line, name, " ".join(message.split()))

    def _sets_any(self, name: str, aliases: Sequence[str]) -> bool:
        """Whether a class's constructor, or a function that it gives `self` to, sets attributes by computed names."""
        bodies, modules = self.bodies(name), set(map(owner_of, (name, *aliases)))
        if not (constructor := bodies.tree(name)):
            return False
        called = re.findall(r"(?<![\w.])(\w+)\(self[,)]", ast.unparse(constructor))
        trees = [constructor, *(bodies.tree(f"{module}.{one}") for one in called for module in modules)]
        return any(_SETS_ANY.search(ast.unparse(tree)) for tree in trees if tree)

    def _instead(self, name: str, is_module: bool) -> str:
        """A member that is spelled alike or has some of its words, the same name elsewhere, or one that starts so."""
        owner, member, words = owner_of(name), last_part(name), last_part(name).split("_")[:8]
        rows = [match.row for match in self.names.near(name) if library_of(match.row.name) == library_of(name)]
        shorter = ("_".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1))
        members = {one: self.current(f"{owner}.{one}") for one in (*(last_part(row.name) for row in rows), *shorter)}
        alike = [one for one, api in members.items() if api and not api.deprecated]
        moved = [row.own_name for row in rows if last_part(row.name) == member and row.type != "method" and not row.age]
        holders = (holder.title, *self.names.bases(holder.id)) if (holder := self.find(owner)) else ()
        starts = (last_part(one) for each in holders for one in self.starting(f"{each}.{member}"))
        longer = (one for one in starts if (api := self.current(f"{owner}.{one}")) and not api.deprecated)
        best = get_close_matches(member, alike, 1, 0.5) or moved[:is_module] or islice(longer, 1)
        return "".join(f"Did you mean `{one}`?" for one in best)

"""Which drafts make one entry. Docstrings, reference pages, translations and operators join on an API's name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kb.ingest.link.drafts import Head
from kb.ingest.link.identity import entry_id
from kb.ingest.link.mappings import settle_mappings
from kb.ingest.link.operators import placed_operators
from kb.ingest.link.read_source import ReadSource
from kb.model.record import Record, replace
from kb.model.records import Kind, Origin, Relation
from kb.names.dotted import library_of, owner_of, with_owner
from kb.names.languages import C_OR_CPP, PYTHON
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, Name


class Group(Record, frozen=True):
    """The drafts of one entry, with all that joining them needs to know of the others."""

    heads: tuple[Head, ...]  # The first defines it.
    name: str = ""  # An API's, as that defines it.
    published_name: str = ""
    relations: tuple[Relation, ...] = ()
    alias_of: Head | None = None  # The mapping that this one repeats.
    libraries: tuple[str, ...] = ()  # Those to which the mappings of its source lead.


def grouped(read_sources: Sequence[ReadSource], marks: Sequence[str]) -> dict[str, Group]:
    """By id, the APIs first. `marks` go into each API's id, and tell an older version's apart."""
    defined: list[Head] = []
    described: list[Head] = []
    others: dict[str, Group] = {}
    for read in read_sources:
        heads = [head for path in read.readings for head in read.drafts.heads[path]]
        for head in (head for head in heads if head.kind is Kind.API):
            (described if head.file or head.secondary else defined).append(head)
        for group in _others(heads):
            # A mapping keeps its id when its document moves. Only a second one of a name is told apart by its place.
            first = group.heads[0]
            version = marks[1:] if first.mapping else ()  # Of a built site, whose versions share one source.
            key = entry_id(first.kind, first.source, first.joined_by or first.name or first.path, *version)
            while key in others:
                key = entry_id(key, first.path)
            others[key] = group
    return dict(_apis(defined, placed_operators(defined, described), marks)) | others


def _others(heads: Sequence[Head]) -> Iterator[Group]:
    """One source's pages, mappings and threads."""
    yield from (Group((head,)) for head in heads if head.kind is Kind.PAGE)
    targets = (head.mapping.target_api for head in heads if head.mapping)
    libraries = tuple(sorted({library_of(target) for target in targets if target}))
    for head, named in settle_mappings([head for head in heads if head.kind is Kind.MAPPING]):
        yield Group((head,), alias_of=named, libraries=libraries)
    threads = defaultdict(list)
    for head in (head for head in heads if head.kind is Kind.THREAD):
        threads[head.joined_by].append(head)
    yield from (Group(tuple(own)) for own in threads.values())


@dataclass(slots=True, eq=False)
class _Api:
    id: str
    name: str
    heads: list[Head] = field(default_factory=list)

    @property
    def has_docstring(self) -> bool:
        return any(head.origin is Origin.DOCSTRING for head in self.heads)


class _Apis:
    def __init__(self, marks: Sequence[str]) -> None:
        self._marks = marks
        self._table = MemoryTable()
        self._names = Resolver(self._table)
        self.by_id: dict[str, _Api] = {}

    def named(self, name: str, *marks: str) -> _Api:
        key = entry_id(Kind.API, name, *marks, *self._marks)
        return self.by_id.setdefault(key, _Api(key, name))

    def add(self, api: _Api, head: Head) -> None:
        api.heads.append(head)
        for name in (head.name or "", *head.aliases):
            self._table.add(Name(name, api.id, api.name, api.heads[0].type))

    def find(self, name: str) -> _Api | None:
        """The API with this name as written: in Java, `List.size` is a field and `List#size` a method."""
        found = self._names.api(name)
        return self.by_id[found.id] if found and found.name == name else None

    def owner(self, name: str) -> _Api | None:
        """Of a function and a module of one name, the module has the members."""
        found = self.find(owner_of(name))
        if found and found.heads[0].type == "function":
            return self.by_id.get(entry_id(Kind.API, owner_of(name), "module", *self._marks), found)
        return found


def _apis(defined: Sequence[Head], described: Sequence[Head], marks: Sequence[str]) -> Iterator[tuple[str, Group]]:
    """`defined` are the drafts that code defines, and `described` all others.

    Each language has its own names. What has none, such as an option, shares Python's, whose ids have no mark.
    """
    by_language: dict[str, tuple[list[Head], list[Head]]] = defaultdict(lambda: ([], []))
    for side, heads in enumerate((defined, _c_or_cpp(described))):
        for head in heads:
            by_language[head.language or PYTHON][side].append(head)
    for language, sides in by_language.items():
        apis = _joined(*sides, marks if language == PYTHON else (f"language:{language}", *marks))
        for api in apis.by_id.values():
            own = _published_name(api)
            yield api.id, Group(tuple(api.heads), api.name, own, _relations(api, own, apis))


def _c_or_cpp(heads: Sequence[Head]) -> list[Head]:
    """Where its pages do not say which, a source with any class or namespace is in C++."""
    in_cpp = {head.source for head in heads if head.language == C_OR_CPP and head.type in ("class", "module")}
    return [replace(h, language="cpp" if h.source in in_cpp else "c") if h.language == C_OR_CPP else h for h in heads]


def _joined(defined: Sequence[Head], described: Sequence[Head], marks: Sequence[str]) -> _Apis:
    apis = _Apis(marks)
    objects = {name for head in defined if head.type != "module" for name in (head.name, *head.aliases)}
    for head in defined:
        # `from .scan import scan` leaves a module and a function of one name.
        is_shadowed = head.type == "module" and head.name in objects
        apis.add(apis.named(head.name or "", "module") if is_shadowed else apis.named(head.name or ""), head)
    for head in (head for head in described if head.borrowed):
        known = next(filter(None, map(apis.find, (head.name or "", *head.aliases))), None)
        added = replace(head, origin=None, has_signatures=False) if known else head
        apis.add(known or apis.named(head.name or ""), added)
    described = [head for head in described if not head.borrowed]
    for head in sorted(described, key=lambda head: (head.secondary, _may_be_shadowed(head))):
        names = (head.name or "", *head.aliases)
        known = next(filter(None, map(apis.find, names)), None)
        if known and head.type == "module" and known.heads[0].type not in ("module", None):
            known = apis.named(names[0], "module")
        is_only_a_name = head.secondary and not head.origin and not head.has_signatures  # As a re-export is.
        if known or not is_only_a_name:
            apis.add(known or apis.named(names[0]), head)
    return apis


def _may_be_shadowed(head: Head) -> bool:
    """Rust can have a module and a function of one name. In Python, the code has already said which is which."""
    return head.type == "module" and (head.language or PYTHON) != PYTHON


def _published_name(api: _Api) -> str:
    """The name that people know an object by, which is the one that its reference page uses."""
    first, pages = api.heads[0], [head for head in api.heads if head.origin is Origin.REFERENCE]
    names = [head.name or "" for head in pages if head.type == first.type and head.name in first.aliases]
    return min(names, key=len) if names and all(head.name != api.name for head in pages) else api.name


def _relations(api: _Api, name: str, apis: _Apis) -> tuple[Relation, ...]:
    first = api.heads[0]
    # Only a base's own draft has the ancestors of one in another package.
    unread = filter(None, map(apis.find, first.unread_bases))
    bases = [*first.bases, *(name for base in unread for name in base.heads[0].bases)]
    found = [("base", base) for base in dict.fromkeys(map(apis.find, bases))]
    if owner := apis.owner(name):
        found.append(("owner", owner))
    if not api.has_docstring:
        # As in Python's help(), a class or a method with no docstring has its nearest ancestor's.
        # Another library's base, such as BaseModel, says nothing of what the class is for.
        own = (base for base in first.bases if library_of(base) == library_of(name))
        names = [*own, *(with_owner(name, base) for base in (owner.heads[0].bases if owner else ()))]
        found.append(("see", next((other for other in map(apis.find, names) if other and other.has_docstring), None)))
    return tuple(Relation(kind, other.id) for kind, other in found if other and other is not api)

"""One API, one entry: docstrings, reference pages, translations and operators, joined on the name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kb.ingest.formats import HTML
from kb.ingest.link.addresses import is_private
from kb.ingest.link.deprecations import stated_deprecation
from kb.ingest.link.identity import entry_id
from kb.ingest.markup.text import text_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Contribution, Draft, Entry, Kind, Origin, Relation, Signature, Text
from kb.names.dotted import library_of, owner_of, with_owner
from kb.names.languages import C_OR_CPP, PYTHON
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, Name
from kb.render.plain.document import plain

_Sourced = tuple[str, Draft]  # A draft with its source.
_ORDER = {origin: index for index, origin in enumerate(Origin)}
_NEW_WORDS = 0.2  # The share of a block's words that building it may add, as in labels and the titles of links.


@dataclass(slots=True, eq=False)
class _Api:
    id: str
    name: str
    drafts: list[_Sourced] = field(default_factory=list)  # The first defines it.

    @property
    def has_docstring(self) -> bool:
        return any(draft.text and draft.text.origin is Origin.DOCSTRING for _, draft in self.drafts)


class _Apis:
    def __init__(self, marks: Sequence[str]) -> None:
        self._marks = marks
        self._table = MemoryTable()
        self._names = Resolver(self._table)
        self.by_id: dict[str, _Api] = {}

    def named(self, name: str, *marks: str) -> _Api:
        key = entry_id(Kind.API, name, *marks, *self._marks)
        return self.by_id.setdefault(key, _Api(key, name))

    def add(self, api: _Api, source: str, draft: Draft) -> None:
        api.drafts.append((source, draft))
        for name in (draft.name or "", *draft.aliases):
            self._table.add(Name(name, api.id, api.name, api.drafts[0][1].type))

    def find(self, name: str) -> _Api | None:
        """The API with this name as written: in Java, `List.size` is a field and `List#size` a method."""
        found = self._names.api(name)
        return self.by_id[found.id] if found and found.name == name else None

    def owner(self, name: str) -> _Api | None:
        """Of a function and a module of one name, the module has the members."""
        found = self.find(owner_of(name))
        if found and found.drafts[0][1].type == "function":
            return self.by_id.get(entry_id(Kind.API, owner_of(name), "module", *self._marks), found)
        return found


def join_apis(defined: Sequence[_Sourced], described: Sequence[_Sourced], marks: Sequence[str] = ()) -> list[Entry]:
    """`defined` are the drafts that code defines, and `described` all others, each with its source.

    `marks` go into every id, and tell an older version's apart. Each language has its own names. What has none,
    such as an option, shares Python's, whose ids have no mark.
    """
    by_language: dict[str, tuple[list[_Sourced], list[_Sourced]]] = defaultdict(lambda: ([], []))
    for side, pairs in enumerate((defined, _c_or_cpp(described))):
        for pair in pairs:
            by_language[pair[1].language or PYTHON][side].append(pair)
    return [
        entry
        for language, drafts in by_language.items()
        for entry in _joined(*drafts, marks if language == PYTHON else (f"language:{language}", *marks))
    ]


def _c_or_cpp(pairs: Sequence[_Sourced]) -> list[_Sourced]:
    """Where its pages do not say which, a source with any class or namespace is in C++."""
    in_cpp = {source for source, draft in pairs if draft.language == C_OR_CPP and draft.type in ("class", "module")}
    return [
        (source, replace(draft, language="cpp" if source in in_cpp else "c") if draft.language == C_OR_CPP else draft)
        for source, draft in pairs
    ]


def _joined(defined: Sequence[_Sourced], described: Sequence[_Sourced], marks: Sequence[str]) -> list[Entry]:
    apis = _Apis(marks)
    objects = {name for _, draft in defined if draft.type != "module" for name in (draft.name, *draft.aliases)}
    for source, draft in defined:
        # `from .scan import scan` leaves a module and a function of one name.
        is_shadowed = draft.type == "module" and draft.name in objects
        api = apis.named(draft.name or "", "module") if is_shadowed else apis.named(draft.name or "")
        apis.add(api, source, draft)
    for source, draft in (pair for pair in described if pair[1].borrowed):
        known = next(filter(None, map(apis.find, (draft.name or "", *draft.aliases))), None)
        added = replace(draft, text=None, signatures=()) if known else draft
        apis.add(known or apis.named(draft.name or ""), source, added)
    described = [pair for pair in described if not pair[1].borrowed]
    for source, draft in sorted(described, key=lambda pair: (pair[1].secondary, _may_be_shadowed(pair[1]))):
        names = (draft.name or "", *draft.aliases)
        known = next(filter(None, map(apis.find, names)), None)
        if known and draft.type == "module" and known.drafts[0][1].type not in ("module", None):
            known = apis.named(names[0], "module")
        is_only_a_name = draft.secondary and not draft.text and not draft.signatures  # As a re-export is.
        if known or not is_only_a_name:
            apis.add(known or apis.named(names[0]), source, draft)
    return _with_private_marked([_entry(api, apis) for api in apis.by_id.values()])


def _may_be_shadowed(draft: Draft) -> bool:
    """Rust can have a module and a function of one name. In Python, the code has already said which is which."""
    return draft.type == "module" and (draft.language or PYTHON) != PYTHON


def _with_private_marked(entries: list[Entry]) -> list[Entry]:
    """An API whose docstring has `:meta private:` is unpublished, with its members. Autodoc shows a module anyway."""
    private = {
        entry.title
        for entry in entries
        if entry.type != "module" and any(text.origin is Origin.DOCSTRING and is_private(text) for text in entry.texts)
    }
    if not private:
        return entries
    starts = tuple(f"{name}." for name in private)
    return [replace(e, unpublished="private") if f"{e.title}.".startswith(starts) else e for e in entries]


def _published_name(api: _Api) -> str:
    """The name that people know an object by, which is the one that its reference page uses."""
    first = api.drafts[0][1]
    pages = [draft for _, draft in api.drafts if draft.text and draft.text.origin is Origin.REFERENCE]
    names = [draft.name or "" for draft in pages if draft.type == first.type and draft.name in first.aliases]
    return min(names, key=len) if names and all(draft.name != api.name for draft in pages) else api.name


def _entry(api: _Api, apis: _Apis) -> Entry:
    source, first = api.drafts[0]
    own = _published_name(api)
    drafts = sorted(
        (draft for _, draft in api.drafts), key=lambda draft: (draft.name not in (own, api.name), draft.secondary)
    )
    written = [
        replace(d.text, name=own) if d.name == api.name != own else d.text for d in drafts if d.text and d.text.sections
    ]
    texts = written
    if len(written) > 1:
        texts = sorted(_without_repeats(list(_distinct(written))), key=lambda text: _ORDER[text.origin])
    # The defining draft's signatures stand first, in their own order.
    others = (signature for draft in drafts if draft is not first for signature in draft.signatures)
    signatures = (*first.signatures, *sorted(others, key=lambda signature: _ORDER[signature.origin]))
    names = dict.fromkeys(name for draft in drafts for name in (draft.name, *draft.aliases))
    published = sorted(
        (d.text for d in drafts if d.text and d.text.url), key=lambda t: t.origin is not Origin.REFERENCE
    )
    marked = next((draft.deprecated for draft in (first, *drafts) if draft.deprecated), None)
    stated = stated_deprecation(texts, [param.name for signature in signatures for param in signature.params])
    return Entry(
        id=api.id,
        kind=Kind.API,
        name=own,
        title=own,
        summary=next((text.summary for text in texts if text.summary), ""),
        source=source,
        path=first.path,
        line=first.line,
        url=published[0].url if published else None,
        type=first.type,
        native=first.native,
        internal=first.internal,
        language=first.language,
        facts=first.facts,
        messages=first.messages,
        aliases=tuple(name for name in names if name and name != own),
        signatures=tuple(signature.renamed(api.name, own) for signature in signatures),
        texts=tuple(texts),
        contributions=tuple(_contribution(*pair, signatures) for pair in api.drafts),
        relations=_relations(api, own, apis),
        unpublished=first.unpublished if all(draft.unpublished for draft in drafts) else None,
        deprecated=replace(marked, since=marked.since or stated.since) if marked and stated else marked or stated,
    )


def _contribution(source: str, draft: Draft, signatures: Sequence[Signature]) -> Contribution:
    """What one draft adds to an entry that has these `signatures`."""
    return Contribution(
        source,
        draft.path,
        draft.unpublished,
        names=(draft.name or "", *draft.aliases),
        signatures=tuple(n for n, signature in enumerate(signatures) if signature in draft.signatures),
        deprecated=draft.deprecated,
    )


def _distinct(texts: list[Text]) -> Iterator[Text]:
    """A file that a page includes may be read as a page too."""
    alike = defaultdict(list)
    for text in texts:
        alike[text.source, text.name, *(section.plain for section in text.sections)].append(text)
    for same in alike.values():
        published = max(reversed(same), key=lambda text: (not text.unpublished, text.url is not None))
        yield replace(published, copies=len(same) - 1)


def _without_repeats(texts: list[Text]) -> Iterator[Text]:
    """A built page shows the docstring or the source that it was made from. Only what it adds to those is kept."""
    sources = [text for text in texts if not text.path.lower().endswith(HTML)]
    yield from sources
    said = Counter(_words(" ".join(s.title + " " + s.plain for text in sources for s in text.sections)))
    for text in (text for text in texts if text.path.lower().endswith(HTML)):
        blocks = tree.unpack(*text.sections) if sources else ()
        added = [block for block in blocks if not _is_repeat(block, said)]
        if len(added) == len(blocks):
            yield text
        elif any(type(block) not in (tree.Anchor, tree.Heading) for block in added):
            rest = text_of(added, text.origin, text.path)
            yield replace(text, summary=rest.summary, sections=rest.sections, links=rest.links, formulas=rest.formulas)


def _is_repeat(block: tree.Block, said: Counter[str]) -> bool:
    """A generator adds types and defaults to a list of fields, so there only the meanings count."""
    fields = [node for node in tree.walk([block]) if type(node) is tree.Field]
    own = Counter(_words(plain([part for one in fields for part in one.children] if fields else [block])))
    return type(block) is not tree.Anchor and (own - said).total() <= own.total() * _NEW_WORDS


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|[^\W_]", text.lower())


def _relations(api: _Api, name: str, apis: _Apis) -> tuple[Relation, ...]:
    first = api.drafts[0][1]
    bases = list(first.bases)
    # Only a base's own draft has the ancestors of one in another package.
    unread = filter(None, map(apis.find, first.facts.unread_bases if first.facts else ()))
    bases += [name for base in unread for name in base.drafts[0][1].bases]
    found = [("base", base) for base in dict.fromkeys(map(apis.find, bases))]
    if owner := apis.owner(name):
        found.append(("owner", owner))
    if not api.has_docstring:
        # As in Python's help(), a class or a method with no docstring has its nearest ancestor's.
        # Another library's base, such as BaseModel, says nothing of what the class is for.
        own = (base for base in first.bases if library_of(base) == library_of(name))
        names = [*own, *(with_owner(name, base) for base in (owner.drafts[0][1].bases if owner else ()))]
        found.append(("see", next((other for other in map(apis.find, names) if other and other.has_docstring), None)))
    return tuple(Relation(kind, other.id) for kind, other in found if other and other is not api)

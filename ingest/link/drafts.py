"""The drafts of one source: which of them are new since the last build, and the others when they are asked for."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from kb.digest import digest
from kb.ingest.formats import HTML, PAGES
from kb.ingest.kept import LastBuild
from kb.ingest.link.translations import marked_languages, text_language
from kb.ingest.sites.finder import Sites
from kb.model.mappings import MappingRecord
from kb.model.record import Record, replace
from kb.model.records import WRITTEN_AS_FILES, Draft, Kind, Origin, Problem, Reading, Text

_IN_CODE = (Origin.DOCSTRING, Origin.CODE, Origin.OPERATOR)


class Head(Record, frozen=True):
    """As much of a draft as decides which entry it belongs to. It has no prose and no line."""

    source: str
    file: str  # The path of its reading. That of a source's code is "".
    key: str  # Among the drafts of that reading.
    kind: Kind
    name: str | None
    path: str
    title: str = ""  # An API's.
    joined_by: str | None = None  # The draft's own `key`, such as a thread's URL.
    aliases: tuple[str, ...] = ()
    type: str | None = None
    language: str | None = None
    origin: Origin | None = None  # Of its text.
    rank: int = 0  # How many texts of its file start on an earlier line.
    has_signatures: bool = False
    secondary: bool = False
    borrowed: bool = False
    unpublished: bool = False
    bases: tuple[str, ...] = ()
    unread_bases: tuple[str, ...] = ()
    mapping: MappingRecord | None = None  # Only its names, and whether it is listed.


class Drafts:
    def __init__(
        self,
        source: str,
        sites: Sites,
        present: Collection[str],
        loaders: Mapping[str, Callable[[str], Reading]],
        readings: dict[str, Reading],
        last: LastBuild,
    ) -> None:
        """Both are by path. `readings` has those that may have changed, and is emptied."""
        self._source, self._sites, self._loaders = source, sites, loaders
        self._loaded: dict[str, dict[str, Draft]] = {}
        self.heads = last.kept(f"{source}: heads", tuple[Head, ...])
        self.readings = last.kept(f"{source}: readings", Reading)  # Without their drafts and problems.
        self.problems = last.kept(f"{source}: problems", tuple[Problem, ...])
        self.edited: dict[str, list[str]] = {}  # By path, the keys of the drafts that are new or have changed.
        self._digests = last.kept(f"{source}: drafts", dict[str, bytes])
        self._languages = last.kept(f"{source}: languages", str)  # Of each page whose path tells it.
        listing = last.kept(f"{source}: paths", bytes)
        listing.put("", digest(sorted(present)))
        if listing.changed:
            self._languages.replace(marked_languages(sorted(p for p in present if p.lower().endswith((*PAGES, *HTML)))))
        for path, load in loaders.items():
            if path in readings or path in self._languages.changed:
                self._update(path, readings.pop(path) if path in readings else load(path))
        for table in (self.heads, self.readings, self.problems, self._digests):
            table.arrange(loaders)
        self._digests.release()

    def of(self, head: Head) -> Draft:
        if head.file not in self._loaded:
            self._loaded[head.file] = dict(self._keyed(self._loaders[head.file](head.file)))
        return self._loaded[head.file][head.key]

    def release(self, paths: Iterable[str]) -> None:
        """Free the drafts of these files. Those of the others may belong to a version that is not linked yet."""
        for path in paths:
            self._loaded.pop(path, None)

    def addressed(self, draft: Draft) -> Draft:
        """The draft with its text's source, language and address."""
        if not draft.text:
            return draft
        text, site = draft.text, self._sites.shown(draft.text.path)
        if any(site.is_guess(section.anchor or "") for section in text.sections) and self._sites.page_url(text.path):
            sections = (replace(one, anchor=None) if site.is_guess(one.anchor or "") else one for one in text.sections)
            text = replace(text, sections=tuple(sections))
        url = draft.key if draft.kind is Kind.THREAD else self._url(draft, text)
        lang = text_language(text.lang, self._languages.get(text.path))
        return replace(draft, text=replace(text, source=self._source, url=url, name=draft.name, lang=lang))

    def _url(self, draft: Draft, text: Text) -> str | None:
        url, sections = self._sites.page_url(text.path) or text.url, text.sections
        if url and text.origin in _IN_CODE:
            # A site does not publish its source files; a repository does.
            return f"{url}#L{text.line}" if self._sites.shown(text.path).shows_files else None
        if url and draft.kind is Kind.API:
            if sections and sections[0].title and sections[0].line == draft.line:  # A method written as a heading.
                return f"{url}#{sections[0].anchor}" if sections[0].anchor else url
            if anchor := self._sites.shown(text.path).declared_anchor(draft.name or "", draft.anchor):
                return f"{url}#{anchor}"
        return url

    def _keyed(self, reading: Reading) -> Iterator[tuple[str, Draft]]:
        """A key stays the same when a draft of another name is added before it."""
        counts: dict[str, int] = Counter()
        for draft in reading.drafts:
            name = draft.name or ""
            counts[name] += 1
            yield f"{counts[name]} {name}", self.addressed(draft)

    def _update(self, path: str, reading: Reading) -> None:
        drafts = self._loaded[path] = dict(self._keyed(reading))
        old = {} if path in self._languages.changed else self._digests.get(path, {})  # An alias gets another's words.
        new = {key: digest(draft) for key, draft in drafts.items()}
        self.edited[path] = [key for key in new if new[key] != old.get(key)]
        self._digests.put(path, new)
        lines = sorted({d.text.line for d in reading.drafts if d.text and d.text.origin in WRITTEN_AS_FILES})
        ranks = {line: rank for rank, line in enumerate(lines)}
        self.heads.put(path, tuple(self._head(path, key, draft, ranks) for key, draft in drafts.items()))
        self.readings.put(path, replace(reading, drafts=(), problems=(), anchors=(), source_links=()))
        self.problems.put(path, tuple(replace(problem, source=self._source) for problem in reading.problems) or None)

    def _head(self, path: str, key: str, draft: Draft, ranks: dict[int, int]) -> Head:
        text, mapping = draft.text, draft.mapping
        return Head(
            self._source,
            path,
            key,
            draft.kind,
            draft.name,
            draft.path,
            title=draft.title if draft.kind is Kind.API else "",
            joined_by=draft.key,
            aliases=draft.aliases,
            type=draft.type,
            language=draft.language,
            origin=text.origin if text else None,
            rank=ranks[text.line] if text and text.origin in WRITTEN_AS_FILES else 0,
            has_signatures=bool(draft.signatures),
            secondary=draft.secondary,
            borrowed=draft.borrowed,
            unpublished=bool(draft.unpublished),
            bases=draft.bases,
            unread_bases=draft.facts.unread_bases if draft.facts else (),
            mapping=mapping and replace(mapping, category=None, label=None, remark="", overloads=(), line=1),
        )

"""Tags the pages of a linked corpus, links their translations, and adds the tags to its tree."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from kb.ingest.classify.classifier import DESIGN_DOC, classify
from kb.ingest.classify.features import Content, Features, features_of, phrases_of
from kb.ingest.classify.labels import match_labels
from kb.ingest.classify.pages import Label, Page
from kb.ingest.classify.places import Place, Where
from kb.ingest.classify.taxonomy import Taxonomy
from kb.ingest.kept import LastBuild
from kb.ingest.link.categories import own_title
from kb.ingest.link.decisions import Said, classes_of, decisions, said_by, with_facts
from kb.ingest.link.linked import Linked
from kb.ingest.link.translations import translation_groups
from kb.ingest.markup.headers import Header, header_of
from kb.ingest.runner import Runner
from kb.model.record import Record, replace
from kb.model.records import Branch, Category, Entry, Kind, Problem, Relation, Tagging

_FOR_READERS = re.compile(r"(^|/)(\.\w+|docs?([-_]\w+)?|i18n|(web)?site|(example|sample|demo|tutorial|guide)s?)/", re.I)


class _Placed(Record, frozen=True):
    """What the project says of a page."""

    interface: Entry
    places: tuple[Place, ...]
    label: Label | None
    group: str  # The id that it shares with its translations.
    in_repository: bool


class _Read(Record, frozen=True):
    """What a page says itself."""

    title: str
    features: Features
    header: Header
    properties: tuple[tuple[str, str], ...]


class _Tagged(Record, frozen=True):
    taggings: tuple[Tagging, ...]
    relations: tuple[Relation, ...] = ()
    header: Header | None = None  # A design doc's, or that of a page that may be one.
    status: str | None = None
    serial: str | None = None


class Tags:
    """A page is read again when it changes. All are then classified, since each is compared with those like it."""

    def __init__(
        self, linked: Linked, labels: Mapping[str, tuple[str, ...]], taxonomy: Taxonomy, last: LastBuild, runner: Runner
    ) -> None:
        placed, read = last.kept("placed pages", _Placed), last.kept("read pages", _Read)
        said, classes = last.kept("design docs", Said), last.kept("classes", list[str])
        problems, categories = last.kept("labels' problems", list[Problem]), last.kept("tags", list[Category])
        self._tagged = last.kept("tagged pages", _Tagged)
        if linked.is_reshaped:
            pages, unmatched = placed_pages(linked.interfaces, linked.rest.categories, labels, taxonomy)
            placed.replace(pages)
            problems.put("", unmatched)
            classes.replace(classes_of(linked.interfaces))
        stale = linked.entries({key for key in linked.changed | placed.changed if key in placed})
        for key, page in read_pages(stale, placed, taxonomy, runner):
            read.put(key, page)
        read.arrange(placed)

        def said_in(key: str) -> Said:
            return said_by(linked.entry(key))

        said.refresh(linked.changed, placed, said_in)
        if linked.is_reshaped or read.changed or said.changed:
            self._tagged.replace(tagged_pages(placed, read, taxonomy, lambda key: said.ensure(key, said_in), classes))
            taggings = ((key, self._tagged[key].taggings) for key in self._tagged)
            categories.put("", list(_categories(taggings, taxonomy)))
        read.release()
        self.changed, self.categories, self.problems = self._tagged.changed, categories[""], problems[""]

    def tagged(self, entry: Entry) -> Entry:
        if not (own := self._tagged.get(entry.id)):
            return entry
        entry = with_facts(entry, own.header) if own.header else entry
        relations = tuple(dict.fromkeys((*entry.relations, *own.relations)))
        return replace(entry, taggings=own.taggings, relations=relations, status=own.status, serial=own.serial)


def placed_pages(
    interfaces: Sequence[Entry],
    categories: Sequence[Category],
    labels: Mapping[str, tuple[str, ...]],
    taxonomy: Taxonomy,
) -> tuple[dict[str, _Placed], list[Problem]]:
    entries = [entry for entry in interfaces if entry.kind is Kind.PAGE and entry.texts]
    entries.sort(key=lambda entry: (entry.source, entry.path))
    files = [(entry.source, entry.path) for entry in entries]
    matched, problems = match_labels(labels, files, taxonomy)
    navigation = _navigation(categories, entries)
    groups = {entry.id: group[0].id for group in translation_groups(entries) for entry in group}
    repositories = {source for source, path in files if path.lower().startswith(("doc/", "docs/"))}
    pages = {
        entry.id: _Placed(
            entry,
            _places(entry, navigation.get(entry.id, ())),
            matched.get((entry.source, entry.path)),
            groups[entry.id],
            entry.source in repositories,
        )
        for entry in entries
    }
    return pages, list(problems)


def read_pages(
    entries: Sequence[Entry], placed: Mapping[str, _Placed], taxonomy: Taxonomy, runner: Runner
) -> Iterator[tuple[str, _Read]]:
    phrases = phrases_of(taxonomy)
    contents = (content_of(entry, phrases, in_repository=placed[entry.id].in_repository) for entry in entries)
    for entry, features in zip(entries, runner.stream("Classifying", features_of, contents, len(entries)), strict=True):
        yield entry.id, _Read(own_title(entry), features, header_of(entry.texts[0], entry.properties), entry.properties)


def tagged_pages(
    placed: Mapping[str, _Placed],
    read: Mapping[str, _Read],
    taxonomy: Taxonomy,
    said: Callable[[str], Said],
    classes: Mapping[str, list[str]],
) -> dict[str, _Tagged]:
    ids, pages, groups = list(placed), [], defaultdict(list)
    for number, key in enumerate(ids):
        place, own, entry = placed[key], read[key], placed[key].interface
        where = (entry.source, entry.path, own.title, entry.texts[0].lang)
        pages.append(Page(*where, own.features, place.places, own.header, own.properties, place.label))
        groups[place.group].append(number)
    taggings = classify(pages, list(groups.values()), taxonomy)
    tagged, docs = {}, {}
    for group in groups.values():
        for number in group:
            translations = tuple(Relation("translation", ids[other]) for other in group if other != number)
            header, design = pages[number].header, [one for one in taggings[number] if one.tag == DESIGN_DOC]
            if header.is_decision or any(tagging.sure for tagging in design):
                docs[number] = placed[ids[number]].interface, header
            tagged[ids[number]] = _Tagged(taggings[number], translations, header if design or number in docs else None)
    for doc in decisions(map(docs.__getitem__, sorted(docs)), said, classes):
        relations = (*tagged[doc.id].relations, *doc.relations)
        tagged[doc.id] = replace(tagged[doc.id], relations=relations, status=doc.status, serial=doc.serial)
    return tagged


def content_of(entry: Entry, phrases: str, *, in_repository: bool = False) -> Content:
    text = entry.texts[0]
    name = _as_written(entry.path).rpartition("/")[2].rpartition(".")[0]
    headings = [section for section in text.sections if section.title]
    # A page that starts at "## Motivation" and goes on to "## Design" has no title of its own.
    is_untitled = any(
        headings[0].title == own_title(entry) and headings[0].level >= max(other.level, 2) for other in headings[1:]
    )
    title = "" if is_untitled else own_title(entry)
    is_among_code = in_repository and "/" in entry.path and not _FOR_READERS.search(entry.path)
    return Content(title, name, is_among_code, text.sections, phrases)


def _navigation(categories: Sequence[Category], entries: Sequence[Entry]) -> dict[str, tuple[str, ...]]:
    """The titles that each page stands under, less the site's own name, which says nothing of any one page."""
    paths: dict[str, tuple[str, ...]] = {}
    for category in categories:
        for entry_id in category.entry_ids if category.branch is Branch.OUTLINE else ():
            paths.setdefault(entry_id, category.path)
    placed = [entry for entry in entries if paths.get(entry.id)]
    translated = {(one.path, lang): title for one in reversed(categories) for lang, title, _ in one.translations}
    for entry in placed:
        path, lang = paths[entry.id], entry.texts[0].lang
        paths[entry.id] = tuple(translated.get((path[:n], lang), title) for n, title in enumerate(path, 1))
    sizes = Counter((entry.source, entry.texts[0].lang) for entry in placed)
    roots = Counter((entry.source, entry.texts[0].lang, paths[entry.id][0]) for entry in placed)
    for entry in placed:
        site = (entry.source, entry.texts[0].lang)
        if roots[*site, paths[entry.id][0]] == sizes[site]:
            paths[entry.id] = paths[entry.id][1:]
    return paths


def _places(entry: Entry, titles: tuple[str, ...]) -> tuple[Place, ...]:
    *folders, name = _as_written(entry.path).split("/")
    return (
        Place(Where.SOURCE, entry.source),
        *(Place(Where.FOLDER, folder) for folder in folders),
        *(Place(Where.NAVIGATION, title) for title in titles),
        Place(Where.FILE, name.rpartition(".")[0]),
    )


def _as_written(path: str) -> str:
    """A generator builds brew.md as brew/index.html, and that folder says no more than the file's name did."""
    return path.replace("/index.html", ".html")


def _categories(pages: Iterable[tuple[str, Sequence[Tagging]]], taxonomy: Taxonomy) -> Iterator[Category]:
    """A category for each tag and topic. A page with a topic is not listed under its tag as well."""
    members: dict[str, list[str]] = defaultdict(list)
    for key, taggings in pages:
        for tagging in taggings:
            if tagging.sure:
                members[tagging.tag].append(key)
    for tag, parent in taxonomy.walk():
        in_topics = {entry_id for topic in tag.topics for entry_id in members[topic.slug]}
        yield Category(
            path=(parent.title, tag.title) if parent else (tag.title,),
            branch=Branch.TAG,
            entry_ids=tuple(entry_id for entry_id in members[tag.slug] if entry_id not in in_topics),
            introduction=tag.introduction,
            slug=tag.slug,
            labels=(tag.title, *tag.labels),
        )

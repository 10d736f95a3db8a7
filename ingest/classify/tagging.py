"""Tags the pages of a linked corpus, links their translations, and adds the tags to its tree."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kb.ingest.classify.classifier import DESIGN_DOC, classify
from kb.ingest.classify.features import Content, Features, features_of, phrases_of
from kb.ingest.classify.labels import match_labels
from kb.ingest.classify.pages import Page
from kb.ingest.classify.places import Place, Where
from kb.ingest.classify.taxonomy import Taxonomy
from kb.ingest.link.categories import own_title
from kb.ingest.link.decisions import with_decisions, with_facts
from kb.ingest.link.translations import translation_groups
from kb.ingest.markup.headers import header_of
from kb.ingest.runner import Runner
from kb.model.record import Record, replace
from kb.model.records import Branch, Category, Corpus, Entry, Kind, Problem, Relation, Tagging

_FOR_READERS = re.compile(r"(^|/)(\.\w+|docs?([-_]\w+)?|i18n|(web)?site|(example|sample|demo|tutorial|guide)s?)/", re.I)


class Classified(Record, frozen=True):
    """A project's pages, with all that their tags were decided from."""

    ids: list[str]
    pages: list[Page]
    groups: list[list[int]]  # Each is a page and its translations, by their places in the other lists.
    taggings: list[tuple[Tagging, ...]]
    problems: tuple[Problem, ...]


def classify_corpus(
    corpus: Corpus, labels: Mapping[str, tuple[str, ...]], taxonomy: Taxonomy, runner: Runner
) -> Classified:
    entries = [entry for entry in corpus.entries if entry.kind is Kind.PAGE and entry.texts]
    entries.sort(key=lambda entry: (entry.source, entry.path))
    files = [(entry.source, entry.path) for entry in entries]
    matched, problems = match_labels(labels, files, taxonomy)
    navigation = _navigation(corpus.categories, entries)
    pages = [
        Page(
            source=entry.source,
            path=entry.path,
            title=own_title(entry),
            lang=entry.texts[0].lang,
            features=own,
            places=_places(entry, navigation.get(entry.id, ())),
            header=header_of(entry.texts[0], entry.properties),
            properties=entry.properties,
            label=matched.get((entry.source, entry.path)),
        )
        for entry, own in zip(entries, _features(entries, files, taxonomy, runner), strict=True)
    ]
    numbers = {entry.id: number for number, entry in enumerate(entries)}
    groups = [[numbers[entry.id] for entry in group] for group in translation_groups(entries)]
    return Classified(list(numbers), pages, groups, classify(pages, groups, taxonomy), tuple(problems))


def reclassified(old: Classified, edited: Sequence[Entry], taxonomy: Taxonomy, runner: Runner) -> Classified:
    """The classification after an edit of these pages' prose."""
    features = _features(edited, [(page.source, page.path) for page in old.pages], taxonomy, runner)
    new = {entry.id: own for entry, own in zip(edited, features, strict=True)}
    pages = [
        replace(page, features=new[key]) if key in new else page for key, page in zip(old.ids, old.pages, strict=True)
    ]
    return replace(old, pages=pages, taggings=classify(pages, old.groups, taxonomy))


def tag_corpus(corpus: Corpus, classified: Classified, taxonomy: Taxonomy) -> Corpus:
    by_id = {entry.id: entry for entry in corpus.entries}
    tagged, headers = {}, {}
    for group in classified.groups:
        for number in group:
            entry, taggings = by_id[classified.ids[number]], classified.taggings[number]
            translations = [Relation("translation", classified.ids[other]) for other in group if other != number]
            header, design = classified.pages[number].header, [one for one in taggings if one.tag == DESIGN_DOC]
            if header.is_decision or any(tagging.sure for tagging in design):
                headers[entry.id] = header
            elif design:
                entry = with_facts(entry, header)
            relations = tuple(dict.fromkeys((*entry.relations, *translations)))
            tagged[entry.id] = replace(entry, taggings=taggings, relations=relations)
    return replace(
        corpus,
        entries=tuple(with_decisions([tagged.get(entry.id, entry) for entry in corpus.entries], headers)),
        categories=(*corpus.categories, *_categories(list(tagged.values()), taxonomy)),
        problems=(*corpus.problems, *classified.problems),
    )


def _features(
    entries: Sequence[Entry], files: Sequence[tuple[str, str]], taxonomy: Taxonomy, runner: Runner
) -> list[Features]:
    """The features of each entry. `files` are the sources and paths of all the project's pages."""
    phrases = phrases_of(taxonomy)
    repositories = {source for source, path in files if path.lower().startswith(("doc/", "docs/"))}
    contents = (content_of(entry, phrases, in_repository=entry.source in repositories) for entry in entries)
    return [_with_shared_terms(own) for own in runner.map("Classifying", features_of, contents)]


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


def _with_shared_terms(features: Features) -> Features:
    """The features with their terms interned, since a copy for each page would be most of what tagging holds."""
    return replace(features, terms={sys.intern(term): weight for term, weight in features.terms.items()})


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


def _categories(entries: Sequence[Entry], taxonomy: Taxonomy) -> Iterator[Category]:
    """A category for each tag and topic. A page with a topic is not listed under its tag as well."""
    members: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for tagging in entry.taggings:
            if tagging.sure:
                members[tagging.tag].append(entry.id)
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

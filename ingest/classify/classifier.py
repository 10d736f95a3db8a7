"""Gives a project's pages their tags and topics, from the strongest evidence that each has."""

from collections.abc import Sequence
from dataclasses import replace

from ingest.classify.cues import Cues
from ingest.classify.evidence import Evidence
from ingest.classify.folders import backed_by_folders
from ingest.classify.guessing import Guesser
from ingest.classify.pages import By, Page
from ingest.classify.places import Places
from ingest.classify.taxonomy import Taxonomy
from ingest.classify.topics import Topics
from kb.model.records import Tagging

Groups = Sequence[Sequence[int]]
_STRENGTH = [by.value for by in By]


def classify(pages: Sequence[Page], groups: Groups, taxonomy: Taxonomy) -> list[tuple[Tagging, ...]]:
    """For each page, its tags with the best first, and then its topics. A group is a page and its translations."""
    if not taxonomy.tags:
        return [()] * len(pages)
    places, cues = Places(taxonomy.tags, taxonomy), Cues(taxonomy.tags)
    evidence = Evidence(taxonomy, places, cues)
    tags = {index: found for index, page in enumerate(pages) if (found := evidence.settled(page)) is not None}
    for group in groups:
        _share(tags, group, pages)
    guesser = Guesser(pages, {index: [tagging.tag for tagging in found] for index, found in tags.items()}, places, cues)
    for group in groups:
        if group[0] not in tags:
            tags.update(zip(group, ([guess] if guess else [] for guess in guesser.guess(group)), strict=True))
    tags = backed_by_folders(tags, pages, groups)
    result = [tuple(tags[index]) for index in range(len(pages))]
    for tag in (tag for tag in taxonomy.tags if tag.topics):
        sure = {index: own.sure for index, found in tags.items() for own in found if own.tag == tag.slug}
        members = [inside for group in groups if (inside := [index for index in group if index in sure])]
        for index, found in _topics(Topics(tag, places), pages, members, evidence, guesser).items():
            result[index] += tuple(replace(topic, sure=sure[index]) for topic in found)
    return result


def _topics(
    topics: Topics, pages: Sequence[Page], groups: Groups, evidence: Evidence, guesser: Guesser
) -> dict[int, list[Tagging]]:
    known: dict[int, list[Tagging]] = {}
    for group in groups:
        known |= {i: found for i in group if (found := topics.settled(pages[i], evidence.stated(pages[i])))}
        _share(known, group, pages)
    guessed: dict[int, list[Tagging]] = {}
    for group in (group for group in groups if group[0] not in known):
        for index in group:
            near = guesser.similarity.neighbours(index)
            votes = [(pages[other], share, topic.tag) for other, share in near for topic in known.get(other, ())]
            if found := topics.guess(pages[index], votes):
                guessed[index] = found
        _share(guessed, group, pages)
    return known | guessed


def _share(found: dict[int, list[Tagging]], group: Sequence[int], pages: Sequence[Page]) -> None:
    """Give a page's translations what its best evidence says. Only a person's own label keeps one apart."""

    def strength(index: int) -> tuple[int, float]:
        if not found[index]:
            return (0 if pages[index].label else len(_STRENGTH), 0)
        return _STRENGTH.index(found[index][0].by), -found[index][0].confidence

    leader = min((index for index in group if index in found), key=strength, default=None)
    if leader is None:
        return
    slugs = [tagging.tag for tagging in found[leader]]
    reasons = (f"it is a translation of {pages[leader].path}",)
    for index in group:
        if index not in found or (strength(index)[0] > 0 and [tagging.tag for tagging in found[index]] != slugs):
            found[index] = [replace(tagging, by=By.TRANSLATION.value, reasons=reasons) for tagging in found[leader]]

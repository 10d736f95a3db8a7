"""Gives a project's pages their tags and topics, from the strongest evidence that each has."""

from collections.abc import Iterator, Sequence

from kb.ingest.classify.cues import Cues
from kb.ingest.classify.guessing import UNSURE, Guesser
from kb.ingest.classify.pages import By, Page
from kb.ingest.classify.places import Places, Where
from kb.ingest.classify.taxonomy import Taxonomy, folded
from kb.ingest.link.translations import is_index
from kb.ingest.markup.headers import is_blank
from kb.model.record import replace
from kb.model.records import Tagging

Groups = Sequence[Sequence[int]]

DESIGN_DOC = "design-doc"
_STRENGTH = [by.value for by in By]
_PLACE_CONFIDENCE = 0.95
_CLEAR_LEAD = 1.5
_TAG_KEYS = ("tags", "tag", "topics", "topic")
_KIND_KEYS = ("category", "categories", "type", "kind", "doc-type", "content-type")


def classify(pages: Sequence[Page], groups: Groups, taxonomy: Taxonomy) -> list[tuple[Tagging, ...]]:
    """Each page's tags with the best first, and then its topics. A group is a page and its translations."""
    if not taxonomy.tags:
        return [()] * len(pages)
    places, cues = Places(taxonomy.tags, taxonomy), Cues(taxonomy.tags)
    evidence = _Evidence(taxonomy, places, cues)
    tags = {index: found for index, page in enumerate(pages) if (found := evidence.settled(page)) is not None}
    for group in groups:
        _copy_to_translations(tags, group, pages)
    guesser = Guesser(pages, {index: [tagging.tag for tagging in found] for index, found in tags.items()}, places, cues)
    for group in groups:
        if group[0] not in tags:
            tags.update((index, [guess]) for index, guess in zip(group, guesser.tag(group), strict=True))
    for index in _introductions(pages):
        tags[index] = [_doubted(tagging, "it may only introduce others") for tagging in tags[index]]
    result = [tuple(tags[index]) for index in range(len(pages))]
    for tag in (tag for tag in taxonomy.tags if tag.topics):
        sure = {index: own.sure for index, found in tags.items() for own in found if own.tag == tag.slug}
        members = [inside for group in groups if (inside := [index for index in group if index in sure])]
        topics = _topics(pages, members, places.of_topics(tag.slug), Cues(tag.topics), evidence, guesser)
        for index, found in topics.items():
            result[index] += tuple(replace(topic, sure=sure[index]) for topic in found)
    return result


def _introductions(pages: Sequence[Page]) -> Iterator[int]:
    """The pages that introduce a project, or a folder of other pages. They speak of every kind of page."""
    firsts = [index for index, page in enumerate(pages) if is_index(page.path)]
    others = {f"{page.source}:{page.path}" for page in pages if not is_index(page.path)}
    filled = {path[:end].rstrip("/") for path in others for end, sign in enumerate(path, 1) if sign in ":/"}
    return (index for index in firsts if pages[index].folder in filled or "/" not in pages[index].path)


def _doubted(tagging: Tagging, reason: str) -> Tagging:
    if not tagging.sure or tagging.by in (By.LABEL, By.FRONT_MATTER, By.HEADER):
        return tagging
    return replace(tagging, confidence=UNSURE, sure=False, reasons=(*tagging.reasons, reason))


class _Evidence:
    """What settles a page's tags with no guessing: a label, front matter, a header, or a place."""

    def __init__(self, taxonomy: Taxonomy, places: Places, cues: Cues) -> None:
        self._slugs = taxonomy.names()
        self._parents = {tag.slug: parent.slug for tag, parent in taxonomy.walk() if parent}
        self._places, self._cues = places, cues

    def stated(self, page: Page) -> list[Tagging]:
        """The tags and topics that a person gave, in kb.yaml or else in the front matter."""
        if page.label:
            reasons = (f'kb.yaml has the label "{page.label.key}"',)
            slugs = [*(self._parents.get(slug, slug) for slug in page.label.slugs), *page.label.slugs]
            return [Tagging(slug, By.LABEL.value, 1.0, reasons) for slug in dict.fromkeys(slugs)]
        found: dict[str, Tagging] = {}
        for key, value in page.properties:
            for name in value.replace("，", ",").split(",") if folded(key) in (*_TAG_KEYS, *_KIND_KEYS) else ():
                # "type: rfc" says what the page is, where "tags: [performance]" only says what it is about.
                kinds = self._places.named(name) if folded(key) in _KIND_KEYS else ()
                for slug in kinds or filter(None, [self._slugs.get(folded(name))]):
                    reason = f'its front matter has "{key}: {name.strip()}"'
                    found.setdefault(slug, Tagging(slug, By.FRONT_MATTER.value, 1.0, (reason,)))
        return list(found.values())

    def settled(self, page: Page) -> list[Tagging] | None:
        """The page's tags, which may be none at all, or None when they have to be guessed."""
        tags = [tagging for tagging in self.stated(page) if tagging.tag not in self._parents]
        if tags or page.label:
            return tags
        if page.header.is_decision and DESIGN_DOC in self._cues.slugs:
            return [Tagging(DESIGN_DOC, By.HEADER.value, _PLACE_CONFIDENCE, ("it has the form of an ADR or an RFC",))]
        if page.features.is_index or is_blank(page.path):
            return []
        found = self._places.deciding(page.places[:-1] if "/" in page.path else page.places)
        # A page of a design may well be called "API" or "History".
        is_design = DESIGN_DOC in found and found[DESIGN_DOC].where is not Where.SOURCE
        names = [page.title, *(place.name for place in page.places[-1 if found else 1 :])]
        is_reference = page.folder.lower().endswith("/reference") and self._places.is_untagged("reference")
        if is_reference or (not is_design and any(map(self._places.is_untagged, names))):
            return []
        if not found:
            # Deeper down, a name such as basics.md speaks only of the folder's own subject.
            found = self._places.deciding(page.places[-1:]) if page.path.count("/") <= 1 else {}
        if not found:
            return None
        # Places can disagree, as in tutorials/basics/advanced/. The innermost leads, unless the words are against it.
        scores = self._cues.scores(page.features)
        ranks = {slug: scores[slug] + depth for depth, slug in enumerate(found)}
        best, rival = max(ranks, key=ranks.__getitem__), max(scores, key=scores.__getitem__)
        tagging = Tagging(best, By.PLACE.value, 0.85 if len(found) > 1 else _PLACE_CONFIDENCE, (found[best].reason,))
        # A section such as "Get started" often holds all that has no other. A design may be of anything.
        is_loose = len(found) > 1 or found[best].where is Where.NAVIGATION
        if is_loose and best != DESIGN_DOC and scores[rival] - scores[best] > _CLEAR_LEAD:
            return [_doubted(tagging, f"its words point to {rival}")]
        return [tagging]

    def topics(self, page: Page, places: Places, slugs: Sequence[str]) -> list[Tagging]:
        """Those of one tag's topics that a person gave, or else that the innermost place names."""
        if given := [tagging for tagging in self.stated(page) if tagging.tag in slugs]:
            return given
        found = places.deciding(page.places[1:-1])
        return [Tagging(slug, By.PLACE.value, _PLACE_CONFIDENCE, (found[slug].reason,)) for slug in list(found)[-1:]]


def _topics(
    pages: Sequence[Page], groups: Groups, places: Places, cues: Cues, evidence: _Evidence, guesser: Guesser
) -> dict[int, list[Tagging]]:
    known: dict[int, list[Tagging]] = {}
    for group in groups:
        known |= {index: found for index in group if (found := evidence.topics(pages[index], places, cues.slugs))}
        _copy_to_translations(known, group, pages)
    guessed: dict[int, list[Tagging]] = {}
    for group in (group for group in groups if group[0] not in known):
        guessed |= {index: [topic] for index in group if (topic := guesser.topic(index, known, places, cues))}
        _copy_to_translations(guessed, group, pages)
    return known | guessed


def _copy_to_translations(found: dict[int, list[Tagging]], group: Sequence[int], pages: Sequence[Page]) -> None:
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

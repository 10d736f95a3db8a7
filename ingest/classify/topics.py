"""Chooses a topic for a page, among those of its tag."""

from collections.abc import Sequence

from ingest.classify.cues import Cues
from ingest.classify.evidence import PLACE_CONFIDENCE
from ingest.classify.learning import probabilities
from ingest.classify.pages import By, Page
from ingest.classify.places import Places
from ingest.classify.taxonomy import Tag
from kb.model.records import Tagging

_NO_TOPIC_SCORE = 2.4  # A word in the title beats this. Words in the text must be many.
_LEAST_CONFIDENCE = 0.6
_LIKENESS_WEIGHT = 5.0

Neighbour = tuple[Page, float, str]  # A like page, its share of a vote, and its topic.


class Topics:
    def __init__(self, tag: Tag, places: Places) -> None:
        self.slugs = {topic.slug for topic in tag.topics}
        self._places = places.of_topics(tag.slug)
        self._cues = Cues(tag.topics)

    def settled(self, page: Page, stated: Sequence[Tagging]) -> list[Tagging]:
        if given := [tagging for tagging in stated if tagging.tag in self.slugs]:
            return given
        found = self._places.deciding(page.places[1:-1])
        return [Tagging(slug, By.PLACE.value, PLACE_CONFIDENCE, (found[slug].reason,)) for slug in list(found)[-1:]]

    def guess(self, page: Page, neighbours: Sequence[Neighbour]) -> list[Tagging]:
        """At most one. A page with no clear topic stands directly under its tag."""
        content = self._cues.scores(page.features)
        hints = self._places.suggesting(page.places[1:])
        scores = {slug: score + (hints[slug][0] if slug in hints else 0) for slug, score in content.items()}
        for _, share, slug in neighbours:
            scores[slug] += _LIKENESS_WEIGHT * share
        best = max(scores, key=scores.__getitem__)
        rival = max([_NO_TOPIC_SCORE, *(score for slug, score in scores.items() if slug != best)])
        confidence = probabilities({best: scores[best], "": rival})[best]
        if confidence < _LEAST_CONFIDENCE:
            return []
        reasons = {
            By.PLACE: [hints[best][1].reason] if best in hints else [],
            By.CONTENT: self._cues.reasons(page.features, best),
            By.LEARNED: [f"it is like {o.path}, which has this topic" for o, _, slug in neighbours if slug == best][:1],
        }
        by = next((by for by in reasons if reasons[by]), By.CONTENT)
        said = tuple(reason for found in reasons.values() for reason in found)
        return [Tagging(best, by.value, round(min(confidence, 0.9), 2), said)]

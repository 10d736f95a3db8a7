"""Guesses the tag and the topic of a page that no label, front matter or place settles."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from kb.ingest.classify.cues import Cues
from kb.ingest.classify.pages import By, Page
from kb.ingest.classify.places import Places
from kb.ingest.classify.similarity import Similarity
from kb.ingest.classify.taxonomy import Part
from kb.model.records import Tagging

Scores = dict[str, float]

_SURE = 0.85
_MOST_CONFIDENCE = 0.94  # A guess stays below a place.
UNSURE = 0.8  # The most for a guess that only one kind of evidence speaks for.
_TELLING = 3.0  # The weight of a word in a title together with one in a place. Either alone misleads too often.
_TEMPERATURE = 1.1
_NONE = ""  # That no tag fits. It is never the guess, but it takes confidence from a guess with little behind it.
_NONE_SCORE = 1.0
_KNOWN_SCORE = 4.0  # What a page whose tag is known tells its neighbours: about as much as a very clear guess.
_NEIGHBOUR_WEIGHT = 1.5
_SMOOTHING = 2  # As many unseen pages stand beside a tag's labelled ones, so that one label corrects less than ten do.
_WORTH_SAYING = 0.4
_RIVAL_CHANCE = 0.15
_NO_TOPIC_SCORE = 2.4  # A word in the title beats this. Words in the text must be many.
_TOPIC_NEIGHBOUR_WEIGHT = 5.0
_LEAST_TOPIC_CONFIDENCE = 0.6


@dataclass(frozen=True, slots=True)
class _Case:
    """The evidence for each tag on one page."""

    page: Page
    content: Scores
    place: Scores  # The names of its folders.
    learned: Scores  # The known pages among its neighbours, and the corrections from labels.
    siblings: Scores  # The guesses for its neighbours in the same folder.
    known: list[tuple[Page, str]]  # Those known pages with their tags, the nearest first.

    def total(self, slug: str) -> float:
        return self.content[slug] + self.place[slug] + self.learned[slug] + self.siblings[slug]


class Guesser:
    def __init__(self, pages: Sequence[Page], known: Mapping[int, Sequence[str]], places: Places, cues: Cues) -> None:
        """`known` has the settled tags of pages, by index. A page that takes no tag has none."""
        self._pages, self._places, self._cues = pages, places, cues
        # Release notes and indexes are too unlike other pages to teach what else takes no tag. A person's word does.
        self._known = {page: slugs or [_NONE] for page, slugs in known.items() if slugs or pages[page].label}
        self._untagged = known.keys() - self._known.keys()
        self._own: dict[int, tuple[Scores, Scores]] = {}
        self._corrections = self._undercounts([page for page in self._known if pages[page].label])

    @cached_property
    def _similarity(self) -> Similarity:
        terms = [{} if index in self._untagged else page.features.terms for index, page in enumerate(self._pages)]
        return Similarity(terms, [page.folder for page in self._pages])

    def tag(self, translations: Sequence[int]) -> list[Tagging]:
        """One tag for all the translations of a page, with the reasons of each."""
        cases = [self._case(page) for page in translations]
        scores = {slug: sum(case.total(slug) for case in cases) / len(cases) for slug in cases[0].content}
        chances = probabilities(scores, _TEMPERATURE)
        best, *others = sorted(self._cues.slugs, key=lambda slug: -scores[slug])
        is_confirmed = any(self._is_confirmed(case, best) for case in cases)
        confidence = round(min(chances[best], _MOST_CONFIDENCE if is_confirmed else UNSURE), 2)
        explained = [self._explain(case, best) for case in cases]
        ahead = next((case for case, (_, reasons) in zip(cases, explained, strict=True) if reasons), None)
        taggings = []
        for case, (by, reasons) in zip(cases, explained, strict=True):
            if not reasons and ahead:
                by, reasons = By.TRANSLATION, [f"it is a translation of {ahead.page.path}"]
            reasons = reasons or ["nothing on the page points clearly to this tag"]
            for rival in (slug for slug in others[:1] if chances[slug] >= _RIVAL_CHANCE):
                _, against = self._explain(case, rival, "that tag")
                reasons += [f"it could also be {rival} ({chances[rival]:.0%}): {why}" for why in against[:1]]
            taggings.append(Tagging(best, by.value, confidence, tuple(reasons), confidence >= _SURE))
        return taggings

    def topic(self, index: int, known: Mapping[int, Sequence[Tagging]], places: Places, cues: Cues) -> Tagging | None:
        """The page's topic, or None if none is clear. `known`, `places` and `cues` are those of one tag's topics."""
        page = self._pages[index]
        hints = places.suggesting(page.places[1:])
        scores = {
            slug: own + (hints[slug][0] if slug in hints else 0) for slug, own in cues.scores(page.features).items()
        }
        like: dict[str, list[str]] = {}
        for other, share in self._similarity.neighbours(index):
            for topic in known.get(other, ()):
                scores[topic.tag] += _TOPIC_NEIGHBOUR_WEIGHT * share
                like.setdefault(topic.tag, [f"it is like {self._pages[other].path}, which has this topic"])
        best = max(scores, key=scores.__getitem__)
        rival = max([_NO_TOPIC_SCORE, *(score for slug, score in scores.items() if slug != best)])
        confidence = probabilities({best: scores[best], _NONE: rival})[best]
        if confidence < _LEAST_TOPIC_CONFIDENCE:
            return None
        reasons = {
            By.PLACE: [hints[best][1].reason] if best in hints else [],
            By.CONTENT: cues.reasons(page.features, best),
            By.LEARNED: like.get(best, []),
        }
        by = next((by for by in reasons if reasons[by]), By.CONTENT)
        said = tuple(reason for found in reasons.values() for reason in found)
        return Tagging(best, by.value, round(min(confidence, 0.9), 2), said)

    def _is_confirmed(self, case: _Case, slug: str) -> bool:
        """Whether labels agree with a guess, or else both the page's words as a whole and its title and place."""
        if any(page.label and own == slug for page, own in case.known):
            return True
        features = case.page.features
        is_named = case.place[slug] + self._cues.heaviest(features, slug) >= _TELLING
        is_named |= any(slug in self._places.named(name) for name in (case.page.title, case.page.places[-1].name))
        is_ahead = all(case.content[slug] >= case.content[other] for other in self._cues.slugs)
        return is_named and is_ahead and "among-code" not in features.found[Part.SHAPE]

    def _own_scores(self, page: int) -> tuple[Scores, Scores]:
        """A page's scores for its content and its place."""
        if page not in self._own:
            content = {**self._cues.scores(self._pages[page].features), _NONE: _NONE_SCORE}
            hints = self._places.suggesting(self._pages[page].places[:-1])
            self._own[page] = content, {slug: hints[slug][0] if slug in hints else 0 for slug in content}
        return self._own[page]

    def _undercounts(self, labelled: Sequence[int]) -> Scores:
        """How far the cues undercount each tag among the pages that a person labelled."""
        guesses = [probabilities(self._own_scores(page)[0]) for page in labelled]
        actual = Counter(slug for page in labelled for slug in self._known[page])
        return {
            slug: math.log((actual[slug] + _SMOOTHING) / (sum(guess[slug] for guess in guesses) + _SMOOTHING))
            for slug in (*self._cues.slugs, _NONE)
        }

    def _case(self, index: int) -> _Case:
        page, (content, place) = self._pages[index], self._own_scores(index)
        learned, siblings, known = dict(self._corrections), dict.fromkeys(content, 0.0), []
        for other, share in self._similarity.neighbours(index):
            if other in self._known:
                for slug in self._known[other]:
                    learned[slug] += _NEIGHBOUR_WEIGHT * share * _KNOWN_SCORE
                    known.append((self._pages[other], slug))
            # Elsewhere, a like page shares the subject but not the purpose. A source's top holds pages of any kind.
            elif "/" in page.path and self._pages[other].folder == page.folder:
                for scores in (*self._own_scores(other), self._corrections):
                    for slug, score in scores.items():
                        siblings[slug] += _NEIGHBOUR_WEIGHT * share * score
        return _Case(page, content, place, learned, siblings, known)

    def _explain(self, case: _Case, slug: str, called: str = "this tag") -> tuple[By, list[str]]:
        """The kind of evidence that did most to put the tag ahead, and the reasons, with that kind's first."""

        def lead(scores: Scores) -> float:
            return scores[slug] - sum(scores.values()) / len(scores)

        found = [(lead(case.content), By.CONTENT, self._cues.reasons(case.page.features, slug)[:3])]
        if case.place[slug] > 0:
            found.append((lead(case.place), By.PLACE, [self._places.suggesting(case.page.places[:-1])[slug][1].reason]))
        if case.learned[slug] > _WORTH_SAYING:
            like = [f"it is like {page.path}, which has {called}" for page, own in case.known if own == slug]
            found.append((lead(case.learned), By.LEARNED, like[:1] or [f"the labels in kb.yaml favour {called}"]))
        if lead(case.siblings) > _WORTH_SAYING and case.siblings[slug] == max(case.siblings.values()):
            found.append((lead(case.siblings), By.CONTENT, [f"similar pages in its folder seem to have {called}"]))
        found = sorted((item for item in found if item[2]), reverse=True)
        return found[0][1] if found else By.CONTENT, [reason for _, _, reasons in found for reason in reasons]


def probabilities(scores: Scores, temperature: float = 1) -> Scores:
    top = max(scores.values())
    odds = {slug: math.exp((score - top) / temperature) for slug, score in scores.items()}
    total = sum(odds.values())
    return {slug: value / total for slug, value in odds.items()}

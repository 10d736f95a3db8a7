"""Guesses the tag of a page that no label, front matter or place settles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ingest.classify.cues import Cues
from ingest.classify.learning import Scores, Vocabularies, corrections, probabilities
from ingest.classify.pages import By, Page
from ingest.classify.places import Places
from ingest.classify.similarity import Similarity, vectors
from kb.model.records import Tagging

SURE = 0.85
MOST_CONFIDENCE = 0.94  # A guess stays below a place.
_NONE = ""  # That no tag fits. It is never the guess, but it takes confidence from a guess with little behind it.
_NONE_SCORE = 1.0
_KNOWN_SCORE = 4.0  # What a page whose tag is known tells its neighbours: about as much as a very clear guess.
_NEIGHBOUR_WEIGHT = 1.5
_TEMPERATURE = 1.6
_WORTH_SAYING = 0.4


@dataclass(frozen=True, slots=True)
class _Case:
    """What speaks for each tag on one page."""

    page: int
    content: Scores
    place: Scores
    learned: Scores  # From the vocabularies of known pages, and from the known pages among its neighbours.
    total: Scores
    neighbours: list[tuple[int, float]]


class Guesser:
    def __init__(self, pages: Sequence[Page], known: Mapping[int, Sequence[str]], places: Places, cues: Cues) -> None:
        """`known` has the settled tags of pages, by index. A page that takes no tag has none."""
        self._pages, self._places, self._cues = pages, places, cues
        # Release notes and indexes are too unlike other pages to teach what else takes no tag. A person's word does.
        self._known = {page: slugs or [_NONE] for page, slugs in known.items() if slugs or pages[page].label}
        self._silent = known.keys() - self._known.keys()
        self._own: dict[int, tuple[Scores, Scores, Scores]] = {}
        labelled = [page for page in self._known if pages[page].label]
        self._corrections = corrections([self._content(p) for p in labelled], [self._known[p] for p in labelled])

    @cached_property
    def similarity(self) -> Similarity:
        terms = [{} if index in self._silent else page.features.terms for index, page in enumerate(self._pages)]
        return Similarity(vectors(terms, [page.folder for page in self._pages]))

    @cached_property
    def _vocabularies(self) -> Vocabularies:
        return Vocabularies(self.similarity.vectors, [page.lang for page in self._pages], self._known)

    def guess(self, translations: Sequence[int]) -> list[Tagging | None]:
        """One tag for all the translations of a page, with the reasons of each. None when nothing speaks for any."""
        cases = [self._case(page) for page in translations]
        scores = {slug: sum(case.total[slug] for case in cases) / len(cases) for slug in cases[0].total}
        chances = probabilities(scores, _TEMPERATURE)
        best = max(self._cues.slugs, key=scores.__getitem__)
        confidence = round(min(chances[best], MOST_CONFIDENCE), 2)
        explained = [self._explain(case, best) for case in cases]
        ahead = next((case for case, (_, reasons) in zip(cases, explained, strict=True) if reasons), None)
        if not ahead:
            return [None] * len(cases)
        borrowed = (By.TRANSLATION, [f"it is a translation of {self._pages[ahead.page].path}"])
        return [
            Tagging(best, by.value, confidence, tuple(reasons), confidence >= SURE)
            for by, reasons in (own if own[1] else borrowed for own in explained)
        ]

    def _content(self, page: int) -> Scores:
        return {**self._cues.scores(self._pages[page].features), _NONE: _NONE_SCORE}

    def _alone(self, page: int) -> tuple[Scores, Scores, Scores]:
        """A page's scores for content, place and vocabulary, before its neighbours have their say."""
        if page not in self._own:
            content = self._content(page)
            hints = self._places.suggesting(self._pages[page].places[:-1])
            vocabulary = self._vocabularies.scores(page)
            self._own[page] = (
                content,
                {slug: hints[slug][0] if slug in hints else 0 for slug in content},
                {slug: vocabulary.get(slug, 0) + self._corrections.get(slug, 0) for slug in content},
            )
        return self._own[page]

    def _case(self, page: int) -> _Case:
        content, place, vocabulary = self._alone(page)
        learned, guessed = dict(vocabulary), dict.fromkeys(content, 0.0)
        neighbours = self.similarity.neighbours(page)
        for other, share in neighbours:
            if other in self._known:
                for slug in self._known[other]:
                    learned[slug] += _NEIGHBOUR_WEIGHT * share * _KNOWN_SCORE
            else:
                first, second, third = self._alone(other)
                for slug in guessed:
                    guessed[slug] += _NEIGHBOUR_WEIGHT * share * (first[slug] + second[slug] + third[slug])
        total = {slug: content[slug] + place[slug] + learned[slug] + guessed[slug] for slug in content}
        return _Case(page, content, place, learned, total, neighbours)

    def _explain(self, case: _Case, slug: str) -> tuple[By, list[str]]:
        """The kind of evidence that did most to put the tag ahead, and the reasons, with that kind's first."""
        page = self._pages[case.page]
        reasons = {By.CONTENT: self._cues.reasons(page.features, slug)[:3]}
        if case.place[slug] > 0:
            reasons[By.PLACE] = [self._places.suggesting(page.places[:-1])[slug][1].reason]
        if case.learned[slug] > _WORTH_SAYING:
            like = next(
                (self._pages[other] for other, _ in case.neighbours if slug in self._known.get(other, ())), None
            )
            reasons[By.LEARNED] = [
                f"it is like {like.path}, which has this tag"
                if like
                else "its words are like those of this tag's pages"
            ]
        scores = {By.CONTENT: case.content, By.PLACE: case.place, By.LEARNED: case.learned}
        leads = {by: scores[by][slug] - sum(scores[by].values()) / len(case.total) for by in reasons if reasons[by]}
        if not leads and (alike := self._alike(case, slug)):
            return By.CONTENT, [f"it is like {alike.path}, which seems to have this tag"]
        order = sorted(leads, key=leads.__getitem__, reverse=True)
        return order[0] if order else By.CONTENT, [reason for by in order for reason in reasons[by]]

    def _alike(self, case: _Case, slug: str) -> Page | None:
        pages = (self._pages[other] for other, _ in case.neighbours)
        return next((page for page in pages if self._cues.scores(page.features)[slug] > _NONE_SCORE), None)

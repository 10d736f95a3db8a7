"""Which pages of a project are alike, by the terms that set them apart from the rest."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter

Vector = dict[str, float]

_TERMS = 45
_PAGES_A_TERM = 12  # Only the pages that use a term most are met through it, which keeps the work linear.
_NEIGHBOURS = 8
_FOLDER_WEIGHT = 0.6
_WEIGHT = itemgetter(1)


class Similarity:
    def __init__(self, terms: Sequence[Mapping[str, float]], folders: Sequence[str]) -> None:
        self._vectors = _vectors(terms, folders)
        users: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for page, vector in enumerate(self._vectors):
            for term, weight in vector.items():
                users[term].append((page, weight))
        self._users = {term: sorted(pages, key=_WEIGHT, reverse=True)[:_PAGES_A_TERM] for term, pages in users.items()}

    def neighbours(self, page: int) -> list[tuple[int, float]]:
        """The pages most like this one, each with its share of a vote. A faint match makes less than a whole vote."""
        similarity: dict[int, float] = defaultdict(float)
        for term, weight in self._vectors[page].items():
            for other, other_weight in self._users[term]:
                similarity[other] += weight * other_weight
        similarity.pop(page, None)
        nearest = sorted(similarity.items(), key=_WEIGHT, reverse=True)[:_NEIGHBOURS]
        total = sum(map(_WEIGHT, nearest)) + 0.3
        return [(other, value / total) for other, value in nearest]


def _vectors(terms: Sequence[Mapping[str, float]], folders: Sequence[str]) -> list[Vector]:
    """Each page's most telling terms by TF-IDF, at unit length. Its folder counts as one more."""
    pages = Counter(chain(chain.from_iterable(terms), folders))
    rarity = {term: math.log((len(terms) + 1) / count) if count > 1 else 0 for term, count in pages.items()}
    rarest = math.log(len(terms) + 1)
    result = []
    for own, folder in zip(terms, folders, strict=True):
        weighted = [(term, weight * rarity[term]) for term, weight in own.items()]
        top = sorted(weighted, key=_WEIGHT, reverse=True)[:_TERMS]
        top.append((folder, _FOLDER_WEIGHT * math.hypot(*map(_WEIGHT, top)) * rarity[folder] / rarest))
        length = math.hypot(*map(_WEIGHT, top))
        result.append({term: weight / length for term, weight in top if weight})
    return result

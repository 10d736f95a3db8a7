"""How alike two APIs of one module are, by the words of their names and summaries, and by their file."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from kb.names.dotted import last_part
from kb.suggest.apis import Api

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CHINESE_PAIR = re.compile(r"(?=([\u4e00-\u9fff]{2}))")
_WEIGHTS = {"name": 1.0, "letters": 0.35, "summary": 0.5, "file": 1.0}

_Feature = tuple[str, str]


class Similarity:
    """Cosines of TF-IDF vectors, with `placed` as the documents."""

    def __init__(self, placed: Sequence[Api]) -> None:
        features = {api: _features(api) for api in placed}
        self._total = len(placed)
        self._counts = Counter(feature for found in features.values() for feature in found)
        self._postings: dict[_Feature, list[tuple[Api, float]]] = defaultdict(list)
        for api, found in features.items():
            for feature, weight in self._vector(found).items():
                self._postings[feature].append((api, weight))

    def nearest(self, api: Api, count: int) -> list[tuple[Api, float]]:
        scores: dict[Api, float] = defaultdict(float)
        for feature, weight in self._vector(_features(api)).items():
            for other, theirs in self._postings.get(feature, ()):
                scores[other] += weight * theirs
        return sorted(scores.items(), key=lambda pair: (-pair[1], pair[0].name))[:count]

    def _vector(self, features: list[_Feature]) -> dict[_Feature, float]:
        weights = {f: _WEIGHTS[f[0]] * math.log(1 + self._total / (1 + self._counts[f])) for f in features}
        length = math.hypot(*weights.values())
        return {feature: weight / length for feature, weight in weights.items()}


def name_words(api: Api) -> list[str]:
    return [word.lower() for word in _WORD.findall(last_part(api.name)) if len(word) > 1]


def _features(api: Api) -> list[_Feature]:
    letters = f"^{''.join(name_words(api))}$"  # For the names that run their words together: logsumexp, isinf.
    summary = [*re.findall(r"[a-z]{3,}", api.summary.lower()), *_CHINESE_PAIR.findall(api.summary)]
    return sorted(
        {
            *(("name", word) for word in name_words(api)),
            *(("letters", letters[start : start + 3]) for start in range(len(letters) - 2)),
            *(("summary", word.removesuffix("s")) for word in summary),
            ("file", api.file or api.name),
        }
    )

"""How likely each entry is to be wanted, whatever the query. Of two that match alike, people mean the one in use.

A prior is in points, as a score is: each point makes an entry e times as likely. `python bench/ranking.py` measures
what each weight is worth.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from kb.names.dotted import last_part, owner_of

# Fitted to real questions and to entries' own summaries together. The questions alone would bury what is rarely used.
WEIGHTS = {"use": 0.8, "company": 1.2, "length": 0.8, "depth": -1.8, "page": 1.7}
# Set by judgement, since no labelled question asks for one of these. Each can still be found by its own words.
PENALTIES = {"mapping": 2.0, "unlisted": 2.5, "value": 1.5, "deprecated": 1.5, "internal": 4.0}
LOWEST = -15.0
_FUNCTIONS = ("function", "method")
_MEMBERS = ("method", "property", "attribute")
_LONG_TEXT = 4000  # Characters. More says no more of an API's importance.
_LARGE_PROJECT = 10_000  # Entries.


class Facts(NamedTuple):
    """What the store knows of an entry."""

    number: int
    kind: str
    type: str | None
    source: str
    is_unlisted: bool
    is_internal: bool
    is_deprecated: bool
    is_superseded: bool
    chars: int  # Of its longest text.
    calls: str  # The names that its texts call, between spaces.
    links: int  # How many other entries link to it.
    names: Sequence[str]  # Its own comes first.


def scale(entries: int) -> float:
    """Priors shrink in a small project, where they rest on little, and where words score less too."""
    return min(1, math.log(entries or 1) / math.log(_LARGE_PROJECT)) ** 2


def priors(entries: Sequence[Facts], short_names: Mapping[str, str]) -> dict[int, float]:
    """By number."""
    signed = WEIGHTS | {name: -penalty for name, penalty in PENALTIES.items()}
    weights = {name: scale(len(entries)) * weight for name, weight in signed.items()}
    public = {
        last_part(name) for entry in entries if entry.kind == "api" and not entry.is_internal for name in entry.names
    }
    return {
        entry.number: LOWEST
        if entry.is_internal and not public.isdisjoint(map(last_part, entry.names[:1]))
        else sum([weights[name] * value for name, value in found.items()])
        for entry, found in zip(entries, features(entries, short_names), strict=True)
    }


def features(entries: Sequence[Facts], short_names: Mapping[str, str]) -> list[dict[str, float]]:
    """`use` counts links and calls, and `company` is its mean among the functions of one module or class."""
    called = _call_counts(entries, short_names)
    used = [entry for entry in entries if entry.type in (*_FUNCTIONS, "class") and entry.names]
    use = {entry.number: math.log1p(entry.links + called[entry.number]) for entry in used}
    owned = defaultdict(list)
    for entry in used:
        if entry.type in _FUNCTIONS:
            owned[owner_of(entry.names[0])].append(use[entry.number])
    company = {owner: fmean(uses) for owner, uses in owned.items()}

    def of(entry: Facts) -> dict[str, float]:
        if entry.kind != "api" or not entry.names:
            return {"mapping" if entry.kind == "mapping" else "page": 1}
        return {
            "use": use.get(entry.number, 0),
            "company": company[owner_of(entry.names[0])] if entry.type in _FUNCTIONS else 0,
            "length": math.log1p(min(entry.chars, _LONG_TEXT) / 100),
            "depth": min(4, *(name.count(".") for name in entry.names)),
            "unlisted": entry.is_unlisted and not entry.is_internal,
            "internal": entry.is_internal,
            "deprecated": entry.is_deprecated,
            "value": entry.number not in use,
        }

    return list(map(of, entries))


def _call_counts(entries: Sequence[Facts], short_names: Mapping[str, str]) -> dict[int, float]:
    """How many entries call each API. A call that could be of several, as `x.replace()` could, is shared among them."""
    by_last: dict[str, list[tuple[str, Facts]]] = defaultdict(list)
    for entry in entries:
        if entry.kind == "api" and entry.type != "module" and not entry.is_superseded:
            for name in entry.names:
                by_last[last_part(name)].append((name, entry))
    by_source = defaultdict(list)
    for entry in entries:
        if not entry.is_superseded:
            by_source[entry.source].append(entry.calls)
    counts: dict[int, float] = defaultdict(float)
    for source, calls in sorted(by_source.items()):
        for call, count in sorted(Counter(" ".join(calls).split()).items()):
            if alike := by_last.get(last_part(call)):
                first, dot, rest = call.partition(".")
                meant = _meant(call, short_names.get(first, first) + dot + rest, source, alike)
                for number in meant:
                    counts[number] += count / len(meant)
    return counts


def _meant(call: str, whole: str, source: str, alike: list[tuple[str, Facts]]) -> set[int]:
    if named := {entry.number for name, entry in alike if name == whole}:
        return named
    if "." in call and (ending := {entry.number for name, entry in alike if name.endswith(f".{call}")}):
        return ending
    fitting = [entry for _, entry in alike if (entry.type in _MEMBERS) == ("." in call)]
    return {entry.number for entry in fitting if entry.source == source} or {entry.number for entry in fitting}

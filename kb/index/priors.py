"""How likely each entry is to be wanted, whatever the query. Of two that match alike, people mean the one in use.

A prior is in points, as a score is: each point makes an entry e times as likely. `python bench/ranking.py` measures
what each weight is worth.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from kb.cues import cue
from kb.index.pages import VERSION_FOLDER
from kb.names.dotted import depth, last_part, owner_of, split_first
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, Name

# Fitted by bench/ranking.py, together with the weights of kb/search/signals.py.
WEIGHTS = {"use": 1.51, "siblings": 4.72, "length": 0.92, "depth": -1.31, "page": 3.54, "page length": 2.67}
# Set by judgement, since no labelled question asks for one of these. Each can still be found by its own words.
PENALTIES = {"mapping": 4.0, "unlisted": 4.0, "value": 2.0, "legacy": 6.0, "internal": 8.0, "aside": 8.0}
LOWEST = -64.0
_FUNCTIONS = ("function", "method")
_MEMBERS = ("method", "property", "attribute")
_LONG_TEXT = 4000  # Characters. More says no more of an API's importance.
_LONG_PAGE = 40_000
_LARGE_PROJECT = 10_000  # Entries.


class Evidence(NamedTuple):
    """What an entry's prior is computed from."""

    number: int
    kind: str
    type: str | None
    source: str
    path: str
    is_unlisted: bool
    is_internal: bool
    is_deprecated: bool
    is_superseded: bool
    is_aside: bool  # A page that yields to a guide.
    chars: int  # Of its longest text.
    calls: str  # The names that its texts call, between spaces.
    links: int  # How many other entries link to it.
    names: Sequence[str]  # Its own comes first.


def scale(entries: int) -> float:
    """The factor by which priors shrink in a small project, as the points of a rare word do."""
    return min(1, math.log(entries or 1) / math.log(_LARGE_PROJECT))


def priors(entries: Sequence[Evidence], short_names: Mapping[str, str]) -> dict[int, tuple[float, float]]:
    """By number, each entry's prior without its `length`, and the weight of that. Most edits change only a length."""
    signed = WEIGHTS | {name: -penalty for name, penalty in PENALTIES.items()}
    weights = {name: scale(len(entries)) * weight for name, weight in signed.items()}
    public = {
        last_part(name) for entry in entries if entry.kind == "api" and not entry.is_internal for name in entry.names
    }
    by_length = {"length": weights["length"] * scale(len(entries)), "page length": weights["page length"]}
    return {
        entry.number: (LOWEST, 0)
        if entry.is_internal and not public.isdisjoint(map(last_part, entry.names[:1]))
        else (
            sum([weights[name] * value for name, value in found.items() if name not in by_length]),
            sum([weight for name, weight in by_length.items() if name in found]),
        )
        for entry, found in zip(entries, features(entries, short_names), strict=True)
    }


def length(kind: str, chars: int) -> float:
    return math.log1p(min(chars, _LONG_TEXT) / 100 if kind == "api" else min(chars, _LONG_PAGE) / 1000)


def features(entries: Sequence[Evidence], short_names: Mapping[str, str]) -> list[dict[str, float]]:
    """Each entry's features. `use` counts links and calls, and `siblings` is its mean in a module or class."""
    called = _call_counts(entries, short_names)
    used = [entry for entry in entries if entry.type in (*_FUNCTIONS, "class") and entry.names]
    use = {entry.number: math.log1p(entry.links + called[entry.number]) for entry in used}
    owned = defaultdict(list)
    for entry in used:
        if entry.type in _FUNCTIONS:
            owned[owner_of(entry.names[0])].append(use[entry.number])
    siblings = {owner: fmean(uses) for owner, uses in owned.items()}

    copies = _older_copies([entry for entry in entries if entry.kind == "page"])
    legacy = re.compile(cue("legacy_name"))
    trust = scale(len(entries))  # In a small project, the features of APIs rest on little.

    def of(entry: Evidence) -> dict[str, float]:
        if entry.kind == "mapping" or entry.is_aside or entry.number in copies:
            return {"mapping" if entry.kind == "mapping" else "aside": 1}
        if entry.kind != "api" or not entry.names:
            return {"page": 1, "page length": length(entry.kind, entry.chars)}
        if entry.is_deprecated or all(map(legacy.search, entry.names)):  # However much older texts use it.
            return fitted(entry) | {"legacy": 1, "use": 0, "siblings": 0}
        return fitted(entry)

    def fitted(entry: Evidence) -> dict[str, float]:
        found = {
            "use": use.get(entry.number, 0),
            "siblings": siblings[owner_of(entry.names[0])] if entry.type in _FUNCTIONS else 0,
            "length": length(entry.kind, entry.chars),
            "depth": min(4, *(depth(name) for name in entry.names)),
        }
        return {name: trust * value for name, value in found.items()} | {
            "unlisted": entry.is_unlisted and not entry.is_internal,
            "internal": entry.is_internal,
            "value": entry.number not in use,
        }

    return list(map(of, entries))


def _older_copies(pages: Sequence[Evidence]) -> set[int]:
    """The pages in the folder of a version, such as v1/, that a later one or a folder of no version has too."""
    copies = defaultdict(list)
    for page in pages:
        found = VERSION_FOLDER.search(page.path)
        version = [float(part) for part in found[1].split(".")] if found else [math.inf]
        copies[page.source, VERSION_FOLDER.sub("", page.path).removeprefix("docs/")].append((version, page.number))
    return {number for alike in copies.values() for version, number in alike if version < max(alike)[0]}


def _call_counts(entries: Sequence[Evidence], short_names: Mapping[str, str]) -> dict[int, float]:
    """How many entries call each API. A call that could be of several, as `x.replace()` could, is shared among them."""
    current = [entry for entry in entries if not entry.is_superseded]
    texts = defaultdict(list)
    for entry in current:
        texts[entry.source].append(entry.calls)
    calls = {source: Counter(" ".join(own).split()) for source, own in sorted(texts.items())}
    called = {last_part(call) for own in calls.values() for call in own}
    names = [  # Only those that some call may mean, which is quicker.
        Name(name, "", entry.names[0], entry.type, source=entry.source, number=entry.number)
        for entry in current
        if entry.kind == "api" and entry.type != "module"
        for name in entry.names
        if last_part(name) in called
    ]
    ending_in, known = cache(Resolver(MemoryTable(names)).apis_ending_in), {last_part(row.name) for row in names}
    counts: dict[int, float] = defaultdict(float)
    for source, own in calls.items():
        for call in sorted(call for call in own if last_part(call) in known):
            first, dot, rest = split_first(call)
            meant = _meant(ending_in, call, short_names.get(first, first) + dot + rest, source)
            for number in meant:
                counts[number] += own[call] / len(meant)
    return counts


def _meant(ending_in: Callable[[str], list[Name]], call: str, whole: str, source: str) -> set[int]:
    """The APIs that a call in a source's text may be of. `whole` is its name with a short form written out."""
    if named := {row.number for row in ending_in(whole) if row.name == whole}:
        return named
    if depth(call) and (ending := {row.number for row in ending_in(call)}):
        return ending
    fitting = [row for row in ending_in(last_part(call)) if (row.type in _MEMBERS) == (depth(call) > 0)]
    return {row.number for row in fitting if row.source == source} or {row.number for row in fitting}

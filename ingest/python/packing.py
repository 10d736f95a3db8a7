"""A harvest as bytes, and back as drafts that share their equal parts, which saves two fifths of their memory."""

from collections.abc import Sequence
from typing import Any

from msgspec import msgpack
from zstandard import compress, decompress

from kb.model.apis import Signature
from kb.model.record import Record, replace
from kb.model.records import Draft, Listing, Problem, Reading

_BATCH = 500  # Drafts. All of a large package's would need 100 MB as they are encoded, and again as they are kept.


class Packed(Record, frozen=True):
    """A `Reading` with its drafts as bytes, so that none lies among the harvest's objects and holds their memory."""

    batches: list[bytes]
    listings: tuple[Listing, ...]
    problems: tuple[Problem, ...]


def packed(readings: Sequence[Reading]) -> Packed:
    drafts = [draft for reading in readings for draft in reading.drafts]
    return Packed(
        [compress(msgpack.encode(drafts[start : start + _BATCH])) for start in range(0, len(drafts), _BATCH)],
        tuple(listing for reading in readings for listing in reading.listings),
        tuple(problem for reading in readings for problem in reading.problems),
    )


def unpacked(harvest: Packed) -> Reading:
    known: dict[object, Any] = {}

    def each(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(map(known.setdefault, values, values))

    def shared(record: Any, *names: str, **changes: object) -> Any:
        return replace(record, **{name: known.setdefault(v := getattr(record, name), v) for name in names}, **changes)

    drafts = []
    for draft in (one for batch in harvest.batches for one in msgpack.decode(decompress(batch), type=list[Draft])):
        if text := draft.text:
            sections = tuple(shared(section, "markdown", "plain", "tree") for section in text.sections)
            text = shared(text, "path", "lang", "summary", "returns", sections=sections, params=each(text.params))
        if (facts := draft.facts) and facts not in known:
            facts = replace(facts, type_names=each(facts.type_names), other_names=each(facts.other_names))
        calls = tuple(Signature(s.text, s.origin, each(s.params), s.returns, each(s.pieces)) for s in draft.signatures)
        names = ("name", "title", "path", "type", "bases", "language")
        drafts.append(shared(draft, *names, text=text, facts=known.setdefault(facts, facts), signatures=calls))
    return Reading(tuple(drafts), harvest.listings, harvest.problems)

"""An API's entry without what the withheld files add to it."""

from collections.abc import Sequence

from kb.ingest.public.withheld import Withheld
from kb.model.record import replace
from kb.model.records import Contribution, Entry, Origin, Text


def public_api(entry: Entry, withheld: Withheld) -> Entry | None:
    """Return None if no public file defines or describes it. Its summary and deprecation are the caller's to redo."""
    if withheld.is_empty and not any(text.unpublished for text in entry.texts):
        return entry
    known = entry.contributions or _evident_contributions(entry)
    parts = [part for part in known if not withheld.has_file(part.source, part.path)]
    texts = tuple(text for text in entry.texts if not withheld.has_text(text))
    if len(parts) == len(entry.contributions) > 0 and len(texts) == len(entry.texts):
        return entry
    naming = [part for part in parts if part.names]
    signatures = sorted({position for part in parts for position in part.signatures})
    is_defined = known[0] in parts
    if not is_defined and not (naming and (texts or signatures)):
        return None

    names = dict.fromkeys(name for part in naming for name in part.names)
    name = entry.title if entry.title in names else next(iter(names))
    return replace(
        entry if is_defined else _defined_by(naming[0], entry, texts),
        name=name,
        title=name,
        aliases=tuple(alias for alias in entry.aliases if alias in names and alias != name),
        signatures=tuple(entry.signatures[position].renamed(entry.title, name) for position in signatures),
        texts=tuple(replace(text, name=name) if text.name == entry.title else text for text in texts),
        url=_address(parts, texts),
        contributions=tuple(replace(part, signatures=tuple(map(signatures.index, part.signatures))) for part in parts),
    )


def _evident_contributions(entry: Entry) -> tuple[Contribution, ...]:
    """Return what can be shown of an entry that has no record of them, as in a store of an older format."""
    own = (entry.source, entry.path)
    is_described = any((text.source, text.path) == own for text in entry.texts)
    first = [one for one in entry.signatures[:1] if is_described or one.origin in (Origin.CODE, Origin.DOCSTRING)]
    defining = Contribution(*own, names=(entry.title,), signatures=(0,) if first else ())
    return defining, *(Contribution(text.source, text.path, names=(text.name or entry.title,)) for text in entry.texts)


def _defined_by(part: Contribution, entry: Entry, texts: Sequence[Text]) -> Entry:
    """Return a new entry, so that no field keeps what the withheld definition gave."""
    line = next((text.line for text in texts if (text.source, text.path) == (part.source, part.path)), 1)
    return Entry(
        entry.id,
        entry.kind,
        entry.name,
        entry.title,
        summary="",
        source=part.source,
        path=part.path,
        line=line,
        type=entry.type,
        language=entry.language,
        relations=tuple(relation for relation in entry.relations if relation.kind != "base"),
        deprecated=entry.deprecated,
    )


def _address(parts: Sequence[Contribution], texts: Sequence[Text]) -> str | None:
    """Choose as the linker does: where the API is shown, else its reference page, else any of its texts."""
    ranked = sorted(texts, key=lambda text: text.origin is not Origin.REFERENCE)
    return next(filter(None, [*(part.url for part in parts), *(text.url for text in ranked)]), None)

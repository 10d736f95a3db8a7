"""Which of a source's mappings become entries, and the categories that they fall in."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from posixpath import basename, splitext

from kb.ingest.link.drafts import Head
from kb.ingest.readers.mapping.drafts import mapping_draft
from kb.ingest.sites.unpublished import marked
from kb.mappings.corrections import correction_of
from kb.model.mapping_categories import CATEGORIES, WITHOUT_EQUIVALENT, labels
from kb.model.mappings import MappingRecord
from kb.model.record import replace
from kb.model.records import Branch, Category, Draft, Entry
from kb.names.dotted import library_of

_ROOT = "Mappings"


def settle_mappings(heads: Sequence[Head]) -> Iterator[tuple[Head, Head | None]]:
    """Keep every document, and each row of an overview that nothing else covers. An alias comes with what it names."""
    kept: dict[str, list[tuple[Head, MappingRecord]]] = defaultdict(list)
    records = [(head, head.mapping) for head in heads if head.mapping]
    for head, mapping in sorted(records, key=lambda pair: _precedence(*pair)):
        others = kept[mapping.source_api]
        rivals = [(first, other) for first, other in others if head.unpublished or not first.unpublished]
        if not any(_covers(other, mapping, first.path == head.path) for first, other in rivals):
            others.append((head, mapping))
    best = {name: pairs[0] for name, pairs in kept.items()}
    published = {name: pair for name, pairs in kept.items() for pair in pairs[::-1] if not pair[0].unpublished}
    for name in sorted(kept):
        yield from ((head, _named(own, best if head.unpublished else published)) for head, own in kept[name])


def with_correction(draft: Draft, libraries: Collection[str]) -> Draft:
    """A mapping's remark says where `kb port` departs from the document. Its source's mappings lead to `libraries`."""
    if not (mapping := draft.mapping):
        return draft
    fix = correction_of(mapping.alias_of or mapping.source_api, mapping.target_api, draft.path, libraries)
    if not fix or fix.get("category", mapping.category) in WITHOUT_EQUIVALENT:
        return draft
    said = [f"{name}: {row['note']}" for name, row in fix.get("params", {}).items()]
    said += [f"{old} becomes {new.partition('  #')[0]}." for old, new in fix.get("examples", ())]
    said += [fix.get("instead") and f"Call {fix['instead']} instead.", fix.get("caveat")]
    remark = " ".join(filter(None, [mapping.remark, "kb port corrects this mapping.", *said]))
    return replace(draft, mapping=replace(mapping, remark=remark))


def alias_draft(draft: Draft, named: Draft | None) -> Draft:
    """An alias, filled in from the mapping that it names."""
    if not (alias := draft.mapping):
        return draft
    if named and named.mapping:
        repeated = replace(named.mapping, source_api=alias.source_api, alias_of=alias.alias_of)
        alias = replace(repeated, line=alias.line, listed=alias.listed)
    filled = mapping_draft(alias, draft.path)
    return marked(filled, draft.unpublished) if draft.unpublished else filled


def _precedence(head: Head, mapping: MappingRecord) -> tuple[bool, bool, bool, str, int]:
    misfiled = splitext(basename(head.path))[0] != mapping.source_api
    return mapping.listed, not mapping.alias_of and not mapping.target_api, misfiled, head.path, head.rank


def _covers(first: MappingRecord, second: MappingRecord, same_file: bool) -> bool:
    if not second.listed:
        return same_file and first.target_api == second.target_api
    return (
        not first.target_api or not second.target_api or library_of(first.target_api) == library_of(second.target_api)
    )


def _named(alias: MappingRecord, mappings: dict[str, tuple[Head, MappingRecord]]) -> Head | None:
    head, named, seen = None, alias, {alias.source_api}
    while named.alias_of and named.alias_of in mappings and named.alias_of not in seen:
        seen.add(named.alias_of)
        head, named = mappings[named.alias_of]
    return None if named.alias_of else head  # It may lead nowhere, or in a circle.


def mapping_categories(entries: Sequence[Entry]) -> list[Category]:
    members: dict[str | None, list[str]] = defaultdict(list)
    names: dict[str | None, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        if mapping := entry.mapping:
            members[mapping.category].append(entry.id)
            names[mapping.category].update(dict.fromkeys(labels(mapping.category, mapping.label)))
    categories = [
        Category(
            path=(_ROOT, english.capitalize()),
            branch=Branch.MAPPING,
            entry_ids=tuple(members[slug]),
            introduction=" · ".join([slug, *list(names[slug])[1:]]),
            slug=slug,
            labels=tuple(names[slug]),
        )
        for slug, english in CATEGORIES.items()
        if slug in members
    ]
    if None in members:
        categories.append(Category((_ROOT, "No category"), Branch.MAPPING, tuple(members[None])))
    return categories

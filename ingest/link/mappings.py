"""Which of a source's mappings become entries, and the categories that they fall in."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from kb.ingest.readers.mapping.drafts import mapping_draft
from kb.ingest.sites.unpublished import marked
from kb.mappings.corrections import correction_of
from kb.model.mapping_categories import CATEGORIES, WITHOUT_EQUIVALENT, labels
from kb.model.mappings import MappingRecord
from kb.model.record import replace
from kb.model.records import Branch, Category, Draft, Entry
from kb.names.dotted import library_of

_ROOT = "Mappings"


def settle_mappings(drafts: Sequence[Draft]) -> list[Draft]:
    """Keep every document, and each row of an overview that nothing else covers. Fill in the aliases."""
    kept: dict[str, list[tuple[Draft, MappingRecord]]] = defaultdict(list)
    records = [(draft, draft.mapping) for draft in drafts if draft.mapping]
    for draft, mapping in sorted(records, key=lambda pair: _precedence(*pair)):
        others = kept[mapping.source_api]
        rivals = [(first, other) for first, other in others if draft.unpublished or not first.unpublished]
        if not any(_covers(other, mapping, first.path == draft.path) for first, other in rivals):
            others.append((draft, mapping))
    best = {name: pairs[0][1] for name, pairs in kept.items()}
    published = {name: own for name, pairs in kept.items() for draft, own in pairs[::-1] if not draft.unpublished}
    settled = [
        _alias(draft, _filled(mapping, best if draft.unpublished else published)) if mapping.alias_of else draft
        for name in sorted(kept)
        for draft, mapping in kept[name]
    ]
    targets = {library_of(mapping.target_api) for _, mapping in records if mapping.target_api}
    return [_with_correction(draft, draft.mapping, targets) for draft in settled if draft.mapping]


def _with_correction(draft: Draft, mapping: MappingRecord, targets: set[str]) -> Draft:
    """The remark says where `kb port` departs from the document."""
    fix = correction_of(mapping.alias_of or mapping.source_api, mapping.target_api, draft.path, targets)
    if not fix or fix.get("category", mapping.category) in WITHOUT_EQUIVALENT:
        return draft
    said = [f"{name}: {row['note']}" for name, row in fix.get("params", {}).items()]
    said += [f"{old} becomes {new.partition('  #')[0]}." for old, new in fix.get("examples", ())]
    said += [fix.get("instead") and f"Call {fix['instead']} instead.", fix.get("caveat")]
    remark = " ".join(filter(None, [mapping.remark, "kb port corrects this mapping.", *said]))
    return replace(draft, mapping=replace(mapping, remark=remark))


def _alias(draft: Draft, mapping: MappingRecord) -> Draft:
    filled = mapping_draft(mapping, draft.path)
    return marked(filled, draft.unpublished) if draft.unpublished else filled


def _precedence(draft: Draft, mapping: MappingRecord) -> tuple[bool, bool, bool, str, int]:
    misfiled = PurePosixPath(draft.path).stem != mapping.source_api
    return mapping.listed, not mapping.alias_of and not mapping.target_api, misfiled, draft.path, draft.line


def _covers(first: MappingRecord, second: MappingRecord, same_file: bool) -> bool:
    if not second.listed:
        return same_file and first.target_api == second.target_api
    return (
        not first.target_api or not second.target_api or library_of(first.target_api) == library_of(second.target_api)
    )


def _filled(alias: MappingRecord, mappings: dict[str, MappingRecord]) -> MappingRecord:
    named, seen = alias, {alias.source_api}
    while named.alias_of and named.alias_of in mappings and named.alias_of not in seen:
        seen.add(named.alias_of)
        named = mappings[named.alias_of]
    if named.alias_of:  # It leads nowhere, or in a circle.
        return alias
    return replace(named, source_api=alias.source_api, alias_of=alias.alias_of, line=alias.line, listed=alias.listed)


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

"""How many of the APIs that need a text have one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kb.audit.api.docstrings import inherited_from, is_native_member, needs_text
from kb.audit.context import Context
from kb.model.records import Entry, Listing
from kb.model.results.audit import Coverage, ModuleCoverage
from kb.names.dotted import owner_of


def coverage(entries: Sequence[Entry], listings: Sequence[Listing], context: Context) -> Coverage:
    modules: dict[str, list[set[str]]] = defaultdict(list)  # Each API's languages.
    for entry in entries:
        if needs_text(entry, context):
            texts = (text for holder in (entry, *inherited_from(entry, context)) for text in holder.texts)
            modules[_module(entry.title, context)].append({text.lang for text in texts})
    for name in {listing.target for listing in listings if is_native_member(listing, context)}:
        modules[_module(name, context)].append(set())
    apis = [languages for members in modules.values() for languages in members]
    documented = sum(map(bool, apis))
    return Coverage(
        total=len(apis),
        documented=documented,
        percent=documented * 1000 // len(apis) / 10 if apis else None,  # Rounded down, so that 100 means all.
        languages=_counts(apis),
        modules=[
            ModuleCoverage(module, len(members), sum(map(bool, members)), _counts(members))
            for module, members in sorted(modules.items())
        ],
    )


def _module(name: str, context: Context) -> str:
    while holder := context.class_of(name):
        name = owner_of(name) if holder.title.count(".") >= name.count(".") else holder.title
    return owner_of(name) or name


def _counts(apis: Iterable[set[str]]) -> dict[str, int]:
    return dict(sorted(Counter(language for languages in apis for language in languages).items()))

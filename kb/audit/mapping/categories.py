"""The category in the title: against the table, and as it is spelled."""

import unicodedata
from collections.abc import Collection, Iterator

from kb.audit.context import Context
from kb.audit.mapping.sides import halves_of, is_method
from kb.audit.rule import Fault
from kb.audit.source_text import SourceText
from kb.mappings.names import param_names
from kb.model.mapping_categories import CATEGORIES
from kb.model.mappings import MappingRecord, Overload

_RANKS = {slug: rank for rank, slug in enumerate(CATEGORIES)}
_EVIDENCE = {
    "args-renamed": "{} is renamed",
    "target-more-args": "only the target has {}",
    "source-more-args": "only the source has {}",
}


def contradicted(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    """A category that is too mild for its table. A graver one is no fault, since a note may give cause for it."""
    if mapping.category not in _RANKS or mapping.category in ("identical", "call-differs"):
        return
    ignored = context.ignored_params(mapping, of_source=False)
    evidence = [found for overload in mapping.overloads for found in _evidence(overload, ignored)]
    slug = max((slug for slug, _ in evidence), key=_RANKS.__getitem__, default=None)
    if slug and _RANKS[slug] > _RANKS[mapping.category]:
        names = ", ".join(dict.fromkeys(name for other, name in evidence if other == slug))
        declared = mapping.label or mapping.category
        wanted = context.category_label(declared, slug)
        yield Fault(
            mapping.line, f'The category is "{declared}", but {_EVIDENCE[slug].format(names)}. Write "{wanted}".'
        )


def _evidence(overload: Overload, ignored: Collection[str]) -> Iterator[tuple[str, str]]:
    if not overload.target:
        return
    source, target = halves_of(overload)
    # Where a method maps to a function, the function's first parameter is the receiver.
    receiver = [*target.names][:1] if is_method(source.side.name) and not is_method(target.side.name) else []
    for row in overload.rows:
        before, after = param_names(row.source), param_names(row.target)
        if row.returns or "self" in before:
            continue
        if before and not row.target and before[0] in source.names:
            yield "source-more-args", before[0]
        elif after and not row.source and after[0] in target.names and after[0] not in (*ignored, *receiver):
            yield "target-more-args", after[0]
        elif before and after and before != after and before[0] in source.names and after[0] in target.names:
            yield "args-renamed", before[0]


def lookalike(text: SourceText) -> Iterator[Fault]:
    category, line = text.document.category or "", text.document.mapping.line
    # Full-width punctuation is how Chinese is typed.
    odd = [char for char in category if _plain(char) != char]
    if odd:
        right = "".join(map(_plain, category))
        message = f'The category has U+{ord(odd[0]):04X}, which only looks like "{_plain(odd[0])}". Write "{right}".'
        yield Fault(line, message, edits=text.replacing(line, category, right))


def _plain(char: str) -> str:
    return char if unicodedata.category(char)[0] in "PZ" else unicodedata.normalize("NFKC", char)

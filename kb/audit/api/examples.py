"""The code in fences, doctests and notebooks, against the APIs of the project's packages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kb.audit.context import Context
from kb.audit.inputs import AuditInput, names_of
from kb.audit.rule import Fault
from kb.code.checking import cells_of, in_python, usual_names, with_types
from kb.code.findings import Findings, MisuseKind
from kb.code.misuses import Judge
from kb.code.references import Cell, CodeFile
from kb.code.scanner import scan
from kb.code.unknown_names import Known
from kb.cues import saying
from kb.model import tree
from kb.model.records import Entry, Origin, Text
from kb.names.dotted import last_part
from kb.names.languages import PYTHON

# Code with no language is tried too: what is not Python does not parse.
_PYTHON = re.compile(r"|default|doctest|testcode|pycon3?|i?py(?:thon)?3?|code-cell|ipython-console", re.IGNORECASE)
# Such a page shows old code on purpose.
_ABOUT_THE_PAST = re.compile(
    r"change[\s_-]?log|\bchanges\b|\bhistory\b|\bnews\b|release[\s_-]?note|what.?s[\s_-]?new"
    f"|{saying('past')}|{saying('deprecated')}",
    re.IGNORECASE,
)
# And these show code that is only proposed.
_PROPOSALS = re.compile(r"(?:^|/)(?:designs?|design[_-]?docs?|proposals?|rfcs?|peps?|adrs?)/", re.IGNORECASE)


def misuses(records: AuditInput, context: Context) -> dict[str, list[tuple[MisuseKind, Fault]]]:
    """By the entry's id. The type checker gets all examples at once, with stubs of the project's APIs."""
    texts = [(entry, text) for entry in records.entries if entry.language in (None, PYTHON) for text in entry.texts]
    shown = [(entry, text, cells) for entry, text in texts if (cells := list(_cells(entry, text)))]
    chosen = [
        (entry, text, cells, known) for entry, text, cells in shown if (known := _known(entry, text, cells, context))
    ]
    files = [scan(CodeFile("", tuple(cells)), known) for _, _, cells, known in chosen]
    apis, faults = Known(records.all_names or context.names, in_python(context.api)), defaultdict(list)
    for (entry, text, *_), typed in zip(chosen, with_types(files, apis), strict=True):
        find = in_python(partial(context.api, source=text.source))
        Judge(typed, replace(apis, find=find)).add_to(found := Findings())
        for misuse in found:
            if misuse.kind is MisuseKind.DEPRECATED and _is_intended(entry, text, misuse.line, find(misuse.name)):
                continue
            subject = f"{misuse.name}({misuse.argument})" if misuse.argument else misuse.name
            faults[entry.id].append(
                (misuse.kind, Fault(misuse.line, f"In an example, {misuse.message}", subject, text))
            )
    return faults


def _cells(entry: Entry, text: Text) -> Iterator[Cell]:
    if text.origin is Origin.MAPPING:  # Its other code is of what is being left behind.
        examples = (one for form in (entry.mapping.overloads if entry.mapping else ()) for one in form.examples)
        for code in (example.after for example in examples if example.after and text.path == entry.path):
            yield from cells_of(code.text, code.line)
        return
    is_page = text.origin is Origin.PAGE
    is_not_current = _ABOUT_THE_PAST.search(f"{text.path} {entry.title}") or _PROPOSALS.search(text.path)
    if text.origin is Origin.THREAD or (is_page and is_not_current):
        return
    skipped = None  # The level of a section about the past, while in it or below it.
    for section in text.sections:
        if skipped is None or section.level <= skipped:
            skipped = section.level if is_page and _ABOUT_THE_PAST.search(section.title) else None
        for node in tree.walk(tree.unpack(section)) if skipped is None else ():
            if isinstance(node, tree.CodeBlock) and node.line and _PYTHON.fullmatch(node.language):
                yield from cells_of(node.text, node.line)


def _known(entry: Entry, text: Text, cells: list[Cell], context: Context) -> dict[str, str]:
    """The names that examples use with no import. Empty where the code has nothing to do with the project."""
    known = usual_names(cells, context.api)
    if text.origin is Origin.DOCSTRING and entry.type in ("function", "class") and not context.class_of(entry.title):
        known.setdefault(last_part(entry.title), entry.title)  # As doctest has it.
    return known


def _is_intended(entry: Entry, text: Text, line: int, deprecated: Entry | None) -> bool:
    """The documentation of what is deprecated may show it, as may a page or a section that says so."""
    holders = tuple(f"{name}." for name in names_of(deprecated)) if deprecated else ()
    around = [*text.sections[:2], *[section for section in text.sections if section.line <= line][-1:]]
    is_said = any(re.search(saying("deprecated"), section.plain, re.IGNORECASE) for section in around)
    return is_said or bool(entry.deprecated) or f"{entry.title}.".startswith(holders)

"""The short forms that people type for a project's modules and classes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from kb.model.records import Entry, ShortName
from kb.names.dotted import owner_of, prefixes
from kb.yamlfile import shipped

_IMPORT = re.compile(r"^[ >.]*(?:from ([\w.]+) +)?import ([\w.]+) as (\w+) *$", re.MULTILINE)


def short_names(entries: Sequence[Entry], imports: Iterable[list[tuple[str, str]]]) -> tuple[ShortName, ...]:
    """The short forms that each entry has `imported`, the commonest first, and then the usual ones."""
    names = {name for entry in entries if entry.name for name in (entry.name, *entry.aliases)}
    owners = set(map(owner_of, names))
    names.update(owners, *map(prefixes, owners))
    counts = Counter(pair for own in imports for pair in own)
    pairs = [*sorted(counts, key=lambda pair: (-counts[pair], pair))]
    pairs += [(short, name) for short, long_forms in shipped("short-names").items() for name in long_forms]
    return tuple(ShortName(*pair) for pair in dict.fromkeys(pairs) if pair[1] in names and pair[0] not in names)


def imported(entry: Entry) -> list[tuple[str, str]]:
    texts = (section.plain for text in entry.texts for section in text.sections if "import " in section.plain)
    found = (one for text in texts for one in _IMPORT.findall(text))
    return sorted({(short, f"{module}.{name}" if module else name) for module, name, short in found})

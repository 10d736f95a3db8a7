"""The APIs that an API's types name: in its signatures, and in what its texts say of its parameters and result."""

import re
import typing
from collections import defaultdict

from kb.ingest.link.targets import Targets
from kb.model.records import Entry, Text
from kb.names.dotted import NAME, last_part, library_of, prefixes, split_first
from kb.names.languages import PYTHON, inherits_members
from kb.yamlfile import shipped

_NOT_THE_LIBRARYS = {*typing.__all__, "Path"}  # More often the standard library's, where no import says.


class Types:
    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._by_ending: dict[tuple[str | None, str, str], list[Entry]] = defaultdict(list)
        for entry in filter(_is_type, targets.by_id.values()):
            self._by_ending[entry.language, library_of(entry.title), last_part(entry.title)].append(entry)

    def meant(self, written: str, key: str) -> str | None:
        """The id of the other API that a name means in the API with this id."""
        found = self._meant(written, self._targets.by_id[key])
        return found.id if found and found.id != key else None

    def _meant(self, written: str, entry: Entry) -> Entry | None:
        """What its module imports under that name. Else a type around the API, or the only such in its library."""
        first, separator, rest = split_first(written)
        if bound := dict(entry.facts.type_names if entry.facts else ()).get(first):
            return self._targets.named(bound.removeprefix("builtins.") + separator + rest)
        names = [shipped("markup")["implied_imports"].get(first, first) + separator + rest]
        is_python = entry.language == PYTHON
        may_be_own = not is_python or (not written.islower() and written not in _NOT_THE_LIBRARYS)
        if may_be_own:
            names[:0] = (f"{owner}.{written}" for owner in prefixes(entry.title))
        apis = filter(None, map(self._targets.named, names))
        found = [api for api in apis if _is_type(api) and api.language == entry.language]
        alike = self._by_ending.get((entry.language, library_of(entry.title), written), []) if may_be_own else []
        is_sure = len(alike) == 1 and (entry.internal or not alike[0].internal)
        return next(iter(found or (alike if is_sure else ())), None)


def _documented_types(text: Text) -> set[str]:
    """The names in the types of a text's parameters, and the one that opens what it says of the result."""
    names = {name for param in text.params for name in re.findall(NAME, param.type or "")}
    return names.union(re.findall(NAME, (text.returns or "")[:80])[:1])


def type_names(entry: Entry) -> set[str]:
    written: list[str | None] = []
    for signature in entry.signatures:
        written += [signature.returns, *(param.type for param in signature.params)]
        written.append(signature.text if entry.language != PYTHON else None)
    names = set(re.findall(NAME, " ".join(filter(None, written)))).union(*map(_documented_types, entry.texts))
    params = {param.name for signature in entry.signatures for param in signature.params}
    return {name for name in names - params if len(name) > 1}


def _is_type(entry: Entry) -> bool:
    is_value = re.search("func|method|macro|const|var|field|member|static|package|namespace", entry.type or "")
    return entry.type == "exception" or (inherits_members(entry.type, entry.language) and not is_value)

"""A mapping's APIs and parameters against the libraries' code, and the APIs that have no mapping."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kb.audit.context import Context
from kb.audit.mapping.sides import halves
from kb.audit.parameters import names_in, takes
from kb.audit.rule import Fault, Severity
from kb.audit.wording import advice
from kb.mappings.names import api_name, param_names
from kb.model.mappings import MappingRecord
from kb.model.records import Entry, Origin
from kb.names.dotted import library_of
from kb.names.existence import Answer, exists, is_code
from kb.render.terminal import counted


def unknown_api(entry: Entry, context: Context) -> Iterator[Fault]:
    if not (mapping := entry.mapping):
        return
    # An alias has its sides from another mapping.
    sides = [(half.side.name, half.side.line, half.is_source) for half in halves(mapping) if not mapping.alias_of]
    for name, line, is_source in sides or [(mapping.source_api, mapping.line, True)]:
        library = library_of(name)
        is_meant_to_go = is_source and (entry.source, library) in context.upgraded
        if not is_meant_to_go and api_name(name) == name and exists(name, context.api) is Answer.NO:
            rows = (match.row for match in context.names.mistyped(name))
            near = next((row.name for row in rows if not row.is_mapping and library_of(row.name) == library), None)
            way_out = f'Did you mean "{near}"?' if near else "Correct the mapping, or remove it."
            # The code that people port may be for an older version of the source.
            severity = Severity.WARNING if is_source else None
            # A repository moves on, while a release stays as it is.
            package = context.api(library)
            if package and package.version and entry.source in context.cloned and package.source not in context.cloned:
                severity, way_out = Severity.WARNING, f"The mapping may be for another version than {package.version}."
            yield Fault(line, f"The project's {library} has no {name}. {way_out}", name, severity=severity)


def unknown_param(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    """Other rules compare the table with a signature that the mapping gives, and that with the code."""
    for half in halves(mapping):
        api = None if half.signatures else context.api(half.side.name)
        real = [one for one in api.signatures if one.origin is Origin.CODE] if api and not api.native else []
        if real and all("(" in one.text for one in real) and not takes("*", real):
            known = [*names_in(real), "self", *context.ignored_params(mapping, of_source=half.is_source)]
            for name, line in ((name, n) for cell, n in half.cells() if "*" not in cell for name in param_names(cell)):
                if name.isascii() and name.islower() and name not in known:  # Capitals are for results and constants.
                    way_out = advice(name, known, "Correct the row.")
                    yield Fault(line, f'The code of {half.side.name} has no parameter "{name}". {way_out}', name)


def unmapped(entries: Sequence[Entry], context: Context) -> Iterator[tuple[Entry, Fault]]:
    """The public APIs of the libraries that are mapped from, first those that most of the project's entries use."""
    mapped = [entry for entry in entries if entry.mapping]
    libraries = {library for _, library in {(one.source, library_of(one.title)) for one in mapped} - context.upgraded}
    covered = {api.id for entry in mapped if (api := context.api(entry.title))}
    linked = ({link.entry_id for text in entry.texts for link in text.links} - {entry.id} for entry in entries)
    uses = Counter(key for keys in linked for key in keys)
    for api in sorted(filter(is_code, entries), key=lambda entry: (-uses[entry.id], entry.title)):
        is_wanted = library_of(api.title) in libraries and api.type in ("function", "class", "method") and not api.age
        if is_wanted and api.id not in covered and context.is_published(api):
            yield api, Fault(api.line, f"{api.title} has no mapping, and is used in {counted(uses[api.id], 'text')}.")

"""A source's C++ files to the operators that they define."""

from kb.ingest.cpp.declarations import declarations_of
from kb.ingest.cpp.makers import operator_readings
from kb.ingest.files import SourceFiles
from kb.model.records import Reading


def read_source(given: SourceFiles) -> dict[str, Reading]:
    declared = given.runner.map(f"Parsing the C++ of {given.source.name}", declarations_of, given.files)
    paths = (file.path for file in given.files)
    return operator_readings(dict(zip(paths, declared, strict=True)), given.source.prefix)

"""A source's Python files to the drafts of its public API."""

import gc

from kb.ingest.files import SourceFile, SourceFiles
from kb.ingest.python.borrowing import borrowed_names
from kb.ingest.python.conventions import Conventions, conventions_of
from kb.ingest.python.docstrings.reader import Described, read_docstring
from kb.ingest.python.drafts import Pending, finished, pending_drafts, translation
from kb.ingest.python.imports import absolute
from kb.ingest.python.inspection import inspected
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.layout import LENT, Location, locate
from kb.ingest.python.names import Names
from kb.ingest.python.parsing import collector_paused, file_lines
from kb.ingest.python.statements import Import
from kb.ingest.python.values import Module
from kb.ingest.python.visibility import public_modules
from kb.model.record import replace
from kb.model.records import Problem, Reading


def read_code(given: SourceFiles) -> Reading:
    """The drafts of a source's public API. With `inspect`, the source's interpreter also imports the package."""
    source, runner = given.source, given.runner
    own = {file.path: file for file in given.files if not file.path.startswith(LENT)}
    locations = locate(source, list(own.values()), given.package, conventions_of(source))
    with collector_paused():
        pending, added, problems = _found(given, locations, [file for file in given.files if file.path not in own])
        gc.collect(0)  # The modules refer to each other. Their memory now serves for the texts.
        if source.inspect and given.python:
            pending, failures = inspected(source.package or source.name, given.python, pending, locations)
            problems += failures
        pending += added
        if given.is_brief:
            pending = [item if _deprecates(item) else Pending(item.draft, None) for item in pending]
        docstrings = [item.docstring for item in pending if item.docstring]
        read = runner.map(f"Reading {source.name}'s docstrings", read_docstring, docstrings)
        described, lines = dict(zip(docstrings, read, strict=True)), file_lines(own)
        drafts = [
            finished(item.draft, described[item.docstring] if item.docstring else Described(), lines)
            for item in pending
        ]
    distinct = dict.fromkeys([*problems, *(item.problem for item in read if item.problem)])
    return Reading(
        tuple(drafts), problems=tuple(sorted(distinct, key=lambda problem: (problem.path, problem.line or 0)))
    )


def _found(
    given: SourceFiles, locations: dict[str, Location], lent: list[SourceFile]
) -> tuple[list[Pending], list[Pending], list[Problem]]:
    """The source's own APIs, what it adds to those of other packages, and its problems."""
    source, runner, listed = given.source, given.runner, given.listed
    conventions, label = conventions_of(source), f"Reading {source.name}'s modules"
    interpreter = Interpreter(locations, conventions, runner, label)
    modules = interpreter.modules
    public = public_modules(locations, conventions)
    _read(interpreter, public, conventions)
    # Finding the names reads the private modules that they lead to, and those may patch what was found.
    interpreter.apply_deferred()
    public = [name for name in public if name not in interpreter.patches.typing_only or locations[name].is_package]
    names = Names(modules, conventions, public, listed)
    while interpreter.apply_deferred():
        names = Names(modules, conventions, public, listed)
    borrowed = []
    if lent:
        lenders = Interpreter(locate(source, lent, None, conventions), conventions, runner, label)
        borrowed = pending_drafts(borrowed_names(names, modules, lenders), lenders)
    if not given.is_brief:
        modules.read_messages()
    pending = pending_drafts(names, interpreter)
    added = [translation(name, text) for name, text in sorted(interpreter.patches.foreign.items())]
    added += [
        replace(item, draft=replace(item.draft, secondary=True, borrowed=True))
        for item in borrowed
        if not item.draft.secondary
    ]
    return pending, added, modules.problems


def _deprecates(item: Pending) -> bool:
    return item.docstring is not None and "deprecated" in item.docstring.text.lower()


def _read(interpreter: Interpreter, public: list[str], conventions: Conventions) -> None:
    """Read the public modules, and the others that may change them. The rest are read when a name leads there."""
    modules, locations = interpreter.modules, interpreter.modules.locations
    calls = [f"{name}(".encode() for name in conventions.attaching]
    attaching = [
        name
        for name, location in locations.items()
        if location.wanted and location.code and any(call in location.code.data for call in calls)
    ]
    first = list(dict.fromkeys([*public, *attaching]))
    imported: dict[str, None] = {}
    for name, parsed in zip((name for name in first if locations[name].file), modules.read_ahead(first), strict=True):
        for statement in parsed.body if locations[name].is_package else ():
            if isinstance(statement, Import):
                origin = absolute(statement.module, name)
                imported.update((other, None) for other in (origin, f"{origin}.{statement.name}") if other in locations)
    second = sorted(imported.keys() - first)
    modules.read_ahead(second)
    for name in attaching:  # First, since other modules may copy the docstrings that these attach.
        modules.module(name)
    interpreter.patches.document_early()
    for name in (*first, *second):
        module = modules.module(name)
        if isinstance(module, Module) and (stub := modules.stub(module)):
            for member, declared in stub.members.items():
                if member != "__all__" and (member not in stub.imports or member in stub.reexported):
                    interpreter.patches.declare(module, member, declared)

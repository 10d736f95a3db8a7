"""The attributes that a class's constructor sets and documents."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ingest.python.statements import Assign, Function, If, Statement, Try


def with_attributes(body: Sequence[Statement], constructor: Sequence[Statement]) -> tuple[Statement, ...]:
    """A class's body, as if it declared them. What it says of a name itself stays."""
    found = dict(reversed(list(_documented(constructor))))
    merged = []
    for statement in body:
        if isinstance(statement, Function):
            found.pop(statement.name, None)
        elif isinstance(statement, Assign) and statement.targets and (own := found.pop(statement.targets[0], None)):
            statement = replace(statement, docstring=statement.docstring or own.docstring)
        merged.append(statement)
    return (*merged, *reversed(found.values()))


def _documented(statements: Sequence[Statement]) -> Iterator[tuple[str, Assign]]:
    for statement in statements:
        if isinstance(statement, If):
            yield from _documented(statement.body + statement.otherwise)
        elif isinstance(statement, Try):
            yield from _documented(statement.body)
        elif isinstance(statement, Assign) and statement.docstring:
            for receiver, _, name in (target.partition(".") for target in statement.targets):
                if receiver == "self" and name.isidentifier():
                    yield name, Assign((name,), statement.line, None, statement.type, statement.docstring)

"""The examples: that there are some, and what they are headed and call their results."""

import ast
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.mapping.calls import parsed
from kb.audit.mapping.sides import halves_of, identifiers
from kb.audit.parameters import takes
from kb.audit.rule import Fault
from kb.audit.wording import advice
from kb.mappings.names import param_names
from kb.model.mappings import Action, Code, MappingRecord, Overload

_DIFFER = ("usage-differs", "type-differs", "return-differs")


def missing(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    if any(example.before or example.after for overload in mapping.overloads for example in overload.examples):
        return
    # The rows of what is never called are an enumeration's members.
    rows = [row for overload in mapping.overloads if halves_of(overload)[0].signatures for row in overload.rows]
    needy = [row for row in rows if row.action is Action.REWRITE]
    if mapping.category in _DIFFER:
        needy = needy or [row for row in rows if row.action is Action.SET_VALUE and row.source]
    if needy:
        name = needy[0].source or needy[0].target
        yield Fault(needy[0].line, f'"{name}" has to be rewritten, but there is no example. Add one that shows how.')
    elif mapping.category == "composite" and any(overload.source.signatures for overload in mapping.overloads):
        yield Fault(mapping.line, "The API is composed of other calls, but no example shows them. Add one.")


def heading_unknown_param(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for overload in mapping.overloads:
        both = halves_of(overload)
        if not both[0].signatures or takes("**", both[0].signatures):
            continue
        known = [name for half in both for name in half.names]
        tabled = [name for half in both for cell, _ in half.cells() for name in identifiers(cell)]
        for example in overload.examples:
            head, colon, _ = example.title.replace("：", ":").partition(":")
            for name in param_names(head) if colon else ():
                if name.isascii() and name.islower() and name not in (*known, *tabled):
                    way_out = advice(name, known, "Name the parameter that the example is about.")
                    yield Fault(
                        example.line, f'The example is headed "{name}", which is not a parameter. {way_out}', name
                    )


def output_names(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for overload in mapping.overloads:
        yield from _renamed_results(overload)


def _renamed_results(overload: Overload) -> Iterator[Fault]:
    for example in overload.examples:
        if not (example.marked and example.before and example.after):
            continue
        before, after = _result(example.before), _result(example.after)
        if not (before and after) or before[0] in identifiers(example.after.text):
            continue
        if after[0] not in identifiers(example.before.text):
            message = f'The result is "{before[0]}" before the port and "{after[0]}" after it. Use one name.'
            yield Fault(after[1], message, after[0])


def _result(code: Code) -> tuple[str, int] | None:
    """The one name that the last statement assigns, with its line."""
    tree = parsed(code.text)
    match tree.body[-1] if isinstance(tree, ast.Module) and tree.body else None:
        case ast.Assign(targets=[ast.Name(id=name, lineno=line)]):
            return name, code.line + line - 1
    return None

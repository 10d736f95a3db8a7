"""An operator's overloads as one draft: a call for each, and a text that lays out what the registry says."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from kb.code.signatures import python_signature, split_outside_brackets
from kb.ingest.markup.text import text_of
from kb.ingest.readers.operators.model import Argument, Operator, Output
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, Origin, Signature
from kb.model.results.details import Param, ParamKind
from kb.names.languages import PYTHON
from kb.text.language import language_of
from kb.text.markdown import parse_leniently
from kb.text.sentences import first_sentence


def operator_draft(name: str, overloads: Sequence[Operator], path: str) -> Draft:
    first = overloads[0]
    arguments = _merged(overloads)
    signatures = _signatures(name, overloads)
    text = text_of(list(_blocks(overloads, arguments)), Origin.OPERATOR, path, first.line)
    owned = (replace(a, name=f"{group.owner}.{a.name}") for group in first.groups for a in group.attributes)
    text = replace(
        text,
        lang=language_of(first.description) if first.description else text.lang,
        summary=text.summary if first.is_markdown else first_sentence(first.description),
        params=tuple(map(_param, (*arguments, *owned))),
        returns=signatures[0].returns,
        links=(),
    )
    return Draft(
        Kind.API,
        name,
        name,
        path,
        first.line,
        text,
        (),
        signatures,
        type="operator",
        native=True,
        secondary=True,
        language=PYTHON,
    )


def _signatures(name: str, overloads: Sequence[Operator]) -> tuple[Signature, ...]:
    """Overloads that differ only in their types are one call."""
    calls: dict[str, list[Operator]] = defaultdict(list)
    for overload in _distinct(overloads):
        calls[_signature(name, overload).text].append(overload)
    return tuple(_signature(name, replace(alike[0], arguments=tuple(_merged(alike)))) for alike in calls.values())


def _distinct(overloads: Sequence[Operator]) -> Iterator[Operator]:
    """An overload that only adds `out` to another is one call with it, which returns what that other does."""
    with_out = {o.arguments[:-1]: o for o in overloads if o.arguments and o.arguments[-1].name == "out"}
    plain = {overload.arguments for overload in overloads}
    for overload in overloads:
        if longer := with_out.get(overload.arguments):
            yield replace(overload, arguments=longer.arguments)
        elif not (overload in with_out.values() and overload.arguments[:-1] in plain):
            yield overload


def _signature(name: str, overload: Operator) -> Signature:
    kinds = {False: ParamKind.POSITIONAL_OR_KEYWORD, True: ParamKind.KEYWORD_ONLY}
    params = tuple(replace(_param(argument), kind=kinds[argument.keyword_only]) for argument in overload.arguments)
    returns = None if overload.outputs is None else _returns(overload.outputs)
    return python_signature(name, params, returns, Origin.OPERATOR, types=False)


def _returns(outputs: tuple[Output, ...]) -> str:
    types = [output.type for output in outputs]
    return f"tuple[{', '.join(types)}]" if len(types) > 1 else next(iter(types), "None")


def _merged(overloads: Sequence[Operator]) -> list[Argument]:
    """Each name once, with every type that some overload takes."""
    merged: dict[str, Argument] = {}
    for argument in (argument for overload in overloads for argument in overload.arguments):
        known = merged.setdefault(argument.name, argument)
        types = dict.fromkeys(
            kind for a in (known, argument) for kind in split_outside_brackets(a.type or "", "|") if kind
        )
        kind = " | ".join(sorted(types, key="None".__eq__)) or None
        merged[argument.name] = replace(known, type=kind, default=known.default or argument.default)
    return list(merged.values())


def _range(argument: Argument) -> str:
    low, high = argument.minimum, argument.maximum
    if low and high:
        return f"{low} to {high}"
    if low:
        return f"at least {low}"
    return f"at most {high}" if high else argument.allowed


def _param(argument: Argument) -> Param:
    allowed = _range(argument)
    description = " ".join(filter(None, [argument.description, allowed and f"({allowed})"]))
    return Param(argument.name, argument.type, argument.default, description or None)


def _blocks(overloads: Sequence[Operator], arguments: list[Argument]) -> Iterator[tree.Block]:
    first = overloads[0]
    if first.is_markdown:
        yield from tree.transformed(parse_leniently(first.description, first.line), _without_place)
    else:
        for paragraph in first.description.split("\n\n"):
            yield from tree.paragraph(" ".join(paragraph.split()), line=first.line)
    yield tree.Heading(2, ("Operator definition",), first.line)
    if declarations := dict.fromkeys(overload.declaration for overload in overloads if overload.declaration):
        yield tree.CodeBlock("\n".join(declarations), "text")
    yield from _argument_table("Input", arguments)
    outputs = next((o.outputs for o in overloads if o.outputs and any(output.name for output in o.outputs)), ())
    yield from _table(["Output", "Type", "Meaning"], [[_code(o.name), _code(o.type), o.description] for o in outputs])
    for group in first.groups:
        yield tree.Heading(3, (" ".join(group.title.split()),), first.line)
        yield from _argument_table("Attribute", group.attributes)


def _without_place(node: tree.Node) -> list[tree.Node] | None:
    """A description is pieced together from strings, so its lines are not the file's, and it starts no section."""
    if isinstance(node, tree.Heading):
        return [tree.Topic(node.children)]
    return [structs.replace(node, line=0)] if isinstance(node, tree.Math | tree.MathBlock | tree.CodeBlock) else None


def _code(text: str | None) -> tree.Inline:
    return tree.Code(" ".join(text.split())) if text else ""


def _argument_table(title: str, arguments: Sequence[Argument]) -> tree.Blocks:
    rows = [[*map(_code, (a.name, a.type, a.default)), _range(a), " ".join(a.description.split())] for a in arguments]
    return _table([title, "Type", "Default", "Range", "Meaning"], rows)


def _table(titles: list[tree.Inline], rows: list[list[tree.Inline]]) -> tree.Blocks:
    """Make a table without the columns that would be empty."""
    filled = [index for index in range(len(titles)) if any(row[index] for row in rows)]
    return (tree.table([row[index] for index in filled] for row in (titles, *rows)),) if filled else ()

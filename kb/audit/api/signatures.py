"""bad-signature: the line at the top of a docstring, which is all that a site knows of a native function."""

from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.inputs import texts_of
from kb.audit.parameters import differing_defaults, names_in, takes
from kb.audit.rule import Fault, Severity
from kb.code.signatures import signature_name
from kb.model.records import Entry, Origin, Signature
from kb.names.dotted import last_part


def check(entry: Entry, context: Context) -> Iterator[Fault]:
    docstrings = texts_of(entry, Origin.DOCSTRING)
    if not entry.native or not docstrings or entry.type not in ("function", "method"):
        return
    text, name = docstrings[0], last_part(entry.title)
    stub, lines, operator = (
        [signature for signature in entry.signatures if signature.origin is origin]
        for origin in (Origin.CODE, Origin.DOCSTRING, Origin.OPERATOR)
    )
    if not stub and not lines:
        offer = _line(name, operator[0]) if operator else f"{name}(PARAMETERS) -> RESULT"
        message = f'{entry.title} is compiled, and its docstring has no signature, so a site shows "{name}()".'
        yield Fault(text.line, f'{message} Start it with "{offer}".', text=text)
    if lines and not stub:
        # Sphinx takes a line for a signature only where it starts with the name that is listed.
        called = [last_part(signature_name(line.text)) for line in lines]
        for listed in (last_part(one) for one in context.listed_as(entry) if last_part(one) not in called):
            message = f'The signature of {entry.title} starts with "{called[0]}", so a site shows "{listed}()".'
            yield Fault(text.line, f"{message} Add a line that starts with that name.", listed, text, Severity.WARNING)
    if real := stub or operator:
        # A binding may rename an operator's parameters, and a stub may be the one that is wrong.
        for subject, fault in _contradictions(lines, real):
            message = f'The signature in the docstring of {entry.title} {fault}. Write "{_line(name, real[0])}".'
            yield Fault(text.line, message, subject, text, Severity.WARNING)


def _contradictions(lines: list[Signature], real: list[Signature]) -> Iterator[tuple[str, str]]:
    known = [*names_in(real), "out"]  # Bindings add that one.
    for line in lines:
        # What an operator calls its first parameter is often the receiver.
        unknown = [param.name for param in line.params[1:] if param.name[0] != "*" and param.name not in known]
        if unknown and not takes("*", real):
            yield unknown[0], f'has "{unknown[0]}", which is not one of its parameters'
        elif len(real) == len(lines) == 1:
            for param, default in differing_defaults(line, real[0]):
                if default != "None":  # Which often stands for the value that is written.
                    yield param.name, f"has {param.name}={param.default}, but the default is {default}"


def _line(name: str, signature: Signature) -> str:
    return name + signature.text[signature.text.find("(") :]

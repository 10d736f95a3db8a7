"""signature-vs-reference: a mapping's signature, against what the API's own code and pages say."""

from collections.abc import Collection, Iterator

from kb.audit.context import Context
from kb.audit.mapping.sides import Half, halves, halves_of, is_method
from kb.audit.parameters import differing_defaults, names_in, takes
from kb.audit.rule import Fault
from kb.audit.wording import Spellings
from kb.mappings.names import param_names
from kb.model.mappings import Action, MappingRecord
from kb.model.records import Origin, Signature

_CALLED = {Origin.CODE: "its code", Origin.DOCSTRING: "its docstring", Origin.REFERENCE: "its reference page"}


def check(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        api = context.api(half.side.name)
        if not api or len(half.signatures) != 1:
            continue
        accounts = [[s for s in api.signatures if s.origin is origin and "(" in s.text] for origin in _CALLED]
        ignored = context.ignored_params(mapping, of_source=half.is_source)
        differences = [dict(_differences(half, account, ignored)) for account in accounts if account]
        # A page is wrong about as often as a mapping, so it is enough to agree with any account of the API.
        for name, message in differences[0].items() if differences else ():
            if all(name in others for others in differences):
                yield Fault(half.side.signatures[0].line, message, name)


def _differences(half: Half, account: list[Signature], ignored: Collection[str]) -> Iterator[tuple[str, str]]:
    written, known = half.signatures[0], {*names_in(account), *ignored}
    unused = Spellings(name for name in names_in(account) if name not in half.names)
    is_open = takes("*", account)
    api, where = half.side.name, _CALLED[account[0].origin]
    for index, param in enumerate(written.params):
        is_receiver = not index and is_method(api) and len(written.params) > len(account[0].params)
        if param.name not in known and param.name[0] != "*" and not is_receiver and not is_open:
            way_out = unused.advice(param.name, "Fix one of them.")
            yield param.name, f'{api} has "{param.name}" here, but not in {where}. {way_out}'
    for param, default in differing_defaults(written, account[0]) if len(account) == 1 else ():
        if not _is_pinned(param.name, half):
            message = f"{api} has {param.name}={param.default} here, but {default} in {where}. Fix one of them."
            yield param.name, message


def _is_pinned(name: str, half: Half) -> bool:
    """Whether a target's signature shows the value that the parameter must be given, in place of its default."""
    if half.is_source:
        return False
    rows = [row for row in half.overload.rows if name in param_names(row.target)]
    if rows:
        return not rows[0].source and rows[0].action is not Action.KEEP_DEFAULT
    return name not in halves_of(half.overload)[0].names

"""Which of an entry's signatures to show, how to shorten one, and where to break its lines."""

from collections.abc import Sequence
from dataclasses import replace

from kb.model.apis import MethodKind, Param, Signature
from kb.model.results.details import Detail
from kb.names.languages import PYTHON

_COLUMNS = 80
_LONGEST_WITH_TYPES, _LONGEST_TYPE, _LONGEST_DEFAULT = 120, 32, 24
_METHOD_WORDS = {MethodKind.CLASS: "classmethod ", MethodKind.STATIC: "staticmethod "}


def all_signatures(entry: Detail) -> list[Signature]:
    """Every signature as it is shown. Python's are led by words such as `async`, which their text leaves out."""
    facts = entry.facts
    if entry.language != PYTHON or not facts:
        return list(entry.forms)
    words = "async " if facts.is_async else ""
    words += _METHOD_WORDS.get(facts.method_kind, "") if facts.method_kind else ""
    return [signature.renamed(entry.title, words + entry.title) for signature in entry.forms]


def lead_signatures(entry: Detail) -> list[Signature]:
    """One compact signature. Two short ones both stay, as `range(stop)` needs `range(start, stop)`."""
    signatures = all_signatures(entry)
    if len(signatures) <= 2 and all(len(signature.text) <= _COLUMNS for signature in signatures):
        return signatures
    # An overload often has "..." for its defaults, or only some of the parameters.
    fullest = max(signatures, key=_fullness)
    return [_compact(fullest) if entry.language == PYTHON else fullest]


def signature_lines(signature: Signature, width: int, *, filled: bool = False) -> str:
    """A signature that is too long has a line for each parameter or, if `filled`, as many on a line as fit."""
    if len(signature.text) <= width or not signature.pieces:
        return signature.text
    start, *params, end = signature.pieces
    lines: list[str] = []
    for param in params:
        if filled and lines and len(lines[-1]) + len(param) + 2 <= width:
            lines[-1] += f" {param},"
        else:
            lines.append(f"    {param},")
    # Python's style has a comma after the last parameter, which C and Java forbid.
    if not any(param.kind for param in signature.params):
        lines[-1] = lines[-1].removesuffix(",")
    return "\n".join([start, *lines, end])


def _fullness(signature: Signature) -> tuple[bool, int]:
    named = [piece for piece in signature.pieces if not piece.startswith(("_", "/"))]
    return all(param.default != "..." for param in signature.params), len(named)


def _compact(signature: Signature) -> Signature:
    """A signature without its long types and defaults; if need be without any type. It has every name."""
    if len(signature.text) <= _COLUMNS or not signature.pieces:
        return signature
    start, *written, end = signature.pieces
    end = end if len(end) <= _LONGEST_TYPE + len(") -> ") else ")"

    def with_params(params: Sequence[str]) -> Signature:
        return replace(signature, text=f"{start}{', '.join(params)}{end}", pieces=(start, *params, end))

    typed = with_params([_compact_param(piece, signature.params, _LONGEST_TYPE) for piece in written])
    if len(typed.text) <= _LONGEST_WITH_TYPES:
        return typed
    return with_params([_compact_param(piece, signature.params, 0) for piece in written])


def _compact_param(piece: str, params: Sequence[Param], longest_type: int) -> str:
    param = next((one for one in params if piece.startswith((f"{one.name}:", f"{one.name}=", f"{one.name} "))), None)
    if not param:
        return piece
    written_type = param.type if param.type and param.type in piece else ""
    is_marker = (param.default or "").startswith("_")  # A private object, which stands for "not given".
    default = "…" if is_marker or len(param.default or "") > _LONGEST_DEFAULT else param.default
    if len(written_type) <= longest_type and default == param.default:
        return piece
    return Param(param.name, written_type if len(written_type) <= longest_type else None, default).text

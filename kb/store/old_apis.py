"""What formats 1 and 2 said of an API in other ways than today's. What they did not record stays unknown."""

from kb.code.signatures import parse_signature
from kb.model.apis import Signature
from kb.model.record import replace
from kb.model.records import Entry, Kind
from kb.names.languages import PYTHON

_OF_NO_LANGUAGE = ("envvar", "setting", "option", "term")


def as_format_3(entry: Entry, version: int) -> Entry:
    if entry.kind is not Kind.API or entry.type in _OF_NO_LANGUAGE:
        return entry
    if (entry.type or "").startswith("c-"):
        return replace(entry, language="c")
    return replace(entry, language=PYTHON, signatures=tuple(map(_with_pieces, entry.signatures)))


def _with_pieces(signature: Signature) -> Signature:
    pieces = parse_signature(signature.text, signature.origin).pieces if signature.params else ()
    return replace(signature, pieces=pieces)

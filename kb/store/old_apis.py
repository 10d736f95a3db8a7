"""What formats 1 and 2 said of an API in other ways than today's. What they did not record stays unknown."""

from kb.code.signatures import parse_signature
from kb.model.apis import Dynamic, Facts, Gap, Signature
from kb.model.record import replace
from kb.model.records import Entry, Kind
from kb.names.existence import is_code
from kb.names.languages import PYTHON

_OF_NO_LANGUAGE = ("envvar", "setting", "option", "term")


def as_format_3(entry: Entry, version: int) -> Entry:
    if entry.kind is not Kind.API or entry.type in _OF_NO_LANGUAGE:
        return entry
    if (entry.type or "").startswith("c-"):
        return replace(entry, language="c")
    signatures = tuple(map(_with_pieces, entry.signatures))
    facts = _facts(entry) if version == 2 and is_code(entry) else None
    return replace(entry, language=PYTHON, signatures=signatures, facts=facts, properties=())


def _facts(entry: Entry) -> Facts:
    """Format 2 had these among an API's properties, and format 1 did not have them."""

    def words(wanted: str) -> tuple[str, ...]:
        return tuple(word for key, value in entry.properties if key == wanted for word in value.split())

    dynamic = Dynamic.LISTED if "serves" in dict(entry.properties) else Dynamic.ANY
    return Facts(
        gaps=tuple(map(Gap, words("incomplete"))),
        members_read=entry.type in ("module", "class", "property"),
        other_names=words("other-names"),
        unread_bases=words("extends"),
        dynamic=dynamic if "__getattr__" in words("defines") else None,
        dynamic_names=words("serves"),
        declares_exports="__all__" in words("defines"),
    )


def _with_pieces(signature: Signature) -> Signature:
    pieces = parse_signature(signature.text, signature.origin).pieces if signature.params else ()
    return replace(signature, pieces=pieces)

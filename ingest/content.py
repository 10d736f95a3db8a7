"""What a version of a file says, apart from its formatting."""

from collections.abc import Iterator

from kb.config.model import Source
from kb.digest import digest
from kb.globs import encoding_of
from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.readers.registry import read_file
from kb.model import tree
from kb.model.records import Reading


def content(source: Source, path: str, data: bytes) -> bytes:
    """A digest that ignores wrapping, spacing, capitals, bullets and the style of all other markup."""
    reading = read_file(SourceFile(path, data, ReadSettings(encoding_of(path, source.encoding), source.prefix)))
    return digest("".join("".join(_words(reading)).split()) if reading.drafts else b"".join(data.split()))


def _words(reading: Reading) -> Iterator[str]:
    yield from (row.target for row in reading.listings)
    for draft in reading.drafts:
        yield from (signature.text for signature in draft.signatures)
        yield from (value for key, value in draft.properties if key in ("title", "description"))
        for node in tree.walk(tree.unpack(*draft.text.sections) if draft.text else ()):
            yield from (getattr(node, name, "") for name in ("text", "latex", "target", "alt"))
            yield node.lower() if isinstance(node, str) else node.name if isinstance(node, tree.Field) else ""

"""The step of a build that gives each entry its vectors, where kb.yaml has `meaning`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice

from kb.index.fields import headings_above
from kb.index.pages import genre, parted
from kb.meaning.models import Progress
from kb.meaning.prepared import Model
from kb.model.records import Entry, Text
from kb.store.vectors import Embedded, StoredModel
from kb.store.writer import Writer

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FOREIGN_SHARE = 0.02  # Of entries with a text that is not English, from which on a project needs MULTILINGUAL.
_BATCH = 200  # Vectors. A build that is killed loses at most these.
# About 200 tokens in any script, ending with a word where there are spaces.
_PIECE = re.compile(rb".{400,800}(?: |$)|.{1,800}")
_PIECES = 12  # Of a text with fewer sections than this. Any other has a piece for each section.
_CODE = re.compile(r"(?m)^    .*")


def embed(entries: Iterable[Entry], model: Model, writer: Writer, progress: Progress | None) -> Embedded:
    """Embed each text that the store has no vector for. The store gains only vectors that nothing refers to yet."""
    texts, digests = {}, []
    for entry in entries:
        for text in passages_of(entry):
            digest = blake2b(f"{model.digest} {text}".encode(), digest_size=12).digest()
            texts[digest] = text
            digests.append((entry.id, digest))
    kept = writer.kept_vectors()
    if new := [digest for digest in texts if digest not in kept]:
        from kb.meaning.encoder import Encoder
        from kb.meaning.matrix import packed

        made = zip(new, map(packed, Encoder(model).texts(texts[digest] for digest in new)), strict=True)
        for done in range(0, len(new), _BATCH):
            if progress:
                progress("Embedding", done, len(new))
            writer.keep_vectors(list(islice(made, _BATCH)))
    return Embedded(StoredModel(model.name, model.digest), digests)


def default_model(entries: Sequence[Entry]) -> str:
    """The English one is twice as fast, and better at English."""
    foreign = sum(any(text.lang != "en" for text in entry.texts) for entry in entries)
    return MULTILINGUAL if foreign > _FOREIGN_SHARE * len(entries) else ENGLISH


def passages_of(entry: Entry) -> list[str]:
    """What is embedded of an entry: an API's summary in each language, and a page's sections under their headings.

    A mapping's text is a form, which says nothing of its API. Nobody asks for an internal API by what it does."""
    if entry.kind == "mapping" or entry.internal:
        return []
    if entry.kind == "api":
        summaries = {text.lang: text.summary for text in reversed(entry.texts) if text.summary}
        return [f"{entry.name}: {summary}" for summary in summaries.values()]
    passages = [*dict.fromkeys(passage for text in entry.texts for passage in _sections(entry.title, text))]
    return passages[:1] if genre(entry) else passages


def _sections(title: str, text: Text) -> Iterator[str]:
    for section, above in zip(text.sections, headings_above(text), strict=True):
        headings = " > ".join(dict.fromkeys(filter(None, [title, *above, section.title])))
        prose = " ".join(_CODE.sub("", parted(section.plain)[0]).split())
        for piece in islice(_PIECE.finditer(prose.encode()), max(1, _PIECES // len(text.sections))):
            yield f"{headings}: {piece[0].decode(errors='ignore').strip()}"

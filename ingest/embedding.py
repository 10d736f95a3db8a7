"""The step of a build that gives each entry its vectors, where kb.yaml has `meaning`."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from kb.meaning.models import Progress, get_model
from kb.model.records import Entry, Text
from kb.store.vectors import Embedded, StoredModel
from kb.store.writer import Writer

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FOREIGN_SHARE = 0.02  # Of entries with a text that is not English, from which on a project needs MULTILINGUAL.
_BATCH = 200  # Vectors. A build that is killed loses at most these.
_CHARS = 400  # More than the encoder reads.
_CODE = re.compile(r"(?m)^    .*")


def embed(
    entries: Sequence[Entry], setting: bool | str, project: Path, writer: Writer, progress: Progress | None
) -> Embedded:
    """Embed each text that the store has no vector for. The store gains only vectors that nothing refers to yet."""
    model = get_model(setting if isinstance(setting, str) else _default_model(entries), project, progress)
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


def _default_model(entries: Sequence[Entry]) -> str:
    """The English one is twice as fast, and better at English."""
    foreign = sum(any(text.lang != "en" for text in entry.texts) for entry in entries)
    return MULTILINGUAL if foreign > _FOREIGN_SHARE * len(entries) else ENGLISH


def passages_of(entry: Entry) -> list[str]:
    """Its name with its opening, once in each language. A mapping's text is a form, which says nothing of its API."""
    if entry.kind == "mapping":
        return []
    openings: dict[str, str] = {}
    for text in entry.texts:
        if text.lang not in openings and (opening := _opening(text)):
            openings[text.lang] = opening
    return [f"{entry.name or entry.title}: {opening}" for opening in openings.values()]


def _opening(text: Text) -> str:
    words: list[str] = []
    for section in text.sections[:8]:
        words += _CODE.sub("", section.plain[: 5 * _CHARS]).split()
        if sum(map(len, words)) > _CHARS:
            break
    return " ".join(words)[:_CHARS]

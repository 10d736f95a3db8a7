"""A Whoosh index. Whoosh pickles the schema, so it is made of Whoosh's own classes, and opens without kb."""

import random
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kb.export.documents import languages, plain_text
from kb.export.folder import File, fingerprint
from kb.export.selection import Selection
from kb.index.analysis import normalised
from kb.text.language import CJK


def files(selection: Selection) -> Iterator[File]:
    from whoosh import index

    with tempfile.TemporaryDirectory() as folder:
        with _seeded(fingerprint(repr((selection.status.build, selection.ids)).encode())):
            # A compound file would hold the times at which its parts were written.
            writer = index.create_in(folder, _schema()).writer(compound=False, limitmb=256)
        with writer:
            for entry in selection.details():
                title, text = entry.name or entry.title, normalised(plain_text(entry))
                writer.add_document(
                    id=entry.id,
                    title=title,
                    summary=entry.summary,
                    text="\n".join([*entry.aliases, text]),
                    cjk=" ".join(re.findall(f"[{CJK}]+", f"{title}\n{text}")),
                    kind=entry.kind,
                    source=entry.source,
                    path=entry.path,
                    url=entry.url or "",
                    tags=",".join(entry.tags),
                    langs=",".join(languages(entry)),
                )
        # The table of contents names the segment, so it comes last.
        for path in sorted(Path(folder).iterdir(), key=lambda path: (path.suffix == ".toc", path.name)):
            if path.suffix and path.is_file():
                yield File(path.name, path.read_bytes())


def _schema() -> Any:
    from whoosh import analysis, fields

    parts = analysis.IntraWordFilter(delims="_.", splitnums=False)
    words = analysis.RegexTokenizer(rf"[^\W{CJK}]+") | parts | analysis.LowercaseFilter() | analysis.StemFilter()
    # At query time the filter makes only the longest grams, so one character and a phrase both work.
    characters = analysis.RegexTokenizer(f"[{CJK}]+") | analysis.NgramFilter(1, 2)
    return fields.Schema(
        id=fields.ID(stored=True, unique=True),
        title=fields.TEXT(words, stored=True, field_boost=3.0),
        summary=fields.STORED,
        text=fields.TEXT(words),
        cjk=fields.TEXT(characters, phrase=False, multitoken_query="or"),
        kind=fields.ID(stored=True),
        source=fields.ID(stored=True),
        path=fields.STORED,
        url=fields.STORED,
        tags=fields.KEYWORD(stored=True, commas=True),
        langs=fields.KEYWORD(stored=True, commas=True),
    )


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Fix the name that Whoosh draws at random for a segment, so that the same store gives the same files."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)

"""Whoosh over the same text, with bigrams and stems: the peer for building and for searching."""

import time
from collections.abc import Iterator
from pathlib import Path

from whoosh import analysis, fields, index, qparser

import kb
from kb.index.analysis import RUN, run_terms


class SameTerms(analysis.Tokenizer):
    """kb's terms, with the offsets that Whoosh's highlighter needs."""

    def __call__(self, value, positions=False, chars=False, mode="", **_) -> Iterator[analysis.Token]:
        token = analysis.Token(positions, chars, removestops=False, mode=mode)
        position = 0
        for run in RUN.finditer(value):
            parts, wholes = run_terms(run[0])
            for text in parts + wholes:
                token.text, token.pos, token.boost, token.stopped = text, position, 1.0, False
                token.startchar, token.endchar = run.span()
                position += 1
                yield token


def documents(project: Path) -> list[dict[str, str]]:
    with kb.open(project) as base:
        entries = (base.show(entry.id) for entry in base.entries().entries)
        return [
            {
                "title": entry.title,
                "body": "\n".join(
                    f"{s.title}\n{s.plain}"
                    for text in entry.texts
                    if text.name == entry.name or text.name in entry.aliases
                    for s in text.sections
                ),
            }
            for entry in entries
        ]


def build(folder: Path, texts: list[dict[str, str]]) -> float:
    """Return the seconds that indexing took."""
    folder.mkdir()
    start = time.perf_counter()
    field = fields.TEXT(analyzer=SameTerms(), stored=True)
    writer = index.create_in(folder, fields.Schema(title=field, body=field)).writer(limitmb=256)
    for text in texts:
        writer.add_document(**text)
    writer.commit()
    return time.perf_counter() - start


def query_times(folder: Path, queries: list[str]) -> list[float]:
    """Each for ten hits with snippets, and the better of two passes."""
    opened = index.open_dir(folder)
    parser = qparser.MultifieldParser(["title", "body"], opened.schema, plugins=[], group=qparser.OrGroup)
    for field in ("title", "body"):
        opened.schema[field].multitoken_query = "or"
    times = []
    with opened.searcher() as searcher:
        for query in queries * 2:
            start = time.perf_counter()
            for hit in searcher.search(parser.parse(query), limit=10):
                hit.highlights("body", top=1)
            times.append(time.perf_counter() - start)
    return list(map(min, times, times[len(queries) :]))

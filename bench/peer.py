"""Whoosh, tantivy and bm25s over the same text and with kb's own terms: the peers for building and for searching."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from whoosh import analysis, fields, index, qparser

import kb
from kb.index.analysis import RUN, analyse, analyse_word, is_cjk_run


def terms_of(text: str) -> list[str]:
    ordered, wholes, _ = analyse(text)
    return ordered + wholes


class SameTerms(analysis.Tokenizer):
    """kb's terms, with the offsets that Whoosh's highlighter needs."""

    def __call__(self, value, positions=False, chars=False, mode="", **_) -> Iterator[analysis.Token]:
        token = analysis.Token(positions, chars, removestops=False, mode=mode)
        position = 0
        for run in RUN.finditer(value):
            parts, wholes, _ = analyse(run[0]) if is_cjk_run(run[0]) else analyse_word(run[0])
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


def whoosh_search(folder: Path, texts: list[dict[str, str]]) -> Callable[[str], object]:
    """Like the two below: it gives the titles of ten hits, with no snippets."""
    build(folder, texts)
    opened = index.open_dir(folder)
    parser = qparser.MultifieldParser(["title", "body"], opened.schema, plugins=[], group=qparser.OrGroup)
    for field in ("title", "body"):
        opened.schema[field].multitoken_query = "or"
    searcher = opened.searcher()
    return lambda query: [hit["title"] for hit in searcher.search(parser.parse(query), limit=10)]


def tantivy_search(folder: Path, texts: list[dict[str, str]]) -> Callable[[str], object]:
    import tantivy

    builder = tantivy.SchemaBuilder()
    for field in ("title", "body"):
        builder.add_text_field(field, stored=field == "title", tokenizer_name="whitespace")
    schema = builder.build()
    folder.mkdir()
    made = tantivy.Index(schema, path=str(folder))
    writer = made.writer(num_threads=1)
    for text in texts:
        writer.add_document(tantivy.Document(**{field: " ".join(terms_of(value)) for field, value in text.items()}))
    writer.commit()
    writer.wait_merging_threads()
    made.reload()
    searcher = made.searcher()

    def search(query: str) -> object:
        terms = [tantivy.Query.term_query(schema, field, term) for term in terms_of(query) for field in texts[0]]
        hits = searcher.search(tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms]), 10).hits
        return [searcher.doc(address)["title"] for _, address in hits]

    return search


def bm25s_search(_folder: Path, texts: list[dict[str, str]]) -> Callable[[str], object]:
    """Its index is in memory."""
    import bm25s

    made = bm25s.BM25()
    made.index([terms_of("\n".join(text.values())) for text in texts], show_progress=False)

    def search(query: str) -> object:
        (numbers,), _ = made.retrieve([terms_of(query) or [""]], k=min(10, len(texts)), show_progress=False)
        return [texts[number]["title"] for number in numbers]

    return search

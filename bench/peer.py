"""The peers for building and for searching: a plain Whoosh, and tantivy and bm25s with kb's own terms."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from whoosh import analysis, fields, index, qparser

import kb
from kb.index.analysis import analyse


def terms_of(text: str) -> list[str]:
    ordered, wholes, _ = analyse(text)
    return ordered + wholes


class Bigrams(analysis.Filter):
    """Splits each run of Chinese into its pairs of characters."""

    def __call__(self, tokens: Iterator[analysis.Token]) -> Iterator[analysis.Token]:
        position = 0
        for token in tokens:
            run = token.text
            is_long_run = len(run) > 2 and "\u4e00" <= run[0] <= "\u9fff"
            for text in (run[at : at + 2] for at in range(len(run) - 1)) if is_long_run else (run,):
                token.text, token.pos = text, position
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
    """Index stemmed words and Chinese bigrams, and store only the titles. Return the seconds that this took."""
    folder.mkdir()
    start = time.perf_counter()
    words = analysis.StemmingAnalyzer(r"[\u4e00-\u9fff]+|[^\W\u4e00-\u9fff]+") | Bigrams()
    schema = fields.Schema(title=fields.TEXT(analyzer=words, stored=True), body=fields.TEXT(analyzer=words))
    writer = index.create_in(folder, schema).writer(limitmb=256)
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

"""Every table of the store, described once.

A table's columns are the fields of its record, which kb/model explains. So a new field needs no line here, unless it
holds further records: those go in a child table of its name. The functions fill the few columns that are no field.
"""

from collections.abc import Iterator

from kb.digest import digest
from kb.index.analysis import GAP, message_words
from kb.model import mappings, records
from kb.model.apis import Facts, Param, Signature
from kb.model.records import Message
from kb.model.results.summaries import Version
from kb.names.dotted import folded, last_part
from kb.names.table import letters
from kb.store.category_rows import CategoryRow
from kb.store.columns import Fields, Row
from kb.store.format import compressed, decompressed
from kb.store.table import Table

_SOURCE = {"source": "sources.name"}
_ENTRY = "entries.id"
_PARAM = {"default": "default_value"}


def _name_rows(entry: records.Entry) -> Iterator[Row]:
    for position, name in enumerate(dict.fromkeys([entry.name, *entry.aliases] if entry.name else [])):
        last = last_part(name).casefold()
        yield position, name, position > 0, folded(name), last, letters(last)


def _message_words(message: Message) -> Row:
    """All its words, and the longest run of them between values. Each word stands between spaces."""
    runs = [f" {' '.join(message_words(piece))} " for piece in message.text.split(GAP)]
    return GAP.join(runs), max(runs, key=len)


def _restore_content(section: Fields) -> None:
    if "content" in section:  # Format 1 has a column of Markdown instead.
        section["markdown"], section["tree"] = decompressed(section.pop("content"), section["plain"])


def _first_urls(mapping: mappings.MappingRecord) -> Row:
    source = next((form.source.url for form in mapping.overloads), None)
    return source, next((form.target.url for form in mapping.overloads if form.target), None)


def _signature_rows(overload: mappings.Overload) -> Iterator[Row]:
    for name, side in (("source", overload.source), ("target", overload.target)):
        for position, code in enumerate(side.signatures if side else ()):
            yield name, position, code.text, code.line


def _join_signatures(overload: Fields, rows: list[Fields]) -> None:
    for row in rows:
        overload.setdefault(row["side"], {}).setdefault("signatures", []).append(row)


# A table comes after those that it refers to, since they are made in this order.
META = Table("meta", extra={"key": str, "value": str}, key=["key"])
SOURCES = Table(
    "sources",
    extra={"name": str, "position": int, "location": str, "folder": str, "url": str | None},
    key=["name"],
    long_rows=True,
)
FILES = Table("files", extra={"source": str, "path": str, "digest": str}, key=["source", "path"], references=_SOURCE)
WARNINGS = Table(
    "warnings",
    records.Problem,
    position="id",
    omitted=["source"],
    extra={"source": str | None},
    compute=lambda problem: (problem.source or None,),
    restore=lambda problem: problem.update(source=problem["source"] or ""),
    references=_SOURCE,
)
SHORT_NAMES = Table("short_names", records.ShortName, position="id", indexes=["short"])

ENTRIES = Table(
    "entries",
    records.Entry,
    position="number",  # Its row in the search index. Unlike its id, this can change with a build.
    order=["name", "source", "path", "line", "id"],
    known_as="entry_id",
    omitted=["aliases"],
    extra={"digest": bytes},  # A build skips an entry whose digest has not changed.
    compute=lambda entry: (digest(entry),),
    references=_SOURCE,
    indexes=["source path"],
)
NAMES = Table(
    "names",
    parent=ENTRIES,
    extra={"position": int, "name": str, "alias": bool, "folded": str, "last": str, "letters": str},
    split=_name_rows,
    join=lambda entry, rows: entry.update(aliases=[row["name"] for row in rows if row["alias"]]),
    key=["entry_id", "name"],
    indexes=["folded", "last", "letters"],
)
PROPERTIES = Table(
    "properties",
    parent=ENTRIES,
    extra={"position": int, "key": str, "value": str},
    split=lambda entry: ((position, *pair) for position, pair in enumerate(entry.properties)),
    join=lambda entry, rows: entry.update(properties=[(row["key"], row["value"]) for row in rows]),
    key=["entry_id", "position"],
)
FACTS = Table("facts", Facts, parent=ENTRIES)
MESSAGES = Table(
    "messages", Message, parent=ENTRIES, extra={"words": str, "run": str}, compute=_message_words, long_rows=True
)
CONTRIBUTIONS = Table("contributions", records.Contribution, parent=ENTRIES, references=_SOURCE)
VERSIONS = Table(
    "versions", Version, parent=ENTRIES, renamed={"id": "other_id"}, references={**_SOURCE, "other_id": _ENTRY}
)
RELATIONS = Table(
    "relations", records.Relation, parent=ENTRIES, renamed={"entry_id": "other_id"}, references={"other_id": _ENTRY}
)
COMMENTS = Table(
    "comments",
    records.Comment,
    parent=ENTRIES,
    renamed={"about": "about_id"},
    references={"about_id": _ENTRY},
    long_rows=True,
)
TAGS = Table("tags", records.Tagging, parent=ENTRIES, holds="taggings", renamed={"by": "decided_by"})
SIGNATURES = Table("signatures", Signature, parent=ENTRIES, known_as="signature_id", indexes=["entry_id"])
PARAMETERS = Table("parameters", Param, parent=SIGNATURES, holds="params", renamed=_PARAM)

TEXTS = Table(
    "texts",
    records.Text,
    parent=ENTRIES,
    known_as="text_id",
    restore=lambda text: text.update(sections=()),  # Until they are read: it may have none.
    references=_SOURCE,
    indexes=["entry_id lang", "source path"],
    long_rows=True,
)
SECTIONS = Table(
    "sections",
    records.Section,
    parent=TEXTS,
    omitted=["markdown", "tree"],
    extra={"content": bytes},
    compute=lambda section: (compressed(section.markdown, section.tree, section.plain),),
    restore=_restore_content,
    long_rows=True,
)
DOCUMENTED = Table("documented_parameters", Param, parent=TEXTS, holds="params", renamed=_PARAM, long_rows=True)
FORMULAS = Table("formulas", records.Formula, parent=TEXTS)
LINKS = Table("links", records.Link, parent=TEXTS, renamed={"title": "shown"}, references={"entry_id": _ENTRY})

MAPPINGS = Table(
    "mappings",
    mappings.MappingRecord,
    parent=ENTRIES,
    holds="mapping",
    extra={"source_url": str | None, "target_url": str | None},
    compute=_first_urls,
    indexes=["source_api"],
    long_rows=True,
)
OVERLOADS = Table(
    "mapping_overloads",
    mappings.Overload,
    parent=MAPPINGS,
    holds="overloads",
    position="overload",
    renamed={"source.name": "source_api", "target.name": "target_api"},
    omitted=["source.signatures", "target.signatures"],
    extra={"target_letters": str | None},  # For look-ups by the end of a name.
    compute=lambda form: (letters(last_part(form.target.name)) if form.target else None,),
    indexes=["target_api", "target_letters"],
)
MAPPING_SIGNATURES = Table(
    "mapping_signatures",
    parent=OVERLOADS,
    extra={"side": str, "position": int, "text": str, "line": int},
    split=_signature_rows,
    join=_join_signatures,
    key=["entry_id", "overload", "side", "position"],
)
MAPPING_PARAMS = Table("mapping_params", mappings.Row, parent=OVERLOADS, holds="rows")
MAPPING_EXAMPLES = Table(
    "mapping_examples",
    mappings.Example,
    parent=OVERLOADS,
    holds="examples",
    renamed={
        "before.text": "code_before",
        "before.line": "line_before",
        "after.text": "code_after",
        "after.line": "line_after",
    },
)

CATEGORIES = Table(
    "categories", CategoryRow, key=["id"], references={"parent_id": "categories.id"}, indexes=["parent_id"]
)
ENTRY_CATEGORIES = Table(
    "entry_categories",
    extra={"category_id": int, "position": int, "entry_id": str},
    key=["category_id", "position"],
    references={"category_id": "categories.id", "entry_id": _ENTRY},
)
LISTINGS = Table("listings", records.Listing, position="id", references={**_SOURCE, "entry_id": _ENTRY})

# Embedding is slow, so `vectors` is written before the rest of a build, and stays when the others are made anew.
VECTORS = Table("vectors", extra={"digest": bytes, "vector": bytes}, key=["digest"], long_rows=True)
ENTRY_VECTORS = Table("entry_vectors", extra={"number": int, "digest": bytes})

# The search index. kb/index/fields.py explains the first two, and kb/store/index_writer.py the rest.
SEARCH_ENTRIES = Table(
    "search_entries",
    extra={"number": int, "has_cjk": bool, "chars": int, "calls": str, "is_aside": bool},
    key=["number"],
)
SEARCH_TERMS = Table("search_terms", extra={"number": int, "terms": bytes}, key=["number"])
SEARCH_WORDS = Table("search_words", extra={"word": str, "entries": int}, key=["word"])
SEARCH_SYNONYMS = Table("search_synonyms", extra={"phrase": str, "synonym": str})
SEARCH_TOTALS = Table(
    "search_totals", extra={"entries": int, "with_cjk": int, "stamp": bytes, "priors": bytes, "prior_parts": bytes}
)

TABLES = [table for table in list(globals().values()) if isinstance(table, Table)]

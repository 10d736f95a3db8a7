"""Making the tables that schema.py describes, with sqlite-utils."""

from sqlite_utils import Database
from sqlite_utils.db import ForeignKey

from kb.store.columns import is_optional, value_type
from kb.store.format import APPLICATION_ID, FORMAT
from kb.store.schema import TABLES, VECTORS
from kb.store.table import Table

# sqlite-utils can describe neither FTS5's options nor an index that is partial or on an expression.
# A row of postings holds the terms that have one level in an entry or a section, as its rowid tells. kb has analysed
# the terms already, so the tokenizer only splits at spaces.
_POSTINGS = """create virtual table search_postings using fts5(
  terms, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '.+#-@$~'")"""
_SPECIAL_INDEXES = (
    "create index entries_order on entries(kind, coalesce(name, title) collate nocase, id)",
    "create index entries_superseded on entries(number) where superseded",
    "create index search_words_length on search_words(length(word))",
)
_FORMAT_1_FIELDS = ("title", "lead", "opening", "hints", "body")
_RETIRED = ["search_boosts", *(f"search_{name}_{script}" for name in _FORMAT_1_FIELDS for script in ("cjk", "other"))]


def make_tables(db: Database) -> None:
    """Replace kb's own tables, of any format, with empty ones. The vectors stay, and so do a user's own tables."""
    own = {"search_postings", *_RETIRED, *(table.name for table in TABLES if table is not VECTORS)}
    for name in own.intersection(db.table_names()):
        db.table(name).drop()
    for table in TABLES:
        make_table(db, table)
    db.execute(_POSTINGS)
    db.execute(f"pragma user_version = {FORMAT}")


def make_table(db: Database, table: Table) -> None:
    """Make one table, unless it is there."""
    types = {name: value_type(hint) for name, hint in table.columns.items()}
    references = []
    for name, target in table.references.items():
        other, column = target.split(".")
        on_delete = "CASCADE" if name in table.owner else "NO ACTION"
        references.append(ForeignKey(table.name, name, other, column, on_delete=on_delete))
    statement = db.create_table_sql(
        table.name,
        {name: kind if kind in (int, bool, float, bytes) else str for name, kind in types.items()},
        pk=table.key,
        foreign_keys=references,
        not_null=[name for name, hint in table.columns.items() if not is_optional(hint)],
        if_not_exists=True,
    )
    has_rowid = table.long_rows or [types[name] for name in table.key] in ([], [int])
    db.execute(statement if has_rowid else f"{statement.strip().removesuffix(';')} WITHOUT ROWID")
    db.execute(f"pragma application_id = {APPLICATION_ID}")


def make_indexes(db: Database) -> None:
    """Made from all rows at once, indexes are quicker to make, and smaller."""
    db.table("entries").create_index(["id"], unique=True)
    for table in TABLES:
        # Deleting an entry looks for each row that refers to it.
        to_entries = [name for name, other in table.references.items() if other == "entries.id"]
        for columns in (*table.indexes, *(name for name in to_entries if name not in table.owner)):
            db.table(table.name).create_index(columns.split())
    for statement in _SPECIAL_INDEXES:
        db.execute(statement)

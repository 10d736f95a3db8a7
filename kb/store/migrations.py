"""Opening a store of an older format.

Its records are read and written anew, so that all that is derived from them, such as the search index, is today's.
"""

import hashlib
import os
import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from kb.code.signatures import parse_signature
from kb.config.project import cache_folder
from kb.errors import without_credentials
from kb.model import tree
from kb.model.records import Origin
from kb.store import index, vectors
from kb.store.columns import Fields
from kb.store.corpus import as_corpus, corpus_fields
from kb.store.format import FORMAT, build_id, format_of
from kb.store.old_apis import as_format_3
from kb.store.old_drafts import with_drafts_marked
from kb.store.writer import Inputs, Writer
from kb.text.markdown import Extensions, link_definitions, parse_leniently

_WAIT_SECONDS = 600  # For another kb that is upgrading or building the same store.
_CANNOT_WRITE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_FULL)


def upgraded(path: Path, old: sqlite3.Connection) -> Path:
    """Upgrade the store that `old` is reading. Where it cannot be written, return an upgraded copy in the cache."""
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        try:
            _upgrade(path)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
                raise
        else:
            return path
    name = hashlib.sha256(os.fsencode(f"{path} {build_id(old)} {FORMAT}")).hexdigest()[:16]
    copy = cache_folder() / "upgraded" / f"{name}.db"
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        partial = copy.with_suffix(f".{os.getpid()}.tmp")
        try:
            with closing(sqlite3.connect(partial)) as target:
                old.backup(target)
            _upgrade(partial)
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    return copy


def _upgrade(path: Path) -> None:
    """Upgrade a store in one transaction, so that it has either its old format or the new one."""
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
        db.execute("pragma secure_delete = on")
        db.execute("begin immediate")
        if (version := format_of(db, path)) < FORMAT:
            _rewrite(db, path, version)
        db.execute("commit")


def _rewrite(db: sqlite3.Connection, path: Path, version: int) -> None:
    corpus = with_drafts_marked(as_corpus(_read_format_1(db) if version == 1 else corpus_fields(db)))
    (build,) = db.execute("select value from meta where key = 'build'").fetchone()
    sources = [  # Format 1 kept an address as it was given, token and all.
        (name, position, without_credentials(location), folder, url and without_credentials(url))
        for name, position, location, folder, url in db.execute(
            "select name, position, location, folder, url from sources"
        )
    ]
    files = db.execute("select source, path, digest from files").fetchall()
    inputs = Inputs(build, "", sources, files, index.synonym_pairs(db) if version > 1 else (), vectors.embedded(db))
    entries = deque(as_format_3(entry, version) for entry in corpus.entries)
    Writer(db, path).put(entries, corpus, inputs, lambda work, items, _: map(work, items), afresh=True)


def _read_format_1(db: sqlite3.Connection) -> Fields:
    Database(db, execute_plugins=False).table("names").add_column("position", int)
    corpus = corpus_fields(db)
    # Only an API's weight in searches tells that it was unlisted: 0.75, times 0.85 for a member and 0.6 for no text.
    lowered = "select id from entries natural join search_boosts where kind = 'api' and boost not in (1, .85, .6, .51)"
    unlisted = {row[0] for row in db.execute(lowered)}
    for entry in corpus["entries"]:
        entry["unlisted"] = entry["id"] in unlisted
        for signature in entry.get("signatures", ()):
            _add_kinds(signature)
        for text in entry.get("texts", ()):
            _add_trees(text)
        if entry.get("mapping"):
            _complete_mapping(entry["mapping"], entry["line"])
    return corpus


def _add_kinds(signature: Fields) -> None:
    """Give parameters their kinds. In format 1, only a signature's text has its "/" and "*"."""
    kinds = {param.name: param.kind for param in parse_signature(signature["text"], Origin.CODE).params}
    for param in signature.get("params", ()):
        param["kind"] = kinds.get(param["name"])


def _add_trees(text: Fields) -> None:
    """Parse the Markdown, which is all that format 1 has. A link's address may be in another section."""
    definitions = link_definitions("".join(section["markdown"] for section in text["sections"]))
    for section in text["sections"]:
        blocks = parse_leniently(section["markdown"], section["line"], Extensions(definitions=definitions))
        if heading := next((block for block in blocks if section["level"] and type(block) is tree.Heading), None):
            blocks = (heading, *(block for block in blocks if block is not heading))  # Badges may stand above it.
        is_docstring = text["origin"] == Origin.DOCSTRING
        section["tree"] = tree.pack(_with_topics(blocks) if is_docstring else blocks)


def _with_topics(blocks: tree.Blocks) -> list[tree.Block]:
    """The blocks of a docstring's Markdown, with Parameters and the like, which are lines in bold, as topics."""
    result: list[tree.Block] = []
    for block in blocks:
        match block, result[-1:]:
            case tree.Paragraph((tree.Styled("strong", (str(title),)),)), _ if len(title) < 40:
                result.append(tree.Topic((title,), (), title.lower()))
            case _, [tree.Topic(head, children, kind)]:
                result[-1] = tree.Topic(head, (*children, block), kind)
            case _:
                result.append(block)
    return result


def _complete_mapping(mapping: Fields, line: int) -> None:
    """Fill in what format 1 lacks: each overload's addresses, and the lines of headings and of examples' code."""
    mapping["line"] = line
    for overload in mapping.get("overloads", ()):
        source = {"name": mapping["source_api"], "line": line, "url": mapping["source_url"]}
        overload["source"] = source | overload.get("source", {})
        if overload["target"]:
            overload["target"] |= {"line": line, "url": mapping["target_url"]}
        for example in overload.get("examples", ()):
            for code in filter(None, (example["before"], example["after"])):
                code["line"] = example["line"]

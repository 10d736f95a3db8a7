"""The store's table of names, and the look-up of one entry by a name, an id or a path."""

import re
import sqlite3
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kb.errors import Ambiguous, NotFound
from kb.limits import NESTING
from kb.names.dotted import depth, dotted, folded, last_part, owner_of
from kb.names.resolver import ENDING, WHOLE, Match, Resolver, is_member, likeliest, tidied
from kb.names.table import Name
from kb.store.cache import cached
from kb.store.fetch import fetch

if TYPE_CHECKING:
    from kb.model.apis import Facts

_COMMON = 200  # Names with one last part. In a large project, thousands end in `forward` or `__eq__`.
_ROW_BYTES, _WORD_BYTES = 600, 70  # In memory, roughly.
_ROWS = """select names.name, id, entries.name, type, kind = 'mapping', internal, source, age, number, language
    from names cross join entries on id = entry_id"""


class StoredNames:
    """The resolver's table of names. With `source`, it has only the entries that this defines or describes."""

    def __init__(self, db: sqlite3.Connection, source: str | None = None) -> None:
        self._db, self._source = db, source

    def called(self, name: str) -> list[Name]:
        return [row for row in self._rows("folded = ?", folded(name)) if dotted(row.name) == dotted(name)]

    def ending_in(self, spellings: Collection[str]) -> list[Name]:
        rows: list[Name] = []
        for spelling in sorted(spellings):
            read = partial(self._rows, "letters = ?", spelling)
            rows += cached(self._db, ("names", self._source, spelling), read, _bytes_if_common)
        return rows

    def spellings(self, shortest: int, longest: int) -> list[str]:
        known = cached(self._db, "spellings", self._spellings_by_length, lambda known: _WORD_BYTES * len(known))
        return known[bisect_left(known, shortest, key=len) : bisect_right(known, longest, key=len)]

    def bases(self, entry_id: str) -> list[str]:
        query = """select name from relations r cross join entries on id = other_id
            where entry_id = ? and r.kind = 'base' order by position"""
        return self._column(query, entry_id)

    def long_forms(self, short: str) -> list[str]:
        return self._column("select name from short_names where short = ? order by id", short)

    def _spellings_by_length(self) -> list[str]:
        (joined,) = self._db.execute(
            "select group_concat(letters) from (select distinct letters from names)"
        ).fetchone()
        return sorted((joined or "").split(","), key=len)

    def _rows(self, where: str, *values: str) -> list[Name]:
        if self._source:
            where += (
                " and (source = ? or exists (select 1 from texts t where t.entry_id = entries.id and t.source = ?))"
            )
            values += (self._source, self._source)
        return [Name(*row) for row in self._db.execute(f"{_ROWS} where {where}", values)]

    def _column(self, query: str, *values: object) -> list[str]:
        return [row[0] for row in self._db.execute(query, values)]


def _bytes_if_common(rows: list[Name]) -> int:
    return _ROW_BYTES * len(rows) if len(rows) >= _COMMON else 0


def resolver(db: sqlite3.Connection, source: str | None = None) -> Resolver:
    return Resolver(StoredNames(db, source))


def every_name(db: sqlite3.Connection) -> Iterator[Name]:
    return (Name(*row) for row in db.execute(f"{_ROWS} order by letters, names.name, id"))


def has_python(db: sqlite3.Connection) -> bool:
    return bool(db.execute("select 1 from entries where language = 'python'").fetchone())


def short_names(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """Each short form with what it stands for, the likeliest first."""
    return db.execute("select short, name from short_names order by id").fetchall()


def split_source(db: sqlite3.Connection, given: str) -> tuple[str | None, str]:
    """The two parts of SOURCE:NAME, or no source and all that was given."""
    source, colon, name = given.strip().partition(":")
    is_source = (
        colon
        and name[:1] not in ("", ":", " ")
        and db.execute("select 1 from sources where name = ?", (source,)).fetchone()
    )
    return (source, name) if is_source else (None, given)


def resolve(db: sqlite3.Connection, given: str, code: Path | None = None) -> tuple[str, str | None]:
    """The id of the entry with that id, name or path; and for an inherited member, its name in the class asked for.

    Where a name leaves doubt, it means what the Python files in the folder `code` import."""
    if db.execute("select 1 from entries where id = ?", (given,)).fetchone():
        return given, None
    source, name = split_source(db, given)
    names = resolver(db, source)
    matches = names.matches(name)
    if (not matches or matches[0].looseness > ENDING) and (file := _by_path(db, given) or _by_serial(db, name, source)):
        return file, None
    close = [match for match in matches if match.looseness <= ENDING]
    if code and len(close) != 1 and not (close and close[0].looseness == WHOLE and depth(name)):
        from kb.code.imports import imported_as

        meant = imported_as(tidied(name), code)
        used = {row.id: Match(WHOLE, row) for one in meant or [name] if (row := _reached(db, names, one))}
        if meant and meant[0].startswith(".") and not used and not matches:  # A variable of no known class.
            used = {one.row.id: one for one in names.matches(meant[0][1:]) if is_member(one.row)}
        if len(used) > 1:
            raise _ambiguous(given, [*used.values()])
        matches = [*used.values()] or matches
    if not matches:
        elsewhere = [f"{match.row.source}:{match.row.name}" for match in resolver(db).matches(name)[:3] if source]
        where = f' in "{source}"' if source else ""
        message = f'no entry{where} is named "{name}".{_unseen_members(db, names, name)}'
        raise NotFound(message, elsewhere or near_names(db, name))
    query = "select 1 from entries where id = ? and deprecated_message is not null"
    best = likeliest(matches, {one.row.own_name for one in matches if db.execute(query, (one.row.id,)).fetchone()})
    if len({(match.row.name, match.row.language) for match in best}) > 1:
        raise _ambiguous(given, [*best, *matches])
    return best[0].row.id, names.inherited_as(best[0].row)


def _reached(db: sqlite3.Connection, names: Resolver, name: str) -> Name | None:
    """An API, perhaps as a member of a value, through the class with which that value's annotation starts."""
    if (found := names.api(name)) or not 0 < depth(name) < NESTING:
        return found
    query = """select e.name from relations r join entries e on e.id = other_id join signatures s using (entry_id)
        where entry_id = ? and r.kind = 'type' and s.text || ' ' glob '*: ' || written || '[[ ]*'"""
    value = _reached(db, names, owner_of(name))
    kind = value and value.type in ("attribute", "property") and db.execute(query, (value.id,)).fetchone()
    return names.api(f"{kind[0]}.{last_part(name)}") if kind else None


def read_facts(db: sqlite3.Connection, entry_id: str) -> "Facts | None":
    from kb.model.apis import Facts  # A search needs none of its classes, which are slow to define.

    return next(iter(fetch(db, Facts, "select * from facts where entry_id = ?", entry_id)), None)


def _ambiguous(given: str, matches: list[Match]) -> Ambiguous:
    """It says what to type for each: its name, after its language where two languages have that name."""
    distinct = dict.fromkeys((match.row.name, match.row.language) for match in matches)
    counts = Counter(name for name, language in distinct if language)
    typed = dict.fromkeys(f"{lang}:{name}" if lang and counts[name] > 1 else name for name, lang in distinct)
    return Ambiguous(f'"{given}" could be any of {len(typed)} entries.', list(typed))


def _unseen_members(db: sqlite3.Connection, names: Resolver, name: str) -> str:
    """A hint, where the name's owner has members that its source does not show."""
    from kb.names.existence import needs_import

    owners = names.matches(owner) if (owner := owner_of(name)) else []
    if not owners or not needs_import(read_facts(db, owners[0].row.id)):
        return ""
    query = "select path from warnings where path like '%.py' and source = (select source from entries where id = ?)"
    if unread := db.execute(query, (owners[0].row.id,)).fetchone():
        return f" It may be in {unread[0]}, which the build warned of. `kb status` says why."
    return f" Some names of {owners[0].row.name} are in a binary or made at run time, and need `kb add --inspect`."


def near_names(db: sqlite3.Connection, name: str, kind: str | None = None) -> list[str]:
    """What the person may have meant: a typo, the same last part elsewhere, or a longer name."""
    rows = (match.row for match in resolver(db).near(name))
    found = [row.name for row in rows if kind is None or row.is_mapping == (kind == "mapping")]
    return list(dict.fromkeys([*found, *(starting(db, name, 5) if name and not kind else [])]))[:5]


def starting(db: sqlite3.Connection, prefix: str, limit: int) -> list[str]:
    """Names that start so, or failing those, whose last part does."""
    start = folded(re.sub(r"(?<=\w)(::?|#)$", ".", prefix))  # It may end in a separator, or in half of one.
    bounds = (start, start + "\U0010ffff")
    found: list[str] = []
    for column in ("folded", "last"):
        query = (
            f"select distinct name from names where {column} >= ? and {column} < ? order by length(name), name limit ?"
        )
        found = found or [row[0] for row in db.execute(query, (*bounds, limit))]
    return found


def _by_serial(db: sqlite3.Connection, given: str, source: str | None) -> str | None:
    """The design doc with a number, as in "PEP 8" or adr-0002. Of its translations, the English one."""
    if not (found := re.fullmatch(r"([A-Za-z]{2,5})[-_ #]*([0-9]{1,6})", given.strip())):
        return None
    query = """select source || ':' || path, id from entries e where serial = ?1 and coalesce(?2, source) = source
        order by not exists (select 1 from texts where entry_id = e.id and lang = 'en'), 1"""
    rows = db.execute(query, (f"{found[1].upper()} {int(found[2])}", source)).fetchall()
    query = "select other_id from relations where entry_id = ? and kind = 'translation'"
    if rows and {key for _, key in rows[1:]} - {row[0] for row in db.execute(query, (rows[0][1],))}:
        raise Ambiguous(f'"{given}" could be any of {len(rows)} files.', [file for file, _ in rows])
    return str(rows[0][1]) if rows else None


def _by_path(db: sqlite3.Connection, given: str) -> str | None:
    """The entry of a file, given as PATH, SOURCE:PATH, the end of a path, or the end of its whole path."""
    path = given.replace("\\", "/").removeprefix("./")
    if not path.isascii():  # A file's name may have "é" as one character or as two.
        nfc = partial(unicodedata.normalize, "NFC")
        stored = db.execute("select folder, path from files cross join sources on name = source")
        parts = {nfc(part): part for row in stored for part in "/".join(row).split("/")}
        path = "".join(parts.get(nfc(part), part) for part in re.split("([/:])", path))
    rows = db.execute(
        """select source || ':' || path, ?1 in (path, source || ':' || path), id from (
            select source, path, id, kind != 'page' and type is not 'module' as is_inner, line, name from entries
            union all select source, path, entry_id, 1, line, name from texts)
        where ?1 = source || ':' || path or substr('/' || path, -length(?1) - 1) = '/' || ?1
            or (select substr('/' || folder || '/' || path, -length(?1) - 1) from sources where name = source)
                = '/' || ?1
        order by 2 desc, 1, is_inner, line, length(name), id""",
        (path,),
    ).fetchall()
    files = list(dict.fromkeys(row[0] for row in rows if row[1] == rows[0][1]))
    if len(files) > 1:
        raise Ambiguous(f'"{given}" could be any of {len(files)} files.', files)
    return str(rows[0][2]) if rows else None

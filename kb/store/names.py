"""From what a person typed to the entries of that name."""

import re
import sqlite3
from typing import NamedTuple

from kb.errors import Ambiguous, NotFound

_SHORTEST_TYPO = 4  # Every shorter word is one slip from some name.


class Named(NamedTuple):
    """An entry that has a name. These sort best first."""

    looseness: int  # 0: the whole name. 1: its ending. 2, 3: the same in another case. 4, 5: its letters. More: a typo.
    is_mapping: bool
    depth: int
    is_alias: bool
    is_lesser: bool  # A module, or an operator that no API joins.
    name: str
    id: str
    number: int


def letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def tidied(given: str) -> str:
    """A name as it is copied from code or prose: in backticks, or with a call's parentheses."""
    return re.sub(r"\(.*\)$", "", given.strip().strip("`")).replace("::", ".")


def named(db: sqlite3.Connection, given: str) -> list[Named]:
    """Entries whose name or alias ends as given, in any case and with any separators: "nn max pool 2d" will do."""
    given = tidied(given)
    words = [letters(word) for word in re.split(r"[\s.]+", given)][-12:]
    endings = {"".join(words[index:]) for index in range(len(words))} - {""}
    matches = (_match(given, row) for row in _with_letters(db, endings))
    return _best_of_each([match for match in matches if match])


def _with_letters(db: sqlite3.Connection, endings: set[str]) -> list[Named]:
    rows = db.execute(
        f"""select kind = 'mapping', alias, type in ('module', 'operator') is 1, names.name, id, number
        from names join entries on id = entry_id where letters in ({",".join("?" * len(endings))})""",
        tuple(endings),
    )
    return [Named(0, row[0], row[3].count("."), *row[1:]) for row in rows]


def _match(given: str, row: Named) -> Named | None:
    name, parts = row.name, row.name.split(".")
    has_letters = any(letters("".join(parts[index:])) == letters(given) for index in range(len(parts)))
    tests = (
        name == given,
        name.endswith(f".{given}"),
        name.casefold() == given.casefold(),
        name.casefold().endswith(f".{given.casefold()}"),
        has_letters and name.endswith("_") == given.endswith("_"),  # `fill_` is another API than `fill`.
        has_letters,
    )
    return row._replace(looseness=tests.index(True)) if any(tests) else None


def _best_of_each(matches: list[Named]) -> list[Named]:
    best: dict[str, Named] = {}
    for match in sorted(matches):
        best.setdefault(match.id, match)
    return list(best.values())


def mistyped(db: sqlite3.Connection, given: str, slips: int | None = None) -> list[Named]:
    """Entries whose name ends nearly as given: one slip away, or two for a long name."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    given = tidied(given)
    last = letters(given.rpartition(".")[2])
    if len(given) < _SHORTEST_TYPO or not last:
        return []
    slips = slips or (1 if len(given) < 9 else 2)
    lengths = (len(last) - slips, len(last) + slips)
    known = [
        row[0]
        for row in db.execute("select distinct letters from names where length(letters) between ? and ?", lengths)
    ]
    near = process.extract(last, known, scorer=OSA.distance, score_cutoff=slips, limit=50)
    matches = []
    for row in _with_letters(db, {found[0] for found in near}):
        ending = ".".join(row.name.split(".")[-given.count(".") - 1 :])
        distance = OSA.distance(letters(given), letters(ending))
        if distance <= slips:
            exactly = OSA.distance(given, ending) <= distance
            matches.append(row._replace(looseness=7 + 2 * distance - exactly))
    return _best_of_each(matches)


def starting(db: sqlite3.Connection, prefix: str, limit: int) -> list[str]:
    """Names that start so, or failing those, whose last part does."""
    bounds = (prefix.casefold(), prefix.casefold() + "\U0010ffff")
    found: list[str] = []
    for column in ("folded", "last"):
        query = (
            f"select distinct name from names where {column} >= ? and {column} < ? order by length(name), name limit ?"
        )
        found = found or [row[0] for row in db.execute(query, (*bounds, limit))]
    return found


def near_names(db: sqlite3.Connection, name: str, kind: str | None = None) -> list[str]:
    """What the person may have meant: a slip, the same last part elsewhere, or a longer name."""
    last = tidied(name).rpartition(".")[2]
    close = [*mistyped(db, name, 2), *named(db, last), *mistyped(db, last)]
    found = [match.name for match in close if kind is None or match.is_mapping == (kind == "mapping")]
    return list(dict.fromkeys([*found, *(starting(db, name, 5) if name and not kind else [])]))[:5]


def resolve(db: sqlite3.Connection, given: str) -> str:
    """The id of the entry with that id, name, ending, alias or path."""
    if db.execute("select 1 from entries where id = ?", (given,)).fetchone():
        return given
    matches = named(db, given)
    if (not matches or matches[0].looseness > 1) and (other := _by_path(db, given) or _inherited(db, tidied(given))):
        return other
    if not matches:
        raise NotFound(f'no entry is named "{given}".', near_names(db, given))
    # Of names that end alike, the shortest is the one that people mean: nn.Conv2D, not sparse.nn.Conv2D.
    tied = [match for match in matches if match[:5] == matches[0][:5]]
    if len({match.name for match in tied}) > 1:
        raise Ambiguous(f'"{given}" could be any of {len(matches)} entries.', [match.name for match in matches])
    return matches[0].id


def _inherited(db: sqlite3.Connection, given: str) -> str | None:
    owner, _, member = given.rpartition(".")
    for match in named(db, owner)[:1]:
        found = db.execute(
            """select n.entry_id from relations r join entries base on base.id = r.other_id
            join names n on n.folded = lower(base.name || '.' || ?2) and n.name = base.name || '.' || ?2
            where r.entry_id = ?1 and r.kind = 'base' order by r.position""",
            (match.id, member),
        ).fetchone()
        return str(found[0]) if found else None
    return None


def _by_path(db: sqlite3.Connection, given: str) -> str | None:
    """Takes PATH, SOURCE:PATH, the end of a path, or the end of the file's whole path."""
    path = given.replace("\\", "/").removeprefix("./")
    rows = db.execute(
        """select source || ':' || path, ?1 in (path, source || ':' || path), id from (
            select source, path, id, kind != 'page' and type is not 'module' as is_inner, line from entries
            union all select source, path, entry_id, 1, line from texts)
        where ?1 = source || ':' || path or substr('/' || path, -length(?1) - 1) = '/' || ?1
            or (select substr('/' || folder || '/' || path, -length(?1) - 1) from sources where name = source)
                = '/' || ?1
        order by 2 desc, 1, is_inner, line, id""",
        (path,),
    ).fetchall()
    files = list(dict.fromkeys(row[0] for row in rows if row[1] == rows[0][1]))
    if len(files) > 1:
        raise Ambiguous(f'"{given}" could be any of {len(files)} files.', files)
    return str(rows[0][2]) if rows else None

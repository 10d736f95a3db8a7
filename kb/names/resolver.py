"""What a name refers to. Look-ups, search, links, the audit and porting all ask here, so they agree."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kb.names.dotted import (
    depth,
    dotted,
    ending,
    ends_with,
    last_part,
    library_of,
    owner_of,
    parts,
    prefixes,
    split_first,
    split_last,
    with_owner,
)
from kb.names.languages import PYTHON, inherits_members
from kb.names.table import Name, NameTable, letters

_SHORTEST_TYPO = 4  # Every shorter word is one typo away from some name.
_LONG_NAME = 9  # From here on, a name may have two typos.
_MOST_PARTS = 32
_ASIDE = r"(?:^|\.)_?(?:tests?|testing|test_?utils?|v1|legacy|compat|deprecated)\."
WHOLE, ENDING = 0, 1


class Match(NamedTuple):
    """An entry that has a name like the one given."""

    looseness: int  # WHOLE or ENDING. 2, 3: the same in another case. 4, 5: only its letters. More: with typos.
    row: Name
    is_respelled: bool = False  # It has other separators than were typed, as `Vec::new` has for `Vec.new`.

    @property
    def rank(self) -> tuple[int, ...]:
        """The order of matches, lowest first. Of names that end alike, people mean the shortest."""
        row = self.row
        closeness = self.looseness, row.is_mapping, self.is_respelled
        return *closeness, row.is_internal, depth(row.name), row.age, row.is_alias, row.type in ("module", "operator")


def likeliest(matches: Sequence[Match], deprecated: Collection[str]) -> list[Match]:
    """The one that is meant, or else each that may be: what ranks alike, and the best of each other library.

    Of equally close matches, test helpers, old copies and the `deprecated`, which are own names, come last."""

    def standing(match: Match) -> tuple[object, ...]:
        row = match.row
        return *match.rank[:4], row.own_name in deprecated or bool(re.search(_ASIDE, row.name))

    ranked = sorted(matches, key=standing)
    level = [match for match in ranked if standing(match) == standing(ranked[0])]
    rivals: dict[str, Match] = {}
    for match in level:
        if match.row.language == PYTHON and is_member(match.row) <= is_member(level[0].row) and not match.row.age:
            rivals.setdefault(library_of(match.row.own_name), match)
    tied = [match for match in level if match.rank == level[0].rank]
    return list(dict.fromkeys([*tied, *(rivals.values() if len(rivals) > 1 else ())]))


def tidied(given: str) -> str:
    """The dotted form of a name that is copied from code or prose: in backticks, or with a call's parentheses."""
    return dotted(_bare(given)).replace("::", ".")


def _bare(given: str) -> str:
    return re.sub(r"\(.*\)$", "", given.strip().strip("`"))


def allowed_typos(typed: str) -> int:
    if len(typed) < _SHORTEST_TYPO:
        return 0
    return 1 if len(typed) < _LONG_NAME else 2


class Resolver:
    def __init__(self, table: NameTable) -> None:
        self._table = table

    def api(self, name: str, source: str | None = None, language: str | None = None) -> Name | None:
        """The API that code would reach by this qualified name, which may go through an alias or be inherited.

        Of several versions, that of `source` is taken, and otherwise the newest. Of several languages, that of
        `language` is taken, and otherwise Python. The result has the name that was asked for, and the entry's own.
        """
        found = self._called(name, source, language)
        if found and (not found.age or found.source == source):
            return found
        owner_name, _, member = split_last(name)
        owner = self.api(owner_name, source, language) if 0 < depth(name) < _MOST_PARTS else None
        return (self._member(owner, member) if owner else None) or found

    def api_in_scope(self, name: str, scope: str | None) -> Name | None:
        """The API that Sphinx finds for a cross-reference: as written, then inside the class and each module around."""
        scopes = [scope, *prefixes(scope)] if scope else []
        return next(filter(None, map(self.api, [name, *(f"{outer}.{name}" for outer in scopes)])), None)

    def apis_ending_in(self, end: str) -> list[Name]:
        """Every name of an API whose last parts are exactly these."""
        rows = self._table.ending_in([letters(last_part(end))])
        return [row for row in rows if not row.is_mapping and ends_with(row.name, end)]

    def bases(self, entry_id: str) -> Sequence[str]:
        return self._table.bases(entry_id)

    def matches(self, typed: str) -> list[Match]:
        """The entries that a person may mean, best first.

        The end of a name will do, in any case and with any separators ("nn max pool 2d"), as will a usual short form
        (`pd.read_csv`) and an inherited member (`Linear.forward`). `c:open` asks for a name in one language.
        """
        language, colon, name = typed.strip().partition(":")
        in_any = self._as_written(name) if colon and language.isalnum() and name[:1] not in ": " else ()
        return [match for match in in_any if match.row.language == language] or self._as_written(typed)

    def _as_written(self, typed: str) -> list[Match]:
        written, given = _bare(typed), tidied(typed)
        found = self._matches(given)
        return _best_of_each(_with_spelling(match, written) for match in found) if "." in given else found

    def _matches(self, given: str) -> list[Match]:
        found = self._alike(given)
        if found and found[0].looseness <= ENDING and not (found[0].row.is_mapping or found[0].row.age):
            return found
        first, dot, rest = split_first(given)
        reached = [Match(WHOLE, row) for long in self._table.long_forms(first) for row in self._all(long + dot + rest)]
        owner, _, member = split_last(given)
        if owner and not reached and " " not in given and depth(given) < _MOST_PARTS:
            owners = [match for match in self._matches(owner) if not match.row.is_mapping]
            members = ((match, self._member(match.row, member)) for match in owners[:3])
            reached = [Match(match.looseness, row) for match, row in members if row]
        return _best_of_each([*found, *reached])

    def mistyped(self, typed: str, typos: int | None = None) -> list[Match]:
        """The entries whose name ends nearly as given, best first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        given = tidied(typed)
        last = letters(last_part(given))
        if not allowed_typos(given) or not last:
            return []
        typos = typos or allowed_typos(given)
        known = self._table.spellings(len(last) - typos, len(last) + typos)
        near = process.extract(last, known, scorer=OSA.distance, score_cutoff=typos, limit=50)
        first, dot, rest = split_first(given)
        forms = [given, *(f"{long}.{rest}" for long in (self._table.long_forms(first) if dot else ()))]
        rows = self._table.ending_in({found[0] for found in near})
        matches = []
        for form in forms:
            count = depth(form) + 1
            by_ending = defaultdict(list)
            for row in rows if dot else _shortest_names(rows):
                by_ending[".".join(parts(row.name)[-count:])].append(row)
            for end, alike in by_ending.items():
                distance = OSA.distance(letters(form), letters(end))
                if distance <= typos:
                    looseness = 7 + 2 * distance - (OSA.distance(form, end) <= distance)
                    matches += [Match(looseness, row) for row in alike]
        return _best_of_each(matches)

    def inherited_as(self, row: Name) -> str | None:
        """A member's name in the class through which it was reached, if that is not its own."""
        member = last_part(row.name)
        if row.is_mapping or not row.is_alias or member != last_part(row.own_name):
            return None
        asked, own = (self.api(owner_of(name), row.source, row.language) for name in (row.name, row.own_name))
        is_other_class = (
            asked
            and own
            and asked.id != own.id
            and all(inherits_members(one.type, one.language) for one in (asked, own))
        )
        return with_owner(row.own_name, asked.own_name) if asked and is_other_class else None

    def near(self, typed: str) -> list[Match]:
        """What to suggest for a name that nothing has: one with a typo, or its last part elsewhere."""
        last = last_part(tidied(typed))
        return [*self.mistyped(typed, 2), *self._alike(last), *self.mistyped(last)]

    def _called(self, name: str, source: str | None, language: str | None) -> Name | None:
        def rank(row: Name) -> tuple[int, ...]:
            is_other_language = _language(row) != (language or PYTHON)
            spelling = (is_other_language, row.name != name) if language else (row.name != name, is_other_language)
            # `from .scan import scan` leaves a module and a function of one name, and Python reaches the function.
            return *spelling, row.source != source and row.age, row.type == "module", row.is_alias

        apis = [row for row in self._table.called(name) if not row.is_mapping]
        return min(apis, key=rank) if len(apis) > 1 else next(iter(apis), None)

    def _member(self, owner: Name, member: str) -> Name | None:
        for holder in (owner.own_name, *self._table.bases(owner.id)):
            found = self._called(f"{holder}.{member}", owner.source, owner.language)
            # What only another version or language has is no member of this one.
            if found and found.age == owner.age and _language(found) == _language(owner):
                return found._replace(name=with_owner(found.name, owner.name))
        return None

    def _all(self, name: str) -> Sequence[Name]:
        return [*filter(None, [self.api(name)]), *self._table.called(name)]

    def _alike(self, given: str) -> list[Match]:
        words = [letters(word) for word in re.split(r"[\s.]+", given)][-12:]
        endings = {"".join(words[index:]) for index in range(len(words))} - {""}
        wanted = letters(given)
        own = self._table.ending_in(endings & {wanted})
        rows = [*(own if "." in given else _shortest_names(own))]
        rows += [row for row in self._table.ending_in(endings - {wanted}) if _ends_in_letters(row.name, wanted)]
        return _best_of_each(Match(_looseness(given, dotted(row.name)), row) for row in rows)


def is_member(row: Name) -> bool:
    return row.type in ("method", "property") or last_part(owner_of(row.name))[:1].isupper()


def _language(row: Name) -> str:
    """An option or a term has no language, and shares Python's names."""
    return row.language or PYTHON


def _with_spelling(match: Match, written: str) -> Match:
    end = ending(match.row.name, depth(written) + 1)
    return match._replace(is_respelled=any((sign in end) != (sign in written) for sign in ("::", "#")))


def _ends_in_letters(name: str, wanted: str) -> bool:
    """Whether its last parts, some or all, have just these letters."""
    for part in map(letters, reversed(parts(name))):
        if part == wanted or not wanted.endswith(part):
            return part == wanted
        wanted = wanted.removesuffix(part)
    return False


def _looseness(given: str, name: str) -> int:
    """The looseness of a name that ends in the letters of the one given."""
    if name == given:
        return WHOLE
    if name.endswith(f".{given}"):
        return ENDING
    name, given = name.casefold(), given.casefold()
    if name == given:
        return 2
    if name.endswith(f".{given}"):
        return 3
    return 4 if name.endswith("_") == given.endswith("_") else 5  # `fill_` is another API than `fill`.


def _shortest_names(rows: Iterable[Name]) -> list[Name]:
    """The best of each entry's names that have one last part. The others matter only to a dotted name."""
    best: dict[tuple[str, str], tuple[int, bool, Name]] = {}
    for row in rows:
        key, ranked = (row.id, last_part(row.name)), (depth(row.name), row.name != row.own_name, row)
        if key not in best or ranked < best[key]:
            best[key] = ranked
    return [row for _, _, row in best.values()]


def _best_of_each(matches: Iterable[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: (match.rank, match.row.name, match.row.id)):
        best.setdefault(match.row.id, match)
    return list(best.values())

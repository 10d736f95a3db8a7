"""A query's hits."""

import re
import sqlite3
import sys
from functools import partial
from typing import Any, NamedTuple

from kb.index.analysis import HINT, RUN, is_cjk_run, term
from kb.index.fields import body_terms
from kb.model.results.hits import Hit, SearchResult
from kb.names.dotted import depth, last_part, library_of
from kb.search import ranking
from kb.search.meaning import Meaning
from kb.search.messages import pasted_message
from kb.search.parsing import parse_query
from kb.search.query import QUESTION_WORDS, query_terms
from kb.search.retrieval import Matches, retrieve
from kb.search.snippets import Snippets
from kb.search.spelling import is_acronym
from kb.store import index, names, vectors
from kb.store.filters import Condition, all_of, among, newest
from kb.store.summaries import summaries, versions

_SENTENCE = 3  # Words, of which Chinese has one for every two characters.
_FILE_NAME = re.compile(r".+\.(?:pyi?|md|rst|txt|html|css|[jt]s|json|ya?ml|toml|ini|cfg|sh|[ch](?:pp)?|rs|go)")
_TRY_MEANING = "To find entries by their meaning too, run `kb meaning`."


class Request(NamedTuple):
    text: str
    condition: Condition | None
    names_source: bool  # Whether the condition does.
    meaning: Meaning | None  # None for a search by words alone.
    folds: bool = False  # Whether a page and its translations are one hit.


def search(
    db: sqlite3.Connection, request: Request, lang: str | None, only: list[str], limit: int, offset: int
) -> SearchResult:
    """A page of hits, with summaries in `lang` where they can be. `only` limits the snippets' languages."""
    matches = find_matches(db, request)
    scored = ranking.scores(matches)
    # A browser checks phrases only in the first hits, so with operators it could not tell which translation to keep.
    if lang and request.folds and not matches.has_operators:
        ranking.fold_translations(db, scored, lang)
    page = ranking.page(db, scored, limit, offset)
    terms = matches.terms
    snippets = Snippets(terms, lang)
    hits = []
    for entry, (_, number, score) in zip(summaries(db, [row.id for row in page], lang), page, strict=True):
        own = {found: matches.postings[found] for found in terms if matches.postings[found].levels[number]}
        if raised := next((row for row in matches.raisers if row.number == number), None):
            best = snippets.of_summary(f"{raised.exception}: {raised.text}".removeprefix(": "))
            if last_part(raised.raised_in) != last_part(raised.name):
                best = best._replace(section=f"in {raised.raised_in}")
        elif number in matches.names or not own:
            best = snippets.of_summary(entry.summary)
        else:
            best = snippets.best(db, entry, number, own, only)
        found: dict[str, Any] = vars(entry) | _name(db, matches, number) | {"url": best.url or entry.url}
        found |= {"section": best.section, "anchor": best.anchor, "lang": best.lang, "versions": versions(db, entry.id)}
        hits.append(Hit(**found, snippet=best.text, highlights=best.highlights, score=round(score, 3)))
    notice = request.meaning.take_notice() if request.meaning else None
    if not notice and (module := _absent_module(db, matches)):
        notice = f"the standard library's {module} is not searched. To add it, run `kb add {module}`."
    elif limit and not offset and not vectors.model(db) and _found_little(db, matches, page):
        notice = f"{_not_found(matches) or 'no entry has most of these words.'} {_TRY_MEANING}"
    elif hits and not notice:
        notice = _not_found(matches)
    return SearchResult(request.text, len(scored), hits, matches.corrected, notice)


def matching(db: sqlite3.Connection, request: Request) -> Condition:
    return among(find_matches(db, request).numbers)


def find_matches(db: sqlite3.Connection, request: Request) -> Matches:
    pasted = pasted_message(db, request.text)
    query, meaning = parse_query(db, pasted.words if pasted else request.text), request.meaning
    query = query._replace(names_source=query.names_source or request.names_source)
    matches = retrieve(db, query, request.condition, partial(meaning.similar, db) if meaning else None)
    if not pasted:
        return matches
    where = all_of([request.condition, query.condition, None if query.names_source else newest(db)])
    numbers = matches.numbers | index.meeting(db, where, [*pasted.explaining, *(row.number for row in pasted.raisers)])
    return matches._replace(numbers=numbers, corrected=None, raisers=pasted.raisers, explaining=pasted.explaining)


def _name(db: sqlite3.Connection, matches: Matches, number: int) -> dict[str, str]:
    """The fields that show an inherited member in the class that was asked for."""
    match = matches.names.get(number)
    is_asked = match and depth(matches.words)
    name = names.resolver(db).inherited_as(match.row) if match and is_asked else None
    return {"name": name, "title": name} if name else {}


def _absent_module(db: sqlite3.Connection, matches: Matches) -> str | None:
    """A module of the standard library that starts a dotted name in the query, or is a word that no entry has.

    In a sentence, a word such as "select" or "time" is only English.
    """
    words = [] if matches.names or matches.raisers else RUN.findall(matches.typed)
    for word in (word for word in words if not _FILE_NAME.fullmatch(word)):
        is_module = (module := library_of(word)) in sys.stdlib_module_names and module != "this"
        is_meant = is_module and (depth(word) or (len(words) < _SENTENCE and not index.has_term(db, term(word))))
        if is_meant and not names.starting(db, f"{module}.", 1) and names.has_python(db):
            return module
    return None


def _not_found(matches: Matches) -> str | None:
    """A notice of the words that no hit has. A model reads ordinary words, so beside one only acronyms count."""
    if matches.raisers or all(found in matches.postings or found[0] == HINT for found in matches.weights):
        return None
    words = [run for run in RUN.findall(matches.words) if is_acronym(run) or not (matches.similar or is_cjk_run(run))]
    words = [word for word in words if f"{word.lower()}*" not in matches.weights]  # That one was completed.
    terms = {word: set(query_terms(word)) - QUESTION_WORDS for word in words}
    missing = [f'"{word}"' for word, own in terms.items() if own and own.isdisjoint(matches.postings)]
    return f"no entry has {' or '.join(missing)}." if missing and not matches.names else None


def _found_little(db: sqlite3.Connection, matches: Matches, page: list[ranking.Ranked]) -> bool:
    """Whether the query is a sentence, and none of its first hits has half of its terms."""
    terms = [found for found in query_terms(matches.words) if not found.endswith("*")]
    words = len(matches.words.split()) + sum(map(is_cjk_run, terms)) // 2
    if matches.names or matches.raisers or words < _SENTENCE or len(terms) < 2:
        return False
    bodies = (body_terms(index.packed_terms(db, hit.number)) for hit in page[:3])
    return not any(2 * sum(f" {found} ".encode() in body for found in terms) > len(terms) for body in bodies)

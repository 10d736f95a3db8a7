"""The store gives back the records that it was given."""

import dataclasses
import tempfile
import types
from collections import deque
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

from hypothesis import given, settings
from hypothesis import strategies as st

from kb.model.record import replace
from kb.model.records import Branch, Category, Corpus, Entry, Listing, Problem
from kb.store.connections import reading
from kb.store.corpus import read_corpus
from kb.store.writer import Inputs, writing

PLAIN = {
    str: st.sampled_from(["", "a", "a.b", "学习率", 'it\'s "x"\n', "007", "null", "[1]"]),
    int: st.integers(0, 99),
    float: st.floats(0, 1),
}


def values_of(kind):
    """Any value of a type. Every field of a record is filled in, so one that is added later is covered too."""
    if dataclasses.is_dataclass(kind) or hasattr(kind, "__struct_fields__"):
        return st.builds(kind, **{name: values_of(hint) for name, hint in get_type_hints(kind).items()})
    if get_origin(kind) is types.UnionType:
        return st.one_of(map(values_of, get_args(kind)))
    if get_origin(kind) is tuple and get_args(kind)[-1] is ...:
        return st.lists(values_of(get_args(kind)[0]), max_size=2).map(tuple)
    if get_origin(kind) is tuple:
        return st.tuples(*map(values_of, get_args(kind)))
    return PLAIN[kind] if kind in PLAIN else st.from_type(kind)


def stored(corpus, ids=None):
    with tempfile.TemporaryDirectory() as folder:
        with writing(Path(folder, "kb.db")) as writer:
            inputs = Inputs("build", "code", (), ())
            writer.write(deque(corpus.entries), corpus, inputs, lambda work, items, _: map(work, items), full=True)
        with reading(Path(folder, "kb.db")) as db:
            found = read_corpus(db, ids)
    return replace(found, entries=tuple(sorted(found.entries, key=lambda entry: entry.id)))


def valid(entry, number):
    """Ids are distinct, and so are an entry's names."""
    aliases = tuple(dict.fromkeys(alias for alias in entry.aliases if entry.name and alias != entry.name))
    return replace(entry, id=f"id{number}", aliases=aliases)


@settings(max_examples=40)
@given(values_of(tuple[Entry, ...]), values_of(tuple[Listing, ...]), values_of(tuple[Problem, ...]))
def test_any_corpus_is_read_back_equal(entries, listings, problems):
    entries = tuple(valid(entry, number) for number, entry in enumerate(entries))
    categories = (
        Category(("Guide",), Branch.OUTLINE, tuple(entry.id for entry in reversed(entries)), "Start here."),
        Category(("Guide", "设计"), Branch.TAG, (), "", "design-doc", ("RFC",)),
    )
    corpus = Corpus(entries, categories, listings, problems)
    assert stored(corpus) == corpus
    assert stored(corpus, ["id1"]).entries == entries[1:]

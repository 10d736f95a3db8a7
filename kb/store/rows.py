"""Records as rows, in the column order of kb.store.schema."""

import json
from collections.abc import Iterator, Sequence

from kb.model.records import Category, Entry, Listing, Problem, Text
from kb.model.results.details import Param
from kb.store import mappings
from kb.store.names import letters

Row = tuple[object, ...]


def entry_rows(entry: Entry, number: int, digest: bytes) -> Iterator[tuple[str, Row]]:
    """Each with its table, parents first."""
    own = entry.id
    place = (entry.source, entry.path, entry.line, entry.url)
    described = (entry.kind.value, entry.name, entry.title, entry.summary, entry.type)
    yield "entries", (number, own, *described, *place, entry.native, digest)
    for name in dict.fromkeys([entry.name, *entry.aliases] if entry.name else []):
        last = name.casefold().rpartition(".")[2]
        yield "names", (own, name, name.casefold(), last, letters(last), name != entry.name)
    for position, pair in enumerate(entry.properties):
        yield "properties", (own, position, *pair)
    for position, relation in enumerate(entry.relations):
        yield "relations", (own, position, relation.kind, relation.entry_id)
    for position, signature in enumerate(entry.signatures):
        key = f"{own}.{position}"
        yield "signatures", (key, own, position, signature.text, signature.origin.value, signature.returns)
        yield from _param_rows("parameters", key, signature.params)
    for position, text in enumerate(entry.texts):
        yield from _text_rows(text, own, position)
    for position, comment in enumerate(entry.comments):
        said = (comment.author, comment.date, comment.url, comment.path, comment.line, comment.quote, comment.reply)
        yield "comments", (own, position, *said, comment.about, comment.markdown)
    for position, tag in enumerate(entry.taggings):
        yield "tags", (own, position, tag.tag, tag.by, tag.confidence, tag.sure, _json(tag.reasons))
    if entry.mapping:
        yield from mappings.rows(entry)


def _text_rows(text: Text, entry_id: str, position: int) -> Iterator[tuple[str, Row]]:
    key = f"{entry_id}.{position}"
    place = (text.source, text.lang, text.path, text.line, text.url)
    yield "texts", (key, entry_id, position, text.name, text.origin.value, *place, text.summary, text.returns)
    for index, part in enumerate(text.sections):
        yield "sections", (key, index, part.title, part.level, part.line, part.anchor, part.plain, part.markdown)
    yield from _param_rows("documented_parameters", key, text.params)
    for index, formula in enumerate(text.formulas):
        yield "formulas", (key, index, formula.latex, formula.line, formula.display)
    for index, link in enumerate(text.links):
        yield "links", (key, index, link.kind.value, link.target, link.line, link.entry_id, link.anchor, link.broken)


def _param_rows(table: str, owner: str, params: Sequence[Param]) -> Iterator[tuple[str, Row]]:
    for position, param in enumerate(params):
        yield table, (owner, position, param.name, param.type, param.default, param.description)


def category_rows(categories: Sequence[Category]) -> tuple[list[Row], list[Row]]:
    """The rows of `categories` and of `entry_categories`. Records of one path are merged, in their order."""
    records: dict[tuple[str, ...], list[Category]] = {}
    children: dict[tuple[str, ...], dict[tuple[str, ...], Category]] = {}
    for category in categories:
        records.setdefault(category.path, []).append(category)
        for depth in range(len(category.path)):
            children.setdefault(category.path[:depth], {}).setdefault(category.path[: depth + 1], category)
    rows: list[Row] = []
    members: list[Row] = []

    def add(path: tuple[str, ...], first: Category, parent: int | None) -> set[str]:
        rows.append(())
        number, own = len(rows), records.get(path, [])
        ids = dict.fromkeys(entry_id for record in own for entry_id in record.entry_ids)
        members.extend((number, position, entry_id) for position, entry_id in enumerate(ids))
        below = set(ids).union(*(add(*child, number) for child in children.get(path, {}).items()))
        slug = next((record.slug for record in own if record.slug), None)
        labels = _json([label for record in own for label in record.labels])
        introduction = next((record.introduction for record in own if record.introduction), "")
        named = (path[-1], _json(path), (own[0] if own else first).branch.value, slug, labels)
        rows[number - 1] = (number, parent, len(rows), *named, introduction, len(below))
        return below

    for top in children.get((), {}).items():
        add(*top, None)
    return rows, members


def listing_rows(listings: Sequence[Listing]) -> list[Row]:
    return [(n, x.source, x.path, x.line, x.kind.value, x.target, x.entry_id) for n, x in enumerate(listings, 1)]


def warning_rows(problems: Sequence[Problem]) -> list[Row]:
    return [(n, p.source or None, p.path, p.line, p.message) for n, p in enumerate(problems, 1)]


def _json(values: Sequence[str]) -> str:
    return json.dumps(values, ensure_ascii=False)

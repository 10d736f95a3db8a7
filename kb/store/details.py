"""One entry, with all that is joined to it."""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kb.model.apis import Origin, Param, Signature
from kb.model.results.details import Deprecation, Detail, EntryText, Related, Remark, TextLink, TextSection
from kb.model.results.summaries import Summary
from kb.names.dotted import folded, last_part, owner_of, with_owner
from kb.names.languages import PYTHON, inherits_members
from kb.store.fetch import fetch
from kb.store.format import decompressed
from kb.store.mappings import mappings_of
from kb.store.names import StoredNames, read_facts
from kb.store.summaries import SUMMARY, summaries, versions

_PARAMS = 'select *, default_value as "default" from parameters where signature_id = ? order by position'
_DOCUMENTED = 'select *, default_value as "default" from documented_parameters where text_id = ? order by position'


def detail(db: sqlite3.Connection, entry_id: str, lang: str | None) -> Detail:
    """One entry in full. Its texts in `lang` come first, and describe the parameters."""
    (entry,) = summaries(db, [entry_id], lang)
    names = [
        row[0] for row in db.execute("select name from names where entry_id = ? order by alias, name", (entry_id,))
    ]
    signatures = _distinct(_signatures(db, entry_id))
    facts = read_facts(db, entry_id)
    texts = _texts(db, entry_id, lang)
    properties: dict[str, list[str]] = {}
    for key, value in db.execute("select key, value from properties where entry_id = ? order by position", (entry_id,)):
        properties.setdefault(key, []).append(value)
    own = [row for row in texts if row[0].startswith(entry_id)]
    query = "select language, serial, version, deprecated_message, deprecated_since from entries where id = ?"
    language, serial, version, *deprecation = db.execute(query, (entry_id,)).fetchone()
    inherited = _inherited(db, entry, language, lang) if inherits_members(entry.type, language) else []
    return Detail(
        **vars(entry),
        aliases=names[1:],
        signatures=[signature.text for signature in signatures],
        params=_described(db, signatures[0] if signatures else None, [row[0] for row in own]),
        returns=next((row[1] for row in own if row[1]), None),
        texts=[_text(db, row[0]) for row in texts],
        mappings=mappings_of(db, entry_id, names),
        related=[*_related(db, entry_id, lang), *inherited],
        comments=_comments(db, entry_id),
        properties=facts.as_properties() if facts else properties,
        version=version,
        versions=versions(db, entry_id),
        deprecated=None if deprecation[0] is None else Deprecation(*deprecation),
        example=next((row[2] for row in texts if row[2]), None),
        language=language,
        serial=serial,
        forms=signatures,
        facts=facts,
    )


def as_inherited(entry: Detail, name: str) -> Detail:
    """A member under its name in a class that inherits it."""
    old = entry.title
    forms = tuple(signature.renamed(old, name) for signature in entry.forms)
    aliases = sorted({old, *entry.aliases} - {name})
    return replace(entry, name=name, title=name, aliases=aliases, signatures=[one.text for one in forms], forms=forms)


def _texts(db: sqlite3.Connection, entry_id: str, lang: str | None) -> list[Any]:
    return db.execute(
        """select id, returns, example from texts
        where entry_id in (select ?1 union select other_id from relations where entry_id = ?1 and kind = 'see')
        order by lang is not ?2, entry_id != ?1, entry_id, position""",
        (entry_id, lang),
    ).fetchall()


def _signatures(db: sqlite3.Connection, entry_id: str) -> list[Signature]:
    query = "select * from signatures where entry_id = ? order by position"
    return fetch(db, Signature, query, entry_id, params=lambda row: tuple(fetch(db, Param, _PARAMS, row["id"])))


def _distinct(signatures: Iterable[Signature]) -> tuple[Signature, ...]:
    """The signatures less those that a page only repeats, and an operator's, whose arguments are not the API's."""
    kept: dict[str, Signature] = {}
    for signature in signatures:
        others = [_param_names(other) for other in kept.values() if other.origin is not signature.origin]
        # A function that is also a method is written without its first parameter.
        repeats = any(_param_names(signature) in (names, names[1:]) for names in others)
        if not repeats and not (others and signature.origin is Origin.OPERATOR):
            kept.setdefault(signature.text, signature)
    return tuple(kept.values())


def _param_names(signature: Signature) -> list[str]:
    return [param.name.lstrip("*") for param in signature.params]


def _described(db: sqlite3.Connection, signature: Signature | None, text_ids: list[str]) -> list[Param]:
    """The signature's parameters, with what the texts say of each."""
    documented = [fetch(db, Param, _DOCUMENTED, text_id) for text_id in text_ids]
    if not signature:
        return next(filter(None, documented), [])
    params = []
    for param in signature.params:
        said = [other for text in documented for other in text if other.name.lstrip("*") == param.name.lstrip("*")]
        kind = param.type or next((other.type for other in said if other.type), None)
        description = next((other.description for other in said if other.description), param.description)
        params.append(replace(param, type=kind, description=description))
    if any(param.name.startswith("**") for param in params):  # Only a text names what that takes.
        others = next(filter(None, documented), [])
        params += [one for one in others if one.name.isidentifier() and one.name not in _param_names(signature)]
    return params


def _text(db: sqlite3.Connection, text_id: str) -> EntryText:
    query = "select title, level, line, anchor, plain, content from sections where text_id = ? order by position"
    markdown, sections = "", []
    for title, level, line, anchor, plain, content in db.execute(query, (text_id,)):
        own, tree = decompressed(content, plain)
        sections.append(TextSection(title, level, line, anchor, len(markdown), plain).with_tree(tree))
        markdown += own
    links = fetch(
        db,
        TextLink,
        """select case when kind = 'url' then '' when kind in ('mention', 'use') then 'py:' else kind || ':' end
        || target as href, entry_id as id, anchor from links where text_id = ? and entry_id is not null
        group by href order by min(position)""",
        text_id,
    )
    query = "select * from texts where id = ?"
    return fetch(db, EntryText, query, text_id, markdown=markdown, sections=sections, links=links)[0]


def _comments(db: sqlite3.Connection, entry_id: str) -> list[Remark]:
    """The review comments on an entry. A thread's text has a section for each comment, in the same order."""
    query = """select plain, content, c.*, c.entry_id as thread_id from comments c join texts t using (entry_id)
        join sections s on text_id = t.id and s.position = c.position
        where about_id = ? order by c.entry_id, c.position"""
    rows = zip(fetch(db, Remark, query, entry_id), db.execute(query, (entry_id,)), strict=True)
    return [comment.with_section(plain, decompressed(content, plain)[1]) for comment, (plain, content, *_) in rows]


def _related(db: sqlite3.Connection, entry_id: str, lang: str | None) -> list[Related]:
    rows = db.execute(
        f"""select relation, id, kind, coalesce(nullif(written, ''), name) as shown, title,
            {SUMMARY}, source, path, (select lang from texts where entry_id = e.id and relation = 'translation'),
            status
        from (
            select 0 as rank, position, kind as relation, other_id, written from relations where entry_id = ?1
            union select 1, 0, 'member', entry_id, '' from relations where other_id = ?1 and kind = 'owner'
            union select 2, 0, 'discussion', entry_id, '' from comments where about_id = ?1
            union select 2, 0, 'discusses', about_id, '' from comments where entry_id = ?1
            union select 3, 0, 'mentions', l.entry_id, '' from texts t cross join links l on text_id = t.id
                join entries other on other.id = l.entry_id
                where t.entry_id = ?1 and t.origin in ('page', 'thread') and other.kind in ('api', 'mapping')
            union select 4, 0, 'mentioned-by', t.entry_id, '' from links l cross join texts t on t.id = text_id
                where l.entry_id = ?1 and t.origin in ('page', 'thread')
            union select 4, 0, 'mentioned-by', entry_id, '' from relations where other_id = ?1 and kind = 'mentions'
        ) join entries e on id = other_id where id != ?1
        order by rank, position, status is null, coalesce(name, title), id""",
        (entry_id, lang),
    )
    return [Related(*row) for row in rows]


def _inherited(db: sqlite3.Connection, owner: Summary, language: str | None, lang: str | None) -> list[Related]:
    """The members that a class has from its ancestors, public or not, each under its name in this class."""
    query = f"""select n.name, id, e.name, kind, {SUMMARY}, source, path
        from names n cross join entries e on id = entry_id
        where folded > ?1 || '.' and folded < ?1 || '/' and kind = 'api'
        and age = (select age from entries where id = ?3) and coalesce(language, ?4) is ?4"""
    members: dict[str, Related | None] = {}
    for holder in (owner.title, *StoredNames(db).bases(owner.id)):
        for name, key, own_name, kind, *rest in db.execute(query, (folded(holder), lang, owner.id, language)):
            is_constructor = language not in (None, PYTHON) and last_part(name).lstrip("~") == last_part(holder)
            if owner_of(name) == holder and not is_constructor:
                shown = with_owner(name, owner.title)
                is_own = own_name == shown
                members.setdefault(shown, None if is_own else Related("inherited", key, kind, shown, shown, *rest))
    return [member for _, member in sorted(members.items()) if member]

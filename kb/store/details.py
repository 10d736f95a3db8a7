"""One entry, with all that is joined to it."""

import sqlite3
from dataclasses import replace
from typing import Any

from kb.model.results.details import (
    Deprecation,
    Detail,
    EntryText,
    Param,
    ParamKind,
    Related,
    Remark,
    TextLink,
    TextSection,
)
from kb.model.results.summaries import Summary
from kb.names.dotted import last_part, owner_of
from kb.store.format import decompressed
from kb.store.mappings import mappings_of
from kb.store.names import StoredNames
from kb.store.summaries import summaries, versions

_PARAM = "name, type, default_value, description, kind"


def detail(db: sqlite3.Connection, entry_id: str, lang: str | None) -> Detail:
    """Texts in `lang` come first, and describe the parameters."""
    (entry,) = summaries(db, [entry_id], lang)
    names = [
        row[0] for row in db.execute("select name from names where entry_id = ? order by alias, name", (entry_id,))
    ]
    signatures = db.execute(
        """select id, text, origin, (select group_concat(ltrim(name, '*')) from parameters where signature_id = s.id)
        from signatures s where entry_id = ? order by position""",
        (entry_id,),
    ).fetchall()
    texts = _texts(db, entry_id, lang)
    properties: dict[str, list[str]] = {}
    for key, value in db.execute("select key, value from properties where entry_id = ? order by position", (entry_id,)):
        properties.setdefault(key, []).append(value)
    own = [row for row in texts if row[0].startswith(entry_id)]
    query = "select version, deprecated_message, deprecated_since from entries where id = ?"
    version, *deprecation = db.execute(query, (entry_id,)).fetchone()
    return Detail(
        **vars(entry),
        aliases=names[1:],
        signatures=_distinct(signatures),
        params=_params(db, signatures[0][0] if signatures else None, [row[0] for row in own]),
        returns=next((row[1] for row in own if row[1]), None),
        texts=[_text(db, row[0], row[3:]) for row in texts],
        mappings=mappings_of(db, entry_id, names),
        related=[*_related(db, entry_id, lang), *(_inherited(db, entry, lang) if entry.type == "class" else ())],
        comments=_comments(db, entry_id),
        properties=properties,
        version=version,
        versions=versions(db, entry_id),
        deprecated=None if deprecation[0] is None else Deprecation(*deprecation),
        example=next((row[2] for row in texts if row[2]), None),
    )


def as_inherited(entry: Detail, name: str) -> Detail:
    """A member under its name in a class that inherits it."""
    old = entry.title
    signatures = [name + text.removeprefix(old) if text.startswith(old) else text for text in entry.signatures]
    aliases = sorted({old, *entry.aliases} - {name})
    return replace(entry, name=name, title=name, aliases=aliases, signatures=signatures)


def _texts(db: sqlite3.Connection, entry_id: str, lang: str | None) -> list[Any]:
    return db.execute(
        """select id, returns, example, name, origin, source, lang, path, line, url from texts
        where entry_id in (select ?1 union select other_id from relations where entry_id = ?1 and kind = 'see')
        order by lang is not ?2, entry_id != ?1, entry_id, position""",
        (entry_id, lang),
    ).fetchall()


def _distinct(signatures: list[Any]) -> list[str]:
    """Overloads stay. What a page only repeats goes, as does an operator's, whose arguments are not the API's."""
    kept: dict[str, tuple[str, str]] = {}
    for _, text, origin, params in signatures:
        names = f",{params or ''}"
        # A function that is also a method is written without its first parameter.
        repeats = any(
            first != origin and names in (known, "," + known[1:].partition(",")[2]) for first, known in kept.values()
        )
        if not repeats and (origin != "operator" or signatures[0][2] == origin):
            kept.setdefault(text, (origin, names))
    return list(kept)


def _params(db: sqlite3.Connection, signature_id: str | None, text_ids: list[str]) -> list[Param]:
    """The signature says which there are; the texts say what they mean."""
    query = f"select {_PARAM} from documented_parameters where text_id = ? order by position"
    documented = [[_param(*row) for row in db.execute(query, (text_id,))] for text_id in text_ids]
    if not signature_id:
        return next(filter(None, documented), [])
    params = []
    for row in db.execute(f"select {_PARAM} from parameters where signature_id = ? order by position", (signature_id,)):
        param = _param(*row)
        said = [other for text in documented for other in text if other.name.lstrip("*") == param.name.lstrip("*")]
        kind = param.type or next((other.type for other in said if other.type), None)
        description = next((other.description for other in said if other.description), param.description)
        params.append(replace(param, type=kind, description=description))
    return params


def _param(name: str, type: str | None, default: str | None, description: str | None, kind: str | None) -> Param:
    return Param(name, type, default, description, ParamKind(kind) if kind else None)


def _text(db: sqlite3.Connection, text_id: str, head: tuple[object, ...]) -> EntryText:
    query = "select title, level, line, anchor, plain, content from sections where text_id = ? order by position"
    markdown, sections = "", []
    for title, level, line, anchor, plain, content in db.execute(query, (text_id,)):
        own, tree = decompressed(content, plain)
        sections.append(TextSection(title, level, line, anchor, len(markdown), plain).with_tree(tree))
        markdown += own
    links = db.execute(
        """select case kind when 'url' then '' when 'mention' then 'py:' else kind || ':' end || target as href,
        entry_id, anchor from links where text_id = ? and entry_id is not null group by href order by min(position)""",
        (text_id,),
    )
    fields: list[Any] = [*head, markdown, sections, [TextLink(*link) for link in links]]
    return EntryText(*fields)


def _related(db: sqlite3.Connection, entry_id: str, lang: str | None) -> list[Related]:
    rows = db.execute(
        """select relation, id, kind, name, title, coalesce((
            select summary from texts where entry_id = e.id and lang = ?2 and summary != '' order by position
        ), summary), source, path from (
            select 0 as rank, position, kind as relation, other_id from relations where entry_id = ?1
            union select 1, 0, 'member', entry_id from relations where other_id = ?1 and kind = 'owner'
            union select 2, 0, 'discussion', entry_id from comments where about_id = ?1
            union select 2, 0, 'discusses', about_id from comments where entry_id = ?1
            union select 3, 0, 'mentions', l.entry_id from texts t cross join links l on text_id = t.id
                join entries other on other.id = l.entry_id
                where t.entry_id = ?1 and t.origin in ('page', 'thread') and other.kind in ('api', 'mapping')
            union select 4, 0, 'mentioned-by', t.entry_id from links l cross join texts t on t.id = text_id
                where l.entry_id = ?1 and t.origin in ('page', 'thread')
        ) join entries e on id = other_id where id != ?1 order by rank, position, coalesce(name, title), id""",
        (entry_id, lang),
    )
    return [Related(*row) for row in rows]


def _inherited(db: sqlite3.Connection, owner: Summary, lang: str | None) -> list[Related]:
    """The members that a class has from its ancestors, public or not, each under its name in this class."""
    query = """select n.name, id, e.name, kind, coalesce((
            select summary from texts where entry_id = e.id and lang = ?2 and summary != '' order by position
        ), summary), source, path from names n cross join entries e on id = entry_id
        where folded > ?1 || '.' and folded < ?1 || '/' and kind = 'api'
        and age = (select age from entries where id = ?3)"""
    members: dict[str, Related | None] = {}
    for holder in (owner.title, *StoredNames(db).bases(owner.id)):
        for name, key, own_name, kind, *rest in db.execute(query, (holder.casefold(), lang, owner.id)):
            if owner_of(name) == holder:
                shown = f"{owner.title}.{last_part(name)}"
                is_own = own_name == shown
                members.setdefault(shown, None if is_own else Related("inherited", key, kind, shown, shown, *rest))
    return [member for _, member in sorted(members.items()) if member]


def _comments(db: sqlite3.Connection, entry_id: str) -> list[Remark]:
    rows = db.execute(
        """select entry_id, author, date, url, line, quote, reply, markdown from comments
        where about_id = ? order by entry_id, position""",
        (entry_id,),
    )
    return [replace(Remark(*row), reply=bool(row[6])) for row in rows]

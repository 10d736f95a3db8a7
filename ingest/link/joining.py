"""Each entry as its own drafts describe it, and the interface that it shows to the others."""

from collections import defaultdict
from collections.abc import Sequence

from kb.digest import digest
from kb.ingest.kept import LastBuild
from kb.ingest.link.apis import joined_api
from kb.ingest.link.deprecations import stated_deprecation
from kb.ingest.link.drafts import Head
from kb.ingest.link.groups import Group, grouped
from kb.ingest.link.interfaces import interface_of
from kb.ingest.link.mappings import alias_draft, with_correction
from kb.ingest.link.operators import renamed
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.threads import merge_thread
from kb.model.record import replace
from kb.model.records import Draft, Entry, Kind, LinkKind, Text


class Joined:
    def __init__(self, read_sources: Sequence[ReadSource], marks: Sequence[str], last: LastBuild) -> None:
        self._sources = {read.source.name: read for read in read_sources}
        self._entries: dict[str, Entry] = {}
        self._groups = last.kept(f"{marks}: groups", Group)
        self.interfaces = last.kept(f"{marks}: interfaces", Entry)
        users = last.kept(f"{marks}: users", dict[str, list[str]])  # By file and draft, the entries that it is in.
        files = last.kept(f"{marks}: files", bytes)
        files.put("", digest([(name, list(read.readings)) for name, read in self._sources.items()]))
        is_regrouped = bool(files.changed) or any(read.drafts.heads.changed for read in read_sources)
        if is_regrouped:
            groups = grouped(read_sources, marks)
            self._groups.replace(groups)
            users.replace(_users(groups))
            del groups
        self.changed = set(self._groups.changed)  # The ids of the entries that are new, different or gone.
        for name, read in self._sources.items():
            for path, keys in read.drafts.edited.items():
                own = users.get(f"{name}:{path}", {})
                self.changed.update(entry_id for key in keys for entry_id in own.get(key, ()))
        for key in self._groups:
            if key in self.changed:
                self._entries[key], ranks = self._join(key)
                self.interfaces.put(key, interface_of(self._entries[key], self._sources, ranks))
        if is_regrouped:
            self.interfaces.arrange(self._groups)
        self.is_reshaped = is_regrouped or bool(self.interfaces.changed)
        if len(self._entries) == len(self._groups):  # No draft will be asked for again.
            for read in read_sources:
                read.drafts.release(read.readings)
        users.release()
        self._groups.release()

    def __getitem__(self, key: str) -> Entry:
        if key not in self._entries:
            self._entries[key], _ = self._join(key)
        return self._entries[key]

    def release(self) -> None:
        self._entries.clear()

    def _join(self, key: str) -> tuple[Entry, dict[tuple[str, str, int], int]]:
        """The entry, and by its source, path and line the rank of each text in its file."""
        group = self._groups[key]
        first, drafts = group.heads[0], [self._draft(head) for head in group.heads]
        if first.kind is Kind.API:
            sourced = [(head.source, draft) for head, draft in zip(group.heads, drafts, strict=True)]
            entry = joined_api(key, group, sourced)
        elif first.kind is Kind.THREAD:
            entry = _entry(key, first.source, merge_thread(drafts))
        else:
            if first.mapping and first.mapping.alias_of:
                alias = alias_draft(drafts[0], self._draft(group.alias_of) if group.alias_of else None)
                drafts = [self._sources[first.source].drafts.addressed(alias)]
            entry = _entry(key, first.source, with_correction(drafts[0], group.libraries))
        pairs = zip(group.heads, drafts, strict=True)
        return entry, {(head.source, d.text.path, d.text.line): head.rank for head, d in pairs if d.text}

    def _draft(self, head: Head) -> Draft:
        """A draft, with what the grouping has changed in its head."""
        draft = self._sources[head.source].drafts.of(head)
        if draft.type == "operator" and head.title != draft.title:
            draft = renamed(draft, head.title)
        if head.borrowed and not head.origin and not head.has_signatures:
            draft = replace(draft, text=None, signatures=())
        return draft if draft.language == head.language else replace(draft, language=head.language)


def _users(groups: dict[str, Group]) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for key, group in groups.items():
        for head in (*group.heads, group.alias_of) if group.alias_of else group.heads:
            found[f"{head.source}:{head.file}"].setdefault(head.key, []).append(key)
    return found


def _entry(key: str, source: str, draft: Draft) -> Entry:
    text = draft.text
    return Entry(
        id=key,
        kind=draft.kind,
        name=draft.name,
        title=source if draft.title == "index" and "/" not in draft.path else draft.title,
        summary=text.summary if text else "",
        source=source,
        path=draft.path,
        line=draft.line,
        url=text.url if text else None,
        aliases=draft.aliases,
        signatures=draft.signatures,
        texts=(text,) if text else (),
        properties=draft.properties,
        mapping=draft.mapping,
        comments=draft.comments,
        unpublished=draft.unpublished,
        deprecated=stated_deprecation([text]) if text and draft.kind is Kind.PAGE and _is_one_topic(text) else None,
    )


def _is_one_topic(page: Text) -> bool:
    """On a page that describes APIs, a notice is about those, and they have it."""
    return not any(link.kind is LinkKind.API and not link.column for link in page.links)

"""The layout of a comparison of two versions: the changes under their kinds, the breaking ones first."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from kb.model.results.changes import Change, ChangeKind, ChangeUse, Diff
from kb.names.dotted import owner_of
from kb.render.blocks import Block, Group, Heading, Item, Note, Paragraph, Span
from kb.render.terminal import counted

_TITLES = {
    ChangeKind.REMOVED: "Removed",
    ChangeKind.CALL_CHANGED: "Called differently",
    ChangeKind.DEFAULT_CHANGED: "Changed defaults",
    ChangeKind.NOT_SEEN: "Not known: these are not in the source, but may work at run time",
    ChangeKind.DEPRECATED: "Deprecated",
    ChangeKind.ADDED: "Added",
    ChangeKind.PARAM_ADDED: "Added parameters",
}
_MOST_ALIASES = 2
_MOST_UNSEEN = 10


def diff_blocks(diff: Diff) -> Iterator[Block]:
    yield Heading(_totals(diff), 1)
    for title, apis in _sections(diff):
        yield Heading(Span(title, "error" if apis[0][0].breaking else "warning"))
        yield Group([_item(changes) for changes in apis])
    yield Paragraph(Span("Changes of behaviour are not covered. For those, read the package's release notes.", "quiet"))


def _item(changes: list[Change]) -> Item:
    name = changes[0].name
    return Item([Span(name, "name"), _names(changes[0]).removeprefix(name)], [*map(_note, changes)])


def _note(change: Change) -> Note:
    places = [
        [Span(f"{_place(use)}: "), Span(use.code, "name" if use.certain else "name quiet")] for use in change.uses
    ]
    return Note("\n".join(filter(None, [_message(change), change.advice])), places)


def _totals(diff: Diff) -> str:
    old, new = (diff.old, diff.new) if str(diff.old) != str(diff.new) else (diff.old.source, diff.new.source)
    breaking = sum(change.breaking for change in diff.changes)
    places = {use for change in diff.changes for use in change.uses}
    nothing = f"{counted(diff.unmet, 'change')}, none found to affect this code" if diff.unmet else "no changes"
    counts = f"{counted(len(diff.changes), 'change')}, {breaking:,} breaking" if diff.changes else nothing
    return f"{diff.package} {old} → {new}: {counts}" + (f", at {counted(len(places), 'place')}" if places else "")


def _sections(diff: Diff) -> Iterator[tuple[str, list[list[Change]]]]:
    """Each section's title, and the changes of each API."""
    titles: dict[str, list[Change]] = {}
    for change in _folded(diff.changes):
        moved = change.change is ChangeKind.REMOVED and change.new_name
        title = "Moved" if moved else _TITLES.get(change.change, "Changed parameters")
        titles.setdefault(f"Breaking: {title.lower()}" if change.breaking else title, []).append(change)
    for title, changes in titles.items():
        changes.sort(key=_names)
        yield title, [list(alike) for _, alike in groupby(changes, _names)]


def _folded(changes: list[Change]) -> Iterator[Change]:
    """A module that now makes all its names at run time takes one line."""

    def owner(change: Change) -> str | None:
        is_bare = change.change is ChangeKind.NOT_SEEN and not (change.param or change.uses)
        return owner_of(change.name) if is_bare else None

    counts, said = Counter(map(owner, changes)), set()
    for change in changes:
        if not (name := owner(change)) or counts[name] <= _MOST_UNSEEN:
            yield change
        elif name not in said:
            said.add(name)
            yield Change(f"{name}.*", change.change, False, "", advice=f"{counts[name]:,} names, which --json lists.")


def _names(change: Change) -> str:
    more = len(change.aliases) - _MOST_ALIASES
    others = ", ".join(change.aliases[:_MOST_ALIASES]) + (f" and {more} more" if more > 0 else "")
    return f"{change.name} (also {others})" if others else change.name


def _message(change: Change) -> str:
    """The change's message, or nothing where the heading says it."""
    says_more = change.param or change.new_name or change.change is ChangeKind.CALL_CHANGED or "since" in change.message
    return change.message if says_more else ""


def _place(use: ChangeUse) -> str:
    return (
        f"{use.path}:{use.line}" + (f" (cell {use.cell})" if use.cell else "") + ("" if use.certain else " (perhaps)")
    )

"""What an entry's page says about the entry: the notices at its top, and facts such as its source and version."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kb.model.apis import Gap
from kb.render import wording
from kb.render.blocks import Fact, Link, Paragraph, Span, separated
from kb.render.layout.texts import chosen_texts

if TYPE_CHECKING:
    from kb.model.results.changes import VersionChange
    from kb.model.results.details import Detail

_GAPS = {
    Gap.TEXT: "some of its documentation is made when the package is imported",
    Gap.BINARY: "it is in a binary, with any documentation that it has",
    Gap.MEMBERS: "some of its members are in a binary, or are made when the package is imported",
}
_LEADING = ("History", "Source", "Version", "Other versions")


def notices(entry: Detail) -> list[Span]:
    """What to say before all else."""
    found = [Span(_removal(one), "deprecated") for one in entry.history if one.change.change == "removed"]
    if entry.deprecated and not found:
        since = f" since {entry.deprecated.since}" if entry.deprecated.since else ""
        found.append(Span(f"Deprecated{since}. {' '.join(entry.deprecated.message.split())}".strip(), "deprecated"))
    for new in (other for other in entry.related if other.relation == "superseded-by"):
        found.append(Span(f"Superseded by {new.title} ({new.path})", "deprecated", Link(new.id)))
    # A reference page may say all that the docstring would.
    if gaps(entry) and not any(text.origin == "reference" for text in entry.texts):
        way_out = 'To import it, add the installed package with "inspect: true" (--inspect).'
        found.append(Span(f"Incomplete: {'; '.join(gaps(entry))}. {way_out}", "incomplete"))
    return found


def gaps(entry: Detail) -> list[str]:
    return [_GAPS[gap] for gap in entry.facts.gaps] if entry.facts else []


def translations(entry: Detail) -> Iterator[Paragraph]:
    if links := _related_links(entry, "translation"):
        yield Paragraph([Span("Translations", "label"), ": ", *links], "caption")


def split_facts(entry: Detail, *, browsing: bool, every_language: bool) -> tuple[list[Fact], list[Fact]]:
    """The facts to show under the name, and those to show last, since an API's first screen is for how to call it."""
    known = [fact for fact in _facts(entry, every_language) if fact.value]
    if browsing:
        owners = _related_links(entry, "owner")
        return [], [Fact("Part of", owners), *known] if owners else known
    first = [fact for fact in known if entry.kind != "api" or fact.title in _LEADING]
    return first, [fact for fact in known if fact not in first]


def _facts(entry: Detail, every_language: bool) -> Iterator[Fact]:
    yield Fact("Source", wording.place(entry.source, entry.path, entry.line))
    if entry.version and not every_language:  # A web page has it in its title.
        yield Fact("Version", entry.version)
    yield Fact("Other versions", separated(wording.other_versions(entry)))
    yield from (Fact("History", sentence) for sentence in _history(entry))
    for lang, url in (_published(entry) if every_language else {None: entry.url}).items():
        if url:
            yield Fact("Online", Span(url, "", Link(url=url)), lang)
    yield Fact("Also named", ", ".join(alias for alias in entry.aliases if "._" not in alias.replace(".__", ".")))
    for path in entry.categories:
        yield Fact("Category", Span(" > ".join(path), "", Link(filters=tuple(("category", step) for step in path))))
    yield Fact("Tags", separated([Span(slug, "", Link(filters=(("tag", slug),))) for slug in entry.tags]))
    yield Fact("Number", entry.serial or "")
    status, *written = dict.fromkeys(filter(None, [entry.status, *entry.properties.get("status", ())])) or [""]
    yield Fact("Status", f"{status} (written as {written[0]})" if written else status)
    for key in ("authors", "date"):
        yield Fact(key.capitalize(), ", ".join(entry.properties.get(key, ())))
    if (shown := chosen_texts(entry)) and not every_language:
        yield Fact("Also in", ", ".join(sorted({text.lang for text in entry.texts} - {shown[0].lang})))


def _related_links(entry: Detail, relation: str) -> list[str | Span]:
    others = (other for other in entry.related if other.relation == relation)
    return separated([Span(wording.headline(other), "", Link(other.id, lang=other.lang)) for other in others])


def _published(entry: Detail) -> dict[str | None, str | None]:
    """A published page belongs to the text in its language. An address that is no text's belongs to all."""
    if entry.url and all(text.url != entry.url for text in entry.texts):
        return {None: entry.url}
    return {text.lang: text.url for text in reversed(entry.texts) if text.url}


def _removal(one: VersionChange) -> str:
    moved = one.change.message if one.change.new_name else None
    return " ".join(filter(None, [f"Removed in {one.version or one.source}.", moved, one.change.advice]))


def _history(entry: Detail) -> list[str]:
    """One line for each version. A removal and a deprecation are notices."""
    lines: dict[str, list[str]] = {}
    for one in entry.history:
        version, change = one.version or one.source, one.change
        if change.param:
            lines.setdefault(f"Changed in {version}:", []).append(change.message)
        elif change.change in ("added", "not-seen"):
            lines[f"Added in {version}." if change.change == "added" else f"Not seen in {version}."] = []
    return [" ".join([lead, *messages]) for lead, messages in lines.items()]

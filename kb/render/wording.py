"""What to show of an entry and in which words, for plain text and Rich alike. It imports no Rich."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from kb.model.results.changes import VersionChange
    from kb.model.results.details import Detail, EntryText, Param, Related, Remark
    from kb.model.results.overviews import CategoryNode, Tree
    from kb.model.results.summaries import Hit, Summary

Form = Literal["brief", "usual", "full"]
RELATIONS = {
    "owner": "Part of",
    "base": "Inherits from",
    "see": "See",
    "member": "Members",
    "inherited": "Inherited members",
    "translation": "Translations",
    "discussion": "Discussed in",
    "discusses": "Discusses",
    "mentions": "Names these APIs",
    "mentioned-by": "Mentioned by",
}
_GAPS = {
    "text": "some of its documentation is made when the package is imported",
    "binary": "it is in a binary, with any documentation that it has",
    "members": "some of its members are in a binary, or are made when the package is imported",
}
_STUB_CHARS = 200
_SCREEN_LINES, _COLUMNS = 16, 80
_LEADING_FACTS = ("History", "Source", "Version", "Other versions")
_MOST_RELATED = 15


def headline(entry: Summary | Related) -> str:
    return entry.name or entry.title


def handle(entry: Summary | Related) -> str:
    """What to give `kb show`."""
    return entry.name or (entry.id if entry.kind == "thread" else f"{entry.source}:{entry.path}")


def kind_text(entry: Summary) -> str:
    """What an entry is, such as "class" or "page, draft"."""
    return ", ".join(filter(None, [entry.type or entry.kind, entry.unpublished]))


def marked(entry: Summary, words: str) -> str:
    """Words about an entry in a list, after the reason that its site does not publish it, if there is one."""
    return f"({entry.unpublished}) {words}".rstrip() if entry.unpublished else words


def hit_place(hit: Hit) -> str:
    parts = [kind_text(hit), f"{hit.source}:{hit.path}", hit.section and f"§ {hit.section}"]
    parts += [f"also in {others}"] if (others := other_versions(hit)) else []
    return " · ".join(filter(None, parts))


def notices(entry: Detail) -> list[tuple[str, str]]:
    """What to say before all else, each with its kind: "deprecated" or "incomplete"."""
    found = [("deprecated", _removal(one)) for one in entry.history if one.change.change == "removed"]
    if entry.deprecated and not found:
        since = f" since {entry.deprecated.since}" if entry.deprecated.since else ""
        found.append(("deprecated", f"Deprecated{since}. {' '.join(entry.deprecated.message.split())}".strip()))
    gaps = [_GAPS[gap] for gap in entry.properties.get("incomplete", ()) if gap in _GAPS and entry.kind == "api"]
    # A reference page may say all that the docstring would.
    if gaps and not any(text.origin == "reference" for text in entry.texts):
        way_out = 'To import it, add the installed package with "inspect: true" (--inspect).'
        found.append(("incomplete", f"Incomplete: {'; '.join(gaps)}. {way_out}"))
    return found


def facts(entry: Detail) -> list[tuple[str, str]]:
    """The lines under an entry's name."""
    shown = {text.lang for text in chosen_texts(entry)}
    others = sorted({text.lang for text in entry.texts} - shown) if shown else []
    lines = [
        ("Source", f"{entry.source}:{entry.path}:{entry.line}"),
        ("Version", entry.version or ""),
        ("Other versions", other_versions(entry)),
        *(("History", sentence) for sentence in _history(entry)),
        ("Online", entry.url or ""),
        ("Also named", ", ".join(alias for alias in entry.aliases if "._" not in alias.replace(".__", "."))),
        *(("Category", " > ".join(path)) for path in entry.categories),
        ("Tags", ", ".join(entry.tags)),
        *((key.capitalize(), ", ".join(entry.properties.get(key, ()))) for key in ("status", "authors", "date")),
        ("Also in", ", ".join(others)),
    ]
    return [(title, value) for title, value in lines if value]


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


def other_versions(entry: Detail | Hit) -> str:
    others = (other for other in entry.versions if other.id not in (None, entry.id))
    return ", ".join(f"{other.source} ({other.version})" if other.version else other.source for other in others)


def chosen_texts(entry: Detail) -> list[EntryText]:
    """Those in the first text's language, less the stubs that aliases have beside a full text."""
    if entry.kind == "mapping" and entry.mappings:
        return []  # The mapping says the same, better laid out.
    texts = [text for text in entry.texts if text.lang == entry.texts[0].lang]
    is_full = [sum(len(section.plain) for section in text.sections) > _STUB_CHARS for text in texts]
    return [text for text, full in zip(texts, is_full, strict=True) if full or text.name not in entry.aliases] or texts[
        :1
    ]


def text_caption(entry: Detail, text: EntryText, position: int) -> str | None:
    """Says whose text it is, where that is not plain."""
    if not position and text.name == entry.name:
        return None
    return f"{text.name or text.origin} · {text.source}:{text.path}:{text.line}"


def repeats_title(entry: Detail, title: str) -> bool:
    """Whether a text's first heading only says what stands above it already."""
    called = title.partition("(")[0].strip()
    return title == entry.title or any(f".{name}".endswith(f".{called}") for name in (entry.title, *entry.aliases))


def undescribed_params(entry: Detail) -> list[Param]:
    """The parameters, unless the texts that are shown describe them."""
    said = "".join("".join(s.plain.split()) for text in chosen_texts(entry) for s in text.sections)
    described = ["".join(param.description.split())[:12] for param in entry.params if param.description]
    return entry.params if described and not any(start in said for start in described) else []


def split_facts(entry: Detail) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Those to show under the name, and those to show last, since an API's first screen is for how to call it."""
    known = facts(entry)
    first = [fact for fact in known if entry.kind != "api" or fact[0] in _LEADING_FACTS]
    return first, [fact for fact in known if fact not in first]


def lead_summary(entry: Detail) -> str:
    """The sentence to show first. Where a text opens with it, `after_summary` gives the rest."""
    return entry.summary if entry.kind == "api" else ""


def after_summary(entry: Detail, opening: str) -> str:
    """The plain text that opens the entry's first text, less the summary."""
    summary = lead_summary(entry)
    return opening[len(summary) :].lstrip(" ").lstrip("\n") if summary and opening.startswith(summary) else opening


def lead_example(entry: Detail) -> str | None:
    """None where the text is so short that its own example is on the first screen."""
    text = "\n\n".join(section.plain for text in chosen_texts(entry) for section in text.sections)
    first = next((line for line in (entry.example or "").split("\n") if line != "…"), "")
    above = text[: text.find(first)] if first in text else None
    is_in_view = above is not None and sum(1 + len(line) // _COLUMNS for line in above.split("\n")) < _SCREEN_LINES // 2
    return None if is_in_view else entry.example


def related_groups(entry: Detail) -> Iterator[tuple[str, list[Related], int]]:
    """Each heading, the entries to show under it, and how many more there are."""
    for relation, title in RELATIONS.items():
        found = [other for other in entry.related if other.relation == relation]
        shown = found if relation in ("member", "inherited") else found[:_MOST_RELATED]
        if found and relation != "owner":
            yield (
                "Instance of" if relation == "base" and entry.type == "attribute" else title,
                shown,
                len(found) - len(shown),
            )


def comment_byline(comment: Remark) -> str:
    place = comment.line and not comment.reply and f"line {comment.line}"
    return " · ".join(part for part in (comment.author or "(unknown)", (comment.date or "")[:10], place) if part)


def branches(tree: Tree, depth: int) -> Iterator[tuple[str, str, int]]:
    """For each category down to a depth: the lines that lead to it, its title and its count."""

    def below(nodes: Sequence[CategoryNode], lines: str, level: int) -> Iterator[tuple[str, str, int]]:
        filled = [node for node in nodes if node.count]
        for node in filled:
            is_top, is_last = not (level or tree.path), node is filled[-1]
            title = " · ".join([node.title, *(label for label in node.labels if label.lower() != node.title.lower())])
            yield lines + ("" if is_top else "└─ " if is_last else "├─ "), title, node.count
            if level + 1 < depth:
                yield from below(node.children, lines + ("" if is_top else "   " if is_last else "│  "), level + 1)

    return below(tree.categories, "", 0)

"""Suggested categories as plain text, and the outline as reStructuredText with an `autosummary` for each category."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import indent

from kb.base import KnowledgeBase
from kb.model.results.overviews import Tree
from kb.render.terminal import aligned, width
from kb.suggest.apis import NEVER_LISTED, Api, Place, every_node, listed_names
from kb.suggest.suggestions import Suggestion

_UNDERLINES = "=-~^\"'+#*:._"
_MARKUP = re.compile(r"[\\*`|]|_(?!\w)|:(?=:)|^[^\w\s]|(?<=^\w)[.)]|(?<=^\d\d)[.)]")


@dataclass(slots=True)
class _Section:
    introduction: str = ""
    names: list[str] = field(default_factory=list)
    suggested: list[str] = field(default_factory=list)


def suggestions_text(suggestions: Sequence[Suggestion]) -> str:
    return "\n\n".join(
        f"{' > '.join(category)}{' (new)' if is_new else ''}\n"
        + indent(aligned([[item.name, f"{item.confidence:.0%}", item.reason] for item in items]), "  ")
        for (category, is_new), items in groupby(suggestions, lambda item: (item.category, item.new))
    )


def outline_rst(base: KnowledgeBase, tree: Tree, apis: Sequence[Api], suggestions: Sequence[Suggestion]) -> str:
    """A category's APIs, or for the whole tree the outline that authors wrote, or else the modules."""
    nodes = list(every_node(tree.categories))
    if not tree.path:
        has_outline = any(api.places for api in apis)
        nodes = [node for node in nodes if node.branch == ("outline" if has_outline else "module")]
    known_as = listed_names(apis)
    sections: dict[Place, _Section] = defaultdict(_Section)
    below = [base.tree(node.path) for node in nodes]
    for shown in [tree, *below] if tree.path else below:
        place = tuple(shown.path)
        listed = (e for e in shown.entries if e.kind == "api" and e.type not in NEVER_LISTED)
        sections[place] = _Section(shown.introduction, [known_as.get((place, e.id), e.title) for e in listed])
    for suggestion in (item for item in suggestions if item.category[: len(tree.path)] == tree.path):
        sections[tuple(suggestion.category)].suggested.append(suggestion.name)
    filled = [place for place, section in sections.items() if section.names or section.suggested]
    return "\n\n".join(_blocks(tuple(tree.path), filled, sections, 0))


def _blocks(place: Place, filled: list[Place], sections: dict[Place, _Section], level: int) -> Iterator[str]:
    section = sections[place]
    if place and filled:
        title = _escaped(place[-1])
        yield f"{title}\n{_UNDERLINES[min(level, len(_UNDERLINES) - 1)] * max(width(title), len(title), 4)}"
        yield from map(_escaped, filter(str.strip, section.introduction.split("\n\n")))
    if section.suggested:
        yield f".. Suggested by kb: {', '.join(section.suggested)}"
    if names := [*section.names, *section.suggested]:
        yield ".. autosummary::\n    :toctree: generated\n    :nosignatures:\n\n" + "\n".join(f"    {n}" for n in names)
    below: dict[Place, list[Place]] = defaultdict(list)
    for other in filled:
        if other != place:
            below[other[: len(place) + 1]].append(other)
    for child, inside in below.items():
        yield from _blocks(child, inside, sections, level + 1 if place else level)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))

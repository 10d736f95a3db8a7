"""The commands that have a key, for the palette and the help, and the palette's way to a category."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.binding import Binding, BindingType
from textual.command import Hit, Hits, Provider
from textual.content import Content

from kb.render.terminal import printable
from kb.tui.screens.browse import BrowseScreen
from kb.tui.subsets import Subset

_KEYS = {"slash": "/", "question_mark": "?", "right_square_bracket": "]", "left_square_bracket": "[", "escape": "esc"}
_MOST_CATEGORIES = 20


def described(bindings: Iterable[BindingType]) -> list[Binding]:
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.description]


def keys_of(binding: Binding) -> str:
    return "  ".join(_KEYS.get(key, key) for key in binding.key.split(",")[:2])


class CategoryCommands(Provider):
    async def search(self, query: str) -> Hits:
        screen, words = self.screen, query.casefold().split()
        if not isinstance(screen, BrowseScreen):
            return
        subsets = _walk(subset for group in screen.categories.groups.values() for subset in group)
        found = [subset for subset in subsets if all(word in subset.title.casefold() for word in words)]
        for subset in sorted(found, key=lambda subset: len(subset.title))[:_MOST_CATEGORIES]:
            path = printable(" › ".join(subset.category) or subset.title)
            yield Hit(0.5 / len(path), Content(f"Go to {path}"), partial(screen.choose, subset))


def _walk(subsets: Iterable[Subset]) -> Iterator[Subset]:
    for subset in subsets:
        if subset.count:
            yield subset
            yield from _walk(subset.children)

"""The tree of categories as rows."""

from collections.abc import Sequence

from kb.model.record import Record
from kb.model.records import Branch, Category
from kb.store.columns import Row

Titles = tuple[str, ...]


class CategoryRow(Record, frozen=True):
    """A category with its place in the tree."""

    id: int  # From 1, in the order of the tree.
    parent_id: int | None
    last_id: int  # Its descendants are those up to this id.
    title: str
    path: Titles
    branch: Branch
    slug: str | None
    labels: tuple[str, ...]
    introduction: str
    lang: str | None  # Of its title, where it has translations.
    translations: tuple[tuple[str, str, str], ...]
    paths: tuple[tuple[str, Titles], ...]  # In each language in which that differs from `path`.
    count: int  # Distinct entries, here and below.


def category_rows(categories: Sequence[Category]) -> tuple[list[CategoryRow], list[Row]]:
    """The rows of `categories` and of `entry_categories`. Records of one path are merged, in their order."""
    records: dict[Titles, list[Category]] = {}
    children: dict[Titles, dict[Titles, Category]] = {}
    for category in categories:
        records.setdefault(category.path, []).append(category)
        for depth in range(len(category.path)):
            children.setdefault(category.path[:depth], {}).setdefault(category.path[: depth + 1], category)
    rows: list[CategoryRow] = []
    members: list[Row] = []
    taken: set[tuple[str, int | None, str]] = set()

    def add(
        path: Titles, first: Category, number: int, parent: int | None, outer: dict[str, Titles]
    ) -> tuple[int, set[str]]:
        """Add a category and those below it. Return the last of their ids, and all their entries."""
        own = records.get(path, [])
        ids = dict.fromkeys(entry_id for record in own for entry_id in record.entry_ids)
        members.extend((number, position, entry_id) for position, entry_id in enumerate(ids))
        said = {one[0]: one for record in reversed(own) for one in reversed(record.translations)}
        paths = {}
        for lang in sorted({*outer, *said}):
            # A path must lead to one category, so a title that a sibling has is not used.
            title = said[lang][1] if lang in said else path[-1]
            title = path[-1] if (*path[:-1], title) in children[path[:-1]] or (lang, parent, title) in taken else title
            taken.add((lang, parent, title))
            paths[lang] = (*outer.get(lang, path[:-1]), title)
        last, below = number, set(ids)
        for child in children.get(path, {}).items():
            last, inside = add(*child, last + 1, number, paths)
            below |= inside
        slug = next((record.slug for record in own if record.slug), None)
        labels = tuple(label for record in own for label in record.labels)
        introduction = next((record.introduction for record in own if record.introduction), "")
        own_lang = next((lang for lang, title, _ in said.values() if title == path[-1]), None)
        branch = (own[0] if own else first).branch
        others = tuple((lang, titles) for lang, titles in paths.items() if titles != path)
        described = (branch, slug, labels, introduction, own_lang, tuple(sorted(said.values())), others)
        rows.append(CategoryRow(number, parent, last, path[-1], path, *described, len(below)))
        return last, below

    for top in children.get((), {}).items():
        add(*top, len(rows) + 1, None, {})
    return sorted(rows, key=lambda row: row.id), members

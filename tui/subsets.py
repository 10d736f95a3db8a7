"""The subsets of the entries that the left pane offers, and the entries in each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.base import KnowledgeBase
from kb.model.results.overviews import CategoryNode, Status, Tree
from kb.model.results.summaries import Summary

_BRANCHES = {"tag": "Tags", "module": "Modules", "mapping": "Mappings", "outline": "Contents", "folder": "Folders"}
_KINDS = {"api": "APIs", "page": "Pages", "mapping": "Mappings", "thread": "Discussions"}


@dataclass(frozen=True, slots=True)
class Subset:
    """The entries of a category, a source, a kind or a status, or else all. It stays equal to itself across builds."""

    category: tuple[str, ...] = ()
    source: str | None = None
    kind: str | None = None
    status: str | None = None
    title: str = field(default="Everything", compare=False)
    count: int | None = field(default=None, compare=False)
    introduction: str = field(default="", compare=False)
    below: Sequence[CategoryNode] = field(default=(), compare=False)

    @property
    def children(self) -> list["Subset"]:
        return [category_subset(node) for node in self.below]


EVERYTHING = Subset()
Groups = dict[str, list[Subset]]


def category_subset(node: CategoryNode) -> Subset:
    return Subset(tuple(node.path), None, None, None, node.title, node.count, node.introduction, node.children)


def grouped(tree: Tree, status: Status | None) -> Groups:
    """The subsets under their headings. The status takes longest, so it may come later."""
    groups: Groups = {"": [Subset(count=status.entries if status else None)]}
    for branch, heading in _BRANCHES.items():
        groups[heading] = [category_subset(node) for node in tree.categories if node.branch == branch and node.count]
    if status:
        groups["Sources"] = [
            Subset(source=source.name, title=source.name, count=source.entries, introduction=source.location)
            for source in status.sources
        ]
        counts = status.counts.kind
        groups["Kinds"] = [Subset(kind=k, title=title, count=counts[k]) for k, title in _KINDS.items() if k in counts]
        groups["Statuses"] = [Subset(status=s, title=s.capitalize(), count=n) for s, n in status.counts.status.items()]
    return {heading: subsets for heading, subsets in groups.items() if subsets}


@dataclass(frozen=True, slots=True)
class Batch:
    """How many entries a listing has in all, and some of them."""

    total: int = 0
    entries: Sequence[Summary] = ()
    corrected: str | None = None
    notice: str | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """The entries of a subset, or those of them that match a query."""

    subset: Subset = EVERYTHING
    query: str = ""

    def batch(self, base: KnowledgeBase, lang: str, offset: int, limit: int, *, meaning: bool) -> Batch:
        category, source, kind = self.subset.category, self.subset.source, self.subset.kind
        status = self.subset.status
        if self.query:
            found = base.search(
                self.query,
                limit=limit,
                offset=offset,
                category=category,
                source=source,
                kind=kind,
                status=status,
                meaning=meaning,
                reading=lang,
            )
            return Batch(found.total, found.hits, found.corrected, found.notice)
        if category and not self.subset.below:  # In the order that its author gave.
            return Batch(self.subset.count or 0, base.tree(category, lang=lang, limit=limit, offset=offset).entries)
        listed = base.entries(
            limit=limit, offset=offset, category=category, source=source, kind=kind, status=status, reading=lang
        )
        return Batch(listed.total, listed.entries)

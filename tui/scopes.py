"""What can be chosen in the left pane, and the entries in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.base import KnowledgeBase
from kb.model.results.overviews import CategoryNode, Status, Tree
from kb.model.results.summaries import Summary

_BRANCHES = {"tag": "Tags", "module": "Modules", "mapping": "Mappings", "outline": "Contents", "folder": "Folders"}
_KINDS = {"api": "APIs", "page": "Pages", "mapping": "Mappings", "thread": "Discussions"}


@dataclass(frozen=True, slots=True)
class Scope:
    """A category, a source, a kind, or with none of them everything. It stays equal to itself across builds."""

    category: tuple[str, ...] = ()
    source: str | None = None
    kind: str | None = None
    title: str = field(default="Everything", compare=False)
    count: int | None = field(default=None, compare=False)
    introduction: str = field(default="", compare=False)
    below: Sequence[CategoryNode] = field(default=(), compare=False)

    @property
    def children(self) -> list["Scope"]:
        return [category_scope(node) for node in self.below]


EVERYTHING = Scope()
Groups = dict[str, list[Scope]]


def category_scope(node: CategoryNode) -> Scope:
    return Scope(tuple(node.path), None, None, node.title, node.count, node.introduction, node.children)


def grouped(tree: Tree, status: Status | None) -> Groups:
    """Scopes under their headings. The status takes longest, so it may come later."""
    groups: Groups = {"": [Scope(count=status.entries if status else None)]}
    for branch, heading in _BRANCHES.items():
        groups[heading] = [category_scope(node) for node in tree.categories if node.branch == branch and node.count]
    if status:
        groups["Sources"] = [
            Scope(source=source.name, title=source.name, count=source.entries, introduction=source.location)
            for source in status.sources
        ]
        counts = status.counts.kind
        groups["Kinds"] = [Scope(kind=k, title=title, count=counts[k]) for k, title in _KINDS.items() if k in counts]
    return {heading: scopes for heading, scopes in groups.items() if scopes}


@dataclass(frozen=True, slots=True)
class Page:
    """How many entries a listing has in all, and some of them."""

    total: int = 0
    entries: Sequence[Summary] = ()
    corrected: str | None = None
    notice: str | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """The entries of a scope, or those of them that match a query."""

    scope: Scope = EVERYTHING
    query: str = ""

    def page(self, base: KnowledgeBase, lang: str, offset: int, limit: int, *, meaning: bool) -> Page:
        category, source, kind = self.scope.category, self.scope.source, self.scope.kind
        if self.query:
            found = base.search(
                self.query, limit=limit, offset=offset, category=category, source=source, kind=kind, meaning=meaning
            )
            return Page(found.total, found.hits, found.corrected, found.notice)
        if category and not self.scope.below:  # In the order that its author gave.
            return Page(self.scope.count or 0, base.tree(category, lang=lang, limit=limit, offset=offset).entries)
        listed = base.entries(limit=limit, offset=offset, category=category, source=source, kind=kind)
        return Page(listed.total, listed.entries)

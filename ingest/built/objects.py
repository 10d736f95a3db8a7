"""Finds the documented objects on a page. Each is a head, and the elements after it up to the next head or heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from kb.ingest.built.page import Page
from kb.ingest.built.themes import ObjectRule, Value
from kb.ingest.files import Indexed
from kb.text.html.converter import Role

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HEADS = (*HEADINGS, "dt", "pre", "p", "td", "summary")
_BOXES = ("html", "body", "main", "article", "section", "header", "div", "dl", "dd", "ul", "ol", "li", "tr")
_GENERICS = re.compile(r"(?<!operator)<[^<>]*>")
_PLAIN_TAGS = re.compile(r"[a-z]+\d?(?:, [a-z]+\d?)*")
_DASH = ("//apple_ref/", "//dash_ref")  # Anchors that only a docset's copy of the page has.
_MOST_TITLE_CHARS = 2000
_MOST_SHARERS = 200  # Of one description. Each has a copy of it.
_ANY = ObjectRule({})


@dataclass(eq=False)
class Found:
    head: LexborNode
    type: str = ""
    rule: ObjectRule = _ANY
    rows: list[Indexed] = field(default_factory=list)
    nodes: list[LexborNode] = field(default_factory=list)  # The head, and all that follows it and is its own.
    owner: "Found | None" = None  # The object that it stands inside.
    name: str = ""
    anchor: str = ""
    is_page: bool = False


class Objects:
    def __init__(self, page: Page, index: Sequence[Indexed]) -> None:
        self.page = page
        self._heads: dict[int, Found] = {}  # By `mem_id`, as is the next.
        self._holders: dict[int, Found] = {}
        self._selected: dict[str, dict[Found | None, list[LexborNode]]] = {}
        self._stops: dict[str, set[int]] = {"": set()}
        for rule in (rule for theme in page.themes for rule in theme.objects):
            if rule.until not in self._stops:
                self._stops[rule.until] = {node.mem_id for node in page.document.css(rule.until)}
            for kind, selector in rule.heads.items():
                for head in page.document.css(selector):
                    self._heads.setdefault(head.mem_id, Found(head, kind, rule, is_page=rule.page))
        if index:
            self._add_rows(index)
        tags = ", ".join({one.head.tag or "" for one in self._heads.values()})
        selector = tags if _PLAIN_TAGS.fullmatch(tags) else "*"  # Word's <o:p> is no selector.
        heads = (self._heads.get(node.mem_id) for node in page.document.css(selector)) if tags else ()
        self.found = [one for one in heads if one and not self._is_left_out(one.head)]
        scopes = {id(rule): self._scope(rule) for rule in {id(one.rule): one.rule for one in self.found}.values()}
        for one in self.found:
            one.owner = self._holder(one.head.parent) or self._holders.get(one.head.mem_id)
            one.nodes = one.nodes or [one.head, *self._following(one)]
            self._holders |= {node.mem_id: one for node in one.nodes}
        for one in self.found:
            self._name(one, scopes[id(one.rule)])
        self.found = [one for one in self.found if one.name]

    def select(self, selector: str, inside: Found) -> list[LexborNode]:
        """The elements of an object that a selector finds, without those of its members."""
        if selector not in self._selected:
            self._selected[selector] = defaultdict(list)
            for node in self.page.document.css(selector) if selector else ():
                self._selected[selector][self._holder(node)].append(node)
        return self._selected[selector].get(inside, [])

    def words(self, node: LexborNode) -> str:
        for part in node.css("div"):
            part.insert_before(" ")
        return " ".join(self.page.converter.typed(node).replace("\u200b", "").split())

    def values(self, value: Value, nodes: Sequence[LexborNode]) -> Iterator[str]:
        """A name in each of the elements, without the type parameters in it."""
        texts = (node.attributes.get(value.attribute) or self.words(node) for node in nodes)
        return (name for text in texts if (name := _matched(value, text)))

    def _scope(self, rule: ObjectRule) -> str:
        parts = (next(self.values(value, self.page.document.css(value.select)), "") for value in rule.scope)
        return rule.separator.join(filter(None, parts))

    def _name(self, one: Found, scope: str) -> None:
        """An inventory's names are whole. A docset's often are not, so there a rule knows better."""
        rule, rows = one.rule, sorted(one.rows, key=lambda row: not row.anchor.endswith(row.name))
        anchors = chain((unquote(row.anchor) for row in rows), _anchors(one.head))
        one.anchor = "" if one.is_page else next((name for name in anchors if not name.startswith(_DASH)), "")
        if rule.name.select:
            name = next(self.values(rule.name, self.select(rule.name.select, one)), "")
        else:
            name = scope if rule.page else _matched(rule.name, one.anchor)
        if name and rule is not _ANY and not any(row.is_whole for row in one.rows):
            parts = {"name": name, "scope": scope, "owner": one.owner.name if one.owner else scope}
            one.name = re.sub(r"\{(name|scope|owner)\}", lambda part: parts[part[1]], rule.named).lstrip(":.#")
            one.rows = []
        elif rows:
            one.name, one.type, one.rows = rows[0].name, rows[0].type, rows

    def _add_rows(self, index: Sequence[Indexed]) -> None:
        places = {node.attributes["name"]: node for node in self.page.document.css("a[name]")[::-1]}
        places |= {node.id: node for node in self.page.document.css("[id]")[::-1]}
        places = {unquote(name or ""): node for name, node in places.items()}
        whole = next((one for one in self._heads.values() if one.is_page), None)
        for row in index:
            if not row.anchor and (parts := self.page.content):
                whole = whole or self._heads.setdefault(parts[0].mem_id, Found(parts[0], nodes=parts, is_page=True))
                whole.rows.append(row)
            elif place := places.get(unquote(row.anchor)):
                head = self._head_at(place)
                self._heads.setdefault(head.mem_id, Found(head)).rows.append(row)

    def _head_at(self, node: LexborNode) -> LexborNode:
        """An anchor may be in its object's head, just before it, or on a box around the whole object."""
        while node.tag not in (*_HEADS, *_BOXES) and node.parent and node.parent.tag not in _BOXES:
            node = node.parent
        if node.parent and node.parent.mem_id in self._heads and not self._heads[node.parent.mem_id].is_page:
            return node.parent
        while node.mem_id not in self._heads:
            inside = node.first_child if node.tag in _BOXES else None
            after = inside if _has_words(node) else node.next
            if not after or (after.is_text_node and _has_words(after)):
                break
            node = after
        return node.parent if node.is_text_node and node.parent else node

    def _following(self, one: Found) -> Iterator[LexborNode]:
        """Terms in a row share their description. Under a heading, lesser headings are the object's own."""
        stops = self._stops[one.rule.until]
        level = one.head.tag if one.head.tag in HEADINGS else HEADINGS[-1]
        is_term, sharers, node = one.head.tag == "dt", 0, one.head
        while (following := node.next) and sharers < _MOST_SHARERS:
            node, tag = following, following.tag
            if tag == "dt" and is_term:
                sharers += node.mem_id in self._heads
                yield from [] if sharers else [node]
                continue
            if node.mem_id in self._heads or node.mem_id in stops or tag == "dt" or (tag in HEADINGS and tag <= level):
                return
            is_term &= tag != "dd"
            yield node

    def _holder(self, node: LexborNode | None) -> Found | None:
        while node and node.mem_id not in self._holders:
            node = node.parent
        return self._holders[node.mem_id] if node else None

    def _is_left_out(self, node: LexborNode | None) -> bool:
        content, roles = {part.mem_id for part in self.page.content}, self.page.converter.roles
        while node and node.mem_id not in content and roles.get(node.mem_id) is not Role.IGNORE:
            node = node.parent
        return not node or node.mem_id not in content


def _has_words(node: LexborNode) -> bool:
    return node.tag != "-comment" and bool(node.text().strip())


def _matched(value: Value, text: str) -> str:
    text, count = text[:_MOST_TITLE_CHARS], 1
    while count:
        text, count = _GENERICS.subn("", text)
    match = re.search(value.match, text.strip())
    return match[match.lastindex or 0].strip() if match else ""


def _anchors(head: LexborNode) -> Iterator[str]:
    """Those that lead to it, the best first: its section's, its own, those in it, and those just before it."""
    before: list[LexborNode] = []
    node: LexborNode | None = head
    while node and node.tag != "body":
        earlier = node.prev
        while earlier and not _has_words(earlier):
            before.append(earlier)
            earlier = earlier.prev
        if node := None if earlier else node.parent:
            before.append(node)
    section = [part for part in before if part.tag == "section"][:1] if head.tag in HEADINGS else []
    for part in (*section, *head.css("[id], a[name]"), *before):
        if part.is_element_node and (name := part.id or (part.tag == "a" and part.attributes.get("name"))):
            yield name

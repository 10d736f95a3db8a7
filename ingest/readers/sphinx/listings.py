"""The rows of an outline: `toctree`, `autosummary`, the `auto*` directives, and tables of references."""

import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes

from kb.code.signatures import signature_name
from kb.ingest.markup.doctree import Directive, Role
from kb.ingest.markup.rst import listed
from kb.ingest.markup.rst_inline import titled
from kb.ingest.sites.site import Site
from kb.model.record import replace
from kb.model.records import Listing, ListingKind
from kb.names.dotted import qualified

_AUTO = re.compile(r"auto(module|class|exception|function|decorator|method|attribute|property|data)")


def listings(node: Any, headings: tuple[str, ...], module: str | None, site: Site) -> Iterator[Listing]:
    """What one directive or table lists."""
    name = node["name"] if isinstance(node, Directive) else "table"
    if name == "toctree":
        caption = node["options"].get("caption")
        for text, line in listed(node):
            if "://" not in text and text != "self":
                yield Listing(ListingKind.DOCUMENT, titled(text)[1], line, (*headings, *filter(None, [caption])))
    elif name == "autosummary":
        folder = (node["options"]["toctree"].strip() or ".") if "toctree" in node["options"] else None
        for text, line in listed(node):
            target = re.split(r"[\s(]", text.lstrip("~"))[0]
            yield Listing(ListingKind.API, target, line, headings, module, shown_in=folder)
    elif _AUTO.fullmatch(name) and node["argument"]:
        yield from _auto(node, headings, module, site.shows_members)
    elif name in ("table", "csv-table", "list-table"):
        yield from _table(node, headings, module)


def _auto(node: Directive, headings: tuple[str, ...], module: str | None, shows_members: bool) -> Iterator[Listing]:
    target, options, line = signature_name(node["argument"].split("\n")[0]), node["options"], node.line or 1
    is_module = node["name"] == "automodule"
    kind, scope = (ListingKind.MODULE, None) if is_module else (ListingKind.API, module)
    row = Listing(kind, target, line, headings, scope, shown_in=None if {"no-index", "noindex"} & {*options} else "")
    yield row
    names = re.findall(r"[\w.]+", options.get("members", ""))
    excluded = tuple(re.findall(r"\w+", options.get("exclude-members", "")))
    also = tuple(name for name in ("inherited", "imported", "undoc") if f"{name}-members" in options)
    by_default = shows_members and "no-members" not in options and node["name"][4:] in ("module", "class", "exception")
    if ("members" in options or "inherited" in also or by_default) and not names:
        yield replace(row, kind=ListingKind.MEMBERS, excluded=excluded, also=also)
    for name in names:
        if name not in excluded:
            yield Listing(ListingKind.API, f"{qualified(target, scope)}.{name}", line, headings, shown_in=row.shown_in)


def _table(table: Any, headings: tuple[str, ...], module: str | None) -> Iterator[Listing]:
    """A row lists an API where its first cell is a reference and nothing else."""
    is_list = isinstance(table, Directive) and table["name"] == "list-table"
    rows = [row for row in table.findall(nodes.bullet_list) if row.parent is not table] if is_list else None
    for row in rows or table.findall(nodes.row):
        role = next(row[0].findall(Role), None) if len(row) else None
        if role and role.astext().strip() == row[0].astext().strip():
            target, line = titled(role.astext())[1], role.parent.line or table.line or 1
            if role["name"] == "ref":
                yield Listing(ListingKind.LABEL, target, line, headings)
            elif role["name"].removeprefix("py:") in ("func", "class", "meth", "obj"):
                yield Listing(ListingKind.API, target.lstrip("~."), line, headings, module)

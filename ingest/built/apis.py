"""The objects on a built page as drafts of APIs. Their text is then no longer the page's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from kb.ingest.built.objects import HEADINGS, Found, Objects
from kb.ingest.built.page import Page
from kb.ingest.built.signatures import python_facts, signature_of, with_fields
from kb.ingest.markup.examples import lead_example
from kb.ingest.markup.params import with_params
from kb.ingest.markup.rst_inline import term_name
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, Origin
from kb.model.results.details import Deprecation
from kb.names.dotted import last_part
from kb.names.languages import PYTHON
from kb.text.html.converter import Role

_NOTICE = re.compile(r"(?i)\W*(?:deprecated(?:, for removal)?(?: since (\d(?:[\w.-]*\w)?))?[.:]?)? *(.*)")
_TITLES = (*HEADINGS, "pre", "td")  # As a head, such an element holds none of its object's text.


class _Overload(NamedTuple):
    found: Found
    signatures: list[str]
    deprecated: Deprecation | None
    blocks: tree.Blocks = ()


def api_drafts(objects: Objects) -> list[Draft]:
    """What is left of the page afterwards has a link in the place of each."""
    converter, roles = objects.page.converter, objects.page.converter.roles
    _join_options(objects.found)
    heads = [_head(one, objects) for one in objects.found]
    shown = {one: {node.mem_id: roles.get(node.mem_id) for node in one.nodes} for one in objects.found}
    # A module's heading is that of a guide to it, which stays a page.
    guides = {one for one in objects.found if one.type == "module" and not one.rule.heads and not one.is_page}
    taken = {key: Role.IGNORE for one in objects.found if one not in guides for key in shown[one]}
    roles |= taken
    by_name = defaultdict(list)
    for head in heads:
        one = head.found
        own = [node for node in one.nodes if shown[one][node.mem_id] is not Role.IGNORE]
        if one in guides:
            own = [node for node in own if node.tag == "p" and not node.css_first("p > strong:first-child")][:1]
        for node in own:
            roles.pop(node.mem_id, None)
        roles |= {key: role for key, role in shown[one].items() if role}
        by_name[one.name, _language(one)].append(head._replace(blocks=with_fields(converter.blocks_of(own))))
        roles |= {key: Role.IGNORE for key in shown[one] if key in taken}
    for one in (overloads[0].found for overloads in by_name.values()):
        if one not in guides and not one.is_page and (not one.owner or one.owner in guides):
            _link_to(one, objects.page)
    return [_draft(overloads, objects) for overloads in by_name.values()]


def is_only_apis(objects: Objects) -> bool:
    """Whether the page is one object's, as a class's is, or has nothing beside that object but a title."""
    if any(one.is_page for one in objects.found):
        return True
    is_one = len({one.name for one in objects.found if not one.owner}) == 1 and objects.found[0].type != "module"
    return is_one and sum(type(block) not in (tree.Heading, tree.Anchor) for block in objects.page.blocks()) <= 1


def _language(one: Found) -> str | None:
    if one.type in ("option", "term", "envvar"):
        return None
    return (one.rows[0].language if one.rows else one.rule.language) or None


def _link_to(one: Found, page: Page) -> None:
    line, link, code = map(page.document.create_node, ("p", "a", "code"))
    link.attrs["href"] = f"#{quote(one.anchor)}"
    code.insert_child(one.name)
    link.insert_child(code)
    line.insert_child(link)
    one.head.insert_before(line)


def _join_options(found: list[Found]) -> None:
    """`-o` and `--output` share a description, and are one option under the longer name."""
    groups = defaultdict(list)
    for one in (one for one in found if one.type == "option"):
        groups[one.nodes[-1].mem_id].append(one)
    for group in groups.values():
        rows = sorted((row for one in group for row in one.rows), key=lambda row: -len(row.name))
        for one in group if rows else ():
            one.name, one.rows = rows[0].name, rows


def _head(one: Found, objects: Objects) -> _Overload:
    """Reads what is said above an object's text, and leaves that out of the text."""
    rule = one.rule
    titles = [node for node in one.nodes if node.tag == "dt" or (node is one.head and node.tag in _TITLES)]
    written = objects.select(rule.signature.select, one) if rule.signature.select else titles
    matches = (re.search(rule.signature.match, objects.words(node)) for node in written)
    signatures = [match[match.lastindex or 0] for match in matches if match and one.type not in ("term", "module")]
    notices = objects.select(rule.deprecated, one)
    said = _NOTICE.match(objects.words(notices[0])) if notices else None
    objects.page.converter.roles |= {node.mem_id: Role.IGNORE for node in (*titles, *written, *notices)}
    return _Overload(one, signatures, Deprecation(said[2], said[1]) if said else None)


def _draft(overloads: list[_Overload], objects: Objects) -> Draft:
    overloads.sort(key=lambda overload: overload.deprecated is not None)
    one, page = overloads[0].found, objects.page
    name, language = one.name, _language(one)
    if (same := one.rule.same_as).select:
        own = next(objects.values(same, objects.select(same.select, one)), name)
        return Draft(Kind.API, own, own, page.path, 1, None, aliases=(name,), secondary=True, language=language)
    names = [name, *(row.name for row in one.rows)]
    if one.type == "term":
        names = [f"glossary.{name}", term_name(name)]
    blocks = tuple(_blocks(overloads))
    text = with_params(page.text(blocks, Origin.REFERENCE), blocks)
    if language == PYTHON:
        text = replace(text, example=lead_example(blocks, [last_part(name)]))
    written = list(dict.fromkeys(signature for overload in overloads for signature in overload.signatures))
    if one.type == "option" and len(written) > 1:
        written = [", ".join(written)]
    bases = objects.values(one.rule.bases, page.document.css(one.rule.bases.select)) if one.rule.bases.select else ()
    return Draft(
        Kind.API,
        names[0],
        names[0],
        page.path,
        1,
        text,
        aliases=tuple(dict.fromkeys(other for other in names if other != names[0])),
        signatures=tuple(filter(None, (signature_of(line, name, language) for line in written))),
        type=one.type,
        bases=tuple(dict.fromkeys(bases)),
        deprecated=overloads[0].deprecated,
        anchor=one.anchor,
        language=language,
        facts=python_facts(next(iter(written), "")) if language == PYTHON else None,
    )


def _blocks(overloads: Sequence[_Overload]) -> Iterator[tree.Block]:
    """Overloads with texts of their own each have a section, at their own anchor."""
    said: dict[tuple[object, ...], _Overload] = {}
    for overload in overloads:
        shown = tuple(block for block in overload.blocks if type(block) is not tree.Anchor)
        if shown or overload.deprecated != overloads[0].deprecated:
            said.setdefault((shown, overload.deprecated), overload)
    yield from (tree.Anchor(overload.found.anchor) for overload in overloads[:1] if overload.found.anchor and said)
    for overload in said.values():
        if len(said) > 1 and overload.signatures:
            yield tree.Heading(2, (tree.Code(overload.signatures[0]),), id=overload.found.anchor)
        if (notice := overload.deprecated) and not overloads[0].deprecated:
            yield tree.Admonition("note", ("This overload is deprecated",), tree.paragraph(notice.message))
        yield from overload.blocks

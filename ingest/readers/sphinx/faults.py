"""What docutils would warn of in a page: markup that does not parse, and references that nothing defines."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from docutils import nodes

from kb.ingest.markup.doctree import Directive, Heading
from kb.model.records import Link, LinkKind, Problem

_WARNING = 2  # The level of docutils' messages from which Sphinx shows them.
_UNSHOWN = re.compile(r"~[\w.]*\.| ?<.*?>|\(\)|\B[~.!]")  # What a role in a title may drop or add.
_OF_SPHINX = ("release", "version", "today", "translation progress")  # Substitutions.


def malformed(document: Any, path: str) -> Iterator[Problem]:
    """An included file is left to its own reading, which has the lines."""
    for node in document.noted:
        if isinstance(node, nodes.system_message) and node["level"] >= _WARNING and "included" not in node:
            message = f"The markup is malformed. docutils says: {' '.join(node[0].astext().split())}"
            yield Problem(path, node.get("line"), message, rule="malformed-rst")


def undefined(document: Any, markers: Sequence[str]) -> Iterator[Link]:
    """A citation is left out, since any page may define it. So is a name beside a marker or a template's tag."""
    references = [node for node in document.noted if "refname" in node and node.tagname != "citation_reference"]
    if not references or any(not name.startswith("<") for name in document.unread):
        return
    titles = [name for heading in document.findall(Heading) for name in heading["names"]]
    names = {*document.nameids, *titles, *(_UNSHOWN.sub("", title) for title in titles)}
    for node in document.findall(Directive):
        title = (node["argument"] or "contents") if node["name"] == "contents" else ""
        names |= {nodes.fully_normalize_name(name) for name in (node["options"].get("name", ""), title)}
    for node in references:
        name = node["refname"]
        if node.tagname != "substitution_reference":
            is_defined = name in names or _UNSHOWN.sub("", name) in names
        else:  # What was not read is one of docutils' lists of characters.
            is_defined = name.lower() in (*document.substitution_names, *_OF_SPHINX) or bool(document.unread)
        if not is_defined and not (node.parent and any(m in node.parent.rawsource for m in (*markers, "{{", "{%"))):
            yield Link(LinkKind.UNDEFINED, " ".join(node.rawsource.split()) or name, node["line"])

"""broken-link: the linker has judged each link, and this says what to do about it."""

import re
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.rule import Fault, Severity
from kb.audit.wording import quoted
from kb.model.records import GLOSSARY, Entry, Link, LinkKind, Origin

_MESSAGES = {
    LinkKind.URL: "The link to {} is broken: there is no such file. Fix or remove it.",
    LinkKind.IMAGE: "The image {} does not exist. Add it, or correct its path.",
    LinkKind.LABEL: "No page has the label {}. Correct the reference, or add the label.",
    LinkKind.DOCUMENT: "The document {} does not exist. Correct or remove the reference.",
    LinkKind.API: "The reference to {} is broken: there is no such public API. Fix or remove it.",
    LinkKind.EXAMPLE: "The example is copied from {}, which is not a public API. Correct the name.",
    LinkKind.FILE: "The file {} does not exist. Add it, or correct its path.",
    LinkKind.UNDEFINED: "Nothing defines the reference {}, so it is shown as typed. Define it, or correct it.",
}
_NO_SCHEME = re.compile(r"(?P<mailbox>[\w.+-]+@)?[a-z0-9-]+(?:\.[a-z0-9-]+)*\.(?:com|org|net|io|edu|cn)(?:/|$)")


def check(entry: Entry, context: Context) -> Iterator[Fault]:
    for text in entry.texts:
        for link in text.links if text.origin is not Origin.THREAD else ():
            if link.broken and not (link.kind is LinkKind.API and context.is_dangling(text, link.line)):
                # Source code does not show every name: a binary's, or an attribute of each instance.
                is_name = link.kind in (LinkKind.API, LinkKind.EXAMPLE) and not link.target.startswith(GLOSSARY)
                # In Markdown, brackets may be meant as they are.
                is_unsure = link.doubt or is_name or (link.kind is LinkKind.UNDEFINED and link.target.endswith("]"))
                message = _message(link) + _doubt(link)
                yield Fault(link.line, message, link.target, text, Severity.WARNING if is_unsure else None)


def _doubt(link: Link) -> str:
    names = ", ".join(link.doubt[:3]) + (f" and {len(link.doubt) - 3} more" if link.doubt[3:] else "")
    return f" kb is not sure, since it cannot see all that may provide it: {names}." if names else ""


def _message(link: Link) -> str:
    if link.kind is LinkKind.API and link.target.startswith(GLOSSARY):
        return f"No glossary has the term {quoted(link.target.removeprefix(GLOSSARY))}. Correct it, or add the term."
    if link.entry_id and link.kind is not LinkKind.LABEL:
        page, _, anchor = link.target.partition("#")
        return f"{quoted(page) if page else 'This page'} has no anchor {quoted(anchor)}. Name one of its headings."
    if link.kind is LinkKind.URL and (bare := _NO_SCHEME.match(link.target)):
        scheme = "mailto:" if bare["mailbox"] else "https://"
        return f'The link to {quoted(link.target)} is read as the path of a file. Start it with "{scheme}".'
    return _MESSAGES[link.kind].format(quoted(link.target))

"""HTML in which every string is text unless it is marked as markup."""

import re
from collections.abc import Iterable
from html import escape

from kb.model.tree import Spans


class Html(str):
    """Markup, which is not escaped again."""


Content = str | Iterable["Content"] | None

# A source's url may start at the site's root, or above the export. Browsers read "//" and "/\" as another host.
_PUBLISHED = re.compile(r"https?://|\.\./|/(?![/\\\s])", re.IGNORECASE)


def joined(*content: Content) -> Html:
    return Html(_markup(content))


def _markup(content: Iterable[Content]) -> str:
    pieces: list[str] = []
    for part in content:
        if isinstance(part, Html):
            pieces.append(part)
        elif part:
            pieces.append(escape(part, quote=False) if isinstance(part, str) else _markup(part))
    return "".join(pieces)


def tag(name: str, *content: Content, **attributes: str | None) -> Html:
    """Write the attribute `class` as `class_`, and `data-kind` as `data_kind`."""
    given = ""
    for key, value in attributes.items():
        given += f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"' if value else ""
    return Html(f"<{name}{given}>{_markup(content)}</{name}>")


def link(url: str | None, *content: Content) -> Html:
    """A link, or plain words where the address is not one of the web."""
    return tag("a", *content, href=url) if url and _PUBLISHED.match(url) else joined(*content)


def label(words: str) -> Html:
    """Words of kb's own, which the page puts into the reader's language."""
    return tag("span", words, class_="label")


def code_block(code: str, language: str = "", spans: Spans = (), whole: str = "") -> Html:
    """`whole` is what to copy. A block of code may scroll sideways, so the keyboard must be able to reach it."""
    parts: list[str] = []
    done = 0
    for start, end, entry_id in spans:
        parts += [code[done:start], tag("a", code[start:end], href=entry_address(entry_id))]
        done = end
    copied = whole if whole != code else None
    return tag("pre", tag("code", parts, code[done:]), data_language=language, data_copy=copied, tabindex="0")


def entry_address(entry_id: str, anchor: str | None = None) -> str:
    return f"?entry={entry_id}" + (f"#{anchor}" if anchor else "")

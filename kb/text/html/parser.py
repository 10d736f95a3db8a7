"""Parses HTML as a browser does. What would take the parser minutes or gigabytes is refused before it starts."""

import re

from selectolax.lexbor import LexborHTMLParser

from kb import limits
from kb.errors import Unreadable

# Left out are the tags that hold nothing, and those that cannot nest without another between them.
_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)"
    rb"|<(/?)(?!(?:br|hr|img|input|link|meta|col|wbr|area|source|p|t[dhr]|tbody|thead)[\s/>])([a-z][^\s/<>]*+)([^<>]*+)",
    re.DOTALL,
)
_CROWDED_TAG = re.compile(
    rb"""<[A-Za-z][^\s<>]*+(?:[\s/]*+[^\s/<>=]++(?:=(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+){%d}""" % (limits.ATTRIBUTES + 1)
)
_END_THEMSELVES = {b"dt": (b"dt", b"dd"), b"dd": (b"dt", b"dd")} | {tag: (tag,) for tag in (b"li", b"a", b"option")}
_STYLES = frozenset(b"b big code em font i nobr s small strike strong tt u".split())
_MOST_COPIES = 2_000_000
_HARMLESS_TAGS, _HARMLESS_BYTES = 2000, 50_000


def parse_html(source: str | bytes) -> LexborHTMLParser:
    """Bytes are in the charset that they declare, and else in UTF-8."""
    data = (source.encode() if isinstance(source, str) else source).replace(b"\0", b"")
    if (tags := data.count(b"<")) > _HARMLESS_TAGS:
        _check_open_tags(data.lower(), max(16, _MOST_COPIES // tags))
    if len(data) > _HARMLESS_BYTES and _CROWDED_TAG.search(data):
        raise Unreadable(f"has a tag with more than {limits.ATTRIBUTES:,} attributes. Correct it, or exclude it.")
    return LexborHTMLParser(source, encoding=True)


def _check_open_tags(data: bytes, most_styles: int) -> None:
    """For each tag, the parser may look through all that are open, and copy each different style that is."""
    opened = [b""]
    styles: dict[bytes, int] = {}  # Each with the depth at which it was opened.
    for is_end, tag, attributes in _TAG.findall(data):
        if is_end:
            if opened[-1] == tag:
                opened.pop()
            elif opened[-1] in _END_THEMSELVES and opened[-2] == tag:
                del opened[-2:]
            while styles and next(reversed(styles.values())) > len(opened):
                styles.popitem()
        elif tag and opened[-1] not in _END_THEMSELVES.get(tag, ()):
            if attributes[-1:] == b"/" and (tag == b"svg" or b"svg" in opened[-16:]):
                continue
            opened.append(tag)
            if tag in _STYLES:
                styles.setdefault(tag + attributes, len(opened))
                if len(styles) > most_styles:
                    raise Unreadable("has too many styles, such as <font>, that never end. Close them, or exclude it.")
            if len(opened) > limits.OPEN_TAGS:
                raise Unreadable(f"has more than {limits.OPEN_TAGS:,} tags open at once. Close them, or exclude it.")

"""Parses HTML as a browser does, within a limit on its depth."""

import re

from selectolax.lexbor import LexborHTMLParser

from kb import limits
from kb.errors import Unreadable

# Left out are the tags that hold nothing, and those that cannot nest without another between them.
_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)"
    rb"|<(/?)(?!(?:br|hr|img|input|link|meta|col|wbr|area|source|p|t[dhr]|tbody|thead|option)[\s/>])([a-z][^\s/<>]*+)"
    rb"(?:[^<>]*+(?<=/)(>))?",
    re.DOTALL,
)
_END_THEMSELVES = {b"li": (b"li",), b"dt": (b"dt", b"dd"), b"dd": (b"dt", b"dd"), b"a": (b"a",)}


def parse_html(source: str | bytes) -> LexborHTMLParser:
    """Bytes are in the charset that they declare, and else in UTF-8."""
    data = source.encode() if isinstance(source, str) else source
    if data.count(b"<") > limits.OPEN_TAGS:
        _check_open_tags(data.replace(b"\0", b"").lower())
    return LexborHTMLParser(source, encoding=True)


def _check_open_tags(data: bytes) -> None:
    """For each tag, the parser may look through all that are open, so 200,000 of them would take it minutes."""
    opened = [b""]
    for is_end, tag, is_empty in _TAG.findall(data):
        if is_end:
            if opened[-1] == tag:
                opened.pop()
            elif opened[-2:-1] == [tag] and opened[-1] in _END_THEMSELVES:
                del opened[-2:]
        elif tag and not (is_empty and b"svg" in opened[-8:]) and opened[-1] not in _END_THEMSELVES.get(tag, ()):
            opened.append(tag)
            if len(opened) > limits.OPEN_TAGS:
                raise Unreadable(f"has more than {limits.OPEN_TAGS:,} tags open at once. Close them, or exclude it.")

"""A paragraph of a docstring, as Markdown."""

import re
from functools import cache
from typing import Any

from ingest.markup.doctree import parse_rst
from ingest.markup.rst_inline import InlineWriter, titled
from ingest.python.docstrings.lines import as_typed
from kb.model.records import LinkKind
from kb.render import markdown as writing
from kb.text.language import CJK

# Docstrings are seldom valid reStructuredText: `*args` opens no emphasis here, and markup needs no space around it.
_MARKUP = re.compile(
    r"``(?P<literal>.+?)``(?!`)"
    r"|:(?P<role>[\w.-]+(?::[\w.-]+)?):(?P<ticks>``?)(?P<content>[^`]+)(?P=ticks)"
    r"|`(?P<quoted>[^`]+)`(?P<reference>__?)?"
    r"|(?<!\w)\[(?P<label>[^\[\]]+)\]\((?P<address>https?://[^\s()]+|[\w./-]+\.md(?:#[\w-]*)?)\)"
    r"|(?<![\w\]])\[(?P<title>`[^`\[\]]+`|[A-Za-z][\w .]*)\]\[(?P<api>(?:\w+(?:\.\w+)+)?)\]"  # As mkdocstrings has it.
    r"|\[(?P<footnote>[\w#*-]+)\]_"
    r"|(?<![\w*])(?P<mark>\*\*?)(?P<stressed>[^\s*,)](?:[^*`]{0,200}[^\s*,(\\])?)(?P=mark)(?![\w*])"
    r"|\\(?P<escaped>[*_|`\s])",
    re.DOTALL | re.ASCII,
)
_MAY_HAVE_MARKUP = re.compile(r"[`*\\\[]")
_SPACES = re.compile("  +")
_BARE_REFERENCE = re.compile(r"(?<![\w`-])([A-Za-z0-9-]++)_(?![\w`])")
_TARGET = re.compile(r"\.\. _`?([^:`\n]+)`?:\s+(https?://\S+)")
_CJK_LINE_END = re.compile(f"(?<=[{CJK}，。、；：])\n(?=[{CJK}])")


@cache
def _empty_document() -> Any:
    return parse_rst("")


class ProseWriter(InlineWriter):
    """Roles are written as on a page, but found without docutils, which would take most of a package's build."""

    def __init__(self, docstring: str) -> None:
        super().__init__(_empty_document(), 1)
        self._addresses = {name.lower(): address for name, address in _TARGET.findall(docstring)}

    def prose(self, text: str, line: int) -> str:
        if self._addresses and "_" in text:
            text = _BARE_REFERENCE.sub(lambda m: f"`{m[1]}`_" if m[1].lower() in self._addresses else m[0], text)
        parts, position = [], 0
        for match in _MARKUP.finditer(text) if _MAY_HAVE_MARKUP.search(text) else ():
            self.line = line + text.count("\n", 0, match.start())
            parts += [_escaped(text[position : match.start()]), as_typed(self._markup(match))]
            position = match.end()
        return "".join([*parts, _escaped(text[position:])])

    def _markup(self, match: re.Match[str]) -> str:
        if match["role"] == "attr" and match["content"].isidentifier():  # Nearly always a parameter.
            return writing.code(match["content"])
        if match["role"]:
            return self._role(match["role"].lower().removeprefix("py:").removeprefix("std:"), match["content"])
        if match["reference"]:
            title, target = titled(match["quoted"])
            name = " ".join(target.split())
            address = "".join(target.split()) if title else self._addresses.get(name.lower())
            label = _escaped(title or name)
            return self.link(label, LinkKind.URL, address) if address else label
        if match["address"]:
            label = _escaped(match["label"].replace("`", ""))
            # A relative address starts from the site's page, which a docstring does not know.
            return self.link(label, LinkKind.URL, match["address"]) if "://" in match["address"] else label
        if match["title"]:
            title = match["title"].strip("`")
            return self.link(writing.code(title), LinkKind.API, match["api"] or title)
        if match["footnote"]:
            return _escaped(f"[{match['footnote']}]")
        if match["mark"]:
            return f"{match['mark']}{_escaped(match['stressed'])}{match['mark']}"
        if match["escaped"]:
            return " " if match["escaped"] == "\n" else _escaped(match["escaped"].strip())
        return writing.code(match["literal"] or match["quoted"])


def _escaped(text: str) -> str:
    if not text.isascii():
        text = _CJK_LINE_END.sub("", as_typed(text))
    text = text.replace("\n", " ")
    return writing.escape(_SPACES.sub(" ", text) if "  " in text else text)

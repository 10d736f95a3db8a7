"""A paragraph of a docstring, as nodes."""

import re

from kb.ingest.markup.pymdown import ICON
from kb.ingest.markup.rst_inline import Places, code, role, titled, with_formulas
from kb.model import tree
from kb.model.records import LinkKind
from kb.text.language import unwrapped
from kb.yamlfile import shipped

_ADDRESS = r"https?://[^\s()]+|[\w./-]+\.md(?:#[\w.-]*)?|\.{0,2}/[\w./#-]+"
# Docstrings are seldom valid reStructuredText: `*args` opens no emphasis here, and markup needs no space around it.
_MARKUP = re.compile(
    r"``(?P<literal>.+?)``(?!`)"
    r"|:(?P<role>[\w.-]+(?::[\w.-]+)?):(?P<ticks>``?)(?P<content>[^`]+)(?P=ticks)"
    r"|`(?P<quoted>[^`]+)`(?P<reference>__?)?"
    rf"|(?<!\w)\[(?P<label>[^\[\]]+)\]\((?P<address>{_ADDRESS})\)"
    r"|(?<![\w\]])\[(?P<title>`[^`\[\]]+`|[A-Za-z][\w\s.'`()-]*)\]"  # As mkdocstrings has it.
    r"\[(?P<api>(?:\w+(?:\.\w+)+|(?<=`\]\[)\w+)?)\]"
    r"|\[(?P<footnote>[\w#*-]+)\]_"
    r"|(?<![\w*])(?P<mark>\*\*?)(?P<stressed>[^\s*,)](?:[^*`]{0,200}[^\s*,(\\])?)(?P=mark)(?![\w*])"
    r"|(?P<formula>\$\$[^$`]+\$\$)"
    r"|\\(?P<escaped>[*_|`\s])",
    re.DOTALL | re.ASCII,
)
# A docstring is read without its site's `default_role`. So it has one only where the text could hardly be code, as
# `#include <stdio.h>` and `~mask.values` are.
_DEFAULT_ROLE = re.compile(
    r"~(?!self\.|\w\w?\.)(?:\w*\.\w+\.|\.|\w+\.(?=[A-Z])|[A-Z]\w+\.)[\w.]+"
    r"|[^<>]+\s<~?(?:[A-Za-z_]\w*)?(?:\.\w+)*\.(?![a-z\d]{1,4}>)\w+>"
    r"|(?:[^<>]*\.)?(\w+)(?:\(\))?\s+<[\w.]*\.\1>"
)
_SHORTHAND = re.compile(rf"(?<![\w.])\.?(?:{'|'.join(shipped('docstrings')['module_shorthands'])})\.")
_MAY_HAVE_MARKUP = re.compile(r"[`*$\\\[]")
_SPACES = re.compile("  +")
_BARE_REFERENCE = re.compile(r"(?<![\w`-])([A-Za-z0-9-]++)_(?![\w`])")
_TARGET = re.compile(r"\.\. _`?([^:`\n]{1,200})`?:\s+(https?://\S+)")
DEFINITION = re.compile(rf"^ *\[([\w .-]+)\]: +({_ADDRESS}) *$", re.MULTILINE)  # Markdown's.
_DEFINED_LINK = re.compile(r"(?<![\w\]`])\[([^\[\]]+)\](?:\[([\w .-]*)\]|(?![(_]))")


class ProseReader:
    """Reads inline markup, with roles as on a page, but without docutils, which would take most of a build."""

    def __init__(self, docstring: str, line: int) -> None:
        self._addresses = {name.lower(): address for name, address in _TARGET.findall(docstring)}
        definitions = DEFINITION.findall(docstring) if "]: " in docstring else ()
        self._defined = {name.lower(): address for name, address in definitions}
        self._places = Places(docstring.split("\n"), line)
        self._first = line

    def prose(self, text: str, line: int) -> tree.Inlines:
        if self._addresses and "_" in text:
            text = _BARE_REFERENCE.sub(lambda m: f"`{m[1]}`_" if m[1].lower() in self._addresses else m[0], text)
        if self._defined:
            text = _DEFINED_LINK.sub(self._with_address, text)
        nodes: list[tree.Inline] = []
        position = 0
        for match in _MARKUP.finditer(text) if _MAY_HAVE_MARKUP.search(text) else ():
            nodes += (_flowed(text[position : match.start()]), *self._markup(match, line))
            position = match.end()
        return tree.merged([*nodes, _flowed(text[position:])])

    def _with_address(self, link: re.Match[str]) -> str:
        """`[text][name]` as `[text](address)`, if the docstring defines that name."""
        address = self._defined.get((link[2] or link[1]).lower())
        return f"[{link[1]}]({address})" if address else link[0]

    def _place(self, match: re.Match[str], first: int) -> tuple[int, int]:
        line = first + match.string.count("\n", 0, match.start())
        found = self._places.find(match[0], line)
        # On a docstring's first line, what stands before the quotes is unknown.
        return line, found[1] if found[0] == line != self._first else 0

    def _markup(self, match: re.Match[str], line: int) -> tree.Inlines:
        if written := match["literal"] or (match["quoted"] if not match["reference"] else None):
            is_link = match["quoted"] and _DEFAULT_ROLE.fullmatch(written)
            return role("obj", written, *self._place(match, line)) if is_link else (code(written),)
        if match["role"] == "attr" and match["content"].isidentifier():  # Nearly always a parameter.
            return (code(match["content"]),)
        if match["role"]:
            target = _SHORTHAND.sub("", match["content"])
            name = "code" if match["role"] == "paramref" and "<" not in target else match["role"]
            return role(name, target.lstrip("~.") if name != match["role"] else target, *self._place(match, line))
        if match["title"]:
            title = match["title"].replace("`", "")
            return (tree.Reference(LinkKind.API, match["api"] or title, (code(title),), *self._place(match, line)),)
        if match["formula"]:
            return with_formulas(_flowed(match["formula"]))
        if match["footnote"]:
            return (tree.FootnoteReference(match["footnote"].lstrip("#") or "#"),)
        if match["mark"]:
            return (tree.Styled("strong" if match["mark"] == "**" else "em", (_flowed(match["stressed"]),)),)
        if match["escaped"]:
            return (" " if match["escaped"] == "\n" else match["escaped"].strip(),)
        if match["reference"]:
            title, target = titled(match["quoted"])
            label = title or " ".join(target.split())
            address = "".join(target.split()) if title else self._addresses.get(label.lower())
        else:  # A relative address starts from the site's page, which a docstring does not know.
            label = _flowed(match["label"].replace("`", ""))
            address = match["address"] if "://" in match["address"] else None
        return (tree.Reference(LinkKind.URL, address, (label,), *self._place(match, line)) if address else label,)


def _flowed(text: str) -> str:
    text = unwrapped(ICON.sub("", text) if ":" in text else text)
    return _SPACES.sub(" ", text) if "  " in text else text

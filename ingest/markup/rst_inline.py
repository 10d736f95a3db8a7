"""The inline part of a docutils tree, and Sphinx's roles, as nodes."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any, Literal

from docutils import nodes

from kb.ingest.markup.doctree import Role
from kb.ingest.markup.text import BUILT_IN
from kb.model import tree
from kb.model.records import GLOSSARY, LinkKind
from kb.names.dotted import last_part
from kb.text.elements import math
from kb.text.language import unwrapped

_API_ROLES = frozenset({"func", "class", "meth", "mod", "attr", "data", "exc", "obj", "const", "any", "envvar"})
_API_ROLES |= {"deco", "type", "confval", "c:func", "c:macro", "c:type", "c:struct", "c:member", "c:data", "c:var"}
_PROSE_ROLES = frozenset({"abbr", "guilabel", "menuselection", "title-reference"})
_LITERAL_ROLES = frozenset({"", "code", "literal", "samp", "file", "command", "kbd", "program"})
_STYLES: dict[str, Literal["strong", "em", "sup", "sub"]] = {
    "strong": "strong",
    "emphasis": "em",
    "dfn": "em",
    "sup": "sup",
    "superscript": "sup",
    "sub": "sub",
    "subscript": "sub",
}
_TITLED = re.compile(r"(.*)<([^<>]+)>\s*", re.DOTALL)
_DISPLAYED = re.compile(r"\$\$((?=[^$]*[=\\^])[^$]+)\$\$")
_LINES_AHEAD = 4
_AS_REFERENCE = re.compile(r"~[\w.]+(?:\(\))?|.+\s<[^<>]+>", re.DOTALL)


def titled(text: str) -> tuple[str, str]:
    """Split `Title <target>`. A bare target has no title."""
    match = _TITLED.fullmatch(text)
    return (" ".join(match[1].split()), match[2].strip()) if match else ("", text.strip())


def code(text: str) -> tree.Code:
    return tree.Code(" ".join(text.split()))


def with_formulas(prose: str) -> tree.Inlines:
    """Sphinx knows no `$$`, but its authors mean a formula. Such a formula has no line, so the audit leaves it."""
    if "$$" not in prose:
        return (prose,)
    runs = enumerate(_DISPLAYED.split(prose))
    return tuple(math(re.sub(r"\\\\(?=[A-Za-z])", r"\\", run.strip()), 0) if n % 2 else run for n, run in runs)


def term_name(term: str) -> str:
    """The name of a term's entry. A bare "list" would be taken for the class."""
    return f"{GLOSSARY}{' '.join(term.lower().split())}"


def option_name(program: str | None, flag: str) -> str:
    """An option's name, as in Sphinx's inventory: `pip-install.--user`."""
    return f"{'-'.join(program.split())}.{flag}" if program else flag


def role(name: str, text: str, line: int, column: int) -> tree.Inlines:
    """What :name:`text` stands for, in reStructuredText, a docstring or MyST."""
    name = name.lower().removeprefix("py:").removeprefix("std:")
    if name == "math":
        return (math(text, line),)
    title, target = titled(text)
    if name in ("ref", "numref", "doc", "term", "download") and text.startswith("!"):  # That makes it no link.
        return (unwrapped(text[1:]),)
    if name in ("ref", "numref", "doc"):
        kind = LinkKind.DOCUMENT if name == "doc" else LinkKind.LABEL
        return (tree.Reference(kind, " ".join(target.split()), (title,) if title else (), line, column),)
    if name in _API_ROLES:
        bare = target.lstrip("~!.").removesuffix("()")
        label = code(title or (last_part(bare) if target.startswith("~") else bare))
        is_link = re.fullmatch(r"[\w.]+", bare) and not target.startswith("!")
        return (tree.Reference(LinkKind.API, bare, (label,), line, column) if is_link else label,)
    if name == "download":
        kind = LinkKind.URL if "://" in target else LinkKind.FILE
        return (tree.Reference(kind, " ".join(target.split()), (code(title or target),), line, column),)
    if name == "term":
        return (tree.Reference(LinkKind.API, term_name(target), (unwrapped(title or target),), line, column),)
    if name == "option":
        program, _, flag = target.lstrip("!").rpartition(" ")
        label = code(title or target.lstrip("!"))
        return (tree.Reference(LinkKind.API, option_name(program, flag.partition("=")[0]), (label,), line, column),)
    if name in ("pep", "rfc"):
        return (title or f"{name.upper()} {target}",)
    if name in _STYLES:
        return (tree.Styled(_STYLES[name], (unwrapped(text),)),)
    return (
        unwrapped(title or target)
        if name in _PROSE_ROLES
        else code(title if re.search(r"\s<[\w./-]+>$", text) and name not in _LITERAL_ROLES else text),
    )


class Places:
    """Finds markup in its source, since docutils knows only the line on which a paragraph starts."""

    def __init__(self, lines: Sequence[str], first: int, margin: int = 0) -> None:
        self._lines, self._first, self._margin = lines, first, margin
        self._last = (0, 0)

    def find(self, markup: str, line: int) -> tuple[int, int]:
        """The markup's line and column, on `line` or soon after."""
        start, index = markup.partition("\n")[0], max(line - self._first, 0)
        for number, text in enumerate(self._lines[index : index + _LINES_AHEAD], self._first + index):
            if (found := text.find(start, self._last[1] if number == self._last[0] else 0)) >= 0:
                self._last = (number, found + 1)
                return number, self._margin + found + 1
        return line, 0


class InlineReader:
    def __init__(self, document: Any, places: Places, first_line: int, conf: dict[str, object]) -> None:
        """`conf` has the values that are known of Sphinx's settings."""
        self._conf = conf
        self.places, self.line, self._offset = places, first_line, first_line - 1
        self._substitutions = document.substitution_defs
        self._document = document
        self._footnotes = {"footnote": count(1), "footnote_reference": count(1)}

    @cached_property
    def _targets(self) -> dict[str, str]:
        found = (target for target in self._document.findall(nodes.target) if "refuri" in target)
        return {name: target["refuri"] for target in found for name in target["names"] + target["dupnames"]}

    def move_to(self, line: int | None) -> int:
        """Go to a line as docutils counts them, and return it as the file does. Not every node has one."""
        if line:
            self.line = line + self._offset
        return self.line

    def read(self, parent: Any) -> tree.Inlines:
        return tree.merged(self._children(parent))

    def footnote_label(self, node: Any) -> str:
        """A footnote's label. Those written [#] or [*] are paired in their order."""
        named = node.get("refname") or next(iter(node["names"] + node["dupnames"]), None)
        return "-".join(named.split()) if named else f"n{next(self._footnotes[node.tagname])}"

    def _children(self, parent: Any) -> list[tree.Inline]:
        return [node for child in parent.children for node in self._node(child)]

    def _node(self, node: Any) -> Sequence[tree.Inline]:
        if isinstance(node, nodes.Text):
            text = node.astext()
            self.line += text.count("\n")
            return with_formulas(unwrapped(text))
        if isinstance(node, Role):
            default = self._conf.get("default_role") if _AS_REFERENCE.fullmatch(node.astext()) else None
            return role(node["name"] or str(default or ""), node.astext(), *self._place(node))
        match node.tagname:
            case "literal":
                self.line += node.rawsource.count("\n")
                return (code(node.astext()),)
            case "strong" | "emphasis":
                return (tree.Styled(_STYLES[node.tagname], self.read(node)),)
            case "reference":
                return self._reference(node)
            case "substitution_reference":
                return self._substitution(node)
            case "footnote_reference" | "citation_reference":
                return (tree.FootnoteReference(self.footnote_label(node)),)
        return self._children(node)

    def _place(self, node: Any) -> tuple[int, int]:
        place = self.places.find(node.rawsource, self.line)
        self.line = place[0] + node.rawsource.count("\n")
        return place

    def _reference(self, node: Any) -> Sequence[tree.Inline]:
        if target := node.get("refuri") or self._targets.get(node.get("refname")):
            return (tree.Reference(LinkKind.URL, target, (unwrapped(node.astext()),), *self._place(node)),)
        # With no target, `add_` is a name that ends in an underscore.
        return self._children(node) if "`" in node.rawsource else (node.rawsource,)

    def _substitution(self, node: Any) -> Sequence[tree.Inline]:
        # One inside another is not expanded, since a definition may use itself.
        definitions, self._substitutions = self._substitutions, {}
        definition = definitions.get(node["refname"])
        setting = self._conf.get(node["refname"]) if BUILT_IN.fullmatch(node.rawsource) else None
        found = [str(setting or node.rawsource)] if definition is None else self._children(definition)
        self._substitutions = definitions
        return found

"""The inline part of a docutils tree, as Markdown."""

import re
from typing import Any

from docutils import nodes

from ingest.markup.doctree import Role
from kb.model.records import Formula, Link, LinkKind
from kb.render import markdown as writing
from kb.text.language import CJK

_PYTHON_ROLES = frozenset({"func", "class", "meth", "mod", "attr", "data", "exc", "obj", "const", "any", "envvar"})
_PROSE_ROLES = frozenset({"term", "abbr", "dfn", "emphasis", "strong", "guilabel", "menuselection", "sub", "sup"})
_TITLED = re.compile(r"(.*?)\s*<([^<>]+)>\s*", re.DOTALL)
_CJK_LINE_END = re.compile(f"(?<=[{CJK}，。、；：])\n(?=[{CJK}])")


def titled(text: str) -> tuple[str, str]:
    """Split `Title <target>`. A bare target has no title."""
    match = _TITLED.fullmatch(text)
    return (" ".join(match[1].split()), match[2].strip()) if match else ("", text.strip())


class InlineWriter:
    """Collects the links and formulas that it passes, with their lines."""

    def __init__(self, document: Any, first_line: int) -> None:
        self.links: list[Link] = []
        self.formulas: list[Formula] = []
        self.line = first_line
        self._offset = first_line - 1
        self._substitutions = document.substitution_defs
        self._targets = {
            name: target["refuri"]
            for target in document.findall(nodes.target)
            if "refuri" in target
            for name in target["names"] + target["dupnames"]
        }

    def move_to(self, line: int | None) -> None:
        """Go to a line as docutils counts them. Not every node has one."""
        if line:
            self.line = line + self._offset

    def write(self, parent: Any) -> str:
        return "".join(map(self._node, parent.children))

    def link(self, label: str, kind: LinkKind, target: str) -> str:
        self.links.append(Link(kind, target, self.line))
        return writing.link(label, target if kind in (LinkKind.URL, LinkKind.IMAGE) else f"{kind}:{target}")

    def _node(self, node: Any) -> str:
        if isinstance(node, nodes.Text):
            text = node.astext()
            self.line += text.count("\n")
            return writing.escape(_CJK_LINE_END.sub("", text).replace("\n", " ") if "\n" in text else text)
        if isinstance(node, Role):
            return self._role(node["name"].removeprefix("py:").removeprefix("std:"), node.astext())
        match node.tagname:
            case "literal":
                return writing.code(node.astext())
            case "strong" | "emphasis":
                mark, text = "**" if node.tagname == "strong" else "*", self.write(node).strip()
                return f"{mark}{text}{mark}"
            case "reference":
                return self._reference(node)
            case "substitution_reference":
                return self._substitution(node)
            case "footnote_reference" | "citation_reference":
                return writing.escape(f"[{node.astext() or '*'}]")
        return self.write(node)

    def _reference(self, node: Any) -> str:
        target = node.get("refuri") or self._targets.get(node.get("refname"))
        if target:
            return self.link(self.write(node), LinkKind.URL, target)
        # With no target, `add_` is a name that ends in an underscore.
        return self.write(node) if "`" in node.rawsource else writing.escape(node.rawsource)

    def _substitution(self, node: Any) -> str:
        # One inside another is not expanded, since a definition may use itself.
        definitions, self._substitutions = self._substitutions, {}
        definition = definitions.get(node["refname"])
        text = writing.escape(node.rawsource) if definition is None else self.write(definition)
        self._substitutions = definitions
        return text

    def _role(self, name: str, text: str) -> str:
        if name == "math":
            self.formulas.append(Formula(text, self.line))
            latex = " ".join(text.split())
            return f"${latex}$" if latex and "$" not in latex else writing.code(latex)
        title, target = titled(text)
        if name in ("ref", "numref", "doc"):
            kind = LinkKind.DOCUMENT if name == "doc" else LinkKind.LABEL
            return self.link(writing.escape(title or target), kind, target)
        if name in _PYTHON_ROLES:
            bare = target.lstrip("~!.").removesuffix("()")
            label = writing.code(title or (bare.rpartition(".")[2] if target.startswith("~") else bare))
            linked = re.fullmatch(r"[\w.]+", bare) and not target.startswith("!")
            return self.link(label, LinkKind.API, bare) if linked else label
        if name in ("pep", "rfc"):
            return writing.escape(title or f"{name.upper()} {target}")
        return writing.escape(title or target) if name in _PROSE_ROLES else writing.code(text)

"""The inline markup that an MkDocs site's extensions add, as in Material's icons and keys. It is text anywhere else."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from kb.model import tree

ICON = re.compile(r":(?:material|octicons|fontawesome|simple|lucide)-[\w-]+:")
_EMOJI = r":([a-z0-9_+-]++):(?:\{[^{}]{0,200}\})?( ?)"
_LANGUAGE = re.compile(r"(?:#!|:::)[\w#.+-]+ +(?=\S)")
_ABBREVIATIONS = re.compile(r"\*\[[^\]]+\] ?:")


def _emoji(found: re.Match[str]) -> str:
    from rich.emoji import Emoji

    return "" if ICON.match(found[0]) else Emoji.replace(f":{found[1]}:") + found[2]


# For each extension, what it matches and what a reader then sees. An earlier one goes first.
_RULES: tuple[tuple[str, str, Callable[[re.Match[str]], tree.Inline]], ...] = (
    (
        "critic",
        r"\{(?:--[^{}]+--|>>[^{}]+<<|\+\+([^{}]+)\+\+|==([^{}]+)==|~~[^{}~]*~>([^{}]*)~~)\}",
        lambda m: m[m.lastindex] if m.lastindex else "",
    ),
    ("emoji", _EMOJI, _emoji),
    ("keys", r"\+\+([\w-]{1,30}(?:\+[\w-]{1,30})*)\+\+", lambda m: tree.Code(m[1].title())),
    ("keys", r'\+\+"([^"]{1,80})"\+\+', lambda m: tree.Code(m[1])),
    ("mark", r"(?<![\w=])==([^\s=](?:[^=]*[^\s=])?)==(?![\w=])", lambda m: tree.Styled("strong", (m[1],))),
    ("caret", r"\^\^([^\s^](?:[^^]*[^\s^])?)\^\^", lambda m: tree.Styled("em", (m[1],))),
    ("caret", r"\^([^\s^]+)\^", lambda m: tree.Styled("sup", (m[1],))),
    ("tilde", r"~([^\s~]+)~", lambda m: tree.Styled("sub", (m[1],))),
)


def with_extensions(blocks: tree.Blocks, extensions: Sequence[str]) -> tree.Blocks:
    """The blocks as a site with these extensions shows them."""
    names = {name.removeprefix("pymdownx.") for name in extensions}
    rules = [(re.compile(pattern), shown) for name, pattern, shown in _RULES if name in names]

    def pieces(text: str, rule: int = 0) -> Iterator[tree.Inline]:
        if rule == len(rules):
            yield text
            return
        (pattern, shown), done = rules[rule], 0
        for found in pattern.finditer(text):
            yield from (*pieces(text[done : found.start()], rule + 1), shown(found))
            done = found.end()
        yield from pieces(text[done:], rule + 1)

    def inlines(nodes: tree.Inlines) -> tree.Inlines:
        inner = tree.transformed(nodes, change)
        found = tuple(piece for node in inner for piece in (pieces(node) if isinstance(node, str) else [node]))
        return nodes if found == nodes else tree.merged(found)

    def change(node: tree.Node) -> list[tree.Node] | None:
        match node:
            case tree.Code() if "inlinehilite" in names and (found := _LANGUAGE.match(node.text)):
                return [structs.replace(node, text=node.text[found.end() :])]
            case tree.Paragraph(children=(str(first), *_)) if "abbr" in names and _ABBREVIATIONS.match(first):
                return []
            case tree.Heading() if "emoji" in names:  # An emoji is no part of its anchor.
                bare = tuple(
                    re.sub(rf"(?<!\w){_EMOJI}", "", one) if isinstance(one, str) else one for one in node.children
                )
                return [structs.replace(node, children=inlines(tree.merged(bare)))]
            case tree.Paragraph() | tree.Heading() | tree.Styled() | tree.Reference():
                return [structs.replace(node, children=inlines(node.children))]
            case tree.Admonition():
                return [
                    structs.replace(node, head=inlines(node.head), children=tree.transformed(node.children, change))
                ]
        return None

    return tree.transformed(blocks, change) if rules or names & {"inlinehilite", "abbr"} else blocks

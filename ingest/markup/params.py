"""The parameters and the result that a tree describes: in fields, or in a list under a title."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from kb.cues import any_of, cue, cues
from kb.ingest.markup.text import searched_blocks
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Origin, Text
from kb.model.results.details import Param
from kb.render.plain.document import plain, words

_TITLES = set(cues()["sections"]["Parameters"]) - set(cues()["only_in_docstrings"])
_PARAMS = re.compile(rf"(?i){any_of(sorted(_TITLES))}\s*[:：]?")
_RETURNS = re.compile(rf"(?i){any_of(cues()['sections']['Returns'])}\s*(?:[:：]\s*(.*))?", re.DOTALL)
_NAMES = re.compile(r"\*{0,2}[A-Za-z_]\w*(?:\s*[,，、]\s*\*{0,2}[A-Za-z_]\w*)*", re.ASCII)
# "Examples" is a heading and `weight` is an attribute; so is the `T` of a tensor.
_MEMBER = re.compile(r"[A-Za-z_]\w* ?[(（][^\u4e00-\u9fff]*[)）](?: *->.*)?[:：]?|[a-z_]\w*|[A-Z]", re.ASCII)
_LABEL_CHARS = 8
_OPTIONAL = re.compile(
    rf"(?i)(?:^|\s?[,，;]\s?)(?:optional|required)\b(?!\[)\.?|[\s,，;(]{{0,8}}{cue('optional')}\)?\s?$"
)
_BRACKETED = re.compile(rf"(?i) +[(\[]((?:optional|{cue('default_in_type')}).*|.* by default)[)\]]\.?$")
_DEFAULT_IN_TYPE = re.compile(
    rf"(?:(?:^|[,，;] *| (?=default ?[:=]))(?:by )?{cue('default_in_type')}| = )(.+?)"
    r"(?:, keyword.only)?(?:(?<!\.)\.)?$|, ([^,]+) by default$"
)
_LITERAL = (
    r"""(?:"[^"\n]*"|'[^'\n]*'|[-+]?\.?\d(?:[\d_]|\.\d)*(?:e[-+]?\d+)?|None|True|False"""
    r"|\([^()\n]*\)|\[[^][\n]*\]|\{[^{}\n]*\}|[A-Za-z_]\w*(?:\.\w+)+(?:\(\))?)"
)
# Only a value that ends its clause counts: "defaults to 2 times the width" gives none.
_DEFAULT_IN_PROSE = re.compile(rf"{cue('default_in_prose')}\s*({_LITERAL})(?=\s*(?:$|\n|[,;)\]，。；）]|\.(?!\d)))")


def with_params(text: Text, blocks: Sequence[tree.Block]) -> Text:
    """`blocks` are the text's. On a class's page, what follows a member's heading is that member's."""
    blocks = searched_blocks(blocks)
    headings = [n for n, block in enumerate(blocks) if type(block) is tree.Heading][1:]
    blocks = blocks[: next((n for n in headings if member_title(blocks[n])), None)]
    params: dict[str, Param] = {}
    returns = None
    for topic in _topics(blocks):
        if topic.kind == "returns" and returns is None:
            returns = plain((part for part in topic.children if not isinstance(part, tree.Topic)), "\n")
            returns = returns.removeprefix("- ")
        for fields in topic.children if topic.kind == "parameters" else ():
            for field in fields.children if isinstance(fields, tree.FieldList) else ():
                for param in _params(field.name, words(field.head), plain(field.children, "\n")):
                    params.setdefault(param.name, param)
    if text.origin is not Origin.DOCSTRING:
        listed, said = _in_prose(list(_flattened(blocks)))
        params, returns = params | {param.name: param for param in listed}, returns or said
    return replace(text, params=tuple(params.values()), returns=returns or None)


def member_title(heading: tree.Block) -> str | None:
    """The name or the signature, if that is what a heading is."""
    title = re.sub(r"^(?:property|classmethod|static) +", "", words(tree.as_inlines([heading])))
    return title if _MEMBER.fullmatch(title) and not (_PARAMS.fullmatch(title) or _RETURNS.fullmatch(title)) else None


def _topics(blocks: Sequence[tree.Block]) -> Iterator[tree.Topic]:
    for block in blocks:
        if isinstance(block, tree.Topic):
            yield block
        if isinstance(block, tree.Topic | tree.Admonition | tree.Definition):
            yield from _topics(block.children)


def _params(names: str, kind: str, description: str) -> list[Param]:
    kind, default = _OPTIONAL.sub("", _BRACKETED.sub(r", \1", " ".join(kind.split()))).strip(" ,"), None
    if stated := _DEFAULT_IN_TYPE.search(kind):
        kind, default = kind[: stated.start()], stated[1] or stated[2]
    elif stated := _DEFAULT_IN_PROSE.search(description):
        default = stated[1]
    return [
        Param(name, kind or None, default, description or None)
        for name in re.split(r"(?:(?<!\s)\s+)?[,，、]\s*", names)
    ]


def _flattened(blocks: Sequence[tree.Block]) -> Iterator[tree.Block]:
    """Yield the blocks, with each title as a paragraph of its own."""
    for block in blocks:
        if isinstance(block, tree.Definition | tree.Topic):
            yield tree.Paragraph((tree.Styled("strong", block.head),))
            yield from _flattened(block.children)
        elif not isinstance(block, tree.Anchor):
            yield block


def _in_prose(blocks: list[tree.Block]) -> tuple[list[Param], str | None]:
    params: list[Param] = []
    returns, is_listing = None, False
    for index, block in enumerate(blocks):
        label = words(block.children) if isinstance(block, tree.Heading | tree.Paragraph) else ""
        if _PARAMS.fullmatch(label):
            is_listing = True
        elif is_listing and isinstance(block, tree.List):
            params.extend(param for item in block.children for param in _listed(item))
        elif is_listing:
            is_listing = not isinstance(block, tree.Heading) and not _is_label(block, follows_list=bool(params))
        if (match := _RETURNS.fullmatch(label)) and returns is None:
            following = (node for node in blocks[index + 1 : index + 2] if not isinstance(node, tree.Heading))
            returns = match[1] or plain(following) or None
    return params, returns


def _is_label(block: tree.Block, *, follows_list: bool) -> bool:
    """Whether it is a paragraph that serves as a heading: it is bold, or only a word or two."""
    if not isinstance(block, tree.Paragraph):
        return False
    text, (first, *rest) = words(block.children), block.children
    is_bold = isinstance(first, tree.Styled) and first.style == "strong" and list(map(type, rest)) in ([], [str])
    return is_bold or bool(_RETURNS.fullmatch(text)) or (follows_list and len(text.rstrip(":：")) <= _LABEL_CHARS)


def _listed(item: tree.Item) -> list[Param]:
    prose = plain(item.children, "\n")
    names = _NAMES.match(prose)
    if not names:
        return []
    rest, kind = prose[names.end() :].lstrip(), ""
    if rest.startswith(("(", "（")):
        # Brackets of both widths are used, and mixed.
        depths = accumulate((char in "(（") - (char in ")）") for char in rest)
        end = next((index for index, depth in enumerate(depths) if not depth), 0)
        kind, rest = rest[1:end], rest[end + 1 :]
    elif rest and rest[0] not in "-–—:：" and not any(map(_is_marked, tree.walk([item]))):
        return []  # A sentence that happens to start with an English word.
    return _params(names[0], kind, rest.lstrip(" -–—:："))


def _is_marked(node: tree.Node) -> bool:
    return isinstance(node, tree.Code) or (isinstance(node, tree.Styled) and node.style == "strong")

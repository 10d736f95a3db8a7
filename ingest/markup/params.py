"""The parameters and result that a reference page describes in prose."""

import re
from dataclasses import replace
from itertools import accumulate

from ingest.markup.markdown import parsed
from kb.model.records import Text
from kb.model.results.details import Param
from kb.model.tree import Node
from kb.render.plain.document import plain

_PARAMS = re.compile(r"(参数|关键字参数|parameters|args|arguments|keyword arg(ument)?s)\s*[:：]?", re.IGNORECASE)
_RETURNS = re.compile(r"(?:返回值?|returns?)\s*(?:[:：]\s*(.*))?", re.IGNORECASE | re.DOTALL)
_NAMES = re.compile(r"\*{0,2}[A-Za-z_]\w*(?:\s*[,，、]\s*\*{0,2}[A-Za-z_]\w*)*", re.ASCII)
_LABEL_CHARS = 8
_OPTIONAL = re.compile(r"\s*[,，]?\s*(可选|optional)\s*$", re.IGNORECASE)


def with_params(text: Text, markdown: str) -> Text:
    """Read the list under "Parameters" or 参数, and the block under "Returns" or 返回, in a part of the text."""
    params: list[Param] = []
    returns = None
    blocks = parsed(markdown).children
    for index, block in enumerate(blocks):
        label = block.words() if block.tag in ("heading", "paragraph") else ""
        following = blocks[index + 1 : index + 2]
        if _PARAMS.fullmatch(label):
            for later in blocks[index + 1 :]:
                if later.tag == "heading" or (later.tag == "paragraph" and _RETURNS.fullmatch(later.words())):
                    break
                if later.tag == "list":
                    params.extend(param for item in later.children for param in _params(item))
                elif later.tag == "paragraph" and _is_label(later, follows_list=bool(params)):
                    break
        elif (match := _RETURNS.fullmatch(label)) and returns is None:
            returns = match[1] or plain(node for node in following if node.tag != "heading") or None
    return replace(text, params=tuple({param.name: param for param in params}.values()), returns=returns)


def _is_label(paragraph: Node, *, follows_list: bool) -> bool:
    """Whether it serves as a heading: it is bold, or only a word or two."""
    is_short = follows_list and len(paragraph.words().rstrip(":：")) <= _LABEL_CHARS
    return is_short or [node.tag for node in paragraph.children][:3] in (["strong"], ["strong", "text"])


def _params(item: Node) -> list[Param]:
    prose = plain(item.children, "\n")
    names = _NAMES.match(prose)
    if not names:
        return []
    rest, kind = prose[names.end() :].lstrip(), None
    if rest.startswith(("(", "（")):
        # Brackets of both widths are used, and mixed.
        depths = accumulate((char in "(（") - (char in ")）") for char in rest)
        end = next((index for index, depth in enumerate(depths) if not depth), 0)
        kind, rest = rest[1:end], rest[end + 1 :]
    elif rest and rest[0] not in "-–—:：" and not any(n.tag in ("strong", "code") for n in item.walk()):
        return []  # A sentence that happens to start with an English word.
    description = rest.lstrip(" -–—:：") or None
    kind = _OPTIONAL.sub("", kind).strip() if kind else None
    return [Param(name, kind or None, None, description) for name in re.split(r"\s*[,，、]\s*", names[0])]

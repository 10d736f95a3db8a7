"""An API's signature and parameters, from the words and tables in which a built page shows them."""

import re
from collections.abc import Iterator

from kb.code.signatures import parenthesised, parse_signature, split_outside_brackets
from kb.cues import cues
from kb.model import tree
from kb.model.apis import Facts, MethodKind, Origin, Param, Signature
from kb.names.dotted import last_part
from kb.names.languages import PYTHON
from kb.render.plain.document import plain, words

_LAID_OUT = re.compile(r"(?<=\() |,? (?=\))| (?=,)|(?<=\w) (?=\((?!\*))")  # Spaces that a table or a line end made.
_LAST_COLUMNS = ("description", "name")  # Of a table with no titles, from the right.
_AFTER_NAME = re.compile(r"(?= ?[(\[:=])")
_BEFORE_PARAMS = re.compile(r"(?:<.*?>)? ?(?=\()")
_NAME_FIRST = re.compile(r"(?:mut )?(?P<name>\w+)\??: (?P<type>.+)")
_TYPE_FIRST = re.compile(r"(?P<type>.*[\s*&.])?(?P<name>[A-Za-z_$][\w$]*)(?:\[\w*\])*")
_TOPICS = {title.lower(): kind.lower() for kind in ("Parameters", "Returns") for title in cues()["sections"][kind]}


def signature_of(text: str, name: str, language: str | None) -> Signature | None:
    """None where it says no more than the name. Python's starts with the whole name, as from any other reader."""
    last = last_part(name)
    if language == PYTHON:
        after = text[_end_of(last, text, _AFTER_NAME) :].replace("→", "->")
        return parse_signature(name + after, Origin.REFERENCE) if after else None
    if name.endswith(text):
        return None
    if not language:
        return Signature(text, Origin.REFERENCE)
    text = _LAID_OUT.sub("", text)
    start = _end_of(last, text, _BEFORE_PARAMS)
    _, inside, rest = parenthesised(text[start:])
    parts: list[str] = []
    for part in split_outside_brackets(inside) if inside else ():
        is_in_generics = parts and parts[-1].count("<") > parts[-1].replace("->", "").count(">")
        parts.append(f"{parts.pop()}, {part}" if is_in_generics else part)
    if not parts or rest is None:
        return Signature(text, Origin.REFERENCE)
    pieces = (text[: start + 1], *parts, text[start + 1 + len(inside) :])
    return Signature(text, Origin.REFERENCE, tuple(filter(None, map(_param, parts))), None, pieces)


def _end_of(name: str, text: str, following: re.Pattern[str]) -> int:
    """Where the name ends in a signature, with what must follow it. Without them, the signature's length."""
    start = text.find(name) if name else -1
    while start >= 0 and not (match := following.match(text, start + len(name))):
        start = text.find(name, start + 1)
    return match.end() if start >= 0 and match else len(text)


def _param(part: str) -> Param | None:
    declared, *default = re.split(r" ?=(?![^<]*>) ?", part, maxsplit=1)
    match = _NAME_FIRST.fullmatch(declared) or _TYPE_FIRST.fullmatch(declared)
    if not match or match["name"] in ("self", "void"):
        return None
    return Param(match["name"], (match["type"] or "").strip() or None, next(iter(default), None))


def python_facts(signature: str) -> Facts | None:
    """What the words before the name say. Their absence says nothing."""
    before = set(signature.partition("(")[0].split()[:-1])
    is_async = not before.isdisjoint(("async", "coroutine", "awaitable"))
    kind = MethodKind.CLASS if "classmethod" in before else MethodKind.STATIC if "static" in before else None
    return Facts(is_async or None, kind) if is_async or kind else None


def with_fields(blocks: tree.Blocks) -> tree.Blocks:
    """The blocks with what stands under "Parameters" or "Returns" as a docstring has it, whatever its layout."""
    found: list[tree.Block] = []
    for block in blocks:
        label = found[-1] if found else None
        if type(block) is tree.Table and type(label) is tree.Paragraph and _kind(label.children):
            block = tree.Definition(label.children, (block,))
            found.pop()
        if type(block) is tree.Definition and (kind := _kind(block.head)):
            parts = block.children
            fields = tuple(field for part in parts for field in _fields(part, is_named=kind == "parameters"))
            title = (words(block.head).rstrip(":： "),)
            found.append(tree.Topic(title, (tree.FieldList(fields),) if fields else parts, kind))
        else:
            found.append(block)
    return tuple(found)


def _kind(title: tree.Inlines) -> str | None:
    return _TOPICS.get(words(title).rstrip(":： ").lower())


def _fields(block: tree.Block, *, is_named: bool) -> Iterator[tree.Field]:
    """Whatever cannot be read as a parameter is kept, as a field with no name."""
    if type(block) is tree.Table:
        titles = [plain(cell.children).lower() for row in block.children[: block.header_rows] for cell in row.children]
        titles = titles if "description" in titles else []
        for row in block.children[block.header_rows if titles else 0 :]:
            cells = [cell.children for cell in row.children]
            by_title = dict(zip(titles or _LAST_COLUMNS, cells if titles else cells[::-1], strict=False))
            name, kind, default = (plain(by_title.get(title, ())) for title in ("name", "type", "default"))
            kind += f", default: {default}" if default not in ("", "required") else ""
            yield tree.Field(name, (kind.removeprefix(", "),) if kind else (), by_title.get("description", ()))
    elif not is_named or type(block) is tree.Anchor:
        return
    elif type(block) is tree.Definition and block.head:
        yield tree.Field(words(block.head[:1]), block.head[1:], block.children)
    else:
        items = [item.children for item in block.children] if type(block) is tree.List else [(block,)]
        yield from map(_item, items)


def _item(blocks: tree.Blocks) -> tree.Field:
    """From "name (type) - meaning", in which the type may hold links."""
    first = blocks[0].children if blocks and type(blocks[0]) is tree.Paragraph else ()
    first = tuple(part for part in first if type(part) is not tree.Anchor)
    for index, part in enumerate(first):
        if isinstance(part, str) and index and (dash := re.search(r" [-–—](?: |$)", part)):
            kind = words((*first[1:index], part[: dash.start()])).strip().removeprefix("(").removesuffix(")")
            meaning = tree.paragraph(part[dash.end() :], *first[index + 1 :])
            return tree.Field(words(first[:1]), (kind,) if kind else (), (*meaning, *blocks[1:]))
    return tree.Field("", (), blocks)

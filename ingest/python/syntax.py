"""Parses source text, also where its syntax is newer than the Python that runs kb."""

import ast
import re
from contextlib import suppress

from kb import limits
from kb.code.parsing import parse_python
from kb.ingest.python.statements import TYPE_ALIAS

# A string that is never closed matches too, or each quote after it would be scanned to the same end.
_STRING = "|".join(
    [rf"{quote * 3}(?:[^{quote}\\]++|\\.|{quote}(?!{quote * 2}))*+(?:{quote * 3})?+" for quote in "\"'"]
    + [rf"{quote}(?:[^{quote}\\\n]++|\\.)*+{quote}?+" for quote in "\"'"]
)
_COMMENT = r"\#[^\n]*+"
_NEW_SYNTAX = re.compile(
    rf"""
    (?<!\w)(?P<prefix>[fFtT][rR]?|[rR][fFtT])(?P<quote>\"\"\"|'''|["'])
    | {_STRING} | {_COMMENT}
    | \b(?P<generic>(?:def|class)[ ]+\w+[ ]*)\[
    | (?<![^\n])(?P<margin>[ \t]*+)(?:
        type[ ]+(?P<alias>\w+)[ ]*(?=[\[=]) | (?P<lazy>lazy)[ ]+(?=import\b|from\b)
        | (?P<handler>except\*?)[ ]+(?P<errors>[\w.]+(?:,[ ]*[\w.]+)+)(?=[ ]*:))
    """,
    re.VERBOSE | re.DOTALL,
)
_BRACKET = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]]", re.DOTALL)
_IN_FIELD = re.compile(r"""(?<!\w)(?P<prefix>[fFtT][rR]?|[rR][fFtT])?(?P<quote>\"\"\"|'''|["'])|[{}()\[\]:]""")


def parse_module(text: str) -> tuple[ast.Module, str, dict[int, str]]:
    """The tree, the text that it was made from, and by line, the type parameters that were taken out of that text."""
    try:
        return parse_python(text), text, {}
    except SyntaxError:
        older, generics = _as_older_python(text)
        return parse_python(older), older, generics


def _as_older_python(text: str) -> tuple[str, dict[int, str]]:
    """Rewrite what Python 3.12 and later added, with each statement on its own line as before."""
    parts, generics = [], {}
    start = position = 0
    line = 1
    while match := _NEW_SYNTAX.search(text, position):
        position, new = match.end(), None
        if match["prefix"]:
            position = _end_of_template(text, position, match["quote"], 0)
            new = _older_template(text[match.start() : position])
        elif match["generic"] or (match["alias"] and text[position] == "["):
            opening = position - 1 if match["generic"] else position
            position = _end_of_brackets(text, opening)
            new = match["generic"] or f"{match['margin']}{match['alias']}: {TYPE_ALIAS} "
            new += "\\\n" * text.count("\n", opening, position)
            bare = re.sub(rf"({_STRING})|{_COMMENT}", r"\1", text[opening:position], flags=re.DOTALL)
            generics[line + text.count("\n", start, match.start())] = f"[{' '.join(bare[1:-1].split()).rstrip(',')}]"
        elif match["alias"]:
            new = f"{match['margin']}{match['alias']}: {TYPE_ALIAS} "
        elif match["handler"]:
            new = f"{match['margin']}{match['handler']} ({match['errors']})"
        elif match["lazy"]:
            new = match["margin"]
        if new is not None:
            parts += [text[start : match.start()], new]
            line, start = line + text.count("\n", start, position), position
    return "".join([*parts, text[start:]]), generics


def _end_of_brackets(text: str, opening: int) -> int:
    depth = 0
    for match in _BRACKET.finditer(text, opening):
        depth += (match[0] == "[") - (match[0] == "]")
        if not depth:
            return match.end()
    return len(text)


def _end_of_template(text: str, position: int, quote: str, nesting: int) -> int:
    """Where an f-string ends. Its fields may hold any expression, with strings in the same quotes."""
    literal = re.compile(rf"\\[^{{}}]|{{{{|{quote}|{{", re.DOTALL)
    while match := literal.search(text, position):
        position = match.end()
        if match[0] == quote:
            return position
        depth = int(match[0] == "{")
        while depth and nesting < limits.NESTING and (inner := _IN_FIELD.search(text, position)):
            position = inner.end()
            if inner["prefix"]:
                position = _end_of_template(text, position, inner["quote"], nesting + 1)
            elif inner["quote"]:
                position = (_BRACKET.match(text, inner.start()) or inner).end()
            elif inner[0] == ":" and depth == 1:
                break  # What follows is a format, which is text again.
            else:
                depth += (inner[0] in "{([") - (inner[0] in "})]")
    return len(text)


def _older_template(template: str) -> str:
    """The f-string if this Python can read it, or else one whose text is unknown."""
    with suppress(SyntaxError):
        parse_python(template)
        return template
    return 'f"""{...}' + "\n" * template.count("\n") + '"""'

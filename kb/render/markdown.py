"""Writing Markdown in which the given text stays text."""

import re
from itertools import accumulate

# An ampersand only in an entity, and an underscore only at a word's edge. Starting with one class lets `re` skip ahead.
_SPECIAL = re.compile(r"[\\`*\[\]<$~|&_](?:(?<![&_])|(?<=&)(?=#?\w+;)|(?<=_)(?:(?<![^\W_]_)|(?![^\W_])))")
_BLOCK_START = re.compile(r"^ *(\d*)([#>=]|[-+](?=[\s-]|$)|(?<=\d)[.)](?=\s|$))", re.MULTILINE)
_ESCAPE_OR_LITERAL = re.compile(r"(\\.)|(`++).+?(?<!`)\2(?!`)|\$[^$]+\$|\|")
_LINE_END = re.compile(r"\r\n?|\n")  # Python's own `splitlines` and `indent` know more of them than Markdown does.


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda mark: "\\" + mark[0], text)  # A template costs more, even where nothing matches.


def paragraph(markdown: str) -> str:
    """Inline Markdown that cannot be taken for a heading, quote or list."""
    text = markdown.strip().replace("\r", " ")
    if "\n" not in text and not _BLOCK_START.match(text):
        return text
    return _BLOCK_START.sub(lambda start: f"{start[1]}\\{start[2]}", text)


def code(text: str) -> str:
    text = " ".join(text.split())
    ticks = "`" * (_longest_ticks(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else text and f"`{text}`"


def math(latex: str) -> str:
    """A formula, written as code where a dollar sign would not end it: inside braces, or after a backslash."""
    latex = " ".join(latex.split())
    bare = re.sub(r"\\.", "", latex)
    depths = [*accumulate((1 if brace == "{" else -1 for brace in re.findall("[{}]", bare)), initial=0)]
    ends = latex and "$" not in latex and not bare.endswith("\\") and min(depths) == depths[-1] == 0
    return f"${latex}$" if ends else code(latex)


def fence(text: str, info: str = "") -> str:
    ticks = "`" * max(3, _longest_ticks(text) + 1)
    body = text.strip("\n")
    return f"{ticks}{' '.join(info.replace('`', '').split())}\n{body}\n{ticks}"


def link(label: str, target: str) -> str:
    """A link, whose `label` is Markdown already."""
    target = " ".join(target.split())
    if re.search(r"[\0- \x7f()<>\\]", target):
        target = "<" + re.sub(r"[<>\\]", r"\\\g<0>", target) + ">"
    return f"[{label}]({target})"


def item(markdown: str, bullet: str = "- ") -> str:
    first, *rest = _LINE_END.split(markdown)
    return "\n".join([bullet + first, *(line and " " * len(bullet) + line for line in rest)])


def quote(markdown: str) -> str:
    return markdown and "> " + _LINE_END.sub("\n> ", markdown)


def table(rows: list[list[str]], *, header: bool = True) -> str:
    """A table, whose cells are Markdown already."""
    columns = max(map(len, rows), default=0)
    if not columns:
        return ""
    cells = [[*map(_cell, row)] for row in rows]
    head, *body = cells if header else [[], *cells]
    return "\n".join(f"| {' | '.join(row + [''] * (columns - len(row)))} |" for row in (head, ["---"] * columns, *body))


def _cell(markdown: str) -> str:
    """A table takes one backslash from before each pipe, even in code and formulas, where it is no escape."""
    text = " ".join(markdown.split())
    return _ESCAPE_OR_LITERAL.sub(lambda part: part[1] or part[0].replace("|", "\\|"), text) if "|" in text else text


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text))) if "`" in text else 0

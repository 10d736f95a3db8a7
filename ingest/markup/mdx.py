"""The JavaScript in an MDX page: its imports, exports and components."""

import re
from dataclasses import dataclass

from kb import limits
from kb.ingest.markup.doctree import ADMONITIONS

_IMPORT = re.compile(r"""^import [\w{*][^\n]* from ['"][^'"\n]+['"];? *$""", re.MULTILINE)
_FENCED = re.compile(r"^ *(```++|~~~++).*?^ *\1", re.MULTILINE | re.DOTALL)
_STATEMENT = re.compile(
    r"""import (?:[\w{*].* from ['"]|['"{])|export (?:(?:const|let|var|function|default|class|async)\b|[{*])"""
)
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_PROPS = rf"""(?:[^<>"'{{}}]|"[^"]*"|'[^']*'|{_BRACES})*?"""
_OPENING = re.compile(rf" *<([A-Z][\w.]*)((?:\s{_PROPS})?)(/?)>")
_TITLE = re.compile(r"""\b(?:label|title|summary)=\{?["']([^"']*)""")
_INLINE = re.compile(rf"(?<!`)(`++).*?\1|</?[A-Z][\w.]*(?:\s{_PROPS})?/?>")
_LONGEST_TAG = 200  # Lines.


@dataclass(frozen=True, slots=True)
class Part:
    end: int  # The index of the line after it.
    body: list[str]  # The Markdown inside.
    first: int = 0  # The index of that Markdown's first line.
    kind: str = ""  # For a component that is shown as a box.
    title: str = ""


def is_mdx(markdown: str) -> bool:
    """Docusaurus also reads .md files as MDX."""
    has_import = " from " in markdown and _IMPORT.search(markdown) and _IMPORT.search(_FENCED.sub("", markdown))
    return bool(has_import) or "```mdx-code-block" in markdown


def without_tags(line: str) -> str:
    return _INLINE.sub(lambda match: match[0] if match[1] else "", line) if "<" in line else line


def part(lines: list[str], index: int) -> Part | None:
    """The statement or component that starts on a line."""
    text = lines[index]
    if _STATEMENT.match(text):
        return Part(_end_of_statement(lines, index), [])
    if text.lstrip().startswith("{/*"):  # A comment that is never closed has only its own line.
        return Part(index + 1, [])
    opening = re.match(r" *<[A-Z]", text) and _OPENING.match("\n".join(lines[index : index + _LONGEST_TAG]))
    if not opening:
        return None
    name, props, first = opening[1], opening[2], index + opening[0].count("\n")
    rest = opening.string[opening.end() :].partition("\n")[0].strip()
    if first == index and rest and (opening[3] or (f"</{name}>" in rest and not rest.endswith(f"</{name}>"))):
        return None  # It only opens a paragraph.
    body = [rest] if opening[3] else _up_to_closing([rest, *lines[first + 1 :]], name)
    if len(body) > 1 and rest:  # Its first line has no indentation of its own.
        body[0] = " " * min((len(line) - len(line.lstrip()) for line in body[1:] if line.strip()), default=0) + rest
    title = _TITLE.search(props) or (re.search(r"""\bvalue=["']([^"']*)""", props) if "Tab" in name else None)
    kind = name.lower() if name.lower() in ADMONITIONS else ""
    if title and not kind:
        kind = "tab" if "Tab" in name else "details"
    return Part(first + len(body), body, first, kind, title[1] if title else "")


def _end_of_statement(lines: list[str], index: int) -> int:
    """A statement ends at a blank line that is outside its brackets."""
    depth = 0
    for at in range(index, len(lines)):
        if depth <= 0 and not lines[at].strip():
            return at
        depth += sum(map(lines[at].count, "([{")) - sum(map(lines[at].count, ")]}"))
        if depth > limits.NESTING:
            break
    return len(lines) if depth <= 0 else index + 1


def _up_to_closing(lines: list[str], name: str) -> list[str]:
    """The lines inside a component. One that is never closed has only the rest of its line."""
    tags, depth = re.compile(rf"<(/?){re.escape(name)}(?![\w.])(?![^<>]*/>)>?"), 1
    for at, line in enumerate(lines):
        for tag in tags.finditer(line):
            depth += -1 if tag[1] else 1
            if not depth:
                return [*lines[:at], line[: tag.start()] + line[tag.end() :].strip()]
        if depth > limits.NESTING:
            break
    return lines[:1]

"""The extensions of MkDocs, MyST and Docusaurus, rewritten as plain Markdown with every line kept in its place."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import dedent

from ingest.markup.doctree import ADMONITIONS, CODE
from ingest.markup.rst import rst_to_markdown
from kb.render import markdown as writing

_DEEPEST = 16
_SIGNS = ("!!!", "???", ":::", '=== "', "--8<--", "`{", "~{", "}`", ")=\n", "\n{.", "\n{#", "][")
_FENCE = re.compile(r"( *)(`{3,}(?!.*`)|~{3,}|:{3,}(?=\{)) *(?:\{([\w:-]+)\} *(.*))?.*")
_INDENTED = re.compile(r'( *)(?:(?:!!!|\?\?\?\+?) *([\w-]+)(?: +"?(.*?)"?)?|===\+? +"(.*)") *')
_KINDS = "|".join(sorted(ADMONITIONS | {"info", "details"}))
_CONTAINER = re.compile(rf"( *):::+ *(?:({_KINDS})\b(?!\.) *\[?(.*?)\]?)? *")
_OBJECT = re.compile(r"( *|#+ )::: +([A-Za-z_][\w.]*) *")
_LABEL = re.compile(r"\(([^()\s][^()]*)\)= *")
_NOISE = re.compile(r" *(--8<--.*|\{[.#][\w-]+( [^{}]*)?\} *)")
_OPTION = re.compile(r" *:[\w-]+:( .*)?")
_INLINE = re.compile(r"\{([\w:-]+)\}`([^`]+)`|(?<![\w\])])\[((?:[^][`]|`[^`]*`)+)\]\[([\w.]*)\]|(`+).*?\5")
_SPHINX = re.compile(r"toctree|(current)?module|auto\w+|py:\w+|envvar|(csv|list)-table")


@dataclass(slots=True)
class Rewritten:
    lines: list[str] = field(default_factory=list)
    # What is Sphinx's to read, such as a toctree, as reStructuredText on the same lines. `lines` is blank there.
    sphinx: dict[int, str] = field(default_factory=dict)
    objects: list[tuple[str, int]] = field(default_factory=list)  # What `::: name` shows, with its line from 0.


def rewritten(markdown: str) -> Rewritten:
    if not any(map(f"\n{markdown}\n".__contains__, _SIGNS)):
        return Rewritten(markdown.split("\n"))
    result = Rewritten()
    defined = {name.lower() for name in re.findall(r"^ *\[([^]\n]+)\]:", markdown, re.MULTILINE)}
    result.lines = list(_Rewriter(result, defined).block(markdown.split("\n"), 0, 0))
    return result


@dataclass(slots=True)
class _Rewriter:
    result: Rewritten
    defined: set[str]  # The page's own link references.

    def block(self, lines: list[str], first: int, depth: int) -> Iterator[str]:
        """Yields exactly one line for each."""
        index, label = 0, ""
        while index < len(lines):
            line, end = lines[index], index + 1
            if fence := _FENCE.fullmatch(line):
                closers = (n for n in range(end, len(lines)) if _closes(lines[n], fence[2]))
                end = next(closers, len(lines) - 1) + 1
                yield from self._fenced(fence, lines[index:end], first + index, depth) if fence[3] else lines[index:end]
            elif (opener := _INDENTED.fullmatch(line)) and depth < _DEEPEST:
                end = _end_of_indented(lines, index)
                title = opener[4] or opener[3] or (opener[2] or "").capitalize()
                yield from self._quoted(opener[1], title, lines[index + 1 : end], first + index + 1, depth)
            elif container := _CONTAINER.fullmatch(line):
                yield (
                    container[1] + _bold(container[3] or (container[2] or "").capitalize()) + "  " * bool(container[2])
                )
            elif shown := _OBJECT.fullmatch(line):
                end = _end_of_indented(lines, index)  # Its options.
                self.result.objects.append((shown[2], first + index))
                yield from [
                    shown[1] + writing.link(writing.code(shown[2]), f"py:{shown[2]}"),
                    *[""] * (end - index - 1),
                ]
            elif named := _LABEL.fullmatch(line):
                label += f' <a id="{html.escape(named[1])}"></a>'
                yield ""
            elif _NOISE.fullmatch(line):
                yield ""
            else:
                is_code = line.startswith(("    ", "\t")) and not (index and lines[index - 1].strip())
                yield line if is_code or not line.strip() else _INLINE.sub(self._inline, line) + label
                label *= is_code or not line.strip()
            index = end

    def _quoted(self, margin: str, title: str, body: list[str], first: int, depth: int) -> Iterator[str]:
        yield f"{margin}> {_bold(title)}  "
        inner = dedent("\n".join(line.expandtabs(4) for line in body)).split("\n") if body else []
        yield from (f"{margin}> {line}" for line in self.block(inner, first, depth + 1))

    def _fenced(self, fence: re.Match[str], lines: list[str], first: int, depth: int) -> Iterator[str]:
        """One of MyST's directives."""
        margin, marks, name, argument = fence.groups()
        is_closed = len(lines) > 1 and _closes(lines[-1], marks)
        body = lines[1 : len(lines) - is_closed]
        options = next((n for n, line in enumerate(body) if not _OPTION.fullmatch(line)), len(body))
        if name in CODE or name in ("math", "code-cell", "mermaid"):
            ticks = marks.replace(":", "~")
            opening = [*[""] * options, f"{margin}{ticks}{'math' if name == 'math' else argument}"]
            yield from [*opening, *body[options:], *[margin + ticks] * is_closed]
        elif name == "eval-rst" or _SPHINX.fullmatch(name):
            own = [line.removeprefix(margin) for line in body]
            rst = ["", *own] if name == "eval-rst" else [f".. {name}:: {argument}", *(f"   {line}" for line in own)]
            self.result.sphinx.update(enumerate(rst, first))
            yield from [""] * len(lines)
        elif depth < _DEEPEST and name not in ("contents", "include", "literalinclude", "image"):
            title = f"{name.capitalize()} {argument}" if name != "admonition" else argument
            yield from self._quoted(margin, title, [*[""] * options, *body[options:]], first + 1, depth)
            yield from [""] * is_closed
        else:
            yield from [""] * len(lines)

    def _inline(self, match: re.Match[str]) -> str:
        role, content, label, reference = match.groups()[:4]
        if role:
            return rst_to_markdown(f":{role}:`{content}`").markdown.strip()
        target = reference or (label or "").strip("`")
        # mkdocstrings links `[text][package.name]` with no definition.
        is_object = re.fullmatch(r"[A-Za-z_]\w*(\.\w+)+", target) and target.lower() not in self.defined
        return f"[{label}](py:{target})" if is_object else match[0]


def _closes(line: str, marks: str) -> bool:
    return line.strip().startswith(marks) and not line.strip().strip(marks[0])


def _end_of_indented(lines: list[str], index: int) -> int:
    """The line after the last one that is indented under this one."""
    margin, end = len(lines[index]) - len(lines[index].lstrip()), index + 1
    for number in range(index + 1, len(lines)):
        if lines[number].strip():
            if not lines[number].expandtabs(4).startswith(" " * (margin + 2)):
                break
            end = number + 1
    return end


def _bold(title: str) -> str:
    return f"**{title.strip()}**" if title.strip() else ""

"""What a translation lacks, going by what stays the same in every language: structure, code, names and numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from kb.code.examples import is_python, runnable
from kb.model import tree
from kb.model.records import Section, Text

_Traits = Sequence[Counter[str]]
_MOST_SECTIONS = 300  # Aligning them takes the square of their number.
_FIXED = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]*[\d_][\w.]*\w|[A-Za-z]+[A-Z][A-Za-z]*)|\d", re.ASCII)
_NOT_CODE = ("", "default", "text", "txt", "plain", "plaintext", "none", "output", "mermaid", "markdown", "md", "html")
_SHELLS = ("console", "shell-session", "shell", "bash", "sh")
_SPACING = re.compile(r"[\s,;\\]+")
# What a translator may change in code: strings, comments, and placeholders such as <your name>.
_TRANSLATABLE = re.compile(
    r'""".*?"""|\'\'\'.*?\'\'\'|/\*.*?\*/|(?<!\\)(?:"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\')'
    r"|(?:#|(?<!:)//)[^\n]*|(?<![\w>])<[^<>\n]*>",
    re.DOTALL,
)


def missing_sections(original: Text, translation: Text) -> list[Section] | None:
    """The original's sections that a shorter translation lacks. None if its outline is another one altogether."""
    own, theirs = ([section for section in text.sections if section.title] for text in (original, translation))
    if [section.level for section in own].count(1) == 1 == own[0].level and not (theirs and theirs[0].level == 1):
        own = own[1:]  # The translation has its title in its front matter.
    if not len(theirs) < len(own) <= _MOST_SECTIONS:
        return []
    left = _left_over([_traits(section) for section in own], [_traits(section) for section in theirs])
    placed = [section for index, section in enumerate(own) if index not in left]
    if len({one.level - other.level for one, other in zip(placed[1:], theirs[1:], strict=True)}) > 1:
        return None
    everything = {word for section in translation.sections for word in _fixed(section)}
    missing: list[Section] = []
    above = None  # The level of the missing section that this one stands in.
    for index, section in enumerate(own):
        above = above if above and section.level > above else None
        if above and index not in left:
            return None
        # A section whose code and names are all there has only lost its heading.
        if index in left and (len(_fixed(section)) < 4 or not _fixed(section) <= everything):
            missing.append(section)
            above = above or section.level
    return missing


def _left_over(own: Sequence[_Traits], theirs: Sequence[_Traits]) -> tuple[int, ...]:
    """The indexes that remain when each of `theirs` takes the most alike of `own`, in order. In a tie, the later."""
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}  # By how many of `theirs` are placed.
    for index, traits in enumerate(own):
        after = {placed: (score, (*left, index)) for placed, (score, left) in best.items()}
        for placed, (score, left) in best.items():
            if placed < len(theirs):
                pairs = zip(traits, theirs[placed], strict=True)
                alike = sum((one & other).total() / (one | other).total() for one, other in pairs if one or other)
                after[placed + 1] = max(after.get(placed + 1, (-1, ())), (round(score + alike, 6), left))
        best = after
    return best[len(theirs)][1]


def _traits(section: Section) -> _Traits:
    heading, *blocks = tree.unpack(section)
    title = filter(None, [*re.findall(r"\w+", section.title.lower(), re.ASCII), getattr(heading, "id", "")])
    shape = [type(block).__name__ for block in blocks]
    return [Counter(items) for items in ([f"{section.level}"], shape, title, _fixed(section))]


def _fixed(section: Section) -> set[str]:
    codes = (node.text for node in tree.walk(tree.unpack(section)) if isinstance(node, tree.Code))
    return {*codes, *_FIXED.findall(f"{section.title} {section.plain}")}


def missing_code(original: Text, translation: Text) -> Iterator[tuple[tree.CodeBlock, str]]:
    """Each example of the original that has a line which none of the translation's has, with that line."""
    theirs = "".join(_bare(code) for block in _blocks(translation.sections) for code in (block.text, _typed(block)))
    missing = missing_sections(original, translation)
    for block in _blocks([one for one in original.sections if missing is not None and one not in missing]):
        if block.language.lower() not in _NOT_CODE:
            code = _typed(block)
            bare = _TRANSLATABLE.sub(lambda found: "\n" * found[0].count("\n"), code)
            lines = zip(code.split("\n"), bare.split("\n"), strict=True)
            lacking = [line for line, own in lines if own.isascii() and _SPACING.sub("", own) not in theirs]
            yield from ((block, line) for line in lacking[:1])


def _blocks(sections: Sequence[Section]) -> list[tree.CodeBlock]:
    return [node for node in tree.walk(tree.unpack(*sections)) if isinstance(node, tree.CodeBlock)]


def _typed(block: tree.CodeBlock) -> str:
    """Without the output of a session in Python or in a shell."""
    commands = re.findall(r"^ *(?:\S+ )?[$➜] +(.*)", block.text, re.MULTILINE) if block.language in _SHELLS else []
    return runnable(block.text) if is_python(block) else "\n".join(commands) or block.text


def _bare(code: str) -> str:
    return _SPACING.sub("", _TRANSLATABLE.sub("", code))

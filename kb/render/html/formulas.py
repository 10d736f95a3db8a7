"""LaTeX as MathML, which browsers draw with no script and no font to download."""

import re
import unicodedata

from kb.render.html.tags import Html
from kb.render.katex import typeset

_LONGEST = 8000
_SOURCE = re.compile(r"<annotation .*?</annotation>|</?semantics>|</?span[^>]*>| xmlns=\"[^\"]*\"", re.DOTALL)
_STYLED = re.compile(r'<(mi|mn|mtext) mathvariant="(?!normal)([a-z-]+)">([A-Za-z0-9]+)</')
_LETTERLIKE = {"FRAKTUR": "BLACK-LETTER"}


def mathml(latex: str, display: bool) -> Html | None:
    """A formula as MathML, or None if KaTeX rejects it."""
    if len(latex) > _LONGEST:
        return None
    latex = latex.replace("$$", "")  # Left over from Markdown. The audit reports it.
    attempts = [latex]
    if display and ("\\\\" in latex or "&" in latex):
        # Sphinx lets a formula have rows with no environment around them, and MathML has no line break.
        rows = "aligned" if "&" in latex else "gathered"
        attempts.insert("\\begin" in latex, f"\\begin{{{rows}}}{latex}\n\\end{{{rows}}}")
    for attempt in attempts:
        if markup := typeset(attempt, display).mathml:
            return Html(_STYLED.sub(_styled, _SOURCE.sub("", markup)))
    return None


def _styled(match: re.Match[str]) -> str:
    """Chromium ignores mathvariant, and would show a bold vector as a scalar. Unicode has each style's letters."""
    style = match[2].upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    return f"<{match[1]}>{''.join(_letter(char, style) for char in match[3])}</"


def _letter(char: str, style: str) -> str:
    name = unicodedata.name(char).replace("LATIN ", "").replace("LETTER ", "")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{_LETTERLIKE.get(style, style)} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return char

r"""LaTeX as a terminal can show it: `\frac{x^2}{\sigma_i + 1}` reads `x²/(σᵢ + 1)`."""

import logging
import re
from functools import cache, lru_cache
from typing import Any

_SCRIPTS = {
    "^": dict(zip("0123456789+-=()niT*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ*′", strict=True)),
    "_": dict(zip("0123456789+-=ijkmntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙₜₓ", strict=True)),
}
# pylatexenc drops braces, so a script's extent is marked with private-use characters until it has run.
_OPEN, _CLOSE, _UNDERSCORE = "\ue000", "\ue001", "\ue002"
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_SCRIPT = re.compile(rf"([_^])\s*(?:{_GROUP}|(\d|[A-Za-z](?![A-Za-z])))")
_MARKED = re.compile(f"([_^]){_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_LAYOUT = re.compile(
    r"\\(?:begin\{(?:array|alignat\*?)\}\s*\{[^{}]*\}|(?:begin|end)\{[A-Za-z*]+\}|(?:left|right)\.)|(?<!\\)&"
)
_LONGEST = 4000


@lru_cache(maxsize=4096)
def readable(latex: str) -> str:
    """Rows of a multi-line formula stay lines. What cannot be converted is returned as written."""
    if len(latex) > _LONGEST:
        return latex
    rows = re.split(r"\\\\(?:\[\w+\])?|\n\s*\n", _LAYOUT.sub(" ", latex.replace("$$", "")))
    try:
        lines = [_row(" ".join(row.split())) for row in rows]
    except Exception:  # pylatexenc raises IndexError, KeyError and more on broken LaTeX.
        return latex
    return "\n".join(filter(None, lines)) or latex


def _row(latex: str) -> str:
    text = _mark_scripts(re.sub(r"(?<!\\)~", " ", latex).replace(r"\_", _UNDERSCORE))
    if "\\" in text:
        # TeX ignores the space after a macro; people read better with it.
        text = re.sub(
            r"(\\[A-Za-z]+) (?![{\[])", r"\1{} ", re.sub(r"\\(?:left|right|[bB]igg?[lr]?)(?![A-Za-z])\s*", "", text)
        )
        text = _converter().latex_to_text(re.sub(r"(?<!\\)%", r"\\%", text))
    else:
        text = text.replace("{", "").replace("}", "")
    count = 1
    while count:
        text, count = _MARKED.subn(_script, text)
    text = " ".join(text.translate({ord(_UNDERSCORE): "_", ord(_OPEN): None, ord(_CLOSE): None}).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\],])", "", text)


def _mark_scripts(latex: str) -> str:
    return _SCRIPT.sub(lambda match: f"{match[1]}{_OPEN}{_mark_scripts(match[2] or match[3] or '')}{_CLOSE}", latex)


def _script(match: re.Match[str]) -> str:
    small, body = _SCRIPTS[match[1]], match[2].strip()
    tight = body.replace(" ", "")
    if all(char in small for char in tight) and not (len(tight) > 1 and tight.isalpha()):
        return "".join(small[char] for char in tight)
    joins_next = match.string[match.end() : match.end() + 1].isalnum()
    return match[1] + _grouped(body) + " " * joins_next


def _grouped(text: str) -> str:
    text = text.strip()
    bare = re.sub(f"[_^]{_OPEN}[^{_CLOSE}]*{_CLOSE}", "", text)
    count = 1
    while count:
        bare, count = re.subn(r"\([^()]*\)|\[[^][]*\]", "", bare)
    return text if re.fullmatch(rf"√?[\w.∞{_UNDERSCORE}]*", bare) else f"({text})"


@cache
def _converter() -> Any:
    from pylatexenc import latex2text, latexwalker, macrospec

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)

    def fraction(node: Any, l2tobj: Any) -> str:
        return "/".join(_grouped(l2tobj.nodelist_to_text([part])) for part in node.nodeargd.argnlist) + " "

    def root(node: Any, l2tobj: Any) -> str:
        degree, body = (l2tobj.nodelist_to_text([part]) if part else "" for part in node.nodeargd.argnlist)
        radicand = body if len(body) == 1 else f"({body})"
        return (f"({degree.strip('[]')})√" if degree else "√") + radicand

    symbols = {"vert": "|", "lvert": "|", "rvert": "|", "Vert": "‖", "lVert": "‖", "rVert": "‖", "|": "‖"}
    symbols |= {"gets": "←", "lt": "<", "gt": ">", "ne": "≠", "mod": " mod ", "bmod": " mod ", "odot": "⊙", "top": "T"}
    spec = latex2text.MacroTextSpec
    texts = latex2text.get_default_latex_context_db()
    texts.add_context_category(
        "kb",
        prepend=True,
        macros=[
            *(spec(name, fraction) for name in ("frac", "dfrac", "tfrac")),
            spec("sqrt", root),
            *(spec(name, symbol) for name, symbol in symbols.items()),
            *(spec(name, name) for name in ("det", "dim", "deg", "gcd", "arg", "Pr", "lg", "sec", "cot", "coth")),
        ],
    )
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category("kb", prepend=True, macros=[macrospec.MacroSpec(n, "{{") for n in ("dfrac", "tfrac")])

    # Ligatures such as -- and '' are for prose, and looking for them at each character took a third of the time.
    syntax.test_for_specials = lambda *_, **__: None

    class Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
        def latex_to_text(self, latex: str) -> Any:
            return super().latex_to_text(latex, latex_context=syntax)

    return Converter(latex_context=texts, strict_latex_spaces=True)

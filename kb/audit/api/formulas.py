"""bad-formula: LaTeX that will not be set, or that Python has changed."""

import re
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.rule import Fault, Severity
from kb.audit.wording import quoted
from kb.model.records import Entry, Formula, Origin, Text
from kb.render.katex import typeset

_ESCAPES = dict(zip("\0\a\b\t\n\v\f\r", "0abtnvfr", strict=True))
_EATEN = re.compile(r"[\0\a\b\v\f\r][A-Za-z]*|\t[a-z]+|\n(?:abla|eq?|u|ot|otin|ewline)(?![A-Za-z])")
_UNDEFINED = re.compile(r"Undefined control sequence: (\S+)")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|[gex]?def|let|DeclareMathOperator)\*?\s*\{?(\\[A-Za-z]+)")
_TEXT = re.compile(r"\\(?:text(?:bf|it|rm|sf|tt|normal)?|mbox|hbox)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
# What MathJax knows and KaTeX does not, each with something that KaTeX parses alike.
_MATHJAX = (
    (_TEXT, r"\\text{x}"),
    (re.compile(r"\\(?:label|require|eqref|ref|cssId|class|style|unicode)\s*\{[^{}]*\}"), "{}"),
    (re.compile(r"\\DeclareMathOperator\*?"), r"\\providecommand"),
    (re.compile(r"\\(?:bbox(?:\[[^\]]*\])?|hfill?|idotsint|sideset|Tiny|mit|scr|buildrel|strut)(?![A-Za-z])"), ""),
    (
        re.compile(r"(\\(?:begin|end))\s*\{(?:eqnarray|multline|flalign|align|gather|equation|split)\*?\}"),
        r"\1{aligned}",
    ),
)


def check(entry: Entry, context: Context) -> Iterator[Fault]:
    for text in entry.texts:
        # People write dollars in a discussion, and nobody can fix it.
        for formula in text.formulas if text.origin is not Origin.THREAD else ():
            if fault := _corrupted(formula, text) or _rejected(formula, text, context):
                yield fault


def _corrupted(formula: Formula, text: Text) -> Fault | None:
    eaten = _EATEN.search(formula.latex) if text.origin is Origin.DOCSTRING else None
    if not eaten:
        return None
    typed = f"\\{_ESCAPES[eaten[0][0]]}{eaten[0][1:]}"
    message = f'Python reads the "{typed[:2]}" of "{typed}" as a control character. Make the docstring raw: r""".'
    return Fault(formula.line, message, typed, text)


def _rejected(formula: Formula, text: Text, context: Context) -> Fault | None:
    latex = _as_sphinx_sets(formula, text)
    reason = typeset(latex, formula.display).rejection
    if not reason:
        return None
    undefined = _UNDEFINED.match(reason)
    if undefined and any(undefined[1] in _DEFINITION.findall(other.latex) for other in text.formulas):
        return None
    subject = undefined[1] if undefined else " ".join(formula.latex.split())[:40]
    message = f"KaTeX rejects {quoted(formula.latex)}: {reason}. {_advice(formula, reason)}"
    if context.settings.math == "mathjax" and typeset(_as_mathjax_reads(latex), True).mathml:
        return Fault(formula.line, f"{message} MathJax accepts it.", subject, text, Severity.NOTE)
    return Fault(formula.line, message, subject, text)


def _as_sphinx_sets(formula: Formula, text: Text) -> str:
    """Sphinx puts the rows of a math directive into an environment, so they may align with no \\begin."""
    is_sphinx = text.origin is Origin.DOCSTRING or text.path.lower().endswith(".rst")
    if is_sphinx and formula.display and "&" in formula.latex and typeset(formula.latex, True).rejection:
        return f"\\begin{{aligned}}{formula.latex}\n\\end{{aligned}}"
    return formula.latex


def _as_mathjax_reads(latex: str) -> str:
    for pattern, replacement in _MATHJAX:
        latex = pattern.sub(replacement, latex)
    return latex


def _advice(formula: Formula, reason: str) -> str:
    if "'_'" in reason and any(re.search(r"(?<!\\)_", inside) for inside in _TEXT.findall(formula.latex)):
        return r'Inside \text, write "\_".'
    if "'&'" in reason:
        return r'Put the rows in \begin{aligned}, or write "\&".'
    if reason.startswith("Double"):
        return r'Group the scripts with braces, or write "\_" in a name.'
    if r"\mbox" in reason:
        return r'Write "\text".'
    return "Correct the command's name." if _UNDEFINED.match(reason) else "Correct the LaTeX."

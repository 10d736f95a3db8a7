"""Real KaTeX, from any thread. All of kb must go through here."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec

# PyKaTeX's engine measures its stack from the thread that first used it, and fails or crashes on any other.
_THREAD = ThreadPoolExecutor(1, "katex")
# These three write to standard output, and change nothing in a formula.
_PRINTS = re.compile(r"\\(?:message|errmessage|show)(?![A-Za-z])")
_PLACE = re.compile(r" at (?:position \d+|end of input): .*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Typeset:
    mathml: str | None
    rejection: str | None = None  # Why there is no MathML. Without the extra "math", there is neither.


@cache
def is_installed() -> bool:
    return find_spec("pykatex") is not None


@lru_cache(maxsize=4096)
def typeset(latex: str, display: bool) -> Typeset:
    return _THREAD.submit(_typeset, latex, display).result() if is_installed() else Typeset(None)


def _typeset(latex: str, display: bool) -> Typeset:
    import pykatex

    quiet = _PRINTS.sub(r"\\relax", latex)
    try:
        return Typeset(pykatex.renderToString(quiet, displayMode=display, output="mathml", strict="ignore"))
    except (pykatex.ParseError, ValueError) as error:
        return Typeset(None, _PLACE.sub("", str(error)).replace("size exceeded", "Nested too deeply"))

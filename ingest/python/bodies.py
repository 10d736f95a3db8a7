"""Source text less the bodies of its functions. Parsing them would be a fifth of a large package's build."""

import re

# One that is never closed matches too, or each quote after it would be scanned to the same end.
_STRING = "|".join(
    [rf"{quote * 3}(?:[^{quote}\\]++|\\.|{quote}(?!{quote * 2}))*+(?:{quote * 3})?+" for quote in "\"'"]
    + [rf"{quote}(?:[^{quote}\\\n]++|\\.)*+{quote}?+" for quote in "\"'"]
)
_COMMENT = r"\#[^\n]*+"
_LINE = rf"(?:[^\n\"'\#\\]++|{_STRING}|{_COMMENT}|\\.)*+"  # A string or a backslash may carry it over line ends.
_NEXT = rf"\n(?:[ ]*+(?:{_COMMENT})?\n)*+"  # Up to the next line that has code.
_FUNCTION = re.compile(
    rf"""
    {_STRING} | {_COMMENT}  # Passed over, since a def inside one is none.
    | \n(?P<margin>[ ]*+)(?:async[ ])?def[ ](?P<constructor>__init__\b)?
      (?:[^\n"'\#:]++ | {_STRING} | {_COMMENT} | :(?![ ]*+[\#\n]) | \n(?=(?P=margin)[ )])(?![ ]*+(?:async|def)[ ]))*+
      :{_LINE}
      (?={_NEXT}(?P<indent>(?P=margin)[ ]++)[^(])  # A bracket may hold the docstring.
      (?:{_NEXT}[ ]++[rRuU]?(?=["']){_LINE})?+  # The docstring.
      (?P<body>(?:{_NEXT}(?P=indent){_LINE})++)
    """,
    re.VERBOSE | re.DOTALL,
)
_DOCUMENTS = re.compile(r"""#:|\n *[rRuU]?["']""")  # A constructor's body may document attributes.


def without_bodies(text: str) -> str:
    """Docstrings stay, and so do line numbers: a body becomes blank lines, with `pass` on its last.

    This goes by indentation, so where a body has brackets that ignore it, the result is not valid Python."""
    return _FUNCTION.sub(_emptied, text)


def _emptied(match: re.Match[str]) -> str:
    if not (body := match["body"]) or (match["constructor"] and _DOCUMENTS.search(body)):
        return match[0]
    return match[0].removesuffix(body) + "\n" * body.count("\n") + match["indent"] + "pass"

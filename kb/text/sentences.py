"""Where a sentence ends, in English and Chinese."""

import re

_SENTENCE_END = re.compile(r"[。！？]|[.!?](?= +[^a-z ]|$)")
# Letters with stops between them, as in a.k.a., e.g. and U.S.; a row of initials; and words that are cut short.
_ABBREVIATION = re.compile(
    r"(?<![\w.])(?:(?:[a-z]\.){2,}|(?:[A-Z]\.){2,}|[EI]\.[ge]\.|[A-Z]\.(?= [A-Z]\.)|(?<=[A-Z]\. )[A-Z]\.|No\.(?= \d)"
    r"|(?:etc|vs|al|cf|viz|resp|approx|incl|aka|wrt|eg|ie|[Ee]qs?|[Ff]ig|Dr|Mrs?|Ms|Prof|Inc|Ltd|Vol|Sec|Ch)\.)"
)
_SUMMARY_CHARS = 200


def first_sentence(prose: str) -> str:
    prose = " ".join(prose.split())[: 2 * _SUMMARY_CHARS]
    for end in _SENTENCE_END.finditer(prose):
        cut_short = _ABBREVIATION.finditer(prose, max(end.start() - 12, 0), end.end() + 20) if end[0] == "." else ()
        if end.end() == len(prose) or all(match.end() != end.end() for match in cut_short):
            prose = prose[: end.end()]
            break
    return prose if len(prose) <= _SUMMARY_CHARS else prose[: _SUMMARY_CHARS - 1].rstrip() + "…"

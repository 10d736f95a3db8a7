"""What a text says of its own subject being deprecated."""

import re
from collections.abc import Sequence

from kb.cues import cues
from kb.model import tree
from kb.model.records import Text
from kb.model.results.details import Deprecation
from kb.names.dotted import last_part
from kb.render.plain.document import plain, words

_SIGNS = {form.encode() for word in cues()["says"]["deprecated"] for form in (word, word.title(), word.upper())}
_STATED = re.compile(
    r"(?i)[\[(*]*deprecated(?:[\])*]+[.:]?|[.:!,]|$| ?[-–—] "
    r"|(?= (?:since|in|as of) v?(?:ersion )?\d| alias| in favou?r))"
    r"|(?:this|the)(?: \S+)? (?:function|class|method|module|property|attribute|api|package|alias|page|endpoint)"
    r" (?:is|was|has been)(?: now)? deprecated"
    rf"|{cues()['patterns']['deprecation']}"
)
_SINCE = re.compile(r"(?i)\b(?:since|in|as of) (?:version |v|[A-Za-z]+ )?(\d+(?:\.\d+)+)")
# What a notice is about stands before these words.
_VERDICT = re.compile(r"(?i)\b(?:deprecated|removed|will|instead|use|no longer)\b|\.(?: |$)")
_PART = re.compile(
    r"(?i)\b(?:param(?:eter)?s?|arg(?:ument)?s?|kwargs?|keywords?|options?|flags?|values?|modes?|behaviou?r|support(?:ing)?"
    r"|passing|using|setting|providing|specifying|accepting|allowing|returning|omitting|calling .* (?:with|without|on)"
    r"|the (?:use|default|ability)|aliases)\b"
)


def stated_deprecation(texts: Sequence[Text], params: Sequence[str] = ()) -> Deprecation | None:
    """A notice inside a parameter's description, or about one of `params`, is not about the whole."""
    for text in texts:
        if may_state_deprecation(text):
            names = {name.lstrip("*") for name in (*params, *(param.name for param in text.params))}
            blocks = [block for block in tree.unpack(text.sections[0]) if not isinstance(block, tree.Heading)]
            for index, block in enumerate(blocks):
                if (found := _notice(block, text.name, names, index < 2)) and not _is_one_change(
                    found, blocks[index + 1 :]
                ):
                    return found
    return None


def may_state_deprecation(text: Text) -> bool:
    """Sections after the first are about a member, or about one of several topics."""
    return bool(text.sections) and any(map(text.sections[0].tree.__contains__, _SIGNS))


def _is_one_change(notice: Deprecation, later: Sequence[tree.Block]) -> bool:
    """In a list of an API's changes that goes on, a notice that names no way out is about some part of it."""
    goes_on = any(
        isinstance(block, tree.Admonition) and _numbers(block.version) > _numbers(notice.since or "") > []
        for block in later
    )
    return goes_on and not re.search(r"(?i)\b(?:use|instead|in favou?r|replaced|superseded)\b", notice.message)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", version)]


def _notice(block: tree.Block, name: str | None, params: set[str], is_opening: bool) -> Deprecation | None:
    if isinstance(block, tree.Admonition):
        message = " ".join(plain(block.children[:1]).split())
        if block.kind == "deprecated" or words(block.head).lower().startswith("deprecated"):
            since = block.version or ((found := _SINCE.search(words(block.head))) and found[1])
            return None if _is_partial(message, name, params) else Deprecation(message, since or None)
    elif isinstance(block, tree.Paragraph) and is_opening:
        message = words(block.children)
    else:
        return None
    if not (stated := _STATED.match(message)):
        return None
    version = _SINCE.search(message[: stated.end() + 30])
    # "Deprecated: use g." would say it twice.
    rest = message[stated.end() :].strip() if re.fullmatch(r"(?i)\W*deprecated\W+", stated[0]) else message
    return Deprecation(rest, version[1] if version else None)


def _is_partial(message: str, name: str | None, params: set[str]) -> bool:
    """Whether it says that something else is deprecated than the API of that name."""
    subject = _VERDICT.split(message, 1)[0]
    named = set(re.findall(r"\w+", subject))
    if re.match(r"(?i)(?:this|these|it)\b", subject):
        return False
    if _PART.search(subject) or {param for param in params if len(param) > 1} & named:
        return True
    is_claim = re.match(r"\W*+\w.* (?:is|are|was|were|has|have)(?: been)?(?: \w+)? $", subject)
    is_itself = not name or last_part(name) in named or re.match(r"(?i)the (?:function|method|class|module) ", subject)
    return bool(is_claim) and not is_itself

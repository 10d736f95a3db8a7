"""The code of the examples: that it is Python, and calls the mapped APIs as their signatures allow."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from kb.audit.context import Context
from kb.audit.mapping.sides import Half, halves, identifiers, is_method
from kb.audit.parameters import takes
from kb.audit.rule import Fault
from kb.audit.source_text import SourceText
from kb.audit.wording import advice, quoted
from kb.code.parsing import parse_python
from kb.code.signatures import signature_name
from kb.mappings.blocks import Fence
from kb.mappings.names import is_qualified
from kb.model.mappings import MappingRecord
from kb.names.dotted import depth, last_part, library_of

PYTHON = ("python", "py", "python3")
_PROMPT = re.compile(r"^[^\S\n]*>>>", re.MULTILINE)


@lru_cache(maxsize=64)
def parsed(code: str) -> ast.Module | SyntaxError | None:
    """The code's tree or its error. It is None for a session at the prompt."""
    if _PROMPT.search(code):
        return None
    try:
        return parse_python(code)
    except SyntaxError as error:
        return error


def syntax(text: SourceText) -> Iterator[Fault]:
    fences = list(text.blocks(Fence))
    examples = [example for overload in text.document.mapping.overloads for example in overload.examples]
    for code in (code for example in examples for code in (example.before, example.after) if code):
        fence = next((fence for fence in reversed(fences) if fence.line < code.line), None)
        error = parsed(code.text)
        if fence and fence.info.lower().partition(" ")[0] in PYTHON and isinstance(error, SyntaxError):
            if _is_fragment(code.text, error):
                continue
            lines = code.text.split("\n")
            index = min(error.lineno or 1, len(lines)) - 1
            reason = re.sub(r" \(detected at.*| on line \d+", "", error.msg).rstrip(".?")
            message = f"The example is not valid Python: {reason}, in {quoted(lines[index])}. Correct it."
            yield Fault(code.line + index, message, " ".join(lines[index].split())[:40])


def _is_fragment(code: str, error: SyntaxError) -> bool:
    """Whether the error is a deliberate omission: a block's body, what a decorator is on, or dots for arguments."""
    if _without_comments(code).strip().rpartition("\n")[2].startswith("@"):
        return not isinstance(parsed(f"{code}\ndef f(): pass"), SyntaxError)
    return "expected an indented block" in error.msg or ("positional argument follows" in error.msg and "..." in code)


def other_api(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        name = half.side.name
        if not half.signatures or not is_qualified(name) or last_part(name).startswith("__"):
            continue
        pieces = list(half.code())
        api = context.api(name)
        accepted = {last_part(known) for known in (name, *((api.title, *api.aliases) if api else ()))}
        accepted |= {last_part(signature_name(signature.text)) for signature in half.signatures}
        # An example for one parameter may well need another API, so long as some example uses this one.
        if not pieces or any(accepted & set(re.findall(r"\w+", _without_comments(code.text))) for code in pieces):
            continue
        calls = _calls(pieces[0].text)
        if calls and (half.is_source or not _says_so(half, _callee(calls[-1]))):
            call = max(reversed(calls), key=lambda call: _similarity(_callee(call), name))
            message = f"The example calls {_callee(call)}, and never {name}. Call the API that is mapped."
            yield Fault(pieces[0].line + call.lineno - 1, message, name)


def _similarity(callee: str, name: str) -> float:
    """How alike two names are, or zero if one is no typo of the other."""
    ratio = SequenceMatcher(None, last_part(callee), last_part(name)).ratio()
    return ratio if ratio > 0.5 else 0


def _without_comments(code: str) -> str:
    return re.sub("#.*", "", code)


def _says_so(half: Half, callee: str) -> bool:
    """Whether the document says that this other API takes the target's place."""
    overload = half.overload
    said = " ".join([overload.summary, *(row.note for row in overload.rows), *(e.note for e in overload.examples)])
    return last_part(callee) in identifiers(said.replace(".", " "))


def unknown_keywords(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        if not half.signatures or takes("**", half.signatures):
            continue
        # An example may show another overload than the one that it stands under.
        known = [name for other in halves(mapping) if other.side.name == half.side.name for name in other.names]
        for code in half.code():
            for call in (call for call in _calls(code.text) if _is_call_of(half, call)):
                for keyword in call.keywords:
                    if keyword.arg and keyword.arg not in known:
                        way_out = advice(keyword.arg, known, "Fix one of them.")
                        message = f'The example passes "{keyword.arg}", which the signature of {half.side.name} lacks.'
                        yield Fault(code.line + keyword.lineno - 1, f"{message} {way_out}", keyword.arg)


def _is_call_of(half: Half, call: ast.Call) -> bool:
    name, callee = half.side.name, _callee(call)
    if callee == name:
        return True
    is_of_value = depth(callee) > 0 and library_of(callee) != library_of(name)
    return is_method(name) and is_of_value and last_part(callee) == last_part(name)


def _calls(code: str) -> list[ast.Call]:
    """The calls in the code, ordered by where they end: the last is the outermost of the last statement."""
    tree = parsed(code)
    nodes = ast.walk(tree) if isinstance(tree, ast.Module) else ()
    calls = [node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute)]
    return sorted(calls, key=lambda call: (call.end_lineno, call.end_col_offset))


def _callee(call: ast.Call) -> str:
    node, members = call.func, ""
    while isinstance(node, ast.Attribute):
        members, node = f".{node.attr}{members}", node.value
    return (node.id if isinstance(node, ast.Name) else "(…)") + members

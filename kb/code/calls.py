"""Whether a library's function takes the arguments of a call."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from kb.code.binding import Binding, Misfit, best_bindings
from kb.code.bodies import Outcome
from kb.code.checker import Diagnostic
from kb.code.findings import MisuseKind
from kb.code.references import Argument, Reference, Role, Route
from kb.code.signatures import python_signature
from kb.model.apis import MethodKind, Origin, ParamKind
from kb.model.records import Entry
from kb.names.dotted import last_part
from kb.names.existence import Answer

_LONGEST_SIGNATURE = 160
_REFUSAL = re.compile(
    r"(?:Unexpected keyword argument `(?P<unknown>\w+)`|Multiple values for argument `(?P<twice>\w+)`|"
    r"Missing (?:positional )?argument `(?P<missing>\w+)`|Expected (?P<most>\d+) positional arguments?, got \d+)"
    r"(?: in function `(?P<function>[\w.]+)`)?"
)


class BadArgument(NamedTuple):
    kind: MisuseKind
    line: int
    argument: str
    why: str  # What follows the function's name in the message.


def bad_arguments(
    reference: Reference,
    apis: Sequence[Entry],
    said: Sequence[Diagnostic],
    given: Callable[[str], Outcome],
    is_exact: bool,
) -> Iterator[BadArgument]:
    """The call may be to any of `apis`. Their signatures decide if they are whole, and otherwise the checker does.

    `given` tells what the function's body does with a keyword that its signature does not name.
    """
    renamed = {old: advice for api in apis if api.facts for old, advice in api.facts.old_keywords}
    keywords = {one.keyword: one for one in reference.arguments or () if one.keyword}
    for old in sorted(keywords.keys() & renamed.keys()):
        yield BadArgument(
            MisuseKind.DEPRECATED, _line(reference, keywords[old]), old, f"has deprecated `{old}`{renamed[old]}"
        )
    # A decorator or a `__new__` may take more than the signature shows, and then the docstring tells of it.
    documented = {
        one.name for api in apis for text in api.texts if text.origin is Origin.DOCSTRING for one in text.params
    }
    arguments = [one for one in reference.arguments or () if one.keyword not in renamed]
    # Of overloads, the checker tells only why the closest fails. That may be so of no other.
    refusals = [(found, one) for one in said for found in _REFUSAL.finditer(one.message) if _is_about(one, reference)]
    binding = _binding(reference, apis, arguments) if is_exact else None
    params = [one.name for one in binding.params] if binding else sorted(documented)
    faults = [(one, misfit, _most(binding)) for one, misfit in binding.strays] if binding else []
    for found, diagnostic in refusals if not binding else ():
        is_single = diagnostic.kind != "no-matching-overload"
        if (keyword := found["unknown"]) in keywords and keyword not in renamed:
            if is_single or not re.search(rf"\b{keyword}: |\*\*", diagnostic.message):
                faults.append((keywords[keyword], Misfit.UNKNOWN_KEYWORD, 0))
        elif is_single and found["twice"] in keywords:
            faults.append((keywords[found["twice"]], Misfit.TWICE, 0))
        elif is_single and found["most"] and arguments and not any(api.native for api in apis):
            faults.append((arguments[0], Misfit.TOO_MANY, int(found["most"])))
    shown = ""
    if binding and not binding.fits and len(apis[0].signatures) == 1:
        text = python_signature(last_part(apis[0].title), binding.params, types=False).text
        shown = f" It is {text}." if len(text) <= _LONGEST_SIGNATURE else ""
    faults = [one for one in faults if one[1] is not Misfit.UNKNOWN_KEYWORD or one[0].keyword not in documented]
    rest = binding.passed.items() if binding and len(apis) == 1 else ()
    loose = [one for name, passed in rest if name[:2] == "**" for one in passed if one.keyword not in documented]
    for argument in [*loose, *(one for one, misfit, _ in faults if misfit is Misfit.UNKNOWN_KEYWORD)]:
        works, said_of_it = given(argument.keyword) if argument.keyword else Outcome()
        line, keyword = _line(reference, argument), argument.keyword or ""
        if works is Answer.NO and argument in loose:
            why = _why(argument, Misfit.UNKNOWN_KEYWORD, 0, [] if said_of_it else params)
            yield BadArgument(MisuseKind.BAD_ARGUMENT, line, keyword, f"{why} {said_of_it or ''}".strip())
        elif works is Answer.YES and said_of_it is not None:
            faults = [one for one in faults if one[0] is not argument]
            yield BadArgument(MisuseKind.DEPRECATED, line, keyword, f"has deprecated `{keyword}`. {said_of_it}".strip())
    for argument, misfit, most in faults:
        line = _line(reference, argument) if argument.keyword else reference.line
        yield BadArgument(
            MisuseKind.BAD_ARGUMENT, line, argument.keyword or "*", _why(argument, misfit, most, params) + shown
        )
    # A decorator may supply an argument, so the checker must miss it too.
    missing = [
        found["missing"] for found, one in refusals if found["missing"] and (binding or "overload" not in one.kind)
    ]
    is_whole = reference.role is not Role.PARTIAL and not _has_dots(reference) and not keywords.keys() & renamed.keys()
    if missing and is_whole and not faults and (binding.missing if binding else not any(one.native for one in apis)):
        yield BadArgument(
            MisuseKind.BAD_ARGUMENT, reference.line, missing[0], f"needs the argument `{missing[0]}`.{shown}"
        )


def _is_about(diagnostic: Diagnostic, reference: Reference) -> bool:
    """An argument that is itself a call ends where its own diagnostics do."""
    assert reference.call
    inner = (one.value for one in reference.arguments or () if isinstance(one.value, ast.Call))
    spans = map(reference.cell.span, inner)
    is_inner = any(start < diagnostic.start and diagnostic.end <= end for start, end in spans)
    return not is_inner and diagnostic.start >= reference.cell.span(reference.node)[1]


def _binding(reference: Reference, apis: Sequence[Entry], arguments: list[Argument]) -> Binding | None:
    """A page, a docstring or a stub often leaves out forms that a binary takes, so only code counts."""
    overloads = [[one.params for one in api.signatures if one.origin is Origin.CODE] for api in apis]
    if not apis or not all(overloads) or any(a.native or a.type not in ("function", "method", "class") for a in apis):
        return None
    # Through its class, a method is given its instance too. An older store does not have the kind of method.
    is_bound = apis[0].facts and apis[0].facts.method_kind in (MethodKind.CLASS, MethodKind.STATIC)
    counts = (apis[0].type != "method" or is_bound or reference.route is not Route.IMPORT) and not _has_dots(reference)
    given = [one for one in arguments if one.keyword or one.stars or counts]
    return best_bindings([params for forms in overloads for params in forms], given)[0][1]


def _line(reference: Reference, argument: Argument) -> int:
    return reference.cell.line + argument.node.lineno - 1


def _has_dots(reference: Reference) -> bool:
    """People write `...` for any number of arguments."""
    return any(isinstance(one.value, ast.Constant) and one.value.value is ... for one in reference.arguments or ())


def _most(binding: Binding) -> int:
    return sum(param.kind is not ParamKind.KEYWORD_ONLY and param.name[0] != "*" for param in binding.params)


def _why(argument: Argument, misfit: Misfit, most: int, params: Sequence[str]) -> str:
    if misfit is Misfit.TOO_MANY:
        return f"takes at most {most} positional {'argument' if most == 1 else 'arguments'}."
    if misfit is Misfit.UNKNOWN_KEYWORD:
        near = (f" Did you mean `{name}`?" for name in get_close_matches(argument.keyword or "", params, 1, 0.7))
        return f"takes no argument `{argument.keyword}`.{''.join(near)}"
    if misfit is Misfit.TWICE:
        return f"gets `{argument.keyword}` twice."
    return f"takes `{argument.keyword}` only by position."

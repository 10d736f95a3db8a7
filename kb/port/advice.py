"""Which of a mapping's examples fits a call, and how to quote it in one line."""

import re
from collections.abc import Sequence

from kb.code.references import Argument
from kb.mappings.names import heading_params, param_names
from kb.model.results.mappings import Mapping, MappingExample, MappingParam
from kb.names.dotted import last_part
from kb.port.forms import Form

_QUOTED_CHARS = 140


def examples_about(row: MappingParam, form: Form, arguments: dict[str, list[Argument]]) -> list[MappingExample]:
    """The row's own, or else those about no parameter. One that passes what the call passes comes first."""
    cell = row.source or row.target or ""
    names = set(param_names(cell))
    every = {param.name.lstrip("*") for param in form.source}
    examples = form.examples
    own = [one for one in examples if (cell in one.title if row.returns else names & set(heading_params(one.title)))]
    found = own or [one for one in examples if not every & set(heading_params(one.title))]
    passed = [f"{name}={arguments[name][0].text}" for name in names if name in arguments]
    return sorted(found, key=lambda one: not any(_bare(text) in _bare(one.before or "") for text in passed))


def with_example(lead: str, mapping: Mapping, examples: Sequence[MappingExample], note: str = "") -> str:
    """Quote the first example if it is short enough, else point to it. With no example, give the note."""
    if not examples:
        return f"{lead}. {note}".rstrip()
    before, after = _statements(examples[0].before), _statements(examples[0].after)
    # Both sides often start by making the same inputs, which says nothing about the API.
    while min(len(before), len(after)) > 1 and _is_setup(before[0], after[0], last_part(mapping.source_api)):
        before, after = before[1:], after[1:]
    quoted = f"{'; '.join(before)} → {'; '.join(after)}"
    if before and list(map(_bare, before)) == list(map(_bare, after)):
        return f"{lead}, unless it is like {before[-1]}, which stays: see kb map {mapping.source_api}."
    if before and after and len(quoted) <= _QUOTED_CHARS:
        return f"{lead}, as in: {quoted}"
    return f"{lead}: see kb map {mapping.source_api}."


def _bare(code: str) -> str:
    return re.sub(r"""[\s'"]""", "", code)


def _statements(code: str | None) -> list[str]:
    """Empty where the code has a block or a comment that one line could not hold."""
    lines = [line for line in (code or "").split("\n") if line.strip() and not line.lstrip().startswith("#")]
    return [] if any(line[0].isspace() for line in lines) or "#" in "".join(lines[:-1]) else lines


def _is_setup(before: str, after: str, api: str) -> bool:
    return api not in before and "=" in before and _bare(before).partition("=")[0] == _bare(after).partition("=")[0]

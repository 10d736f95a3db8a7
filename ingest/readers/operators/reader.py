"""Which registry a file is, if any, and its operators as drafts under the source's prefix."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Protocol

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.readers.operators import functional, layers, native, ops
from kb.ingest.readers.operators.drafts import operator_draft
from kb.ingest.readers.operators.items import Item, items
from kb.ingest.readers.operators.model import Operator
from kb.model.records import Problem, Reading

_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)*")
_NAME_KEYS = ("op", "func", "type", "name")


class _Registry(Protocol):
    @property
    def SIGNS(self) -> tuple[bytes, ...]:
        """Patterns that all occur in such a file, so that other YAML and JSON is never parsed."""

    def operators(self, item: Item) -> Iterator[Operator]:
        """Yield an item's operators, or none for another shape. Raise Unreadable for a faulty one."""


_REGISTRIES: list[_Registry] = [ops, functional, native, layers]


def read(file: SourceFile) -> Reading | None:
    registry = next((known for known in _REGISTRIES if file.has(*known.SIGNS)), None)
    if not registry:
        return None
    prefix = (file.settings.prefix or "").strip(". ")
    overloads: dict[str, list[Operator]] = defaultdict(list)
    problems = []
    for item in items(file):
        try:
            for operator in (found := _checked(list(registry.operators(item)))):
                overloads[f"{prefix}.{operator.name}" if prefix else operator.name].append(operator)
            problems += [Problem(file.path, repeat.line, str(repeat)) for repeat in item.repeats if found]
        except Unreadable as error:
            called = next((value for key in _NAME_KEYS if isinstance(value := item.fields.get(key), str)), "")
            problems.append(Problem(file.path, item.line, f'operator "{called.partition("(")[0][:80]}": {error}'))
    drafts = tuple(operator_draft(name, found, file.path) for name, found in overloads.items())
    return Reading(drafts, problems=tuple(problems)) if drafts or problems else None


def _checked(operators: list[Operator]) -> list[Operator]:
    if not all(_NAME.fullmatch(operator.name) for operator in operators):
        raise Unreadable("it needs a name made of letters, digits and underscores.")
    return operators

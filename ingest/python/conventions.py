"""The names in data/python.yaml."""

import re
from dataclasses import dataclass
from fnmatch import translate

from kb.config.model import Source
from kb.names.dotted import last_part
from kb.yamlfile import shipped


@dataclass(frozen=True, slots=True)
class Conventions:
    docstring_functions: frozenset[str]
    docstring_by_name_functions: frozenset[str]
    template_functions: frozenset[str]
    dedent_functions: frozenset[str]
    description_keywords: tuple[str, ...]
    private: bool
    no_api: re.Pattern[str]  # Matches the name of a folder or module.
    maybe_tests: re.Pattern[str]
    scripts: re.Pattern[str]
    internal_modules: re.Pattern[str]
    docstring_tools: re.Pattern[str]
    properties: re.Pattern[str]
    accessors: re.Pattern[str]
    interfaces: re.Pattern[str]
    dataclasses: re.Pattern[str]
    keyword_only: re.Pattern[str]
    fields: re.Pattern[str]
    parameter_decorators: re.Pattern[str]
    deprecations: re.Pattern[str]
    keyword_deprecations: re.Pattern[str]

    @property
    def attaching(self) -> frozenset[str]:
        return self.docstring_functions | self.docstring_by_name_functions

    def is_public(self, name: str) -> bool:
        return not name.startswith("__" if self.private else "_")


def conventions_of(source: Source) -> Conventions:
    data = shipped("python")
    patterns = dict(data["patterns"])
    patterns["no_api"] = [pattern for key in ("tests", "vendored", "samples") for pattern in patterns.pop(key)]
    if source.private:
        patterns.update(no_api=[], maybe_tests=[], scripts=[])
    return Conventions(
        frozenset([*data["docstring_functions"], *map(last_part, source.docstring_functions)]),
        frozenset(data["docstring_by_name_functions"]),
        frozenset(data["template_functions"]),
        frozenset(data["dedent_functions"]),
        tuple(data["description_keywords"]),
        source.private,
        **{key: re.compile("|".join(map(translate, listed)) or "(?!)") for key, listed in patterns.items()},
    )

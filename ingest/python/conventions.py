"""The names in data/python.yaml."""

import re
from dataclasses import dataclass
from fnmatch import translate

from kb.config.model import Source
from kb.names.dotted import last_part
from kb.resources import DATA
from kb.yamlfile import load_yaml


@dataclass(frozen=True, slots=True)
class Conventions:
    docstring_functions: frozenset[str]
    docstring_by_name_functions: frozenset[str]
    no_api: re.Pattern[str]  # Matches the name of a folder or module.
    scripts: re.Pattern[str]
    private: bool

    @property
    def attaching(self) -> frozenset[str]:
        return self.docstring_functions | self.docstring_by_name_functions

    def is_public(self, name: str) -> bool:
        return not name.startswith("__" if self.private else "_")


def conventions_of(source: Source) -> Conventions:
    data = load_yaml((DATA / "python.yaml").read_text("utf-8"))
    own = (last_part(name) for name in source.docstring_functions)
    return Conventions(
        frozenset([*data["docstring_functions"], *own]),
        frozenset(data["docstring_by_name_functions"]),
        _any_of([] if source.private else data["tests"] + data["vendored"] + data["samples"]),
        _any_of([] if source.private else data["scripts"]),
        source.private,
    )


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")

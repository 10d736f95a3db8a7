"""What data/corrections.yaml says of a published mapping."""

from collections.abc import Iterable
from typing import Any

from kb.yamlfile import shipped


def correction_of(source_api: str, target_api: str | None, path: str, targets: Iterable[str]) -> Any:
    """`targets` are the libraries that mappings lead to. A mapping in YAML is the user's own, and stands."""
    known = (shipped("corrections").get(library, {}).get(source_api) for library in sorted(targets))
    fix = next(filter(None, known), None)
    return fix if fix and fix["target_api"] == target_api and not path.endswith((".yaml", ".yml")) else None

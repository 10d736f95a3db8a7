"""The words in which a project writes its mapping documents."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kb.errors import Unreadable
from kb.mappings.phrases import Vocabulary, folded
from kb.model.mapping_categories import CATEGORIES
from kb.resources import DATA
from kb.yamlfile import checked_text, load_yaml

ALIAS = "alias"  # Stands where a category would, in an overview.
_KEYS = {
    "categories": (*CATEGORIES, ALIAS),
    "sections": ("params", "examples"),
    "columns": ("note", "category", "number"),
    "markers": ("source", "target", "suffix"),
    "phrases": (
        *("unsupported", "rewrite", "drop", "keep-default", "set-value", "same"),
        *("default-differs", "opposite", "returns"),
    ),
    "macros": (*CATEGORIES, ALIAS),
}


@dataclass(frozen=True, slots=True, eq=False)
class Dialect:
    categories: Vocabulary
    sections: Vocabulary
    columns: Vocabulary
    markers: Vocabulary
    phrases: Vocabulary
    macros: Vocabulary
    translations: dict[str, str]
    ignored_params: dict[str, list[str]]  # Those that the audit leaves alone, for "source" and for "target".

    def translated(self, remark: str) -> str:
        english = self.translations.get(folded(remark))
        return f"{english} ({remark})" if english else remark


def dialect_text(name_or_path: str, folder: Path) -> str:
    """The YAML of a shipped dialect, or of a file relative to `folder`."""
    path = _shipped().get(name_or_path) or folder / Path(name_or_path).expanduser()
    way_out = f"Name one of {', '.join(_shipped())}, or a YAML file relative to kb.yaml."
    return checked_text(path, name_or_path, _load, "dialect", way_out)


@cache
def dialects(text: str | None = None) -> tuple[Dialect, ...]:
    """The dialect in this YAML or, given none, all that ship with kb."""
    texts = [path.read_text(encoding="utf-8") for path in _shipped().values()] if text is None else [text]
    return tuple(map(_load, texts))


def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "dialects").glob("*.yaml"))}


def _load(text: str) -> Dialect:
    values = _table(load_yaml(text), "a dialect", (*_KEYS, "translations", "ignored_params"))
    if not values.get("categories"):
        raise Unreadable('a dialect needs "categories". Add them, as in "categories: {missing: [Not available]}".')
    vocabularies = {
        part: Vocabulary({key: _phrases(item, key) for key, item in _table(values.get(part), part, keys).items()})
        for part, keys in _KEYS.items()
    }
    translations = _table(values.get("translations"), "translations", None)
    ignored = _table(values.get("ignored_params"), "ignored_params", ("source", "target"))
    return Dialect(
        **vocabularies,
        translations={folded(str(key)): str(item) for key, item in translations.items()},
        ignored_params={side: _phrases(names, side) for side, names in ignored.items()},
    )


def _table(value: Any, what: str, keys: tuple[str, ...] | None) -> dict[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise Unreadable(f'{what} must be keys with values. Write lines such as "key: value".')
    for key in value:
        if keys and key not in keys:
            raise Unreadable(f'{what} cannot have the key "{key}". Use one of: {", ".join(keys)}.')
    return value


def _phrases(value: Any, key: str) -> list[str]:
    phrases = value if isinstance(value, list) else [value]
    if not all(isinstance(phrase, str) and phrase.strip() for phrase in phrases):
        raise Unreadable(f'"{key}" must be a phrase or a list of phrases. Put each in quotes.')
    return [phrase.strip() for phrase in phrases]

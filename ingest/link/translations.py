"""Finds the pages that are one page in several languages, as they say or by the marks in their paths."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kb.model.records import Entry

_CODES = "en|zh|cn|ch|ja|jp|ko|kr|fr|de|es|pt|ru|it|id|tr|vi|uk|pl|nl|ar|fa|he|hi|th|sv|cs|hu"
_LANGUAGE = rf"(?:{_CODES})(?:[-_](?:hans|hant|cn|tw|hk|us|gb|br|pt|jp|kr|fr|de|es|ru))?"
_FOLDER = re.compile(rf"(?:(?:i18n|locales?|translations?)/)?(?<![^/])(?:(docs?|source)[-_])?({_LANGUAGE})/")
_ENDING = re.compile(rf"(?<=[^/])[._-]({_LANGUAGE})$")
_DOCUSAURUS = re.compile(r"docusaurus-plugin-content-docs/(?:(current)/)?")
_ALSO_WORDS = re.compile(r"[_-](?:it|id|he|hi|es|de|ch|pt|pl|cs|ar|tr|th|fa|uk|vi)$")  # As in user_id.


def translation_groups(pages: Sequence[Entry]) -> list[list[Entry]]:
    """Every page in one group, most of them alone, in the order given."""
    candidates: dict[tuple[str, str], list[tuple[Entry, str]]] = defaultdict(list)
    for page in pages:
        path, mark = _without_language(page.path, _language(page))
        if named := [relation.entry_id for relation in page.relations if relation.kind == "translation"]:
            path, mark = min(page.id, *named), page.id
        candidates[page.source, path].append((page, mark))
    groups = []
    for members in candidates.values():
        # guide.md and guide.rst are two pages, unless they are in two languages.
        if len({(mark, _language(page)) for page, mark in members}) > 1:
            groups.append([page for page, _ in members])
        else:
            groups.extend([page] for page, _ in members)
    return groups


def language_folders(translated: Sequence[Entry]) -> set[tuple[str, str]]:
    """The source and name of each folder, such as zh_CN, that only tells these pages from their translations."""
    folders = ((page.source, name) for page in translated for name in page.path.split("/")[:-1])
    return {(source, name) for source, name in folders if re.fullmatch(_LANGUAGE, name.lower())}


def is_index(path: str) -> bool:
    """Whether a file is its folder's first page, in any language."""
    stem = path.lower().rpartition("/")[2].rpartition(".")[0]
    return _ENDING.sub("", stem) in ("index", "_index", "readme")


def _language(page: Entry) -> str:
    return page.texts[0].lang if page.texts else "en"


def _without_language(path: str, language: str) -> tuple[str, str]:
    stem = path.lower().rpartition(".")[0]
    marks = [match[2] for match in _FOLDER.finditer(stem)]
    stem = _FOLDER.sub(lambda match: f"{match[1]}/" if match[1] else "", stem)
    stem = _DOCUSAURUS.sub(lambda match: "docs/" if match[1] else "versioned_docs/", stem)
    if (ending := _ENDING.search(stem)) and not (language == "en" and _ALSO_WORDS.search(stem)):
        stem = stem[: ending.start()]
        marks.append(ending[1])
    return stem, " ".join(marks)

"""Finds the pages that are one page in several languages, as they say or by the marks in their paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kb.model.records import Entry
from kb.text.language import language_code
from kb.text.language_marks import ENDING, LANGUAGE, without_language

_BY_SCRIPT = ("zh", "ja", "ko")


def translation_groups(pages: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Every page in one group, most of them alone, in the order given."""
    candidates: dict[tuple[str, str], list[tuple[Entry, str]]] = defaultdict(list)
    for page in pages:
        path, mark = without_language(page.path, _language(page))
        if named := [relation.entry_id for relation in page.relations if relation.kind == "translation"]:
            path, mark = min(page.id, *named), page.id
        candidates[page.source, path].append((page, mark))
    for members in candidates.values():
        # guide.md and guide.rst are two pages, unless they are in two languages.
        if len({(mark, _language(page)) for page, mark in members}) > 1:
            yield [page for page, _ in members]
        else:
            yield from ([page] for page, _ in members)


def marked_languages(paths: Iterable[str]) -> dict[str, str]:
    """By path, the language of each mark whose pages mostly have a counterpart. A folder `it` may be a department's."""
    parts = {path: without_language(path, "en") for path in paths}
    versions = Counter(stem for stem, _ in set(parts.values()))
    votes: Counter[str] = Counter()
    for stem, mark in parts.values():
        votes[mark] += 1 if versions[stem] > 1 else -1
    return {path: language_code(mark) for path, (_, mark) in parts.items() if mark and votes[mark] >= 0}


def text_language(detected: str, marked: str | None) -> str:
    """A text's script tells only Chinese, Japanese and Korean. Its path tells the rest, and which Chinese it is."""
    if marked and (marked.startswith(detected) or (detected == "en" and not marked.startswith(_BY_SCRIPT))):
        return marked
    return detected


def language_folders(translated: Sequence[Entry]) -> set[tuple[str, str]]:
    """The source and name of each folder, such as zh_CN, that only tells these pages from their translations."""
    folders = ((page.source, name) for page in translated for name in page.path.split("/")[:-1])
    return {(source, name) for source, name in folders if re.fullmatch(LANGUAGE, name.lower())}


def is_index(path: str) -> bool:
    """Whether a file is its folder's first page, in any language."""
    stem = path.lower().rpartition("/")[2].rpartition(".")[0]
    return ENDING.sub("", stem) in ("index", "_index", "readme")


def _language(page: Entry) -> str:
    return page.texts[0].lang if page.texts else "en"

"""The marks by which a path tells its page's language, as in `zh/pool.md`, `pool_cn.md` and `README.pt-BR.md`."""

import re
from functools import lru_cache

_WORDS = "it|id|he|hi|es|de|ch|pt|pl|cs|ar|tr|th|fa|uk|vi|az|bg|bn|ca|da|el|fi|nb|ro|sk|ur"  # As in user_id.
_CODES = f"en|zh|cn|ja|jp|ko|kr|fr|ru|nl|sv|hu|{_WORDS}"
LANGUAGE = rf"(?:{_CODES})(?:[-_](?:hans|hant|cn|tw|hk|us|gb|br|pt|jp|kr|fr|de|es|ru))?"
ENDING = re.compile(rf"(?<=[^/])[._-]({LANGUAGE})$")
_FOLDER = re.compile(rf"(?:(?:i18n|locales?|translations?)/)?(?<![^/])(?:(docs?|source)[-_])?({LANGUAGE})/")
_DOCUSAURUS = re.compile(r"docusaurus-plugin-content-docs/(?:(current)/)?")
_ALSO_WORDS = re.compile(rf"(?<!readme)[_-](?:{_WORDS})$")


@lru_cache(2**15)  # Every build asks for every page, and most more than once.
def without_language(path: str, language: str) -> tuple[str, str]:
    """What a page's path shares with its translations' paths, and its last mark. `language` is that of its text."""
    stem = path.lower().rpartition(".")[0]
    marks = [match[2] for match in _FOLDER.finditer(stem)]
    stem = _FOLDER.sub(lambda match: f"{match[1]}/" if match[1] else "", stem) if marks else stem
    stem = _DOCUSAURUS.sub(lambda match: "docs/" if match[1] else "versioned_docs/", stem)
    if (ending := ENDING.search(stem)) and not (language == "en" and _ALSO_WORDS.search(stem)):
        return stem[: ending.start()], ending[1]
    return stem, marks[-1] if marks else ""

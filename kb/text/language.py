"""Which language a text is in."""

import re

_HAN = "\u4e00-\u9fff\u3400-\u4dbf\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc-\u30fc"
_HANGUL = "\uac00-\ud7a3"
CJK = _HAN + _KANA + _HANGUL  # Ranges for a character class: the scripts that kb indexes by character.


def unwrapped(text: str) -> str:
    """A line end is a space, but not between Chinese characters, where a word may span it."""
    if "\n" not in text:
        return text
    if not text.isascii():
        text = re.sub(f"\n(?<=[{_HAN}{_KANA}，。、；：]\n)(?=[{_HAN}{_KANA}])", "", text)
    return text.replace("\n", " ")


def language_code(given: str) -> str:
    """Read "zh_CN.UTF-8", "ZH" and "cn" as "zh", "zh-TW" as "zh-hant", and "pt-BR" as "pt"."""
    code, *rest = re.split(r"[-_.@]", given.lower())
    if code == "zh" and rest and rest[0] in ("hant", "tw", "hk", "mo"):
        return "zh-hant"
    return {"cn": "zh", "ch": "zh", "jp": "ja", "kr": "ko"}.get(code, code)


def language_of(prose: str) -> str:
    """Return "zh", "ja" or "ko", or "en" for all that is written in letters."""
    if prose.isascii():
        return "en"
    sample = prose[:20_000]
    characters = "".join(re.findall(f"[{CJK}]+", sample))
    kana, hangul = (len(re.findall(f"[{script}]", characters)) for script in (_KANA, _HANGUL))
    han = len(characters) - kana - hangul
    # Chinese technical prose is full of English words, while English prose has hardly any Chinese.
    if (han + kana + hangul) * 4 <= len(re.findall("[A-Za-z]+", sample)) or not han + kana + hangul:
        return "en"
    if hangul > han:
        return "ko"
    return "ja" if kana * 4 > han else "zh"

"""What the formats for other search engines take from an entry."""

from kb.model.results.details import Detail
from kb.render.mapping_wording import category_text, headline


def plain_text(entry: Detail) -> str:
    """All its words, in every language."""
    words = [*entry.signatures[:1]]
    words += [part for text in entry.texts for section in text.sections for part in (section.title, section.plain)]
    if not entry.texts:  # A mapping that is only a row of an overview.
        words += [line for mapping in entry.mappings for line in (headline(mapping), category_text(mapping))]
    return "\n\n".join(filter(None, words)) or entry.summary or entry.title


def languages(entry: Detail) -> list[str]:
    return list(dict.fromkeys(text.lang for text in entry.texts))

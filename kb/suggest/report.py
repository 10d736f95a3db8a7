"""Suggested categories as plain text."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import indent

from kb.render.terminal import aligned
from kb.suggest.suggestions import Suggestion


def suggestions_text(suggestions: Sequence[Suggestion]) -> str:
    return "\n\n".join(
        f"{' > '.join(category)}{' (new)' * is_new}\n"
        + indent(aligned([[item.name, f"{item.confidence:.0%}", item.reason] for item in items]), "  ")
        for (category, is_new), items in groupby(suggestions, lambda item: (item.category, item.new))
    )

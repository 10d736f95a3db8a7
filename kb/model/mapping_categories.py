"""How a source API can differ from its target. A dialect says what its documents call each of these."""

# In rising priority: a mapping that fits several has the last of them.
CATEGORIES = {
    "identical": "identical",
    "call-differs": "only the call differs",
    "no-args": "no parameters",
    "same-args": "same parameters",
    "args-renamed": "parameters renamed",
    "target-more-args": "target has more parameters",
    "default-differs": "defaults differ",
    "source-more-args": "source has more parameters",
    "usage-differs": "parameter usage differs",
    "type-differs": "parameter types differ",
    "return-differs": "return value differs",
    "composite": "composed of several calls",
    "deletable": "can be deleted",
    "in-development": "in development",
    "missing": "missing feature",
}
WITHOUT_EQUIVALENT = ("in-development", "missing")


def labels(category: str | None, own: str | None) -> list[str]:
    """A category's name in English, then in its dialect's words where those differ."""
    english = CATEGORIES.get(category or "")
    return list({label.casefold(): label for label in (own, english) if label}.values())[::-1]


def category_line(names: list[str]) -> str:
    return " · ".join(names) or "no category"

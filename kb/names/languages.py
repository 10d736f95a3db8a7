"""Programming languages, as entries name them. A reader may give any other name, in lower case."""

PYTHON = "python"
_NOT_TYPES = (None, "module", "function", "method", "property", "attribute")


def inherits_members(type: str | None, language: str | None) -> bool:
    """Whether an API of this type has its bases' members: a class does, and in other languages an interface too."""
    return type == "class" or (language not in (None, PYTHON) and type not in _NOT_TYPES)

"""Programming languages, as entries name them. A reader may give any other name, in lower case."""

PYTHON = "python"
C_OR_CPP = "c or cpp"  # For a reader that cannot tell from one page. The linker decides.
_OTHER_NAMES = {"py": PYTHON, "python2": PYTHON, "python3": PYTHON, "js": "javascript", "ts": "typescript"}
_OTHER_NAMES |= {"c++": "cpp", "c#": "csharp", "golang": "go", "rs": "rust", "rb": "ruby", "nodejs": "javascript"}
_NOT_TYPES = (None, "module", "function", "method", "property", "attribute")


def inherits_members(type: str | None, language: str | None) -> bool:
    """Whether an API of this type has its bases' members: a class does, and in other languages an interface too."""
    return type == "class" or (language not in (None, PYTHON) and type not in _NOT_TYPES)


def language_named(given: str) -> str:
    """A language's name in entries, from one that people, Sphinx or Dash have for it."""
    return _OTHER_NAMES.get(given.lower(), given.lower())

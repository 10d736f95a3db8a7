"""The files that are worth opening. Kept apart from the readers, whose import a build with no change never pays."""

MARKDOWN = (".md", ".markdown", ".mdx")
PAGES = (".md", ".rst", ".ipynb", ".markdown", ".mdx")  # A link with no suffix means the first of these that exists.
SUFFIXES = frozenset({*PAGES, ".yml", ".yaml", ".json", ".jsonl"})
PYTHON = frozenset({".py", ".pyi"})
CPP = frozenset({".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp"})


def may_define_operators(cpp: bytes) -> bool:
    """All other C++ costs only this scan."""
    data = cpp.replace(b"\0", b"")  # So that UTF-16 is recognised too.
    return b"OpProtoAndCheckerMaker" in data or b"OpMaker" in data or b"REGISTER_OPERATOR" in data

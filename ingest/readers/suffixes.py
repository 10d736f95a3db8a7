"""The files that are worth opening. Kept apart from the readers, whose import a build with no change never pays."""

SUFFIXES = frozenset({".md", ".markdown", ".mdx", ".rst", ".ipynb", ".yml", ".yaml", ".json", ".jsonl"})
PYTHON = frozenset({".py", ".pyi"})

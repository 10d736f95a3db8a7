"""The programming languages whose names kb reads."""

PYTHON = "python"

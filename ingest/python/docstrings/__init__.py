"""A docstring to a Text."""

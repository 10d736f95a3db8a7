"""Markdown, reStructuredText and signatures, as the readers share them."""

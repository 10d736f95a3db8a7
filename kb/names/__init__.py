"""Dotted names, and what each one refers to."""

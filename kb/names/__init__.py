"""Qualified names in any language: their parts, what each refers to, and whether it exists."""

"""Helping authors with their outline: a category for each API that it forgot, and the outline as they write it."""

"""Frozen records: documents, entries, mappings and results. Nothing here imports the rest of kb."""

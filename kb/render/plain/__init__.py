"""Documents and results as plain text."""

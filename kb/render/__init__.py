"""Documents and results as Markdown, plain text, Rich and HTML."""

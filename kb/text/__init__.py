"""What kb knows about text, wherever it comes from: Markdown, HTML, hidden text, language and formulas."""

"""One widget to a file. Their styles are in tui/app.tcss."""

"""HTML to a tree, for built pages and for the HTML inside Markdown alike."""

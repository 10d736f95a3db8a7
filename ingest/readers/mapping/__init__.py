"""API mappings: Markdown documents, overviews and YAML."""

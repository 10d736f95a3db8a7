"""A store as files for a website or another search engine."""

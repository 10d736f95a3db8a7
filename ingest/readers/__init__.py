"""One reader a format: a pure function from one file to records."""

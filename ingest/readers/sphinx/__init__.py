"""reStructuredText files, with the APIs that they describe and the outlines that they give."""

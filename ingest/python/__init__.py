"""A Python package's API, read from its source without running it."""

"""The read-only HTTP API, and the web page on top of it."""

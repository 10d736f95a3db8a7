"""An entry as a list of blocks, each of which is laid out only when it comes into view."""

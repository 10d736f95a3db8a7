"""Finding a source on this machine, and the files in it."""

"""Search by meaning: text to vectors, with a model that runs here. It needs the extra `meaning`."""

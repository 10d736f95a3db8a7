"""Other people's Python, read without running it: signatures, the names that code uses, and calls bound to both."""

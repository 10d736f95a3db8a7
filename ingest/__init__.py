"""Files in, records out. Internal to kb: the public API is the `kb` package."""

"""The steps of `kb audit` that need files: what it looks at, --fix, and --baseline."""

"""kb.yaml: what it may hold, reading it and editing it."""

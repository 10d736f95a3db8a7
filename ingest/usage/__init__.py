"""Which APIs some Python code uses, found without running it."""

"""Results as Rich renderables, for the terminal and the terminal UI."""

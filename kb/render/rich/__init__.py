"""Documents and results as Rich renderables."""

"""How one library's API is written in another."""

"""Which translations are missing or behind. `pairs` finds what to compare, and `history` asks git."""

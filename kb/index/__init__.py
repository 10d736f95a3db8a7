"""What the search index holds of an entry. The store writes it, and search reads it."""

"""Rules for mappings."""

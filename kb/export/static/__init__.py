"""The static format: JSON files that kb-search.js reads. docs/export-format.md describes them."""

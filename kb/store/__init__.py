"""The SQLite file: its schema, and all SQL that reads or writes it."""

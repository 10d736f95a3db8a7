"""Faults in documentation: one engine, and small rules."""

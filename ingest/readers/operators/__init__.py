"""Operator and layer definitions: registries in which a framework declares each one once."""

"""Entries' ids, which people and sites keep: what goes into one must never change."""

import hashlib


def entry_id(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]

"""The audit of a store."""

import sqlite3
from pathlib import Path

from kb.audit.results import Audit, Coverage


def audit_store(db: sqlite3.Connection, store: Path, entry_id: str | None) -> Audit:
    """Of one entry, or with None of all."""
    return Audit(Coverage(0, 0, None, {}, []), [])

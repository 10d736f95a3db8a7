"""The entries closest in meaning to a query. The model is not even imported until a sentence needs it."""

from __future__ import annotations

import sqlite3
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from kb.errors import KbError
from kb.store import vectors

if TYPE_CHECKING:
    from kb.meaning.encoder import Encoder
    from kb.meaning.matrix import Matrix

_CLOSEST = 1000


class Meaning:
    """Keeps a store's model and vectors in memory between searches. Threads may share one."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._lock = threading.Lock()
        self._loaded: vectors.StoredModel | None = None
        self._encoder: Encoder | None = None
        self._matrix: Matrix | None = None
        self._notices: list[str] = []
        self._said: set[str] = set()

    def similar(self, db: sqlite3.Connection, text: str) -> dict[int, float]:
        """The cosines of the closest entries. There are none without vectors, or a model that runs here."""
        if not (stored := vectors.model(db)):
            return {}
        with self._lock:
            try:
                encoder, matrix = self._load(db, stored)
            except KbError as error:
                if (notice := f"searching by keywords only, since {error}") not in self._said:
                    self._said.add(notice)
                    self._notices.append(notice)
                return {}
        return matrix.closest(encoder.query(text), _CLOSEST)

    def take_notice(self) -> str | None:
        """Why a search went by keywords only. Each cause is given once."""
        try:
            return self._notices.pop()
        except IndexError:
            return None

    def _load(self, db: sqlite3.Connection, stored: vectors.StoredModel) -> tuple[Encoder, Matrix]:
        if not self._encoder or not self._encoder.model.made(stored.digest):
            from kb.meaning.models import get_model

            model = get_model(stored.name, self._project, download=False)
            if not model.made(stored.digest):
                raise KbError(f'the model "{stored.name}" has changed since the last build. Run `kb build`.')
            from kb.meaning.encoder import Encoder

            self._encoder = Encoder(model)
        if not self._matrix or self._loaded != stored:
            from kb.meaning.matrix import Matrix

            self._matrix, self._loaded = Matrix(vectors.every_vector(db)), stored
        return self._encoder, self._matrix

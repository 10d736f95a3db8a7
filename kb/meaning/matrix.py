"""Vectors as the store keeps them, and the search for the closest."""

from collections.abc import Sequence

import numpy as np

from kb.meaning.encoder import Vector


def packed(vector: Vector) -> bytes:
    """A vector with a byte for each dimension, which changes a cosine by about 0.001."""
    return bytes(np.rint(vector * (127 / (np.abs(vector).max() or 1))).astype(np.int8).tobytes())


class Matrix:
    def __init__(self, rows: Sequence[tuple[int, bytes]]) -> None:
        """Each row is an entry's number and one of its packed vectors."""
        self._numbers = np.array([number for number, _ in rows])
        values = np.frombuffer(b"".join(vector for _, vector in rows), np.int8)
        self._vectors = values.reshape(len(rows), len(rows[0][1]) if rows else 0).astype(np.float32)
        self._lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", self._vectors, self._vectors)), 1)

    def closest(self, query: Vector, count: int) -> dict[int, float]:
        """The entries of the closest vectors, closest first, each with its best cosine."""
        if not len(self._numbers):
            return {}
        # Not `@`, whose BLAS threads cost several times what this little work does.
        cosines = np.einsum("ij,j->i", self._vectors, query) / self._lengths
        chosen = np.argpartition(-cosines, min(count, len(cosines)) - 1)[:count]
        chosen = chosen[np.argsort(-cosines[chosen])]
        found: dict[int, float] = {}
        for number, cosine in zip(self._numbers[chosen].tolist(), cosines[chosen].tolist(), strict=True):
            found.setdefault(number, cosine)
        return found

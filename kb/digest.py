"""A short fingerprint of a record."""

import hashlib

import msgspec


def digest(value: object) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(value)).digest()[:16]

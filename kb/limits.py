"""What kb refuses at once. Each limit is far above what real documentation needs; docs/limits.md states them."""

import os
from pathlib import Path

FILE_BYTES = 64 * 2**20  # A notebook full of images is large, and its text is small.
TEXT_CHARS = 4_000_000  # After embedded images are dropped.
NESTING = 64  # Lists, quotes, YAML and JSON.
OPEN_TAGS = 5000  # In HTML, where most tags make no level of the tree.
ATTRIBUTES = 1000  # Of one tag.
YAML_NODES = 2_000_000  # With aliases expanded.
ARCHIVE_FILES = 200_000
ARCHIVE_BYTES = 2**30  # Packed, and unpacked. A wheel's compiled libraries stay packed, and do not count.
QUERY_CHARS = 1000


def read_bytes(path: Path) -> bytes:
    """A file's bytes. Raises OSError, for a file past the limit too."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > FILE_BYTES:
            raise OSError(0, f"it is larger than {FILE_BYTES // 2**20} MB. Split it, or exclude it")
        return file.read()

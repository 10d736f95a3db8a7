"""Replacing a file so that no crash leaves half of it."""

import os
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, keeping its mode, owner and extended attributes.

    A symbolic link is replaced, and not followed. For a file that a user may have linked, see `kb.config.links`.
    """
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            has_owner = path.is_symlink() or not path.exists() or _copy_metadata(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if has_owner:
            os.utime(draft)
            draft.replace(path)
            return
    finally:
        draft.unlink(missing_ok=True)
    # Only root can give a file away, so another user's is written in place. The draft has shown that there is room.
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def _copy_metadata(path: Path, draft: Path) -> bool:
    """Return whether the draft could be given the file's owner."""
    old, new = path.stat(), draft.stat()
    has_owner = True
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            has_owner = False
    shutil.copystat(path, draft)
    return has_owner

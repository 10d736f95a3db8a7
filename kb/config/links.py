"""Which symbolic links kb may write through. A repository can bring a link to any place on the machine."""

import os
from pathlib import Path

from kb.config.project import CONFIG_NAME, project_repository
from kb.errors import KbError


def followed(path: Path) -> Path:
    """Return the real path to write at. Raises KbError if a link on the way leaves the repository that holds it."""
    path = path.absolute()
    for link in filter(Path.is_symlink, (path, *path.parents)):
        top, target = _top(link.parent.resolve()), Path(os.path.realpath(link))
        if top and (not target.is_relative_to(top) or ".git" in target.relative_to(top).parts):
            raise KbError(
                f"{link} is a link to {target}, which is outside the files of {top}, so kb does not write through it. "
                "Remove the link, or give the path that it leads to."
            )
    return Path(os.path.realpath(path))


def _top(folder: Path) -> Path | None:
    """Return the repository that holds the folder, or else the project. A link in neither is the user's own."""
    projects = (above for above in (folder, *folder.parents) if os.path.lexists(above / CONFIG_NAME))
    return project_repository(folder) or next(projects, None)

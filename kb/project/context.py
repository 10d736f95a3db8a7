"""What every job on a project is given: where the project is, its settings, and whom to tell or ask."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kb.config.project import CONFIG_NAME, ProjectPaths, personal_project
from kb.errors import KbError

if TYPE_CHECKING:
    from kb.config.model import Config


class Context(NamedTuple):  # Every look-up imports it, and a dataclass takes longer to define.
    paths: ProjectPaths
    store_file: Path | None  # Given in place of a project.
    settings: Config | None  # Given in place of kb.yaml.
    confined: bool
    log: Callable[[str], object]
    progress: Callable[[str, int, int], None] | None
    ask: Callable[[Sequence[str]], bool] | None
    instead_of: Path | None  # The repository with no kb.yaml, for which the personal project was taken.
    logged: set[str]
    repository: Path | None = None  # A Python repository with no kb.yaml, whose dependencies a look-up covers.
    packages: tuple[str, ...] | None = None  # Set once `paths` are those of a store for it: of these, or of all.

    @property
    def folder(self) -> Path:
        return self.paths.folder

    @property
    def store(self) -> Path:
        return self.store_file or self.paths.store

    @property
    def code(self) -> Path | None:
        """The folder whose imports say what a name means."""
        return None if self.store_file else self.repository or self.instead_of or self.folder

    @property
    def has_config(self) -> bool:
        is_given = self.settings is not None or self.packages is not None
        return not self.store_file and (is_given or self.paths.config.exists())

    def log_once(self, line: str) -> None:
        if line not in self.logged:
            self.logged.add(line)
            self.log(line)

    def require_project(self) -> None:
        if self.store_file:
            raise KbError(f"{self.store_file} is a file. This needs a project: a folder with {CONFIG_NAME}.")

    def require_own_project(self, other_way: str = "") -> None:
        """Refuse a job that would be taken for the repository's, and would use the user's personal sources."""
        if bare := self.instead_of or (not self.has_config and self.repository):
            raise KbError(
                f"{bare} has no {CONFIG_NAME}. Start one with `kb init`{other_way}. "
                f"For your personal project, add `--project {personal_project().folder}`."
            )

    def require_config_file(self) -> None:
        self.require_project()
        if self.settings:
            raise KbError(f"this needs a {CONFIG_NAME}, and the project was given `settings` in its place.")

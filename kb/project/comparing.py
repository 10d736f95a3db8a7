"""Comparing two versions of a package, each a source of the project or something that the user names."""

from collections.abc import Sequence
from pathlib import Path

from kb.config.model import Config
from kb.ingest.packages import compare_packages
from kb.model.results.changes import Diff
from kb.project import building, consent
from kb.project.context import Context
from kb.project.requests import config_requests


def diff(context: Context, old: str, new: str, used_in: Sequence[Path] | None) -> Diff:
    own = {source.name: source for source in consent.unchecked_config(context).sources} if context.has_config else {}
    uses_own = old in own or new in own
    if uses_own and (unbuilt := building.build_if_possible(context)):
        context.log(f"note: {unbuilt}")
    store = context.store if uses_own or (not context.has_config and context.store.exists()) else None

    def allow(config: Config) -> None:
        """The build has checked the project's own sources, and the user has named the others."""
        requests = config_requests(config, context.folder)
        consent.check(context, requests, given=requests)

    return compare_packages(old, new, used_in, own, store, context.folder, allow, context.progress)

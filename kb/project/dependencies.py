"""The settings that stand in for kb.yaml in a Python repository that has none."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

from kb.config.load import load_config
from kb.config.model import Config, Covering, Source
from kb.errors import KbError
from kb.ingest.discovery import check_not_kbs_own, sources_for
from kb.ingest.sources import installed
from kb.ingest.sources.declared import Declared
from kb.ingest.sources.environment_choice import environments
from kb.ingest.sources.naming import may_import
from kb.project import Project, building
from kb.project.context import Context
from kb.project.unconfigured import store_of
from kb.yamlfile import shipped


def covering_config(context: Context, repository: Path) -> Covering:
    """The packages that the context names, or else all that a search covers."""
    environment = next(environments(repository), None)
    declared = None
    try:
        declared = Declared(repository, environment, context.log_once)
        named = [] if context.packages else declared.dependencies
        sources = sources_for(named, repository, inspect=False, log=context.log_once) if named else []
    except KbError as error:  # The standard library and the personal sources are still worth having.
        context.log_once(f"warning: {error}")
        sources = []
    if declared and environment and not set(context.packages or ()) <= sys.stdlib_module_names:
        check_not_kbs_own(declared.dependencies, environment)
    packages = {one.name: one for one in (*sources, *_modules(context, repository))}
    personal = load_config(context.paths) if context.paths.config.exists() and not context.packages else Config()
    others = [one for one in personal.sources if (one.package or one.name) not in packages]
    personal = replace(personal, sources=(*packages.values(), *others))
    settings = {field.name: getattr(personal, field.name) for field in fields(Config)}
    files = declared.files if declared else [file for file in repository.iterdir() if file.is_file()]
    watched = (*files, *installed.watched_for(environments(repository), repository))
    return Covering(**settings, repository=repository, installed=frozenset(packages), watched=watched)


def _modules(context: Context, repository: Path) -> Iterator[Source]:
    standard = shipped("standard-library")
    for name in context.packages or sorted([*standard["read"], *standard["imported"]]):
        with suppress(KbError):
            found = installed.find(name, repository)
            is_compiled = name in standard["imported"] or not found.root
            inspect = is_compiled and not context.confined and may_import(found, repository) and _is_users(found)
            if (found.root or inspect) and (context.packages or found.is_standard):
                yield Source(name, package=name, inspect=inspect)
            elif context.packages:
                context.log_once(f"warning: {name} has no Python source. `kb add {name} --inspect` imports it.")


def _is_users(found: installed.Installed) -> bool:
    """Whether its Python is active, or where Pythons are installed. An unpacked archive's pyvenv.cfg can name any."""
    python, home = Path(found.python).resolve(), Path.home()
    places = (*map(Path, (sys.base_prefix, "/usr", "/opt", "/Library")), home / "AppData", *home.glob(".*"))
    return found.environment.is_active or any(python.is_relative_to(place.resolve()) for place in places)


if __name__ == "__main__":  # How a server builds, in a process of its own.
    project = Project(sys.argv[1], confined="--confined" in sys.argv)
    try:
        building.build(store_of(project._context._replace(repository=project.folder), ()))
    except (KbError, OSError) as error:
        sys.exit(f"kb: {error}")

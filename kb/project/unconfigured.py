"""Which store answers in a Python repository with no kb.yaml.

All are in the user's cache. One has the dependencies, the standard library and the personal sources. Until a search
has built that, and for any package that it lacks, a name is answered from a store of its package alone."""

import builtins
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from kb.base import KnowledgeBase
from kb.config.project import CONFIG_NAME, ProjectPaths, cache_folder, dependency_folder, personal_project
from kb.errors import KbError
from kb.names.dotted import library_of, owner_of, split_first
from kb.names.resolver import tidied
from kb.project.context import Context


def python_repository(context: Context) -> Path | None:
    """The one that the user is in, or that was given as the project, if it has no project of its own."""
    if context.instead_of:
        return dependency_folder(Path.cwd())
    is_bare = not context.has_config and not context.store.exists()
    return context.folder if is_bare and dependency_folder(context.folder) == context.folder else None


def covering(context: Context, name: str | None = None) -> Context:
    """The context of the store that answers for a name with the least to build, or else for everything."""
    if not context.repository or context.packages is not None or (context.repository / CONFIG_NAME).exists():
        return context
    whole, name = store_of(context, ()), tidied(name or "")
    if not re.fullmatch(r"[^\W\d]\w*(\.\w+)*", name) or name.endswith((".md", ".rst", ".ipynb")):
        return whole
    head, is_dotted = library_of(name), "." in name
    if is_dotted and _has(whole.store, head):
        return whole
    if is_dotted and _has(personal_project().store, head):  # Its texts are joined with those of what is installed.
        return whole if _is_installed(context, head) else context._replace(paths=personal_project(), repository=None)
    if is_dotted and store_of(context, (head,)).store.exists():
        return store_of(context, (head,))
    heads = _packages_of(name, context.repository)
    if all(_has(whole.store, one) for one in heads):
        return whole
    return store_of(context, tuple(one for one in heads if _is_installed(context, one)))


def second_choice(context: Context, name: str) -> Context | None:
    """Where to ask for a name that this store lacks. A member may come from another package's class, and a
    repository keeps its standard library when it gets a kb.yaml."""
    name = tidied(name)
    if context.packages is not None:
        return store_of(context, ()) if context.packages and owner_of(name) not in context.packages else None
    if context.store_file or dependency_folder(context.folder) != context.folder:
        return None
    context = context._replace(repository=context.folder, settings=None)
    standard = [one for one in _packages_of(name, context.folder) if one in sys.stdlib_module_names and one != name]
    return store_of(context, tuple(standard)) if standard and not _has(context.store, standard[0]) else None


def _packages_of(name: str, repository: Path) -> list[str]:
    from kb.code.imports import imported_as

    head, dot, _ = split_first(name)
    heads = set(map(library_of, imported_as(name, repository)))
    heads = heads - {""} | {head} & sys.stdlib_module_names if "" in heads else heads  # A variable may be `queue`.
    return sorted(heads) or ["builtins" if dot and isinstance(getattr(builtins, head, None), type) else head]


def store_of(context: Context, packages: tuple[str, ...]) -> Context:
    """The context of the store of these packages or, with none, of everything."""
    repository = Path(context.repository or "")
    name = f"{repository.name[:40]}-{crc32(os.fsencode(repository)):08x}-{'+'.join(packages)[:100]}".rstrip("-")
    paths = ProjectPaths(personal_project().folder, cache_folder() / "repositories" / name)
    return context._replace(paths=paths, packages=packages)


def _has(store: Path, library: str) -> bool:
    with suppress(KbError), KnowledgeBase(store) as base:
        return any(name.startswith(f"{library}.") for name in base.complete(f"{library}.", limit=1))
    return False


def _is_installed(context: Context, package: str) -> bool:
    if store_of(context, (package,)).store.exists():
        return True
    from kb.ingest.sources import installed

    with suppress(installed.NotInstalled):  # `Flask` would find a distribution, and a class is meant.
        return installed.find(package, Path(context.repository or "")).name.removesuffix("-stubs") == package
    return False

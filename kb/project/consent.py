"""The user's consent to what a project asks for. It is kept in the user's own folder, by the project's path."""

import json
import os
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from kb.atomic import write_atomically
from kb.config.load import load_config
from kb.config.model import Config
from kb.config.project import CONFIG_NAME, boundary, is_set, personal_project
from kb.errors import KbError, Untrusted
from kb.git import may_be_tracked
from kb.project.context import Context
from kb.project.requests import Request, config_requests, link_requests


def unchecked_config(context: Context) -> Config:
    """The settings as they are now, for a job that checks the few requests that it acts on."""
    context.require_project()
    check_links(context)
    if context.repository and context.packages is not None:
        from kb.project.dependencies import covering_config

        return covering_config(context, context.repository)
    return context.settings or load_config(context.paths)


def allowed_config(context: Context) -> Config:
    """The settings as they are now, if all that they ask for is allowed."""
    config = unchecked_config(context)
    check(context, config_requests(config, context.folder))
    return config


def check_links(context: Context) -> None:
    check(context, link_requests(context.paths))
    context.paths.check_state()


def check(context: Context, requests: Sequence[Request], given: Iterable[Request] = ()) -> None:
    """Raise Untrusted unless each request has consent, or gets it now. The user has just asked for those `given`."""
    if not requests:
        return
    if context.confined:
        raise Untrusted(
            f"{requests[0]}, and --confined (or KB_CONFINED) keeps kb inside {boundary(context.folder)}. "
            f"Take that out of {CONFIG_NAME} or, if you trust it, run without --confined."
        )
    if context.settings or is_set("KB_TRUST") or context.folder == personal_project().folder:
        return
    allowed = _allowed(context.folder) | {request.key for request in given}
    if not (missing := [request for request in requests if request.key not in allowed]):
        return
    lines = [str(request) for request in missing]
    if not (context.ask and context.ask(lines)):
        listed = "".join(f"\n  {line}" for line in lines)
        raise Untrusted(
            f"{context.paths.config} asks for what you have not allowed:{listed}\n"
            "If you trust it, run `kb trust`. KB_TRUST=1 allows it for one command."
        )
    grant(context.folder, missing)


def trust(context: Context, *, revoke: bool) -> list[str]:
    """Allow all that the project asks for now, and return it. Or else withdraw all consent, and return that."""
    context.require_config_file()
    if revoke:
        withdrawn = sorted(_allowed(context.folder))
        _record_of(context.folder).unlink(missing_ok=True)
        return withdrawn
    if context.confined:
        raise KbError("--confined (or KB_CONFINED) refuses even what has consent. Run `kb trust` without it.")
    requests = [*link_requests(context.paths), *config_requests(load_config(context.paths), context.folder)]
    grant(context.folder, requests)
    return [request.key for request in requests]


def grant(folder: Path, requests: Sequence[Request]) -> None:
    if not requests:
        return
    record = _record_of(folder)
    record.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(record.parent / "lock"):
        allowed = sorted(_allowed(folder) | {request.key for request in requests})
        write_atomically(record, json.dumps({"project": str(folder.resolve()), "allowed": allowed}, indent=2).encode())


def _record_of(folder: Path) -> Path:
    name = sha256(os.fsencode(folder.resolve())).hexdigest()[:32]
    return personal_project().folder.parent / "trust" / f"{name}.json"


def _allowed(folder: Path) -> set[str]:
    """A record that is damaged allows nothing. Nor does a committed one, where a CI job's home is its checkout."""
    record = _record_of(folder)
    if not record.is_file() or (record.is_relative_to(folder) and may_be_tracked(record)):
        return set()
    try:
        return set(json.loads(record.read_bytes())["allowed"])
    except (ValueError, LookupError, TypeError):
        return set()

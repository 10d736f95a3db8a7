import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from kb import Project
from kb.cli.options import AsJson
from kb.cli.output import note, say, say_json
from kb.config.project import ProjectPaths, cache_folder
from kb.errors import KbError
from kb.resources import DATA

_TOUR = (
    ("search 学习率 衰减 --limit 2", "Search in Chinese or English. A docstring and its Chinese page are one entry."),
    ("show nn.Conv2D", "Look up an API by the end of its name. Nothing is imported."),
    ("map torch.sum", "See what a call becomes in another library."),
    ("tree --depth 1", "Browse by outline, module, kind of mapping or tag."),
)
_NEXT = (
    ("browse", "the terminal UI"),
    ("show Database.query", "a real package, sqlite-utils, read from its source"),
    ("port mappings/model.py", "a plan for porting some code"),
    ("audit", "find the mistakes that these documents have on purpose"),
    ("serve", "a web page and an HTTP API"),
)


def demo_command(
    folder: Annotated[
        Path | None, typer.Option("--dir", metavar="DIR", help="Where to put it. Default: kb's folder in your cache.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Build a small project offline, and show what kb does."""

    from kb.cli.app import run

    if not folder:
        folder = cache_folder() / "demo"
        shutil.rmtree(folder, ignore_errors=True)
    project = ProjectPaths(folder.expanduser().absolute())
    if _copied(project):
        Project(project.folder).trust()  # This kb.yaml is kb's own.
    report = Project(project.folder, log=note).build()
    if as_json:
        return say_json({"project": str(project.folder), "build": report})
    os.environ["KB_PAGER"] = "off"
    for arguments, purpose in _TOUR:
        say(f"\n# {purpose}\n$ kb {arguments}\n")
        run(["--project", str(project.folder), *arguments.split()])
    ideas = "".join(f"\n  kb {arguments:<25} # {purpose}" for arguments, purpose in _NEXT)
    place = shlex.quote(str(project.folder))
    return say(f"\nTry more:\n{_alias()}\n  cd {place}{ideas}\n\nFor your own docs: kb add PATH")


def _alias() -> str:
    """The line that makes `kb` a command, where it was run from an environment that is not active."""
    if shutil.which("kb"):
        return ""
    script = shutil.which("kb", path=Path(sys.executable).parent)
    return f"\n  alias kb={shlex.quote(shlex.join([script] if script else [sys.executable, '-m', 'kb']))}"


def _copied(project: ProjectPaths) -> bool:
    """An earlier demo in that folder is kept as its user left it."""
    import sqlite_utils

    from kb.config.splicing import with_source

    first_line = (DATA / "demo" / "kb.yaml").read_bytes().splitlines()[0]
    if project.config.is_file() and project.config.read_bytes().startswith(first_line):
        return False
    if project.folder.exists() and any(project.folder.iterdir()):
        raise KbError(f"{project.folder} is not empty. Give --dir a new or empty folder.")
    # copyfile, since an installed kb's files may be read-only.
    ignored = shutil.ignore_patterns("__pycache__", ".kb")
    shutil.copytree(DATA / "demo", project.folder, copy_function=shutil.copyfile, ignore=ignored, dirs_exist_ok=True)
    package = {"name": "sqlite-utils", "path": str(Path(sqlite_utils.__file__).parent)}
    project.config.write_text(with_source(project.config.read_text("utf-8"), package), "utf-8")
    return True

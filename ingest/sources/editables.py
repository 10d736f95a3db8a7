"""Where the editable installs of a site-packages folder lead. Their .pth files and import hooks are read, never run."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kb.limits import read_bytes

_HOOK = re.compile(r"^import[ \t]+(\w+)", re.MULTILINE)


def text_of(file: Path) -> str:
    """One of an environment's own small files, decoded as paths are. It is empty if the file cannot be read."""
    try:
        return os.fsdecode(read_bytes(file)).removeprefix("\ufeff") if file.is_file() else ""
    except (OSError, ValueError):
        return ""


def path_entries(site: Path, pth: str = "[!.]*.pth") -> list[Path]:
    """The folders that its .pth files add to the search path."""
    lines = (line.rstrip() for file in sorted(site.glob(pth)) for line in text_of(file).splitlines())
    named = (line for line in lines if line and not line.startswith(("#", "import ", "import\t")))
    return [Path(os.path.normpath(site / line)) for line in named if os.path.exists(site / line)]  # noqa: PTH110


def hooked_modules(site: Path, pth: str = "[!.]*.pth") -> dict[str, Path]:
    """The modules that its .pth files provide through an import hook, each with its path less any suffix."""
    hooks = [name for file in sorted(site.glob(pth)) for name in _HOOK.findall(text_of(file))]
    found = {}
    for text in (text_of(site / f"{hook}.py") for hook in hooks):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            for name, written in _mapped(ast.parse(text)) if "MAPPING" in text or "map_module" in text else ():
                place = Path(os.path.normpath(site / written.removesuffix(".py")))
                found[name] = place.parent if place.name == "__init__" else place
    return found


def _mapped(hook: ast.Module) -> Iterator[tuple[str, str]]:
    """Names and paths: setuptools writes `MAPPING = {name: path}`, and hatchling `F.map_module(name, path)`."""
    for statement in hook.body:
        match statement:
            case ast.Assign([ast.Name("MAPPING")], ast.Dict() as table) | ast.AnnAssign(
                ast.Name("MAPPING"), _, ast.Dict() as table
            ):
                yield from ((str(name), str(path)) for name, path in ast.literal_eval(table).items())
            case ast.Expr(ast.Call(ast.Attribute(_, "map_module"), [ast.Constant(str(name)), ast.Constant(str(path))])):
                yield name, path

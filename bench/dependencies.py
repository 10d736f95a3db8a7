"""Look-ups with nothing set up, and the cache that projects share, on a service with five libraries.

    python bench/dependencies.py VENV

VENV is a virtual environment with fastapi, pydantic, httpx, sqlalchemy and polars. It gives CPU times, with workers.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import ENVIRONMENT, compare, cost_of

LIBRARIES = ("fastapi", "pydantic", "httpx", "sqlalchemy", "polars")
SHOW = ("show", "httpx.Client")


def service(folder: Path, environment: Path) -> Path:
    (folder / ".git").mkdir(parents=True)
    (folder / ".venv").symlink_to(environment)
    (folder / "requirements.txt").write_text("\n".join(LIBRARIES))
    return folder


def cpu(folder: Path, *arguments: str) -> float:
    return cost_of([sys.executable, "-m", "kb", *arguments], folder).cpu


def main(environment: Path, scratch: Path) -> bool:
    ENVIRONMENT.pop("VIRTUAL_ENV", None)
    ENVIRONMENT["XDG_DATA_HOME"] = str(scratch / "data")
    bare, first, second, third = (service(scratch / name, environment) for name in ("bare", "first", "second", "third"))
    cold = []
    for run in range(3):
        ENVIRONMENT["XDG_CACHE_HOME"] = str(scratch / f"cache-{run}")
        cold.append(cpu(bare, *SHOW))
    met = [compare("First look-up, cold cache", median(cold), "The target", 3, 1)]

    ENVIRONMENT["XDG_CACHE_HOME"] = str(scratch / "cache")
    one, other = (cpu(folder, "add", "--dependencies") for folder in (first, second))
    met.append(compare("A second project", other, "The first", one, 0.25))
    (third / "README.md").write_text("# A service\n")
    cpu(third, "init")
    print(f"With pages of its own: {cpu(third, 'add', '--dependencies') / one:.2f}x")

    _warming, *turns = [(cpu(bare, *SHOW), cpu(first, *SHOW)) for _ in range(22)]
    later, built = map(median, zip(*turns, strict=True))
    return all([*met, compare("A later look-up", later, "In a built project", built, 1)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(sys.argv[1]).resolve(), Path(scratch)))

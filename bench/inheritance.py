"""How a build's time grows with long chains and stacked diamonds of inheritance.

    python bench/inheritance.py [--classes 300]

Each package is built at that size and at ten times it. The cost of a build of one class is taken off both.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measuring import compare, cost_of, kb_command, new_project

MOST = 13  # Ten is linear. The first 64 classes of a chain have fewer ancestors than the rest.


def definition(name: str, *bases: str) -> str:
    members = f'    size_{name}: int = 0\n    def run(self): ...\n    def do_{name}(self): "Does it."\n'
    return f"class {name}({', '.join(bases)}):\n{members}"


def chain(count: int) -> Iterator[str]:
    for number in range(1, count):
        yield definition(f"C{number}", f"C{number - 1}")


def diamonds(count: int) -> Iterator[str]:
    """With private sides, whose members are listed under the class that joins them."""
    for number in range(1, count // 3):
        sides = [f"_Left{number}", f"_Right{number}"]
        yield from (definition(side, f"C{number - 1}") for side in sides)
        yield definition(f"C{number}", *sides)


def cpu_seconds(shape: Callable[[int], Iterator[str]], count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "shapes")
        package.mkdir()
        (package / "__init__.py").write_text("".join([definition("C0"), *shape(count)]))
        return cost_of(kb_command(new_project(Path(folder, "project"), package), "build"), folder).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--classes", type=int, default=300)
    count = parser.parse_args().classes
    start = cpu_seconds(chain, 1)
    met = []
    for shape in (chain, diamonds):
        small, large = (cpu_seconds(shape, size) - start for size in (count, count * 10))
        met.append(compare(f"{shape.__name__}, {count * 10:,} classes", large, f"{count:,} classes", small, MOST))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

"""kb check on a large application, beside Pyrefly alone, and warm calls to the MCP tool `check`.

    python bench/check.py PROJECT CODE SNIPPET.py [--runs 3]

PROJECT has the application's environment. CODE is the folder from which it is imported, with about 50,000 lines.
The exit status is 1 if kb takes more than twice the checker's time, or a warm call takes 300 ms.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import anyio
from mcp import Client, StdioServerParameters
from measuring import ENVIRONMENT, compare, kb_command

from kb.ingest.sources.environment_choice import environments


def cost(command: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds. Both programs exit with 1 where they find something."""
    start, before = time.perf_counter(), os.times()
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


async def warm_call(project: Path, code: str) -> float:
    program, *arguments = kb_command(project, "mcp")
    seconds = []
    async with Client(StdioServerParameters(command=program, args=arguments, env=ENVIRONMENT)) as client:
        for _ in range(12):
            start = time.perf_counter()
            result = await client.call_tool("check", {"code": code})
            seconds.append(time.perf_counter() - start)
    assert not result.is_error, result.content
    return median(seconds[3:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("project", "code", "snippet"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    project, code = given.project.resolve(), given.code.resolve()
    ours = kb_command(project, "check", str(code))
    theirs = [str(Path(sys.executable).with_name("pyrefly")), "check", str(code), f"--search-path={code}"]
    theirs += ["--skip-interpreter-query", "--preset=default", "--output-format=json"]
    theirs += [f"--site-package-path={site}" for site in next(environments(project)).sites]
    cost(ours)  # This builds the store.
    turns = [(*cost(ours), *cost(theirs)) for _ in range(given.runs)]
    wall, cpu, their_wall, their_cpu = map(median, zip(*turns, strict=True))
    lines = sum(file.read_bytes().count(b"\n") for file in code.rglob("*.py"))
    met = compare(f"check, {lines:,} lines", wall, "Pyrefly alone", their_wall, 2)
    print(f"  CPU time: {cpu:.1f} s, and alone {their_cpu:.1f} s")
    call = anyio.run(warm_call, project, given.snippet.read_text("utf-8"))
    sys.exit(not (compare("a warm MCP check", call, "the target", 0.3, 1) and met))


if __name__ == "__main__":
    main()

"""Timing whole processes, and printing a figure beside its peer."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

# People's Python keeps bytecode, whatever this shell says.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float  # The most that the process and its workers had resident at once. Linux only.


def kb_command(project: Path | str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "kb", "--project", str(project), *arguments]


def new_project(folder: Path, *sources: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    listed = [{"name": source.name, "path": str(source)} for source in sources]
    (folder / "kb.yaml").write_text(json.dumps({"sources": listed}))
    return folder


def cost_of(command: Sequence[str], folder: Path | str | None = None) -> Cost:
    """For a long process. Its memory is sampled twenty times a second."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, _resident(process.pid))
        time.sleep(0.05)
    _, status, usage = ended
    if status:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1024)


def _resident(pid: int) -> int:
    with suppress(OSError, IndexError):  # It may end at any moment.
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
        children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children"))
        # Until a new child starts its own program, it shows its parent's memory.
        command = Path(f"/proc/{pid}/cmdline").read_bytes()
        started = (child for child in children.split() if Path(f"/proc/{child}/cmdline").read_bytes() != command)
        return own + sum(_resident(int(child)) for child in started)
    return 0


def in_turns(*commands: Sequence[str], runs: int = 21) -> list[float]:
    """The median time of each short, piped process. They take turns, so that a busy moment costs all alike."""
    _warming, *turns = [[seconds_of(command) for command in commands] for _ in range(runs + 1)]
    return list(map(median, zip(*turns, strict=True)))


def seconds_of(command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=ENVIRONMENT, capture_output=True, check=True)
    return time.perf_counter() - start


def compare(figure: str, ours: float, peer: str, theirs: float, most: float) -> bool:
    """Print two times in seconds with their ratio, and return whether that meets its target."""
    met = ours / theirs <= most
    print(
        f"{figure:<34}{_time(ours)}   {peer:<30}{_time(theirs)}   {ours / theirs:5.2f}x  (at most {most})"
        + "  SHORT" * (not met),
        flush=True,
    )
    return met


def _time(seconds: float) -> str:
    return f"{seconds:7.1f} s " if seconds >= 1 else f"{seconds * 1000:7.1f} ms"

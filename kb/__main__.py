"""The process of the `kb` command, and of `python -m kb`."""

import gc
import io
import os
import sys


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:  # While the modules load, or on the way out.
        sys.exit(130)


def _run() -> None:
    # Imports, builds and the terminal UI all make many objects and few cycles. At its usual pace the collector costs a
    # look-up a tenth of its time, and as much again in a last pass at exit, which `freeze` spares it.
    gc.set_threshold(100_000, 50, 1000)
    from kb.cli.app import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows has the legacy code page, which cannot hold Chinese, and JSON is always UTF-8.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    status = run()
    if any(f"kb.cli.commands.{name}" in sys.modules for name in ("search", "show", "map")):
        # A look-up has closed its store and flushed its output. Taking the interpreter apart would add 5 ms.
        os._exit(status)
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()

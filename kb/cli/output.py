"""Results to standard output, and everything else to standard error."""

import json
import sys
from dataclasses import asdict
from typing import Any

from kb.render.terminal import harmless


def say(text: str) -> None:
    print(harmless(text))


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def say_json(result: Any) -> None:
    """Print a dataclass, or any JSON that holds some."""
    text = json.dumps(result, default=asdict, ensure_ascii=False, indent=2 if is_terminal() else None)
    print(harmless(text) if is_terminal() else text)


def is_terminal() -> bool:
    """Where it is, commands import Rich and use `kb.cli.screen.display`. Elsewhere they print plain text."""
    return sys.stdout.isatty()


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

"""The two themes, and what the colour names of kb.render mean in each."""

import os

from rich.color import parse_rgb_hex
from rich.terminal_theme import TerminalTheme
from textual.theme import BUILTIN_THEMES, Theme

DARK = Theme(
    "kb-dark",
    primary="#6ea8fe",
    accent="#e8b860",
    warning="#e8b860",
    error="#f2818a",
    success="#8fcf8a",
    foreground="#d9dee8",
    background="#14171f",
    surface="#1d222d",
    panel="#272e3c",
)
LIGHT = Theme(
    "kb-light",
    primary="#1d5fc2",
    accent="#935a00",
    warning="#935a00",
    error="#bb2535",
    success="#22702f",
    foreground="#14181f",
    background="#fcfcfa",
    surface="#f0f1f2",
    panel="#e1e4e9",
    dark=False,
)
OWN = {theme.name: theme for theme in (DARK, LIGHT)}


def first_theme() -> str:
    chosen = os.environ.get("TEXTUAL_THEME", "")
    return chosen if chosen in OWN or chosen in BUILTIN_THEMES else DARK.name


def _named_colours(theme: Theme, magenta: str, cyan: str) -> TerminalTheme:
    ends = (theme.background, theme.foreground)
    names = (theme.panel, theme.error, theme.success, theme.accent, theme.primary, magenta, cyan, theme.foreground)
    background, foreground, *colours = (parse_rgb_hex(str(colour)[1:]) for colour in (*ends, *names))
    return TerminalTheme(background, foreground, list(colours))


DARK_COLOURS = _named_colours(DARK, "#c9a0f5", "#74cfd6")
LIGHT_COLOURS = _named_colours(LIGHT, "#8036b8", "#0a6b78")

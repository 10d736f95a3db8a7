"""The `kb` command. A subcommand's module is imported only when it runs."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import kb
from kb.cli.output import note
from kb.errors import KbError, NotFound, without_credentials

# By module, in the order of the help. Each look-up has a module of its own, so that it imports nothing more.
_GROUPS = {
    "demo": ("demo",),
    "sources": ("init", "add", "remove", "trust"),
    "build": ("build", "meaning", "status"),
    **{name: (name,) for name in ("search", "show", "map")},
    "lists": ("list", "tree"),
    "check": ("check",),
    "code": ("port", "diff"),
    "tags": ("triage", "tag"),
    **{name: (name,) for name in ("audit", "browse")},
    "publish": ("serve", "mcp", "export"),
}
COMMANDS = {name: module for module, names in _GROUPS.items() for name in names}


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            self.commands = dict.fromkeys(COMMANDS, self)  # Typer suggests near names from these.
            return None
        module = import_module(f"kb.cli.commands.{COMMANDS[cmd_name]}")
        function = getattr(module, f"{cmd_name}_command")
        one = typer.Typer(add_completion=False, rich_markup_mode=None)
        one.command(cmd_name, context_settings=getattr(module, "SETTINGS", None))(function)
        return typer.main.get_command(one)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Take --project and --confined after the command's name too."""
        ctx.meta["arguments"] = list(args)
        options = args[: args.index("--")] if "--" in args else args
        if "--confined" in options and args[-2:] != ["search", "--confined"]:  # There it is the query.
            args = ["--confined", *(option for option in options if option != "--confined"), *args[len(options) :]]
        for index, argument in enumerate(args[: args.index("--")] if "--" in args else args):
            if argument.partition("=")[0] == "--project":
                end = index + (1 if "=" in argument else 2)
                return super().parse_args(
                    ctx, [*args[index:end], *args[:index], *args[end:]] if args[end - 1 :] else args
                )
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(asked: bool) -> None:
    if asked:
        print(f"kb {kb.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    project: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The project. Default: KB_PROJECT, the nearest kb.yaml, or your personal one."
        ),
    ] = None,
    confined: Annotated[
        bool,
        typer.Option("--confined", help="Refuse a kb.yaml that imports, downloads or reads outside the repository."),
    ] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Docstrings, design docs and API mappings in one SQLite file. Start with `kb demo`."""


def run(arguments: list[str] | None = None) -> int:
    """Return the exit status: 0 done, 1 nothing found, 2 a wrong call or unusable input."""
    try:
        try:
            typer.main.get_command(app).main(arguments, prog_name="kb")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except NotFound as error:
        shown = [*error.suggestions[:30], "…"] if len(error.suggestions) > 30 else error.suggestions
        lead = "" if isinstance(error, kb.Ambiguous) or not shown else " Did you mean:"
        note("\n  ".join([f"kb: {error}{lead}", *shown]))
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("KB_DEBUG"):
            raise
        note(f"kb: {without_credentials(_explained(error))}")
        return 2
    return 0


def _explained(error: Exception) -> str:
    if isinstance(error, KbError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"unexpected {type(error).__name__}: {error}. This is a bug in kb. KB_DEBUG=1 prints a traceback."

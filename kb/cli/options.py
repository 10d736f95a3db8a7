"""What several commands take."""

import os
import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

import kb
from kb.cli.output import ProgressBar
from kb.config.project import CONFIG_NAME, find_store, given_path

Answer = TypeVar("Answer")
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _filter(name: str, description: str, metavar: str | None = None) -> Any:
    return typer.Option(f"--{name}", metavar=metavar or name.upper(), help=f"{description} May be repeated.")


Kind = Annotated[list[str] | None, _filter("kind", "Only api, page, mapping or thread.")]
Tag = Annotated[list[str] | None, _filter("tag", "Only with this tag or topic: a slug or a label.")]
Source = Annotated[list[str] | None, _filter("source", "Only from this source.", "NAME")]
Lang = Annotated[list[str] | None, _filter("lang", "Only with a text in this language: en, zh.")]
Language = Annotated[list[str] | None, _filter("language", "Only APIs in this programming language.", "NAME")]
Status = Annotated[list[str] | None, _filter("status", "Only design docs with this status, such as accepted.")]
Category = Annotated[list[str] | None, _filter("category", "Only in this category, or below.")]
ReadingLang = Annotated[
    str | None,
    typer.Option("--lang", metavar="LANG", help="The language to read: en, zh. Default: KB_LANG, else the locale's."),
]


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"


def is_markdown(layout: Format, as_json: bool) -> bool:
    if as_json and layout is Format.MARKDOWN:
        raise kb.KbError("--json and --format markdown cannot be combined. Give one of them.")
    return layout is Format.MARKDOWN


def given_project(context: typer.Context) -> Path | None:
    return given_path(context.find_root().params.get("project"))


def project_of(context: typer.Context, path: Path | None = None) -> "kb.Project":
    """The project at `path`, or the one that the command is for. It reports on standard error."""
    bar = ProgressBar()
    context.call_on_close(bar.stop)
    return kb.Project(
        path or given_project(context),
        confined=bool(context.find_root().params.get("confined")),
        log=bar.log,
        progress=bar.step if sys.stderr.isatty() else None,
        ask=partial(_consents, bar) if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None,
    )


def _consents(bar: ProgressBar, requests: Sequence[str]) -> bool:
    bar.log(f"This project's {CONFIG_NAME} asks for more than its repository:")
    for request in requests:
        bar.log("  " + " ".join(request.split()))
    return agrees("Allow this from now on?")


def agrees(question: str) -> bool:
    try:
        return typer.confirm(question, default=False, err=True)
    except typer.Abort:
        return False


def open_base(context: typer.Context) -> kb.KnowledgeBase:
    """The store, with what has changed rebuilt."""
    return existing_project(context).open(lang=reading_language(None))


def look_up(context: typer.Context, question: Callable[[kb.KnowledgeBase], Answer], name: str | None = None) -> Answer:
    return existing_project(context).look_up(question, lang=reading_language(None), name=name)


def existing_project(context: typer.Context) -> "kb.Project":
    find_store(given_project(context))  # It says so if a path that was given does not exist.
    return project_of(context)


def reading_language(given: str | None) -> str | None:
    settings = (os.environ.get(name) for name in ("KB_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = given or next(filter(None, settings), "C")
    return None if chosen.partition(".")[0] in ("C", "POSIX") else chosen


def complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    try:
        with kb.KnowledgeBase(existing_project(ctx).store_for(incomplete.rstrip("."))) as base:
            return base.complete(incomplete, limit=200)
    except kb.KbError:
        return []


Name = Annotated[str, typer.Argument(metavar="NAME", autocompletion=complete_name, show_default=False)]

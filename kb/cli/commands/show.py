from typing import Annotated

import typer

from kb.cli.options import AsJson, Name, ReadingLang, look_up, reading_language
from kb.cli.output import is_terminal, note, say, say_json
from kb.errors import KbError
from kb.model.results.details import Detail
from kb.render.wording import Form
from kb.store.filters import language


def show_command(
    context: typer.Context,
    name: Name,
    parameter: Annotated[str | None, typer.Argument(metavar="[PARAMETER]", help="Show only this parameter.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Only the summary, one signature and an example.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Every signature, with all its annotations.")] = False,
    lang: ReadingLang = None,
    as_json: AsJson = False,
) -> None:
    """Show the documentation of one API or page.

    NAME is a full name, the end of one (read_csv), an alias (pd.read_csv), a page's path or an id.
    """
    if brief and full:
        raise KbError("--brief and --full are opposites. Give one of them.")
    entry = look_up(context, lambda base: base.show(name, lang=reading_language(lang)))
    if lang and entry.texts and entry.texts[0].lang != language(lang) and not as_json:
        note(f"kb: this entry has no text in {lang}.")
    if parameter:
        return _show_parameter(entry, parameter, as_json)
    if as_json:
        return say_json(entry)
    form: Form = "brief" if brief else "full" if full else "usual"
    if is_terminal():
        from kb.cli.screen import display
        from kb.render.rich.entry import entry_view

        return display(lambda width: entry_view(entry, width, form))
    from kb.render.plain.entry import entry_text

    return say(entry_text(entry, form))


def _show_parameter(entry: Detail, name: str, as_json: bool) -> None:
    from kb.render.parameter import find_parameter, parameter_blocks
    from kb.render.plain.document import plain

    param, field = find_parameter(entry, name)
    if as_json:
        return say_json(param)
    nodes = parameter_blocks(entry, param, field)
    if is_terminal():
        from kb.cli.screen import display
        from kb.render.rich.document import blocks, spaced

        return display(lambda _: spaced(blocks(nodes)))
    return say(plain(nodes))

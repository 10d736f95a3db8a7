from typing import Annotated

import typer

from kb.cli.options import AsJson, Name, ReadingLang, look_up, reading_language
from kb.cli.output import note, say_json, show
from kb.errors import KbError
from kb.model.results.details import Detail
from kb.render.layout.entry import Options, entry_blocks
from kb.text.language import language_code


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
    entry = look_up(context, lambda base: base.show(name, lang=reading_language(lang)), name)
    if lang and entry.texts and entry.texts[0].lang != language_code(lang) and not as_json:
        note(f"kb: this entry has no text in {lang}.")
    if parameter:
        return _show_parameter(entry, parameter, as_json)
    if as_json:
        return say_json(entry)
    return show(entry_blocks(entry, Options(brief=brief, every_signature=full)))


def _show_parameter(entry: Detail, name: str, as_json: bool) -> None:
    from kb.render.layout.parameter import find_parameter, parameter_block

    param, field = find_parameter(entry, name)
    return say_json(param) if as_json else show([parameter_block(entry, param, field)])

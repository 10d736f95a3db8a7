import typer

from kb.cli.options import AsJson, Name, ReadingLang, open_base, reading_language
from kb.cli.output import is_terminal, note, say, say_json
from kb.store.filters import language


def command(context: typer.Context, name: Name, lang: ReadingLang = None, as_json: AsJson = False) -> None:
    """Show one entry, by its name, the end of its name, an alias, its id or its path."""
    with open_base(context) as base:
        entry = base.show(name, lang=reading_language(lang))
    if as_json:
        return say_json(entry)
    if lang and entry.texts and entry.texts[0].lang != language(lang):
        note(f"kb: this entry has no text in {lang}.")
    if is_terminal():
        from kb.cli.screen import display
        from kb.render.rich.entry import entry_view

        return display(lambda width: entry_view(entry, width))
    from kb.render.plain.entry import entry_text

    return say(entry_text(entry))

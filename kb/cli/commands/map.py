import typer

from kb.cli.options import AsJson, Name, look_up
from kb.cli.output import say_json, show
from kb.render.layout.mapping import map_blocks


def map_command(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show an API's equivalent in another library."""
    result = look_up(context, lambda base: base.map(name), name)
    if as_json:
        return say_json(result)
    return show(map_blocks(result))

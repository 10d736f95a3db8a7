import typer

from kb.cli.options import AsJson, Name, look_up
from kb.cli.output import is_terminal, say, say_json
from kb.render.mapping_wording import is_from
from kb.render.plain.mapping import mapping_text, mappings_table


def map_command(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show an API's equivalent in another library."""
    result = look_up(context, lambda base: base.map(name))
    if as_json:
        return say_json(result)
    in_full = [mapping for mapping in result.mappings if len(result.mappings) == 1 or is_from(mapping, result.name)]
    listed = [mapping for mapping in result.mappings if mapping not in in_full]
    table = f"Mapped to {result.name} (kb map shows any of them in full):\n{mappings_table(listed)}" if listed else ""
    if is_terminal():
        from kb.cli.screen import display
        from kb.render.rich.mapping import mappings_view

        return display(lambda width: mappings_view(in_full, table, width))
    return say("\n\n\n".join(filter(None, [*map(mapping_text, in_full), table])))

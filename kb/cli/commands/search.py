from typing import Annotated, Any

import typer

from kb.cli.options import AsJson, Category, Kind, Lang, Language, Source, Status, Tag, look_up
from kb.cli.output import is_terminal, note, say, say_json, show
from kb.errors import KbError
from kb.render.layout.lists import hit_blocks

SETTINGS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}  # So that -word is part of the query.


def search_command(
    context: typer.Context,
    query: Annotated[list[str], typer.Argument(metavar="QUERY...", show_default=False)],
    kind: Kind = None,
    tag: Tag = None,
    source: Source = None,
    lang: Lang = None,
    language: Language = None,
    status: Status = None,
    category: Category = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many hits to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search, in English or Chinese.

    A query is words or a name. It may have "a phrase", OR, NOT, -word, prefix*, brackets, and the fields kind:, tag:,
    source:, lang:, language:, status:, name: and param:.
    """
    if query == ["-h"]:
        return say(context.get_help())
    if len(query) > 1 and (flag := next((word for word in query if word.startswith("--")), None)):
        raise KbError(f'no such option: {flag}. To search for it, put the whole query in quotes: "{" ".join(query)}".')
    words, paths = " ".join(query), [[name] for name in category or ()]
    fields: Any = {"kind": kind, "tag": tag, "source": source, "lang": lang, "language": language, "status": status}
    result = look_up(context, lambda base: base.search(words, **fields, category=paths, limit=limit))
    if result.corrected and not as_json:
        note(f'kb: corrected a typo, and searched for "{result.corrected}".')
    if as_json:
        say_json(result)
    elif not result.hits:
        note(f'kb: nothing matches "{result.query}".' if result.query.strip() else "kb: the query is empty.")
    else:
        show(hit_blocks(result, counted=is_terminal()))
    if result.notice:
        note(f"kb: {result.notice}")
    raise typer.Exit(0 if result.hits else 1)

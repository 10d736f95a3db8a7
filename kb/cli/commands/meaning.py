from typing import Annotated

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note, say, say_json
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.errors import KbError
from kb.meaning.models import get_model


def command(
    context: typer.Context,
    model: Annotated[
        str | None,
        typer.Argument(metavar="[MODEL]", help="A name on the Hugging Face hub, or a folder.", show_default=False),
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Search by words only, and delete the vectors.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn on search by meaning: set it in kb.yaml, download a model once, and build.

    For a store that has no kb.yaml beside it, this only downloads the model that its vectors were made with.
    """
    if model and off:
        raise KbError("--off takes no model. Leave one of them out.")
    project = project_of(context)
    has_sources = project.store == ProjectPaths(project.folder).store and (project.folder / CONFIG_NAME).is_file()
    if has_sources or model or off or not project.store.is_file():
        project.set_meaning(model or not off)
    with project.open() as base:
        name = base.model()
    if not has_sources:
        if not name:
            raise KbError(f"{project.store} has no vectors, and no {CONFIG_NAME} to build them from.")
        note(f"Getting the model {name}…")
        get_model(name, project.folder, download=not project.confined)
    if as_json:
        say_json({"model": name})
    else:
        say(f"Search goes by words and meaning, with the model {name}." if name else "Search goes by words only.")

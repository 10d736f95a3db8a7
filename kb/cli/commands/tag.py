from typing import Annotated

import typer

import kb
from ingest.classify.decisions import forget_tags, record_tags
from ingest.classify.labels import File, matching_paths, split_key
from kb.cli.building import build_and_report
from kb.cli.options import AsJson, complete_name, project_of
from kb.cli.output import counted, note, say, say_json
from kb.config.load import load_config
from kb.config.project import Project
from kb.errors import KbError
from kb.model.results.overviews import Triage
from kb.render.plain.triage import triage_text

_Page = typer.Argument(
    metavar="PAGE", autocompletion=complete_name, help="A path or an id; or SOURCE:FOLDER or SOURCE:GLOB for many."
)
_Tags = typer.Argument(metavar="[TAG]...", help="Tags and topics, by slug or label. With none, shows the present tag.")


def command(
    context: typer.Context,
    page: Annotated[str, _Page],
    tags: Annotated[list[str] | None, _Tags] = None,
    none: Annotated[bool, typer.Option("--none", help="Record that the page takes no tag.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the decision, so that kb decides again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record a page's tags in kb.yaml, in place of any that it had."""
    actions = bool(tags) + none + remove
    if actions > 1:
        raise KbError("give tags, --none or --remove, and only one of them. To drop one tag, give those to keep.")
    project = project_of(context)
    labels = {split_key(key) for key in load_config(project).labels}
    before = _pages(project)
    # A label can be removed even when its page has gone.
    source, path = split_key(page) if remove and split_key(page) in labels else _target(project, page, before)
    if remove:
        forget_tags(project, source, path)
    elif actions:
        record_tags(project, source, path, tags or ())
    if actions:
        build_and_report(project)
    after = _pages(project) if actions else before
    chosen = _matching(after, source, path)
    if as_json:
        say_json(chosen)
    elif chosen:
        say(triage_text(chosen))
    if actions:
        earlier, own = {row.id: (row.tag, row.sure) for row in before}, {row.id for row in chosen}
        changed = sum(earlier.get(row.id) != (row.tag, row.sure) for row in after if row.id not in own)
        unsure = sum(bool(row.tag) and not row.sure for row in after)
        note(f"Saved in kb.yaml. {counted(changed, 'other page')} changed; {unsure:,} left to decide.")


def _pages(project: Project) -> list[Triage]:
    with kb.open(project.folder) as base:
        return base.triage(everything=True)


def _matching(rows: list[Triage], source: str, pattern: str) -> list[Triage]:
    pages = {split_key(f"{row.source}:{row.path}")[1]: row for row in rows if row.source == source}
    return [pages[path] for path in matching_paths(pattern, pages)]


def _target(project: Project, name: str, rows: list[Triage]) -> File:
    if ":" in name and _matching(rows, *split_key(name)):
        return split_key(name)
    keys = [split_key(f"{source}:{name}") for source in {row.source for row in rows}]
    if len(fitting := [key for key in keys if _matching(rows, *key)]) == 1:
        return fitting[0]
    with kb.open(project.folder) as base:
        entry = base.show(name)
    if entry.kind != "page":
        raise KbError(
            f'"{name}" is no page (its kind is {entry.kind}), and only pages take tags. `kb triage --all` lists them.'
        )
    return split_key(f"{entry.source}:{entry.path}")

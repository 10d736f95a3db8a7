"""Exporting a project as it is now."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from kb.errors import NotFound
from kb.export import formats
from kb.export.assets import PageSettings
from kb.export.selection import Filters, Selection
from kb.ingest.runner import Runner
from kb.project import building
from kb.project.context import Context
from kb.project.public import PublicStore
from kb.render.terminal import counted
from kb.store import overviews
from kb.store.connections import reading


def export(context: Context, folder: Path, format: str, filters: Filters, settings: PageSettings) -> formats.Exported:
    formats.check_format(format)
    context.require_own_project()
    unbuilt = building.build_if_possible(context)
    notes = [unbuilt] if unbuilt else []
    with reading(context.store) as whole:
        if not overviews.builder(whole):
            notes.append("an older kb built this store, and did not record all that a site hides. Build it again.")
        formats.check_folder(whole, context.store, folder, format)
        public = PublicStore(whole, filters, newest=not filters.source)
        with public.snapshot(whole) as db, Runner() as runner:
            cache = context.store.with_name("export.cache")
            selection = Selection(db, folder, cache, settings, partial(runner.stream, "Exporting"))
            if not selection.ids:
                cause = "there is no entry to publish" if filters == Filters() else "no entry matches the filters"
                raise NotFound(f"{cause}, so nothing was exported. `kb status` shows what there is.")
            done = formats.export(selection, format)
    if public.unpublished_pages:
        notes.append(f"left out {counted(public.unpublished_pages, 'unpublished page')}, which `kb status` lists.")
    if public.superseded:
        older = counted(public.superseded, "entry", "entries")
        notes.append(f"left out {older} that a newer version has too. With --source, every version is exported.")
    return replace(done, notes=[*notes, *done.notes])

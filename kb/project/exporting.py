"""Exporting a project as it is now."""

from dataclasses import replace
from pathlib import Path

from kb.export import formats
from kb.export.assets import PageSettings
from kb.export.selection import Filters
from kb.project import building
from kb.project.context import Context


def export(context: Context, folder: Path, format: str, filters: Filters, settings: PageSettings) -> formats.Exported:
    formats.check_format(format)
    context.require_own_project()
    unbuilt = building.build_if_possible(context)
    done = formats.export(context.store, folder, format, filters, settings)
    return replace(done, notes=[unbuilt, *done.notes]) if unbuilt else done

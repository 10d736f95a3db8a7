"""What Jekyll leaves out, by its _config.yml."""

import posixpath
import re
from collections.abc import Iterable
from typing import Any

from kb.globs import shell_regex
from kb.ingest.sites.conditions import Conditions, plain_values
from kb.ingest.sites.site import Site
from kb.ingest.sites.unpublished import Exclusion, known_marks, strings, table
from kb.model.record import replace


def with_jekyll(site: Site, settings: dict[str, Any]) -> Site:
    known, collections = known_marks()["jekyll"], table(settings.get("collections"))
    written = ("_posts", *(f"_{name}" for name, own in collections.items() if table(own).get("output") is True))
    source = posixpath.normpath(f"/{settings.get('source') or ''}").strip("/")
    top = re.escape(f"{source}/" if source else "")
    included = strings(settings.get("include"))
    allowed = _any_of((*written, *map(posixpath.basename, _bare(included)), str(settings.get("collections_dir"))))
    special = rf"^{top}(?:.*/)?(?!{allowed}(?:/|$))[_#~]"
    # A pattern of `exclude` also stands for every path that starts with it.
    patterns = [*strings(settings.get("exclude")), *known["exclude"]]
    starts = "|".join(re.escape(pattern.removeprefix("./").lstrip("/")) for pattern in patterns if pattern.strip("./"))
    excluded = rf"^{top}(?!(?:.*/)?{_any_of(included)}$|{_any_of(included)}/)(?:{starts}|{_any_of(patterns)}(?:/|$))"
    values = (("true", True), ("false", False), *known["values"].items(), *plain_values("site", settings))
    return replace(
        site,
        exclusions=(
            *site.exclusions,
            Exclusion("excluded", regexes=(special, excluded)),
        ),
        dated_folders=written,
        conditions=Conditions(values=values, runs_liquid=True),
    )


def _bare(patterns: Iterable[str]) -> list[str]:
    return [pattern.removeprefix("./").strip("/") for pattern in patterns]


def _any_of(patterns: Iterable[str]) -> str:
    """A regular expression for these globs, in which "*" also matches "/"."""
    return f"(?:{'|'.join(shell_regex(glob)[:-2] for glob in _bare(patterns)) or '(?!)'})"

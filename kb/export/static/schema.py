"""What the files of the static format hold. schema.json is made from these."""

from dataclasses import dataclass
from typing import Any, Literal

from kb.model.results.details import Detail, Param
from kb.model.results.mappings import Mapping
from kb.model.results.overviews import CategoryNode
from kb.model.results.summaries import Summary


@dataclass(frozen=True)
class Table:
    """A JSON object in pieces. A key is in the last file whose start is not after it, in UTF-16 order."""

    starts: list[str]
    files: list[str]


@dataclass(frozen=True)
class Manifest:
    """manifest.json. A file that is named NAME here, or in another file, is at data/NAME.json.

    If NAME starts with z, it is gzipped, at data/NAME.json.gz.
    """

    version: Literal[2]
    count: int
    tree: str
    translated_trees: dict[str, str]
    entries: str
    pages: str
    summaries: list[str]
    summaries_per_file: int
    search: dict[str, Any]


@dataclass(frozen=True)
class Categories:
    """The tree. In `members`, the key is a category's path as compact JSON, and the value is its entries' numbers.

    Where a language has other entries under the same path, its code follows the key.
    """

    categories: list[CategoryNode]
    members: Table


@dataclass(frozen=True)
class Card(Summary):
    """An entry in short. Its number is its place among all of these."""

    summaries: dict[str, str]  # By language, where that differs from `summary`.
    texts: list[str]


@dataclass(frozen=True)
class EntryPage(Summary):
    """An entry in full, which the table of entries has under its id. The table of pages has its HTML."""

    aliases: list[str]
    signatures: list[str]
    params: list[Param]
    returns: str | None
    mappings: list[Mapping]


def summary_of(entry: Summary) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in Summary.__dataclass_fields__}


def entry_page(entry: Detail) -> EntryPage:
    return EntryPage(
        **summary_of(entry),
        aliases=entry.aliases,
        signatures=entry.signatures,
        params=entry.params,
        returns=entry.returns,
        mappings=entry.mappings,
    )

"""The base of the records that a build passes around."""

import dataclasses
from typing import TYPE_CHECKING

from msgspec import Struct, structs

__all__ = ["Record", "replace"]


class Record(Struct, frozen=True, gc=False, omit_defaults=True):
    """Every build decodes, copies and hashes all of a project's records, which is far slower with dataclasses."""


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields that are given to this one.
else:

    def replace(record, /, **changes):
        """A changed copy of a record or a dataclass, as `copy.replace` makes from Python 3.13 on."""
        return (structs.replace if isinstance(record, Struct) else dataclasses.replace)(record, **changes)

"""A mapping as its document gives it, mistakes included. Lines count from 1, in the source file."""

from enum import StrEnum

from kb.model.record import Record


class Action(StrEnum):
    """What to do about one parameter."""

    SAME = "same"
    RENAME = "rename"
    REWRITE = "rewrite"
    DROP = "drop"
    UNSUPPORTED = "unsupported"
    KEEP_DEFAULT = "keep-default"
    SET_VALUE = "set-value"


class Code(Record, frozen=True):
    text: str
    line: int


class Side(Record, frozen=True):
    """The source's or the target's heading, and the signatures under it."""

    name: str  # As the heading has it, which the title or a signature may contradict.
    line: int
    url: str | None = None
    signatures: tuple[Code, ...] = ()


class Row(Record, frozen=True):
    """A row of a parameter table. A cell is its text without markup, or None for a dash."""

    source: str | None
    target: str | None
    note: str
    action: Action
    line: int
    value: str | None = None  # What to set the target's parameter to, where the note gives a literal.
    default_differs: bool = False  # So the row also concerns a call that leaves the parameter out.
    returns: bool = False  # About the return value, and no parameter.
    opposite: bool = False  # The two parameters mean the opposite of each other.


class Example(Record, frozen=True):
    """Code before and after the port. Code that does not say which it is counts as `after`."""

    title: str
    line: int  # Of the heading, or else of the code.
    before: Code | None
    after: Code | None
    note: str = ""
    marked: bool = True  # Comments in the code say which side is which.


class Overload(Record, frozen=True):
    """One form of the call. Most mappings have one."""

    source: Side
    target: Side | None = None
    summary: str = ""
    rows: tuple[Row, ...] = ()
    examples: tuple[Example, ...] = ()


class MappingRecord(Record, frozen=True):
    source_api: str
    target_api: str | None
    category: str | None
    alias_of: str | None = None
    label: str | None = None  # The category in the dialect's words.
    remark: str = ""
    overloads: tuple[Overload, ...] = ()
    line: int = 1
    listed: bool = False  # Only a row of an overview, to which a document is preferred.

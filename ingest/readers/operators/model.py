"""An operator, whichever registry declared it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Argument:
    name: str
    type: str | None = None
    default: str | None = None  # As Python writes it.
    description: str = ""
    minimum: str | None = None
    maximum: str | None = None
    keyword_only: bool = False
    allowed: str = ""  # Its limits in words, where they are no plain minimum and maximum.


@dataclass(frozen=True, slots=True)
class Output:
    type: str
    name: str | None = None
    description: str = ""


@dataclass(frozen=True, slots=True)
class Attributes:
    """Settings of a layer's weights or bias, which are no arguments of its call."""

    owner: str
    title: str
    attributes: tuple[Argument, ...]


@dataclass(frozen=True, slots=True)
class Operator:
    """One overload."""

    name: str  # Below the source's prefix.
    line: int
    arguments: tuple[Argument, ...]
    outputs: tuple[Output, ...] | None = None  # None where the registry does not say.
    declaration: str = ""  # As the registry has it.
    description: str = ""
    groups: tuple[Attributes, ...] = ()
    is_markdown: bool = False  # Of the description.

"""What `KnowledgeBase.map` returns."""

from dataclasses import dataclass

from kb.model.results import Result


@dataclass(frozen=True, eq=False, repr=False)
class MappingOverload(Result):
    """One form of the call. Parameters and examples refer to it by its index."""

    source_signatures: list[str]
    target_api: str | None
    target_signatures: list[str]
    summary: str


@dataclass(frozen=True, eq=False, repr=False)
class MappingParam(Result):
    """A row of the parameter table."""

    source: str | None
    target: str | None
    note: str
    action: str  # same, rename, rewrite, drop, unsupported, keep-default or set-value.
    value: str | None  # What to set the target's parameter to, where the note gives a literal.
    default_differs: bool
    returns: bool  # The row is about the return value.
    overload: int
    line: int
    opposite: bool = False  # The two parameters mean the opposite of each other.
    description: str | None = None  # In English, from the target's own documentation, or else the source's.


@dataclass(frozen=True, eq=False, repr=False)
class MappingExample(Result):
    """Code before and after the port."""

    title: str
    note: str
    before: str | None
    after: str | None
    overload: int
    line: int


@dataclass(frozen=True, eq=False, repr=False)
class Mapping(Result):
    """How one API is written in another library."""

    id: str
    source_api: str
    target_api: str | None
    category: str | None
    category_labels: list[str]  # In English, then in the document's language.
    alias_of: str | None
    remark: str
    source_url: str | None
    target_url: str | None
    overloads: list[MappingOverload]
    params: list[MappingParam]
    examples: list[MappingExample]
    source: str
    path: str
    line: int
    url: str | None
    overridden_by: str | None = None  # A source that is later in kb.yaml, and maps this API too.
    source_id: str | None = None  # The entries of the two APIs, where the project has them.
    target_id: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class MapResult(Result):
    """The mappings from `name`, then those to it."""

    name: str
    mappings: list[Mapping]

"""One entry in full."""

from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, Self

from kb.model import results
from kb.model.apis import Facts, Signature
from kb.model.apis import Param as Param
from kb.model.apis import ParamKind as ParamKind
from kb.model.results import Result
from kb.model.results.mappings import Mapping
from kb.model.results.summaries import Summary, Version

_NOT_IN_OPENAPI = {"exclude": True}


@dataclass(frozen=True, eq=False, repr=False)
class Deprecation(Result):
    message: str = ""  # What to use instead, where the library says.
    since: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class TextSection(Result):
    """A heading of a text."""

    title: str
    level: int
    line: int
    anchor: str | None
    start: int  # Where it starts in the text's Markdown, counted in code points.
    plain: str  # What follows its heading, as plain text.

    tree = b""  # For kb.model.tree.unpack. It is no field, so that it stays out of the JSON.

    def with_tree(self, tree: bytes) -> Self:
        object.__setattr__(self, "tree", tree)
        return self


@dataclass(frozen=True, eq=False, repr=False)
class TextLink(Result):
    """A link to an entry. `href` is its target in the Markdown, or `py:NAME` for a name that is only said."""

    href: str
    id: str
    anchor: str | None


@dataclass(frozen=True, eq=False, repr=False)
class EntryText(Result):
    """One piece of writing about an entry, in one language."""

    name: str | None  # The API that it describes: the entry, one of its aliases, or what a bare "See x" points to.
    origin: str
    source: str
    lang: str
    path: str
    line: int
    url: str | None
    markdown: str
    sections: list[TextSection]
    links: list[TextLink]


@dataclass(frozen=True, eq=False, repr=False)
class Related(Result):
    """Another entry, and how it stands to this one."""

    relation: str
    id: str
    kind: str
    name: str | None
    title: str
    summary: str
    source: str
    path: str
    lang: str | None = None  # Of a translation.
    status: str | None = None  # Of a design doc.


@dataclass(frozen=True, eq=False, repr=False)
class Remark(Result):
    """A review comment that was made on the entry's file."""

    thread_id: str
    author: str | None
    date: str | None
    url: str | None
    line: int | None
    quote: str | None
    reply: bool
    markdown: str

    # Those of its section in its thread. They are no fields, so that they stay out of the JSON.
    plain = ""
    tree = b""

    def with_section(self, plain: str, tree: bytes) -> Self:
        vars(self).update(plain=plain, tree=tree)
        return self


@dataclass(frozen=True, eq=False, repr=False)
class Detail(Summary):
    """An entry with all that is joined to it."""

    aliases: list[str]
    signatures: list[str]
    params: list[Param]
    returns: str | None
    texts: list[EntryText]
    mappings: list[Mapping]
    related: list[Related]
    comments: list[Remark]
    properties: dict[str, list[str]]
    version: str | None  # Of the package that defines it.
    versions: list[Version]  # Newest first. Empty unless the project has several.
    deprecated: Deprecation | None
    history: "list[results.changes.VersionChange]" = field(default_factory=list)  # Across versions, oldest first.
    example: str | None = None  # A few lines that show an API in use. A line "…" stands for those left out.
    language: str | None = None  # An API's programming language, such as "python" or "c".
    serial: str | None = None  # A design doc's series and number, such as "PEP 8".
    # These two are for the renderers. As InitVars they stay out of the JSON, and `replace` keeps them.
    if TYPE_CHECKING:
        forms: tuple[Signature, ...] = ()  # What `signatures` prints.
        facts: Facts | None = None
    else:
        forms: InitVar[tuple[Signature, ...]] = field(default=(), metadata=_NOT_IN_OPENAPI)
        facts: InitVar[Facts | None] = field(default=None, metadata=_NOT_IN_OPENAPI)

        def __post_init__(self, forms, facts):
            vars(self).update(forms=forms, facts=facts)

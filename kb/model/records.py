"""What flows from the readers through the linker to the store. Lines count from 1, in the source file."""

from __future__ import annotations

from enum import StrEnum

from kb.model.apis import Facts, Param
from kb.model.apis import Origin as Origin
from kb.model.apis import Signature as Signature
from kb.model.mappings import MappingRecord
from kb.model.record import Record
from kb.model.results.details import Deprecation
from kb.model.results.summaries import Version

GLOSSARY = "glossary."  # How the name of a term starts.


class Kind(StrEnum):
    API = "api"
    PAGE = "page"
    MAPPING = "mapping"
    THREAD = "thread"


class LinkKind(StrEnum):
    URL = "url"  # An address or a relative path, as written.
    IMAGE = "image"
    LABEL = "ref"  # A Sphinx label. In Markdown, its target is "ref:LABEL".
    DOCUMENT = "doc"  # A Sphinx document name: "doc:NAME".
    API = "py"  # A Python cross-reference: "py:NAME".
    MENTION = "mention"  # A dotted name in prose or code. Kept only where it names an entry.
    USE = "use"  # The qualified name of what an example imports under another. Kept as a mention is.
    EXAMPLE = "example"  # The example in that API's docstring belongs here.
    FILE = "download"  # A file that the generator reads itself: a download, or a snippet.
    UNDEFINED = "undefined"  # A reference whose definition is not in its file, such as `name`_ or [text][name].


TO_FILES = (LinkKind.URL, LinkKind.IMAGE, LinkKind.DOCUMENT, LinkKind.FILE, LinkKind.UNDEFINED)
WRITTEN_AS_FILES = (Origin.PAGE, Origin.REFERENCE, Origin.MAPPING)


class Message(Record, frozen=True):
    """What an API may raise or warn with."""

    text: str
    exception: str  # The last part of its class's name, or "" where that is not known.
    raised_in: str  # The function that has it, which may be a private one that the API calls.


class Link(Record, frozen=True):
    kind: LinkKind
    target: str
    line: int  # For one that another file brought in, that of the include. With 0, it is never called broken.
    # The linker sets these. A link that leaves the project is neither resolved nor broken.
    entry_id: str | None = None
    anchor: str | None = None
    broken: bool = False
    column: int = 0  # From 1, in characters. 0 where it is unknown.
    doubt: tuple[str, ...] = ()  # For a broken one: the plug-ins and the like that may make what kb did not find.
    title: str = ""  # Of what a label or a document's name leads to. A link with no words of its own shows it.


class Formula(Record, frozen=True):
    latex: str
    line: int
    display: bool = False


class Section(Record, frozen=True):
    """A heading and what follows it. What precedes the first heading has no title, and level 0."""

    title: str
    level: int
    line: int
    markdown: str  # With the heading. The sections of a text, concatenated, are the text.
    plain: str  # Without the heading, laid out for a terminal.
    anchor: str | None = None  # An explicit id. The linker fills in the rest, in the style of the source's site.
    labels: tuple[str, ...] = ()  # Other names for this place: Sphinx labels and HTML ids.
    tree: bytes = b""  # Its blocks, for kb.model.tree.unpack. `title`, `markdown` and `plain` are rendered from them.
    unpublished: bool = False  # Its author keeps it out of the site's search.


class Text(Record, frozen=True):
    """One piece of writing about an entry, in one language."""

    origin: Origin
    path: str
    line: int
    lang: str
    summary: str
    sections: tuple[Section, ...]
    params: tuple[Param, ...] = ()  # As documented, which need not be as they are.
    returns: str | None = None
    links: tuple[Link, ...] = ()
    formulas: tuple[Formula, ...] = ()
    # The linker sets these. `name` is the API's name as this text has it, which may be an alias.
    source: str = ""
    url: str | None = None
    name: str | None = None
    example: str = ""  # A few lines that show the API in use. A line "…" stands for those left out.
    copies: int = 0  # How many other files have the same text. The entry has it once.
    unpublished: str | None = None  # Why its site does not publish it, such as "draft".

    @property
    def markdown(self) -> str:
        return "".join(section.markdown for section in self.sections)


class Comment(Record, frozen=True):
    """One contribution to a thread. An inline review comment has the file and the lines that it quotes."""

    author: str | None
    date: str | None
    markdown: str
    url: str | None = None
    path: str | None = None
    line: int | None = None
    quote: str | None = None
    reply: bool = False
    about: str | None = None  # The id of the entry that `path` names. The linker sets it.


class Draft(Record, frozen=True):
    """What one file says about one entry."""

    kind: Kind
    name: str | None  # Qualified. A mapping has its source API's; a page has none.
    title: str
    path: str
    line: int
    text: Text | None = None
    aliases: tuple[str, ...] = ()
    signatures: tuple[Signature, ...] = ()  # The first gives the entry's parameters.
    type: str | None = None  # Such as module, class, method, operator or c-function. docs/python-api.md has all.
    native: bool = False  # Implemented outside Python.
    bases: tuple[str, ...] = ()  # A class's ancestors by name, in method resolution order.
    properties: tuple[tuple[str, str], ...] = ()  # Front matter, or a thread's state. A key repeats for a list.
    mapping: MappingRecord | None = None
    comments: tuple[Comment, ...] = ()
    key: str | None = None  # For a draft with no name: joins drafts of several files, as a thread's URL does.
    secondary: bool = False  # Adds to an API that something else defines: a translation, an operator.
    borrowed: bool = False  # Another distribution defines it. Where a source has that one, this only adds names.
    internal: bool = False
    deprecated: Deprecation | None = None
    anchor: str | None = None  # Of an API on a Sphinx site, where it is not its name. Empty for none at all.
    unpublished: str | None = None  # Why its site does not publish its file, such as "draft".
    language: str | None = None  # An API's programming language, such as "python". An option or a term has none.
    facts: Facts | None = None
    messages: tuple[Message, ...] = ()


class ListingKind(StrEnum):
    API = "api"  # One API, by name.
    MODULE = "module"  # A module's own docstring. It may be any module at all, so a miss is no fault.
    MEMBERS = "members"  # Every public member of a module or class.
    EXCLUDED = "excluded"  # A member that such a row leaves out by name. The linker makes these.
    LABEL = "label"  # What a Sphinx label stands on.
    DOCUMENT = "document"  # A page, relative to the listing file or, with a leading slash, to the site's root.


class Listing(Record, frozen=True):
    """One row of an outline that authors wrote: a toctree, an autosummary, a nav."""

    kind: ListingKind
    target: str
    line: int
    headings: tuple[str, ...] = ()  # The titles that it stands under, outermost first.
    module: str | None = None  # The current module, to which `target` may be relative.
    excluded: tuple[str, ...] = ()
    title: str | None = None  # What a nav calls the page.
    # Where the site describes an API: "" for this page, or autosummary's folder. None for a row that only names it.
    shown_in: str | None = None
    also: tuple[str, ...] = ()  # The members that are shown beside the usual ones: inherited, imported or undoc.
    # The linker sets these.
    source: str = ""
    path: str = ""
    entry_id: str | None = None


class Place(Record, frozen=True):
    """Where a built site's navigation puts a page. Each link is as it is written in the file that says so."""

    page: str  # Empty for that file itself.
    titles: tuple[str, ...] | None  # Those that it stands under, outermost first. None where they are not given.
    label: str = ""  # What the navigation calls it.
    order: int = 0
    parent: str = ""
    next: str = ""
    translations: tuple[str, ...] = ()


class Problem(Record, frozen=True):
    """A warning about one file."""

    path: str
    line: int | None
    message: str
    source: str = ""
    unread: bool = False  # A document, or a folder that may hold some, was not read at all.
    rule: str = ""  # With an audit's rule, it is a finding of that rule, and no warning of the build.


class Reading(Record, frozen=True):
    """All that a reader found in one file, or the harvest in one source's packages."""

    drafts: tuple[Draft, ...] = ()
    listings: tuple[Listing, ...] = ()
    problems: tuple[Problem, ...] = ()
    marks: tuple[tuple[str, str | None], ...] = ()  # Keys such as `draft`, with their reasons not to publish.
    dropped_names: tuple[str, ...] = ()  # The labels, ids and headings in text that was left out.
    places: tuple[Place, ...] = ()
    anchors: tuple[str, ...] = ()  # Of a built page: all that a link may name.
    source_links: tuple[str, ...] = ()  # And where it says that its source is, as "Edit this page" does.


class Tagging(Record, frozen=True):
    """A tag on an entry, with how it was decided. One that is not `sure` is only a guess, for triage."""

    tag: str
    by: str
    confidence: float
    reasons: tuple[str, ...] = ()
    sure: bool = True


class Relation(Record, frozen=True):
    # "translation", "see" (a text that only points elsewhere), "base", "owner" or "type". A design doc also has
    # "supersedes", "superseded-by", and "mentions" for a class that it names without its module.
    kind: str
    entry_id: str
    written: str = ""  # A type's name, as the entry has it.


class Contribution(Record, frozen=True):
    """What one file adds to an API's entry beside a text. An export takes it away with that file."""

    source: str
    path: str
    unpublished: str | None = None  # Why its site does not publish the file.
    names: tuple[str, ...] = ()
    signatures: tuple[int, ...] = ()  # Positions among the entry's.
    deprecated: Deprecation | None = None
    url: str | None = None  # Where a directive or an inventory says that the API is shown.


class Entry(Record, frozen=True):
    """An API, page, mapping or thread, with all that the sources say of it."""

    id: str
    kind: Kind
    name: str | None
    title: str
    summary: str
    source: str
    path: str
    line: int
    url: str | None = None
    type: str | None = None
    native: bool = False
    aliases: tuple[str, ...] = ()
    signatures: tuple[Signature, ...] = ()
    texts: tuple[Text, ...] = ()
    properties: tuple[tuple[str, str], ...] = ()
    mapping: MappingRecord | None = None
    comments: tuple[Comment, ...] = ()
    relations: tuple[Relation, ...] = ()
    taggings: tuple[Tagging, ...] = ()
    unlisted: bool = False  # An API that its package's reference leaves out. It only lowers its rank in a search.
    internal: bool = False  # An API whose only names are in its package's implementation.
    version: str | None = None  # Of the package that defines it.
    age: int = 0  # How many newer versions of that package the project has.
    superseded: bool = False  # One of those has this entry too.
    versions: tuple[Version, ...] = ()  # All of them, newest first, where there are several.
    deprecated: Deprecation | None = None
    unpublished: str | None = None  # Why no site publishes any of it, such as "draft".
    contributions: tuple[Contribution, ...] = ()  # Of an API. The first defines it. Empty where they are not known.
    language: str | None = None  # An API's programming language, such as "python". An option or a term has none.
    facts: Facts | None = None
    messages: tuple[Message, ...] = ()
    status: str | None = None  # A design doc's: proposed, accepted, rejected, deprecated or superseded.
    serial: str | None = None  # A design doc's series and number, such as "PEP 8".


class Branch(StrEnum):
    """What made a category."""

    OUTLINE = "outline"  # Its authors.
    MODULE = "module"  # Every API stands under its module or class.
    FOLDER = "folder"  # No outline placed these pages.
    MAPPING = "mapping"
    TAG = "tag"


class Category(Record, frozen=True):
    """A place in the tree. Its ancestors need no record of their own, unless they have something to say."""

    path: tuple[str, ...]
    branch: Branch
    entry_ids: tuple[str, ...] = ()
    introduction: str = ""
    slug: str | None = None  # A tag's or a mapping category's. Filters accept it, and each of the `labels`.
    labels: tuple[str, ...] = ()
    translations: tuple[tuple[str, str, str], ...] = ()  # A language, with the title and the introduction in it.


class ShortName(Record, frozen=True):
    """What people type for a module or for an instance of a class, as `pd` for pandas."""

    short: str
    name: str


class Corpus(Record, frozen=True):
    """What a build hands to the store."""

    entries: tuple[Entry, ...]
    categories: tuple[Category, ...] = ()
    listings: tuple[Listing, ...] = ()
    problems: tuple[Problem, ...] = ()
    short_names: tuple[ShortName, ...] = ()

"""What is known of an API: its signatures and its facts. Look-ups read these too, so they are plain dataclasses."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Origin(StrEnum):
    """Where a text or a signature was written. In a joined entry, an earlier origin stands first."""

    CODE = "code"  # A def, a stub, or what inspection found.
    DOCSTRING = "docstring"
    REFERENCE = "reference"  # A page that describes the API, as with py:function.
    OPERATOR = "operator"
    PAGE = "page"
    MAPPING = "mapping"
    THREAD = "thread"


class ParamKind(StrEnum):
    """How an argument can be passed to a parameter."""

    POSITIONAL_ONLY = "positional-only"
    POSITIONAL_OR_KEYWORD = "positional-or-keyword"
    VAR_POSITIONAL = "var-positional"
    KEYWORD_ONLY = "keyword-only"
    VAR_KEYWORD = "var-keyword"


@dataclass(frozen=True, slots=True)
class Param:
    """A parameter. A variadic one keeps its stars."""

    name: str
    type: str | None = None
    default: str | None = None
    description: str | None = None
    kind: ParamKind | None = None  # None where only prose names the parameter.

    @property
    def text(self) -> str:
        """The parameter as Python writes it."""
        head, equals = (f"{self.name}: {self.type}", " = ") if self.type else (self.name, "=")
        return f"{head}{equals}{self.default}" if self.default else head


@dataclass(frozen=True, slots=True)
class Signature:
    """One way to call an API, or the declaration of a variable or a type."""

    text: str  # As its language writes it.
    origin: Origin
    params: tuple[Param, ...] = ()  # Without self.
    returns: str | None = None
    # The text, cut where its lines may break: up to the opening bracket, each parameter or marker as it is written,
    # and from the closing bracket. Without them, the text is shown on one line.
    pieces: tuple[str, ...] = ()

    def renamed(self, old: str, new: str) -> "Signature":
        """The same under another name, if it starts with the old one."""
        if old == new or not self.text.startswith(tuple(old + after for after in "([: ")):
            return self
        pieces = (new + self.pieces[0].removeprefix(old), *self.pieces[1:]) if self.pieces else ()
        return replace(self, text=new + self.text.removeprefix(old), pieces=pieces)


class MethodKind(StrEnum):
    INSTANCE = "instance"
    CLASS = "class"
    STATIC = "static"


class Gap(StrEnum):
    """What only importing an API would show."""

    TEXT = "text"  # Its docstring is made at run time, in whole or in part.
    BINARY = "binary"  # It is in a binary, with any docstring that it has.
    MEMBERS = "members"


class Dynamic(StrEnum):
    """Which names a module or class makes when it is asked for them, as with `__getattr__`."""

    LISTED = "listed"  # Only its `dynamic_names`.
    ANY = "any"


@dataclass(frozen=True, slots=True)
class Facts:
    """What a reader learned of an API. The defaults say that nothing is known."""

    is_async: bool | None = None
    method_kind: MethodKind | None = None
    gaps: tuple[Gap, ...] = ()
    type_names: tuple[tuple[str, str], ...] = ()  # The names in its annotations, with what its module binds them to.
    old_keywords: tuple[tuple[str, str], ...] = ()  # Those that a decorator deprecates, each with what it says.
    # Of a module or a class. kb.names.existence judges by these whether it has a name.
    members_read: bool = False  # Its definition was read, so it has no members but its entries and those below.
    other_names: tuple[str, ...] = ()  # Members that work but get no entry, such as imports and plain variables.
    unread_bases: tuple[str, ...] = ()  # Its ancestors in packages that were not read.
    dynamic: Dynamic | None = None
    dynamic_names: tuple[str, ...] = ()
    declares_exports: bool = False  # As with `__all__`.

    def as_properties(self) -> dict[str, list[str]]:
        """The facts that an entry's JSON has among its `properties`."""
        defines = {"__getattr__": self.dynamic, "__all__": self.declares_exports}
        found = {
            "extends": list(self.unread_bases),
            "defines": [name for name, is_defined in defines.items() if is_defined],
            "incomplete": [gap.value for gap in self.gaps],
        }
        return {key: values for key, values in found.items() if values}

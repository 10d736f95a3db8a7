"""The parts of a qualified name, in any language: `demo.nn.Linear`, `std::vec::Vec` or `java.util.List#add`.

Names are kept as their language writes them, and compared in their dotted form. Nothing else in kb splits one.
"""

import re

# Not the signs in a term or an option, such as `C#` and `--level::n`. `re` compiles it when a name first needs it.
_SEPARATOR = r"(\.|(?<=[\w>])(?:::|#)(?=[\w~]))"
NAME = r"(?a:(?<![\w.])[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*)"  # One that stands in code or in prose.


def dotted(name: str) -> str:
    """The name with a dot between its parts."""
    return re.sub(_SEPARATOR, ".", name) if ":" in name or "#" in name else name


def folded(name: str) -> str:
    """The key under which the store keeps a name."""
    return dotted(name).casefold()


def parts(name: str) -> list[str]:
    return dotted(name).split(".")


def depth(name: str) -> int:
    """How many owners a name has above it."""
    return dotted(name).count(".")


def split_last(name: str) -> tuple[str, str, str]:
    """The owner, the separator and the last part, as `str.rpartition` gives them."""
    if (":" in name or "#" in name) and len(pieces := re.split(_SEPARATOR, name)) > 1:
        return "".join(pieces[:-2]), pieces[-2], pieces[-1]
    return name.rpartition(".")


def split_first(name: str) -> tuple[str, str, str]:
    """The library, the separator and the rest, as `str.partition` gives them."""
    if (":" in name or "#" in name) and len(pieces := re.split(_SEPARATOR, name, maxsplit=1)) > 1:
        return pieces[0], pieces[1], pieces[2]
    return name.partition(".")


def library_of(name: str) -> str:
    return split_first(name)[0]


def owner_of(name: str) -> str:
    return split_last(name)[0]


def last_part(name: str) -> str:
    return split_last(name)[2]


def prefixes(name: str) -> list[str]:
    """A name's owner, that one's owner, and so on up to its library."""
    return [name[: gap.start()] for gap in re.finditer(_SEPARATOR, name) if gap.start()][::-1]


def ending(name: str, count: int) -> str:
    """The last parts of a name, as they are written."""
    return "".join(re.split(_SEPARATOR, name)[1 - 2 * count :])


def ends_with(name: str, end: str) -> bool:
    """Whether a name's last parts, some or all, are those of `end`."""
    return f".{dotted(name)}".endswith(f".{dotted(end)}")


def with_owner(name: str, owner: str) -> str:
    """A member's name in another class or module."""
    _, separator, last = split_last(name)
    return f"{owner}{separator or '.'}{last}"


def qualified(name: str, scope: str | None) -> str:
    """The whole of a name that Sphinx finds inside a module or class, which the name may repeat."""
    if not scope or name.startswith(f"{library_of(scope)}."):
        return name
    owner, _, last = split_last(scope)
    return f"{owner}.{name}" if owner and name.startswith(f"{last}.") else f"{scope}.{name}"

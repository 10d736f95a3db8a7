"""The parts of a dotted name, such as `demo.nn.Linear`."""


def library_of(name: str) -> str:
    """The first part, of a C++ name too."""
    return name.partition(".")[0].partition("::")[0]


def owner_of(name: str) -> str:
    return name.rpartition(".")[0]


def last_part(name: str) -> str:
    return name.rpartition(".")[2]


def prefixes(name: str) -> list[str]:
    """Its owner, that one's owner, and so on up to its library."""
    return [name[:index] for index in reversed(range(len(name))) if name[index] == "."]


def qualified(name: str, scope: str | None) -> str:
    """A name as written inside a module or class, which it may repeat."""
    if not scope or name.startswith(scope.partition(".")[0] + "."):
        return name
    owner, _, last = scope.rpartition(".")
    return f"{owner}.{name}" if owner and name.startswith(f"{last}.") else f"{scope}.{name}"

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

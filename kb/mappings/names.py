"""API and parameter names, as headings and table cells write them."""

import re

from kb.names.dotted import last_part, library_of

_API = re.compile(r"[A-Za-z_]\w*(?:(?:\.|::)\w+)*", re.ASCII)
_PARAM = re.compile(r"(?<![\w.])[A-Za-z_]\w*", re.ASCII)


def api_name(text: str) -> str | None:
    """The name, if the text is one, or a call of one."""
    match = _API.fullmatch(text.partition("(")[0].strip())
    return match[0] if match else None


def is_qualified(text: str) -> bool:
    name = api_name(text)
    return name is not None and library_of(name) != name


def is_class(name: str) -> bool:
    """Whether the name is written as a class's, since a mapping does not say what it is."""
    return last_part(name).lstrip("_")[:1].isupper()


def cell_text(text: str) -> str | None:
    """A cell's text, or None if it has only a dash or a slash."""
    return text if text.strip(" -‐–—−－/") else None


def param_names(cell: str | None) -> list[str]:
    """The names in a cell such as `dim0, dim1`, `*size` or `keep=False`, without stars."""
    parts = (part.partition("=")[0].strip(" *") for part in re.split("[,，、/]", cell or ""))
    return [part for part in parts if part.isidentifier()]


def heading_params(title: str) -> list[str]:
    """The names before the colon of an example's heading, such as `dim0, dim1: the axes to swap`."""
    return _PARAM.findall(re.split("[:：]", title, maxsplit=1)[0])

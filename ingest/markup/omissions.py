"""The parts of one page that its site leaves out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from kb.ingest.sites.conditions import Conditions
from kb.ingest.sites.unpublished import known_marks

_NAME = re.compile(
    r"^[ \t]*+(?:\.\. _`?([^:`\n]+)`?:|\(([^()\n]+)\)=|:(?:name|label): +(.+)|#{1,6} +([^{\n]+)"
    r"|(\S.*)\n *[-=~^\"*+#]{3})"
    r"""|\b(?:id|name)=["']?([^"'\s<>]+)|\{[^{}#\n]*#([\w.:-]+)""",
    re.MULTILINE,
)
_CELL_OPTION = re.compile(r"^#\| *(\S.*)", re.MULTILINE)
_CODE_OPTIONS = frozenset({"hide", "suppress"})  # Of doctest's and IPython's directives.


@dataclass(slots=True)
class Omissions:
    conditions: Conditions = field(default_factory=Conditions)
    sources: list[str] = field(default_factory=list)  # Of what has been left out so far, but for comments.

    def omits(self, directive: str, argument: str, options: Mapping[str, str], content: Iterable[str]) -> bool:
        """Whether a directive of reStructuredText or MyST is left out."""
        is_hidden_code = directive.startswith(("doctest", "test", "ipython")) and options.keys() & _CODE_OPTIONS
        if self.conditions.shows(directive, argument) and not is_hidden_code:
            return False
        self.sources.append("\n".join([f":name: {options.get('name', '')}", *content]))
        return True

    def names(self) -> tuple[str, ...]:
        """The labels, ids and headings in what was left out. A link to one of them is not broken."""
        found = ("".join(groups).strip() for source in self.sources for groups in _NAME.findall(source))
        return tuple(dict.fromkeys(filter(None, found)))


def removed_parts(tags: Iterable[str], options: Mapping[str, object], code: str) -> set[str]:
    """Which of a cell's input, output, stdout and stderr are left out, by its tags, its metadata and its code."""
    known = known_marks()
    said = [*(f"{key}: {value}" for key, value in options.items()), *_CELL_OPTION.findall(code)]
    parts = [known["cell_tags"].get(tag.lower().replace("_", "-"), ()) for tag in tags]
    parts += (known["cell_options"].get(re.sub(": *", ": ", option.lower().strip()), ()) for option in said)
    return {part for listed in parts for part in listed}

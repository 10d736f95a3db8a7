"""COPY-FROM: a reference page takes its example from a docstring."""

import re
from dataclasses import replace
from textwrap import dedent, indent

from ingest.link.targets import Targets
from kb.model.records import Entry, LinkKind, Origin, Text
from kb.render import markdown as writing

_PLACE = re.compile(r"^([ >]*)\[(From the docstring of `[^`]+`)\]\(example:([^)]+)\)$", re.MULTILINE)
_FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)\n\1\2$", re.MULTILINE | re.DOTALL)


def with_examples(text: Text, targets: Targets) -> Text:
    """Where the docstring is not in the project, the page goes on saying where the example is."""
    wanted = {link.target: link.entry_id for link in text.links if link.kind is LinkKind.EXAMPLE and link.entry_id}
    examples = {name: code for name, key in wanted.items() if (code := _example(targets.by_id[key], name))}
    if not examples:
        return text
    sections = []
    for section in text.sections:
        markdown, plain = section.markdown, section.plain
        for place in _PLACE.finditer(markdown):
            if code := examples.get(place[3]):
                markdown = markdown.replace(place[0], indent(writing.fence(code, "python"), place[1], bool), 1)
                plain = plain.replace(place[2].replace("`", ""), indent(code, "    "), 1)
        sections.append(section if markdown is section.markdown else replace(section, markdown=markdown, plain=plain))
    return replace(text, sections=tuple(sections))


def _example(entry: Entry, name: str) -> str | None:
    """`name` may end in the label of one example, after a colon. Without one, the first is meant."""
    label = name.partition(":")[2]
    docstring = next((text.markdown for text in entry.texts if text.origin is Origin.DOCSTRING), "")
    fences = [fence for fence in _FENCE.finditer(docstring) if fence[3].startswith("py")]
    if label:
        return next((dedent(fence[4]) for fence in fences if f"name={label}" in fence[3].split()), None)
    heading = max(0, docstring.find("# Example"), docstring.find("**Example"))
    return next((dedent(fence[4]) for fence in sorted(fences, key=lambda fence: fence.start() < heading)), None)

"""llms.txt, as llmstxt.org specifies it, with a Markdown file for each entry, and llms-full.txt with them all."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from kb.errors import without_credentials
from kb.export.folder import File
from kb.export.selection import Selection
from kb.model.results.summaries import Summary
from kb.render.layout.entry import ASSISTANT, entry_blocks
from kb.render.markdown import escape
from kb.render.markdown_blocks import Renderer
from kb.render.terminal import counted
from kb.render.wording import headline
from kb.store.summaries import summaries

_FOLDER = "llms"
_KINDS = {"page": "pages", "api": "API", "mapping": "mappings", "thread": "discussions"}  # In the order listed.
_UNSAFE = re.compile(r"[^\w.-]+")
_RESERVED = re.compile(r"(?i)(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))|(?=\.)")  # A Windows device, or hidden.


def files(selection: Selection) -> Iterator[File]:
    entries = summaries(selection.db, selection.ids)
    paths = _paths(entries)
    yield File(f"{_FOLDER}/.kb-generated", b"")  # A build skips a folder that has this.
    base = f"{url.rstrip('/')}/" if (url := without_credentials(selection.settings.url or "")) else ""
    links, whole = {key: base + quote(path) for key, path in paths.items()}, {}
    for entry in selection.details():
        address = links.get if base else partial(_relative, paths, posixpath.dirname(paths[entry.id]))
        blocks = list(entry_blocks(entry, ASSISTANT))
        yield File(paths[entry.id], f"{Renderer(address).page(blocks)}\n".encode())
        whole[entry.id] = Renderer(links.get).page(blocks)
    entries.sort(key=lambda entry: (list(_KINDS).index(entry.kind), entry.source, paths[entry.id]))
    yield File("llms.txt", _index(selection.settings.title, entries, links).encode())
    parts = [f"# {_line(selection.settings.title)}", *(whole[entry.id] for entry in entries)]
    yield File("llms-full.txt", ("\n\n---\n\n".join(parts) + "\n").encode())


def _index(title: str, entries: list[Summary], links: dict[str, str]) -> str:
    lists = defaultdict(list)
    for entry in entries:
        # The usual parsers of this format end a link's name at the first "]", escaped or not.
        name = _line(headline(entry).replace("[", "(").replace("]", ")"))
        line = f"- [{name}]({links[entry.id]}): {_line(entry.summary)}".removesuffix(": ")
        lists[f"{_line(entry.source)}: {_KINDS[entry.kind]}"].append(line)
    sources = _line(", ".join(dict.fromkeys(entry.source for entry in entries)))
    summary = f"> {counted(len(entries), 'entry', 'entries')} from {sources}. Each link leads to one, in Markdown."
    sections = (f"## {heading}\n\n" + "\n".join(lines) for heading, lines in lists.items())
    return "\n\n".join([f"# {_line(title)}", summary, *sections]) + "\n"


def _line(text: str) -> str:
    return escape(" ".join(text.split()))


def _paths(entries: list[Summary]) -> dict[str, str]:
    """Return each entry's file, by id. No two differ only in case, since many file systems take those for one."""
    paths, taken = {}, set()
    for entry in entries:
        own = posixpath.splitext(entry.path)[0].split("/") if entry.kind == "page" else [entry.name or entry.id]
        stem = "/".join([_FOLDER, entry.kind, *map(_file_name, (entry.source, *own))])
        paths[entry.id] = f"{stem}-{entry.id}.md" if stem.casefold() in taken else f"{stem}.md"
        taken.add(stem.casefold())
    return paths


def _file_name(part: str) -> str:
    shortened = _UNSAFE.sub("-", part).encode()[:200].decode(errors="ignore")  # The cut may split a character.
    name = shortened.rstrip(".") or "-"
    return f"_{name}" if _RESERVED.match(name) else name


def _relative(paths: dict[str, str], folder: str, entry_id: str) -> str | None:
    return quote(posixpath.relpath(f"/{paths[entry_id]}", f"/{folder}")) if entry_id in paths else None

"""The list of sources in kb.yaml: adding to it and taking from it, with its comments kept."""

import dataclasses
import itertools
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ingest.sources import git, wheels
from ingest.sources.locate import full_path
from kb.config import splicing
from kb.config.load import parse_config
from kb.config.model import Source
from kb.errors import KbError


@dataclass(frozen=True, slots=True)
class SourceEdit:
    name: str
    location: str
    change: str  # added, changed, unchanged or removed


class SourceList:
    """`text` is kb.yaml with the edits so far, and `config` is what it says, which can be built before it is saved."""

    def __init__(self, text: str, folder: Path) -> None:
        self.text, self.config, self._folder = text, parse_config(text), folder

    def add(self, source: Source, *, keep_name: bool = False) -> SourceEdit:
        """A source that is already there takes the new settings. Unless `keep_name`, a taken name gets a number."""
        text, sources = self.text, list(self.config.sources)
        old = self._already_there(source, keep_name)
        if old:
            settings = _settings(source)
            del settings["name"]
            if "exclude" in settings:
                settings["exclude"] = tuple(dict.fromkeys((*old.exclude, *source.exclude)))
            if self._place(old) == self._place(source) and not source.pypi:
                settings = {key: value for key, value in settings.items() if key not in ("path", "git", "subdir")}
            settings = {key: value for key, value in settings.items() if value != getattr(old, key)}
            index = sources.index(old)
            sources[index] = source = dataclasses.replace(old, **settings)
            for key, value in settings.items():
                text = splicing.with_setting(text, index, key, value)
        else:
            source = dataclasses.replace(source, name=self._free_name(source.name, keep_name))
            sources.append(source)
            text = splicing.with_source(text, _settings(source))
        _check(source)
        self._take(text, sources)
        return SourceEdit(source.name, source.location, "unchanged" if source == old else "changed" if old else "added")

    def remove(self, name: str) -> SourceEdit:
        """`name` may also be the source's location. Its labels stay: they are a person's decisions."""
        sources = self.config.sources
        found = [source for source in sources if source.name == name] or [
            source
            for source in sources
            if name == source.location
            or (source.path and full_path(source.path, self._folder) == full_path(name, Path.cwd()) and name)
        ]
        if len(found) != 1:
            known = f"The sources are: {', '.join(s.name for s in found or sources)}." if sources else "It has none."
            raise KbError(f'this project has {"more than one" if found else "no"} source "{name}". {known}')
        self._take(splicing.without_source(self.text, sources.index(found[0])), [s for s in sources if s not in found])
        return SourceEdit(found[0].name, found[0].location, "removed")

    def _take(self, text: str, sources: list[Source]) -> None:
        wanted = dataclasses.replace(self.config, sources=tuple(sources))
        with suppress(KbError):
            if parse_config(text) == wanted:
                self.text, self.config = text, wanted
                return
        raise KbError("kb cannot make this edit safely in kb.yaml, as where sources share an anchor. Make it by hand.")

    def _already_there(self, source: Source, keep_name: bool) -> Source | None:
        """Another version of the same thing replaces it, as with pip, unless it is given a name of its own."""
        same = [other for other in self.config.sources if self._place(other) == self._place(source)]
        named = next((other for other in same if other.name == source.name), None)
        twin = next((other for other in same if (other.pypi, other.ref) == (source.pypi, source.ref)), None)
        if keep_name and twin and not named:
            raise KbError(f'{source.location} is already the source "{twin.name}". Rename it in kb.yaml.')
        return named if keep_name else twin or named or next(iter(same), None)

    def _place(self, source: Source) -> tuple[object, ...]:
        subdir = (source.subdir or "").strip("/")
        if source.path:
            return "path", full_path(source.path, self._folder) / subdir
        if source.pypi:
            return "pypi", re.sub(r"[-_.]+", "-", wheels.requirement(source.pypi).name).lower(), subdir
        if source.git and git.is_address(source.git):
            return "git", source.git.rstrip("/").removesuffix(".git"), subdir
        return ("git", full_path(source.git, self._folder), subdir) if source.git else ("package", source.package)

    def _free_name(self, name: str, keep_name: bool) -> str:
        taken = {source.name: source for source in self.config.sources}
        if keep_name and name in taken:
            raise KbError(f'the source "{name}" is {taken[name].location}. Give another name, or `kb remove {name}`.')
        names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in taken)


def _settings(source: Source) -> dict[str, Any]:
    return {key: value for key, value in dataclasses.asdict(source).items() if value or key == "name"}


def _check(source: Source) -> None:
    """By kb.yaml's own rules, but with no line in the message, since the file does not have this yet."""
    try:
        parse_config(json.dumps({"sources": [_settings(source)]}, ensure_ascii=False))
    except KbError as error:
        raise KbError(str(error).partition(": ")[2]) from error

"""The edits that commands make in kb.yaml: to its sources, and to the settings that a build goes by."""

import dataclasses
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from kb.config import splicing
from kb.config.edit import ConfigText
from kb.config.load import config_of
from kb.config.model import Source, is_url
from kb.errors import KbError
from kb.ingest.runner import Progress
from kb.ingest.sources import git, wheels
from kb.ingest.sources.locate import full_path, locate
from kb.ingest.sources.naming import preset, written_path
from kb.model.results.builds import SourceEdit

_OF_ONE_SOURCE = {"name", "url", "built", "inventory", "prefix", "version", "ref", "subdir"}


def with_settings(sources: Sequence[Source], settings: Mapping[str, Any], folder: Path) -> list[Source]:
    """The sources with those of the settings that are set. `folder` is the project's."""
    settings = {key: value for key, value in settings.items() if value}
    for key in ("dialect", "inventory"):
        if key in settings and Path(settings[key]).is_file():
            settings[key] = written_path(Path(settings[key]).resolve(), folder)
    if "built" in settings and not is_url(str(settings["built"])):
        settings["built"] = written_path(Path(settings["built"]).expanduser().resolve(), folder)
    if len(sources) > 1 and (single := settings.keys() & _OF_ONE_SOURCE):
        raise KbError(f'"{min(single)}" is a setting for one source, and these are several. Add that one on its own.')
    return [_checked(_settings(source) | settings) for source in sources]


def without_credential(source: Source, folder: Path, log: Callable[[str], object], progress: Progress | None) -> Source:
    """If its address holds one, the source is downloaded now. The download outlasts the credential."""
    if not source.git or source.git == source.location:
        return source
    locate(source, folder, progress=progress)
    log("note: the credential in that address was not saved. To refresh, set up a git credential helper.")
    return dataclasses.replace(source, git=source.location)


def add_source(edited: ConfigText, source: Source, folder: Path, *, keep_name: bool = False) -> SourceEdit:
    """A source that is already there takes the new settings. Unless `keep_name`, a taken name gets a number."""
    text, sources = edited.text, list(edited.config.sources)
    if old := _already_there(source, sources, folder, keep_name):
        settings = _changed_settings(old, source)
        index = sources.index(old)
        sources[index] = source = dataclasses.replace(old, **settings)
        change = "unchanged" if source == old else "changed"
        for key, value in settings.items():
            text = splicing.with_setting(text, index, key, value)
    else:
        source = dataclasses.replace(source, name=_free_name(source.name, sources, keep_name))
        sources.append(source)
        change = "added"
        text = splicing.with_source(text, _settings(source))
    _checked(_settings(source))
    edited.change(text, sources=tuple(sources))
    return SourceEdit(source.name, source.location, change)


def add_topics(edited: ConfigText, given: str, folder: Path) -> None:
    """Those that `given` brings, if it names a preset."""
    scheme, _, name = given.strip().partition(":")
    own = edited.config.topics or ()
    brought = preset(name, folder).topics if scheme == "preset" else None
    topics = tuple(dict.fromkeys((*own, *(brought or ()))))
    if topics != own:
        edited.change(splicing.with_top_setting(edited.text, "topics", topics), topics=topics)


def set_meaning(edited: ConfigText, model: bool | str, folder: Path) -> None:
    """True keeps a model that is named already. A model's folder is relative to the current one."""
    if isinstance(model, str) and model and (path := Path(model).expanduser()).is_dir():
        model = written_path(path.resolve(), folder)
        model = model if model.startswith((".", "/")) or Path(model).is_absolute() else f"./{model}"
    if model != edited.config.meaning and not (model is True and edited.config.meaning):
        edited.change(splicing.with_top_setting(edited.text, "meaning", model), meaning=model)


def remove_source(edited: ConfigText, name: str, folder: Path) -> SourceEdit:
    """`name` may also be the source's location. Its labels stay: they are a person's decisions."""
    sources = edited.config.sources
    found = [source for source in sources if source.name == name] or [
        source
        for source in sources
        if name == source.location
        or (source.path and full_path(source.path, folder) == full_path(name, Path.cwd()) and name)
    ]
    if len(found) != 1:
        known = f"The sources are: {', '.join(s.name for s in found or sources)}." if sources else "It has none."
        raise KbError(f'this project has {"more than one" if found else "no"} source "{name}". {known}')
    text = splicing.without_source(edited.text, sources.index(found[0]))
    edited.change(text, sources=tuple(source for source in sources if source not in found))
    return SourceEdit(found[0].name, found[0].location, "removed")


def _changed_settings(old: Source, new: Source) -> dict[str, Any]:
    settings = _settings(new) | {"exclude": tuple(dict.fromkeys((*old.exclude, *new.exclude)))}
    # The place stays as it was written, unless a credential was written with it.
    kept = ("name",) if new.pypi or (old.git and old.git != old.location) else ("name", "path", "git", "subdir")
    return {key: value for key, value in settings.items() if key not in kept and value != getattr(old, key)}


def _already_there(source: Source, sources: Sequence[Source], folder: Path, keep_name: bool) -> Source | None:
    """Another version of the same thing replaces it, as with pip, unless it is given a name of its own."""
    same = [other for other in sources if _place(other, folder) == _place(source, folder)]
    named = next((other for other in same if other.name == source.name), None)
    twin = next((other for other in same if (other.pypi, other.ref) == (source.pypi, source.ref)), None)
    if keep_name and twin and not named:
        raise KbError(f'{source.location} is already the source "{twin.name}". Rename it in kb.yaml.')
    return named if keep_name else twin or named or next(iter(same), None)


def _place(source: Source, folder: Path) -> tuple[object, ...]:
    subdir = (source.subdir or "").strip("/")
    if source.path:
        return "path", full_path(source.path, folder) / subdir
    if source.pypi:
        return "pypi", re.sub(r"[-_.]+", "-", wheels.requirement(source.pypi).name).lower(), subdir
    if source.git and git.is_address(source.git):
        return "git", source.location.rstrip("/").removesuffix(".git"), subdir
    return ("git", full_path(source.git, folder), subdir) if source.git else ("package", source.package)


def _free_name(name: str, sources: Sequence[Source], keep_name: bool) -> str:
    taken = {source.name: source for source in sources}
    if keep_name and name in taken:
        raise KbError(f'the source "{name}" is {taken[name].location}. Give another name, or `kb remove {name}`.')
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _settings(source: Source) -> dict[str, Any]:
    return {key: value for key, value in dataclasses.asdict(source).items() if value or key == "name"}


def _checked(settings: Mapping[str, Any]) -> Source:
    return config_of({"sources": [settings]}).sources[0]

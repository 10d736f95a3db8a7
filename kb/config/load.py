"""kb.yaml to a Config, with the line and the cause of anything wrong in it."""

import dataclasses
import difflib
import json
import os
import re
from collections.abc import Iterator, Mapping
from itertools import permutations
from pathlib import Path
from typing import Any

import msgspec
import yaml

from kb.config.model import AuditSettings, Config, Source
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.errors import KbError, Unreadable
from kb.yamlfile import compose_yaml, line_of, repeats, typed_values

_Place = tuple[str | int, ...]
_LOCATIONS = ("path", "git", "pypi", "package")
_WORDS = {"str": "text", "array": "a list", "object": "a mapping", "bool": "true or false", "int": "a number"}
_WORDS |= {"float": "a number", "null": "nothing"}


class _Wrong(Exception):
    def __init__(self, place: _Place, message: str) -> None:
        super().__init__(message)
        self.place = place


def load_config(project: ProjectPaths) -> Config:
    if not project.config.is_file():
        raise KbError(f"{project.folder} has no {CONFIG_NAME}. Start one with `kb init` or `kb add SOURCE`.")
    return parse_config(config_text(project.config))


def config_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeError as error:
        raise KbError(f"{path.name}: not valid UTF-8. Save it as UTF-8.") from error


def parse_config(text: str) -> Config:
    try:
        root = compose_yaml(text)
        values = typed_values(root, lambda tag, value: value)
        for key in repeats(root):
            raise Unreadable(f'"{key.value}" is set twice. Merge the two.', key.start_mark.line + 1)
        return _checked(_convert(_settings(values, Config, ())))
    except Unreadable as error:
        raise KbError(f"{CONFIG_NAME}:{error.line or 1}: {error}") from error
    except _Wrong as error:
        raise KbError(f"{CONFIG_NAME}:{line_of(root, error.place)}: {error}") from error


def config_of(settings: Mapping[str, Any]) -> Config:
    """Settings that are in no file, by kb.yaml's own rules. A message has no line."""
    try:
        return parse_config(json.dumps(dict(settings), ensure_ascii=False, default=os.fspath))
    except KbError as error:
        raise KbError(str(error).partition(": ")[2]) from error


def _settings(typed: Any, shape: type, place: _Place) -> Any:
    """Give each typed value the form of its field. One word may stand for a list of one."""
    if not isinstance(typed, dict):
        return typed or {}
    fields = {field.name: field.type for field in dataclasses.fields(shape)}
    settings: dict[str, Any] = {}
    for key, value in typed.items():
        if key not in fields:
            near = difflib.get_close_matches(key, fields, 1)
            advice = f'Did you mean "{near[0]}"?' if near else f"The settings here are: {', '.join(fields)}."
            raise _Wrong((*place, key), f'unknown setting "{key}". {advice}')
        if value in (None, "Null", "NULL"):
            continue
        if key == "sources" and isinstance(value, list):
            value = [_settings(source, Source, (key, index)) for index, source in enumerate(value)]
        elif key == "audit":
            value = _settings(value, AuditSettings, (*place, key))
        elif fields[key] in (bool, bool | str) and isinstance(value, str):
            value = yaml.SafeLoader.bool_values.get(value.lower(), value)
        elif key == "synonyms":
            _check_synonyms(value)
        elif fields[key] == tuple[str, ...] or key == "topics":
            value = _listed(value)
        elif isinstance(value, dict) and key not in ("addresses", "encoding", "severity", "checked"):
            value = {name: _listed(inner) for name, inner in value.items()}
        settings[key] = value
    return settings


def _check_synonyms(groups: object) -> None:
    for index, group in enumerate(groups if isinstance(groups, list) else [groups]):
        if not isinstance(group, list) or len(group) < 2:
            message = 'each item of "synonyms" lists two or more words or phrases, as in `- [lr, learning rate]`.'
            raise _Wrong(("synonyms", index), message)


def _listed(value: object) -> object:
    if value is None:
        return []
    return [value] if isinstance(value, str) else value


def _convert(settings: Any) -> Config:
    try:
        return msgspec.convert(settings, Config)
    except msgspec.ValidationError as error:
        message, _, at = str(error).partition(" - at ")
        place = tuple(int(part) if part.isdigit() else part for part in re.findall(r"\w+", at))
        subject = next((f'"{part}"' for part in reversed(place) if isinstance(part, str)), "the file")
        if "missing required field" in message:
            raise _Wrong(place, "this source has no name. Add one, as in `name: guide`.") from error
        if "enum" in message:
            choices = "katex or mathjax" if place[-1] == "math" else "github, mkdocs or sphinx (or dirhtml), or built"
            raise _Wrong(place, f"{subject} must be {choices}.") from error
        message = re.sub(r"`(\w+)[^`]*`", lambda match: _WORDS.get(match[1], match[1]), message.lower())
        raise _Wrong(place, f"in {subject}: {message}.") from error


def _checked(config: Config) -> Config:
    for index, source in enumerate(config.sources):
        for key, message in _faults(source, config.sources[:index]):
            raise _Wrong(("sources", index, key), f'source "{source.name}" {message}')
    for rule, severity in config.audit.severity.items():
        if severity not in ("error", "warning", "note"):
            message = (
                f'the severity of "{rule}" must be error, warning or note. To turn a rule off, add it to "ignore".'
            )
            raise _Wrong(("audit", "severity", rule), message)
    for path, commit in config.audit.checked.items():
        if not re.fullmatch("[0-9a-f]{4,}", commit):
            raise _Wrong(("audit", "checked", path), f'"{path}" needs the id of the commit at which it was checked.')
    return config


def _faults(source: Source, earlier: tuple[Source, ...]) -> Iterator[tuple[str, str]]:
    given = [key for key in _LOCATIONS if getattr(source, key)]
    if not source.name.strip() or ":" in source.name:
        yield "name", "needs a name with no colon in it, since labels are written SOURCE:PATH."
    if any(other.name == source.name for other in earlier):
        yield "name", "has the name of an earlier source. Rename one of them."
    if any((a.guides and not a.git) and a.guides_name == b.name for o in earlier for a, b in permutations((o, source))):
        yield "name", 'clashes with another, since the guides of a source NAME are called "NAME-guides". Rename one.'
    if source.guides and source.path and not source.path.endswith(".whl"):
        yield "guides", "is no package, wheel or git repository, so it has no guides to add. Remove `guides`."
    if not given:
        yield "name", "has no path, git, pypi or package. Add one of them."
    if len(given) > 1:
        yield given[1], f"has both {given[0]} and {given[1]}. Keep one of them."
    if source.inspect and not source.package:
        yield "inspect", "cannot be inspected: that runs its code, so it is only for an installed `package`."
    if source.ref and not source.git:
        yield "ref", "has a ref, but no git address. Remove the ref, or add `git`."
    if source.url and not re.match(r"https?://[^/\s]|/|\.\./", source.url):
        yield "url", "has a url that starts with none of https://, http://, / and ../. Give the whole address."
    is_file = source.inventory and not re.match(r"https?://", source.inventory, re.IGNORECASE)
    if is_file and (not source.url or source.url.startswith("https://github.com/")):
        yield "inventory", 'has an inventory file, which needs the "url" of the site that it came from. Add that.'
    if source.built and source.site in ("built", "github"):
        yield "built", f'has both "built" and "site: {source.site}". Keep one of them.'
    if source.addresses is not None and not source.url:
        yield "addresses", "has addresses, but no url for them to start from. Add one."
    for encoding in source.encoding.values() if isinstance(source.encoding, dict) else [source.encoding or "utf-8"]:
        try:
            b"\0\0\0\0".decode(encoding)
        except (LookupError, ValueError):
            yield "encoding", f'has the unknown encoding "{encoding}". Use a name such as gb18030 or utf-16.'

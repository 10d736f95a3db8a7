"""The generators that kb recognises and has no model of. It reads only which pages their settings leave out."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from kb.errors import Unreadable
from kb.ingest.sites.github import GITHUB, GitHub
from kb.ingest.sites.jekyll import with_jekyll
from kb.ingest.sites.site import Plugins, Read, Site, unparsed
from kb.ingest.sites.unpublished import UNSEARCHED, Exclusion, escaped, scoped_defaults, strings, table
from kb.text.front_matter import load_toml
from kb.yamlfile import load_yaml, shipped

_BY_FILE = {file: (name, known) for name, known in shipped("sites")["others"].items() for file in known["files"]}
SETTINGS_FILES = tuple(_BY_FILE)
_SCRIPT_SUFFIXES = ("js", "ts", "mjs", "mts")


def detect(path: str, read: Read) -> Site:
    try:
        return _site(path, _settings(path, read), read)
    except Unreadable:
        return unparsed(_site(path, {}, read), path, read(path))


def _site(path: str, settings: dict[str, Any], read: Read) -> Site:
    folder, file = posixpath.split(path)
    root, (name, known) = folder and f"{folder}/", _BY_FILE[file]
    exclusions = [Exclusion("excluded", tuple(known.get("never", ())))]
    for key, reason in known.get("globs", {}).items():
        exclusions.append(Exclusion(reason, tuple(map(_glob, strings(_at(settings, key))))))
    exclusions += (Exclusion("excluded", (), tuple(strings(_at(settings, key)))) for key in known.get("regexes", ()))
    exclusions += _not_rendered(strings(_at(settings, known.get("rendered", ""))))
    if file == "book.toml":
        exclusions += _not_in_book(settings, root, read)
    is_jupyter_book = file == "_config.yml" and read(f"{root}_toc.yml") is not None
    builds_early = _at(settings, known.get("early", "")) is True
    site = GitHub(
        root=root,
        plugins=Plugins(anchors=(name,), links=(name,)),
        generator=name,
        exclusions=tuple(exclusions),
        defaults=tuple(scoped_defaults(_at(settings, known.get("defaults", "")))),
        dated_by=() if builds_early or is_jupyter_book else tuple(known.get("dates", ())),
        has_myst=known.get("myst", False) or is_jupyter_book,
    )
    return with_jekyll(site, settings) if file == "_config.yml" and not is_jupyter_book else site


def named(name: str, found: Sequence[Site]) -> list[Site]:
    return [GITHUB] if name == "github" else []


def _settings(path: str, read: Read) -> dict[str, Any]:
    if path.endswith(".toml"):
        return load_toml(read(path) or "")
    if path.endswith((".yml", ".yaml")):
        return table(load_yaml(read(path) or ""))
    # Of a script, which may be in a folder such as .vitepress, only the lists of plain strings can be read.
    script = read(path) or "".join(read(f"{path}/config.{suffix}") or "" for suffix in _SCRIPT_SUFFIXES)
    settings: dict[str, list[str]] = {}
    for key, items in re.findall(r"\b(\w++)[\"']?: *\[([^][]*)\]", script):
        for item in re.findall(r"""["'`]([^"'`\n]+)["'`]""", items):
            settings.setdefault(key, []).append(f"**/{item.removeprefix('./')}")  # The pages' folder is not known.
    return settings


def _at(settings: Any, key: str) -> Any:
    for part in key.split("."):
        settings = table(settings).get(part)
    return settings


def _glob(pattern: str) -> str:
    """These generators count a pattern from the site's folder. One of several choices is taken to be anything."""
    pattern = re.sub(r"\{[^{}]*\}", "*", pattern.removeprefix("./"))
    return pattern if pattern.startswith(("*", "/")) else f"/{pattern}"


def _not_rendered(patterns: list[str]) -> Iterator[Exclusion]:
    """Quarto lists what it renders, and after "!" what it does not."""
    yield Exclusion("excluded", tuple(_glob(pattern[1:]) for pattern in patterns if pattern.startswith("!")))
    if wanted := tuple(_glob(pattern) for pattern in patterns if not pattern.startswith("!")):
        yield Exclusion("excluded", wanted, is_inverse=True)


def _not_in_book(settings: dict[str, Any], root: str, read: Read) -> Iterator[Exclusion]:
    """mdBook builds only the chapters that SUMMARY.md links to."""
    folder = str(_at(settings, "book.src") or "src")

    def glob(name: str) -> str:
        return "/" + escaped(posixpath.normpath(f"{folder}/{name}"))

    if summary := read(f"{root}{folder}/SUMMARY.md"):
        links = re.findall(r"\]\(<?([^()<>#\n]+)", re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", summary))
        chapters = (f"!{glob(unquote(link.strip()))}" for link in links)
        yield Exclusion("unlisted", (posixpath.normpath(f"/{escaped(folder)}/**/*.md"), *chapters))
    chapters_by_path = table(_at(settings, "output.html.search.chapter")).items()
    rules = (glob(name) if table(own).get("enable") is False else f"!{glob(name)}" for name, own in chapters_by_path)
    yield Exclusion(UNSEARCHED, tuple(sorted(rules, key=lambda rule: rule.count("/"))))

"""Matches the labels in kb.yaml with pages."""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ingest.classify.pages import Label
from ingest.classify.taxonomy import Taxonomy, folded
from kb.config.project import CONFIG_NAME
from kb.globs import glob_spec
from kb.model.records import Problem

File = tuple[str, str]  # A source, and a path in it.


def split_key(key: str) -> File:
    """The source and path of `SOURCE:PATH`, however a person's system writes paths."""
    source, _, path = unicodedata.normalize("NFC", key).partition(":")
    return source.strip(), path.strip().replace("\\", "/").removeprefix("./")


def match_labels(
    labels: Mapping[str, Sequence[str]], files: Sequence[File], taxonomy: Taxonomy
) -> tuple[dict[File, Label], list[Problem]]:
    """A file's own label wins over a glob, and a later glob over an earlier one."""
    sources: dict[str, dict[str, File]] = defaultdict(dict)
    for file in files if labels else ():
        source, path = split_key(":".join(file))
        sources[source][path] = file
    slugs = taxonomy.names()
    own: dict[File, Label] = {}
    globbed: dict[File, Label] = {}
    messages = []
    for key, names in labels.items():
        source, pattern = split_key(key)
        paths = sources.get(source, {})
        matched = matching_paths(pattern, paths)
        if not matched:
            messages.append(f'the label "{key}" {_why_unmatched(key, sources)}')
        known = [slugs[folded(name)] for name in names if folded(name) in slugs]
        messages += [f'in the label "{key}", {no_such_tag(name, slugs)}' for name in names if folded(name) not in slugs]
        if known or not names:
            label = Label(key, tuple(dict.fromkeys(known)))
            (own if pattern in paths else globbed).update((paths[path], label) for path in matched)
    return globbed | own, [Problem(CONFIG_NAME, None, message) for message in messages]


def no_such_tag(name: str, slugs: Mapping[str, str]) -> str:
    if near := difflib.get_close_matches(folded(name), slugs, 1):
        return f'"{name}" is no tag or topic. Did you mean "{slugs[near[0]]}"?'
    return f'"{name}" is no tag or topic. Use one of: {", ".join(dict.fromkeys(slugs.values()))}.'


def matching_paths(pattern: str, paths: Collection[str]) -> list[str]:
    if pattern in paths:  # Even one such as [id].md.
        return [pattern]
    # Without a wildcard it is one file or folder: a label for a README.md that has gone must not take all the others.
    if not any(wildcard in pattern for wildcard in "*?["):
        folder = pattern.strip("/")
        return [path for path in paths if f"{path}/".startswith(f"{folder}/")]
    return list(glob_spec([pattern]).match_files(paths))


def _why_unmatched(key: str, sources: Mapping[str, Mapping[str, File]]) -> str:
    source, pattern = split_key(key)
    if ":" not in key:
        return "names no source. Write it as SOURCE:PATH."
    if source not in sources:
        return f'matches no page, since no source named "{source}" has pages. Correct it, or remove it.'
    name = pattern.rpartition("/")[2].lower()
    moved = [path for path in sources[source] if path.rpartition("/")[2].lower() == name]
    if len(moved) == 1:
        return f'matches no page. If the page moved, change the label to "{source}:{moved[0]}".'
    return "matches no page. Correct it, or remove it."

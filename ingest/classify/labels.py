"""Matches the labels in kb.yaml with pages."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from kb.config.project import CONFIG_NAME
from kb.globs import glob_spec
from kb.ingest.classify.pages import Label
from kb.ingest.classify.taxonomy import Taxonomy, folded
from kb.model.records import Problem

File = tuple[str, str]  # A source, and a path in it.
_RUN = 5


def split_key(key: str) -> File:
    """The source and path of `SOURCE:PATH`, however a person's system writes paths."""
    source, _, path = unicodedata.normalize("NFC", key).partition(":")
    return source.strip(), path.strip().replace("\\", "/").removeprefix("./")


def match_labels(
    labels: Mapping[str, Sequence[str]], files: Sequence[File], taxonomy: Taxonomy
) -> tuple[dict[File, Label], list[Problem]]:
    """The label of each page. A file's own label wins over a glob, and a later glob over an earlier one."""
    sources: dict[str, dict[str, File]] = defaultdict(dict)
    for file in files if labels else ():
        source, path = split_key(":".join(file))
        sources[source][path] = file
    indexes = {source: _PathIndex(paths) for source, paths in sources.items()}
    slugs = taxonomy.names()
    own: dict[File, Label] = {}
    globbed: dict[File, Label] = {}
    messages = []
    for key, names in labels.items():
        source, pattern = split_key(key)
        paths = sources.get(source, {})
        matched = indexes[source].matching(pattern) if paths else []
        if not matched:
            messages.append(f'the label "{key}" {_why_unmatched(key, indexes)}')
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
    return _PathIndex(paths).matching(pattern)


class _PathIndex:
    """Finds the paths that a label names, without trying every label on every path."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    def matching(self, pattern: str) -> list[str]:
        if pattern in self._paths:  # Even one such as [id].md.
            return [pattern]
        # Without a wildcard it is one file or folder: a label for a README.md that has gone must not take all others.
        if not any(wildcard in pattern for wildcard in "*?["):
            folder = f"{pattern.strip('/')}/"
            return [path for path in self._candidates([f"/{folder}"]) if f"{path}/".startswith(folder)]
        return list(glob_spec([pattern]).match_files(self._candidates(re.split(r"\[.*\]|[*?]", pattern))))

    def named(self, name: str) -> list[str]:
        return [path for path in self._candidates([f"/{name}/"]) if f"/{path}".lower().endswith(f"/{name.lower()}")]

    def _candidates(self, literals: Sequence[str]) -> Collection[str]:
        """Every path that has all of these texts, and perhaps others: those with their rarest run of characters."""
        runs = (run for literal in literals for run in _runs(literal.lower()))
        return min((self._by_run.get(run, ()) for run in runs), key=len, default=self._paths)

    @cached_property
    def _by_run(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for path in self._paths:
            for run in _runs(f"/{path.lower()}/"):
                found[run].append(path)
        return found


def _runs(text: str) -> set[str]:
    return {text[start : start + _RUN] for start in range(len(text) - _RUN + 1)}


def _why_unmatched(key: str, sources: Mapping[str, _PathIndex]) -> str:
    source, pattern = split_key(key)
    if ":" not in key:
        return "names no source. Write it as SOURCE:PATH."
    if source not in sources:
        return f'matches no page, since no source named "{source}" has pages. Correct it, or remove it.'
    moved = sources[source].named(pattern.rpartition("/")[2])
    if len(moved) == 1:
        return f'matches no page. If the page moved, change the label to "{source}:{moved[0]}".'
    return "matches no page. Correct it, or remove it."

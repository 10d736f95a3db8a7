"""Records in kb.yaml what a person decided about a page."""

from collections.abc import Sequence

from ingest.classify.labels import no_such_tag, split_key
from ingest.classify.taxonomy import folded, load_taxonomy
from kb.config.edit import editing
from kb.config.load import load_config, parse_config
from kb.config.project import CONFIG_NAME, Project
from kb.config.splicing import with_label, without_label
from kb.errors import KbError, NotFound


def record_tags(project: Project, source: str, path: str, tags: Sequence[str]) -> list[str]:
    """Replace the page's label, and return its slugs. With no tags, the page takes none. A build applies it."""
    named = load_config(project).taxonomy
    known = load_taxonomy(project.folder / named if named else None).names()
    if unknown := [name for name in tags if folded(name) not in known]:
        raise KbError(no_such_tag(unknown[0], known))
    slugs = list(dict.fromkeys(known[folded(name)] for name in tags))
    with editing(project) as config:
        for key in _keys(config.text, source, path) or [f"{source}:{path}"]:
            config.text = with_label(config.text, key, tuple(slugs))
    return slugs


def forget_tags(project: Project, source: str, path: str) -> None:
    """Remove the label for this path or glob, so that kb decides again."""
    with editing(project) as config:
        keys = _keys(config.text, source, path)
        if not keys:
            raise NotFound(f'{CONFIG_NAME} has no label "{source}:{path}". `kb triage --all` shows what decided a tag.')
        for key in keys:
            config.text = without_label(config.text, key)


def _keys(text: str, source: str, path: str) -> list[str]:
    return [key for key in parse_config(text).labels if split_key(key) == split_key(f"{source}:{path}")]

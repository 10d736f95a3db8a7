"""Records in kb.yaml what a person decided about a page."""

from collections.abc import Iterable, Sequence

from kb.base import KnowledgeBase
from kb.config.edit import ConfigText, edit_config
from kb.config.model import Config
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.config.splicing import with_label, without_label
from kb.errors import KbError, NotFound
from kb.ingest.classify.labels import File, matching_paths, no_such_tag, split_key
from kb.ingest.classify.taxonomy import folded, load_taxonomy
from kb.model.results.overviews import Triage
from kb.project import building, consent
from kb.project.context import Context
from kb.project.topics import with_kept_topics
from kb.render.terminal import counted


def tag(context: Context, page: str, tags: Sequence[str] | None, *, remove: bool, build: bool) -> list[Triage]:
    context.require_config_file()
    config = with_kept_topics(context, consent.allowed_config(context))
    is_edit = tags is not None or remove
    with KnowledgeBase(context.store) as base:
        before = base.triage(everything=True)
        file = _target(base, page, before, config.labels if remove else ())
        if is_edit:
            _record(context.paths, config, file, None if remove else tags)
        if not (is_edit and build):
            return _matching(before, file)
        building.build(context)
        after = base.triage(everything=True)
    context.log(_effect(before, after, file))
    return _matching(after, file)


def _target(base: KnowledgeBase, name: str, pages: list[Triage], labels: Iterable[str]) -> File:
    """The page, folder or glob that a person means. One of `labels` will do even when its page has gone."""
    if split_key(name) in map(split_key, labels) or (":" in name and _matching(pages, split_key(name))):
        return split_key(name)
    files = [split_key(f"{source}:{name}") for source in {page.source for page in pages}]
    if len(fitting := [file for file in files if _matching(pages, file)]) == 1:
        return fitting[0]
    entry = base.show(name)
    if entry.kind != "page":
        raise KbError(
            f'"{name}" is no page (its kind is {entry.kind}), and only pages take tags. `kb triage --all` lists them.'
        )
    return split_key(f"{entry.source}:{entry.path}")


def _matching(pages: list[Triage], file: File) -> list[Triage]:
    by_path = {split_key(f"{page.source}:{page.path}")[1]: page for page in pages if page.source == file[0]}
    return [by_path[path] for path in matching_paths(file[1], by_path)]


def _record(paths: ProjectPaths, config: Config, file: File, tags: Sequence[str] | None) -> None:
    """Replace the file's label, or with None remove it, so that kb decides again. A build applies it."""
    slugs = None if tags is None else _slugs(paths, config, [tags] if isinstance(tags, str) else tags)

    def edit(edited: ConfigText) -> None:
        text, labels = edited.text, dict(edited.config.labels)
        keys, new = [key for key in labels if split_key(key) == file], ":".join(file)
        if slugs is None and not keys:
            raise NotFound(f'{CONFIG_NAME} has no label "{new}". `kb triage --all` shows what decided a tag.')
        if slugs is not None and not edited.config.sources:
            raise KbError(f"{CONFIG_NAME} has no sources now, so there is no page to tag.")
        for key in keys or [new]:
            if slugs is None:
                text = without_label(text, key)
                del labels[key]
            elif labels.get(key) != slugs:
                text, labels[key] = with_label(text, key, slugs), slugs
        edited.change(text, labels=labels)

    edit_config(paths, edit)


def _effect(before: list[Triage], after: list[Triage], file: File) -> str:
    """What kb learned from a decision about this file."""
    earlier, own = {page.id: (page.tag, page.sure) for page in before}, {page.id for page in _matching(after, file)}
    changed = sum(earlier.get(page.id) != (page.tag, page.sure) for page in after if page.id not in own)
    unsure = sum(bool(page.tag) and not page.sure for page in after)
    return f"Saved in {CONFIG_NAME}. {counted(changed, 'other page')} changed; {unsure:,} left to decide."


def _slugs(paths: ProjectPaths, config: Config, tags: Sequence[str]) -> tuple[str, ...]:
    known = load_taxonomy(paths.folder / config.taxonomy if config.taxonomy else None, config.topics or ()).names()
    if unknown := [name for name in tags if folded(name) not in known]:
        raise KbError(no_such_tag(unknown[0], known))
    return tuple(dict.fromkeys(known[folded(name)] for name in tags))

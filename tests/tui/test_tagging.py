from threading import Event

import pytest
import yaml

from kb import KbError

TAXONOMY = """
    replace: true
    tags:
      design-doc: {cues: [{in: text, words: [propose], weight: 0.2}], topics: {memory: {labels: [内存]}}}
      basic-concept: {title: Basic concepts}
      recipe: {}
    """


@pytest.fixture
def unsure(workspace):
    workspace.write({"tags.yaml": TAXONOMY}, under=".")
    workspace.configure(taxonomy="tags.yaml")
    workspace.build({f"{tree}.md": f"# On {tree}\n\nAll about {tree}. We propose." for tree in ("ash", "elm", "oak")})
    return workspace.project


def labels(project):
    return yaml.safe_load(project.config.read_text("utf-8")).get("labels")


async def test_one_key_tags_each_page_and_one_undoes_it(browsing, unsure):
    async with browsing(project=unsure, size=(80, 24), rebuild=lambda: None) as user:
        await user.press("u")
        assert "All about ash." in user.sees() and "Guess: design-doc" in user.sees() and "3 left" in user.sees()
        assert "2 Basic concepts" in user.sees()
        await user.press("enter")
        assert "All about elm." in user.sees()
        await user.press("2", "0")
        assert labels(unsure) == {"docs:ash.md": ["design-doc"], "docs:elm.md": ["basic-concept"], "docs:oak.md": []}
        await user.press("u", "u")
        assert labels(unsure) == {"docs:ash.md": ["design-doc"]} and "All about elm." in user.sees()


async def test_topic_is_chosen_from_a_list_and_the_build_brings_it_to_the_tree(browsing, unsure):
    async with browsing(project=unsure) as user:
        await user.press("u", "m")
        await user.type("内存")
        await user.press("enter")
        await user.notice_build()
        assert labels(unsure) == {"docs:ash.md": ["design-doc", "memory"]}
        assert "✓ design-doc, memory" in user.sees("#unsure") and "All about elm." in user.sees()
        await user.press("escape", "j")
        assert "Memory" in user.sees("#categories") and "On ash" in user.sees("#entries")


async def test_keys_work_during_a_build_and_later_decisions_share_the_next(browsing, unsure):
    release, builds = Event(), []

    def slowly():
        builds.append(release.wait(60))

    async with browsing(project=unsure, rebuild=slowly) as user:
        await user.press("u")
        await user.type("1", but=("watch", "rebuilds"))
        while not user.app.rebuilds.is_building:
            await user.pilot.pause(0)
        await user.type("23", but=("watch", "rebuilds"))
        assert "0 left" in user.sees() and "Building…" in user.sees()
        assert user.app.rebuilds.finish() and len(labels(unsure)) == 3
        release.set()
        await user.settle()
        assert len(builds) == 2 and "Building…" not in user.sees() and not user.app.rebuilds.finish()


async def test_decision_that_cannot_be_saved_is_taken_back_and_a_failed_build_is_reported(browsing, unsure):
    def fail():
        raise KbError("[/disk] is full.")

    async with browsing(project=unsure, rebuild=fail) as user:
        await user.press("u", "1")
        assert user.notices == ["The build failed, so entries may be stale. R tries again. [/disk] is full."]
        unsure.config.write_text("sources: [")
        await user.press("1")
        assert "kb.yaml" in user.notices[-1] and "2 left" in user.sees()


async def test_store_without_its_project_cannot_be_tagged(browsing):
    async with browsing(read_only=True) as user:
        await user.press("u")
        assert "can only be read" in user.notices[-1] and "Categories" in user.sees()

"""The evidence that settles a page's tags with no guessing: a label, front matter, or a place."""

from dataclasses import replace

from ingest.classify.cues import Cues
from ingest.classify.pages import By, Page
from ingest.classify.places import Places
from ingest.classify.taxonomy import Taxonomy, folded
from kb.model.records import Tagging

PLACE_CONFIDENCE = 0.95
_TAG_KEYS = ("tags", "tag", "topics", "topic")
_KIND_KEYS = ("category", "categories", "type", "kind", "doc-type", "content-type")


class Evidence:
    def __init__(self, taxonomy: Taxonomy, places: Places, cues: Cues) -> None:
        self._slugs = taxonomy.names()
        self._parents = {tag.slug: parent.slug for tag, parent in taxonomy.walk() if parent}
        self._places, self._cues = places, cues

    def stated(self, page: Page) -> list[Tagging]:
        """The tags and topics that a person gave, in kb.yaml or else in the front matter."""
        if page.label:
            reasons = (f'kb.yaml has the label "{page.label.key}"',)
            slugs = [*(self._parents.get(slug, slug) for slug in page.label.slugs), *page.label.slugs]
            return [Tagging(slug, By.LABEL.value, 1.0, reasons) for slug in dict.fromkeys(slugs)]
        found: dict[str, Tagging] = {}
        for key, value in page.properties:
            for name in value.replace("，", ",").split(",") if folded(key) in (*_TAG_KEYS, *_KIND_KEYS) else ():
                # "type: rfc" says what the page is, where "tags: [performance]" only says what it is about.
                kinds = self._places.named(name) if folded(key) in _KIND_KEYS else ()
                for slug in kinds or filter(None, [self._slugs.get(folded(name))]):
                    reason = f'its front matter has "{key}: {name.strip()}"'
                    found.setdefault(slug, Tagging(slug, By.FRONT_MATTER.value, 1.0, (reason,)))
        return list(found.values())

    def settled(self, page: Page) -> list[Tagging] | None:
        """The page's tags, which may be none at all, or None when they have to be guessed."""
        tags = [tagging for tagging in self.stated(page) if tagging.tag not in self._parents]
        if tags or page.label:
            return tags
        if page.features.is_index:
            return []
        found = self._places.deciding(page.places[:-1])
        if not found:
            if any(map(self._places.is_untagged, (page.title, *(place.name for place in page.places[1:])))):
                return []
            # Deeper down, a name such as basics.md speaks only of the folder's own subject.
            found = self._places.deciding(page.places[-1:]) if page.path.count("/") <= 1 else {}
        if not found:
            return None
        # Places can disagree, as in tutorials/basics/advanced/. The innermost leads, unless the words are against it.
        scores = self._cues.scores(page.features) if len(found) > 1 else dict.fromkeys(found, 0.0)
        ranks = {slug: scores[slug] + depth for depth, slug in enumerate(found)}
        best = max(ranks, key=ranks.__getitem__)
        tagging = Tagging(best, By.PLACE.value, PLACE_CONFIDENCE, (found[best].reason,))
        return [replace(tagging, confidence=0.85) if len(found) > 1 else tagging]

"""What the generator wrote for a source of documents: which pages exist, where, and with which anchors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from kb.globs import composed
from kb.ingest.sites.built import Built

NOT_BUILT = "not built"  # The reason why such a page is unpublished.


@dataclass(frozen=True, eq=False)
class Build:
    site: Built
    files: Mapping[str, str]  # The built file of each source page. Each built page is here too, as its own.
    anchors: Mapping[str, frozenset[str]]  # By built file. One that was skipped, such as a redirect, is not among them.
    present: frozenset[str]
    unlinked: frozenset[str] = frozenset()  # The built files to which no other one has a link.

    @cached_property
    def _paths(self) -> dict[str, str]:
        sources = {composed(file): path for path, file in self.files.items() if path != file}
        return {composed(file): file for file in self.present} | sources

    def is_inside(self, location: str) -> bool:
        """Whether a link surely stays on the site. One from the host's top may lead to another site there."""
        url = self.site.url or "../"
        base = f"{urlsplit(url).path.rstrip('/')}/"
        return not location.startswith("/") or (not url.startswith("../") and f"{location}/".startswith(base))

    def reached(self, path: str, location: str) -> Iterator[str]:
        """The paths of the pages and files that a browser may come to, from the page at `path`."""
        meanings = list(self.site.meanings(self.files[path], location, ""))
        for meaning in meanings[:1] if self.is_inside(location) else meanings:
            files = [file for file in map(composed, self.site.files(meaning.target)) if file in self._paths]
            # A folder's name means its page.
            yield from (self._paths[file] for file in [file for file in files if file.endswith(".html")] or files)

"""The release that a package is of, and two downloads for it: its sdist, and the inventory of its site."""

import os
import re
import sys
from dataclasses import dataclass
from email import message_from_string
from pathlib import Path
from urllib.error import HTTPError

from kb import limits
from kb.config.model import is_url
from kb.errors import KbError, MissingSource, without_credentials
from kb.ingest.runner import Progress
from kb.ingest.sources import archives, inventory
from kb.ingest.sources.downloads import Download, run
from kb.ingest.sources.editables import text_of
from kb.ingest.sources.locate import Located
from kb.ingest.sources.versions import dist_infos

_REPOSITORY = re.compile(r"https://(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/[\w.-]+/[\w.-]+")
_SITE_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Release:
    name: str
    version: str
    links: dict[str, str]  # By label, in lower case and with letters only.

    def link(self, *labels: str) -> str | None:
        return next(filter(None, map(self.links.get, labels)), None)

    @property
    def repository(self) -> str | None:
        links = (self.link("source", "sourcecode", "repository", "code", "github"), *self.links.values())
        hosted = (found[0] for link in links if link and "/sponsors/" not in link if (found := _REPOSITORY.match(link)))
        return next(hosted, links[0])

    @property
    def site(self) -> str | None:
        link = self.link("documentation", "docs", "homepage")
        return None if not link or _REPOSITORY.match(link) else link

    @property
    def sdist(self) -> Download:
        """It is empty if the release has none."""
        return Download(f"{self.name}-{self.version}", ("sdist", self.name, self.version), self._fetch_sdist)

    @property
    def inventory(self) -> Download:
        """It is empty if the site has none, or does not answer. So only the first build waits for it."""
        return Download("inventory", ("inventory", self.site or "", self.version), self._fetch_inventory)

    def _fetch_sdist(self, scratch: Path, progress: Progress) -> str:
        progress(f"Downloading the sdist of {self.name}", 0, 1)
        file, program = scratch / "sdist", Path(__file__).with_name("pip_sdist.py")
        command = [sys.executable, "-P", program, "--", self.name, self.version, file, limits.ARCHIVE_BYTES]
        finished = run(list(map(str, command)), Path.cwd(), {**os.environ, "PYTHONUTF8": "1"})
        if not finished.ok:
            cause = "".join(finished.lines[-1:]).removeprefix("ERROR: ")
            raise MissingSource(f"its sdist could not be downloaded: {cause}. The next build tries again.")
        return archives.unpack_file("its sdist", file, scratch, progress) if file.exists() else ""

    def _fetch_inventory(self, scratch: Path, progress: Progress) -> str:
        """The link may lead to any page of the site. A host may have other projects' sites too."""
        folder = re.sub(r"/[^/]*\.html?$|/$", "", re.split(r"[?#]", self.site or "")[0])
        versions = re.sub(r"/(?:stable|latest)(?:/.*)?$", "", folder) + "/en" * (folder.count("/") == 2)
        exact = [f"{versions}/{self.version}", f"{versions}/v{self.version}"]  # As Read the Docs lays them out.
        above = [folder.rsplit("/", depth)[0] for depth in range(folder.count("/") - 1)]
        name = re.sub(r"[-_.]+", ".?", self.name)
        for base in dict.fromkeys([*exact, *above, f"{versions}/stable", f"{versions}/latest"]):
            try:
                version = inventory.fetch(f"{base}/{inventory.INVENTORY}", scratch, progress, _SITE_SECONDS)
            except KbError as error:
                if isinstance(error, MissingSource) and not isinstance(error.__cause__, HTTPError):
                    break
                continue
            data = (scratch / "files" / inventory.INVENTORY).read_bytes()
            names = "\n".join(row[0] for row in inventory.inventory_rows(data) if row[1] == "py")
            if re.search(rf"(?im)^(?:# Project: .*)?{name}\b", f"{data.splitlines()[1].decode('latin-1')}\n{names}"):
                return version
        (scratch / "files" / inventory.INVENTORY).unlink(missing_ok=True)
        return ""


def release_of(located: Located) -> Release:
    for info in dist_infos(located) if located.published or located.is_installed_copy else ():
        facts = message_from_string(text_of(info / "METADATA"))
        pairs = [line.partition(",")[::2] for line in facts.get_all("Project-URL", [])]
        links = {
            re.sub(r"[^a-z]", "", label.lower()): without_credentials(link.strip())
            for label, link in [("homepage", facts.get("Home-page", "")), *pairs]
            if is_url(link.strip())
        }
        name, _, version = info.stem.partition("-")
        return Release(facts.get("Name", name), facts.get("Version", version).partition("+")[0], links)
    raise KbError("it was not installed from a release, so it has no sdist. Add its documents by their folder.")

"""One commit of a git repository, without its history."""

import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kb.errors import KbError, MissingSource, without_credentials
from kb.git import HOOK_VARIABLES
from kb.ingest.runner import Progress
from kb.ingest.sources.downloads import Download, run

_ADDRESS = re.compile(r"(?:https?|ssh|git|file)://|\w[\w.-]*@\w[\w.-]*:", re.IGNORECASE)
# What git allows in the name of a ref, less what it would read as an option or a refspec.
_REF = re.compile(r"(?![-+])[^\x00-\x20~^:?*\[\\]+")
_VERSION = re.compile(r"\d+\.\d")
_STAGE = re.compile(r"(Receiving objects|Unpacking objects|Resolving deltas): +\d+% \((\d+)/(\d+)\)")
# A host answers a mistyped address by asking for a password, which would wait unseen behind the progress bar.
_SETTINGS = {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1", "LC_ALL": "C"}


def is_address(text: str) -> bool:
    return bool(_ADDRESS.match(text))


def is_remote(text: str) -> bool:
    return is_address(text) and not text.lower().startswith("file:")


def repository_name(address: str) -> str:
    return re.split(r"[/\\:]", address.rstrip("/").removesuffix(".git").rstrip("/"))[-1]


def clone(address: str, ref: str | None) -> Download:
    """The download of a URL or an absolute path at `ref`, which is a branch, a tag or a commit's whole hash."""
    if ref and not _REF.fullmatch(ref):
        raise KbError(f'"{ref}" is not the name of a branch, a tag or a commit. Fix its ref.')
    remote = _Remote(address, ref or "HEAD")
    address = without_credentials(address)
    return Download(repository_name(address), ("git", address, remote.ref), remote.fetch, remote.latest)


@dataclass(frozen=True, slots=True)
class _Remote:
    address: str
    ref: str

    def fetch(self, scratch: Path, progress: Progress) -> str:
        label = f"Cloning {repository_name(without_credentials(self.address))}"

        def report(line: str) -> None:
            if stage := _STAGE.match(line):
                progress(f"{label}: {stage[1].lower()}", int(stage[2]), int(stage[3]))

        progress(label, 0, 1)
        listed = self._listed(scratch)
        # A repository can fetch only from one with the same hash function.
        is_long = any(re.fullmatch(r"[0-9a-f]{64}", one) for one in (self.ref, *listed.values()))
        self._git(scratch, ["init", "--quiet", "--template=", f"--object-format={'sha256' if is_long else 'sha1'}"])
        options = ["--progress", "--depth=1", "--no-tags", "--no-recurse-submodules"]
        self._git(scratch, ["fetch", *options, "--", self.address, self._meant(listed)], report)
        self._git(scratch, ["checkout", "--quiet", "--detach", "FETCH_HEAD"])
        return self._git(scratch, ["rev-parse", "HEAD"])[-1]

    def latest(self, scratch: Path) -> str | None:
        """The commit that the ref names. A ref that the remote does not list may be a commit itself."""
        listed = self._listed(scratch)
        ref = self._meant(listed)
        return listed.get(f"{ref}^{{}}") or listed.get(ref, ref)

    def _listed(self, scratch: Path) -> dict[str, str]:
        """The ids of HEAD, and of the refs that may be meant."""
        end = f"*{self.ref.replace('.', '[._]')}" if _VERSION.match(self.ref) else self.ref
        lines = self._git(scratch, ["ls-remote", "--", self.address, "HEAD", end, f"{end}^{{}}"])
        return {name: commit for commit, _, name in (line.partition("\t") for line in lines)}

    def _meant(self, listed: dict[str, str]) -> str:
        """The ref's whole name. A version that is no ref stands for its shortest tag, such as v1.2 or rel_1_2."""
        names = (self.ref, f"refs/tags/{self.ref}", f"refs/heads/{self.ref}")
        tags = [name for name in listed if re.sub(r"^refs/tags/\D*", "", name).replace("_", ".") == self.ref]
        return next(filter(listed.get, names), min(tags, key=len, default=self.ref))

    def _git(self, scratch: Path, arguments: list[str], report: Callable[[str], None] | None = None) -> tuple[str, ...]:
        program = shutil.which("git")
        if not program:
            raise MissingSource("git is not installed. Install it, or download the files and add their folder.")
        environment = {name: value for name, value in os.environ.items() if name not in HOOK_VARIABLES} | _SETTINGS
        # The repository lies beside the files and is not kept: blame in a shallow one gives all to the last author.
        command = [program, "-c", f"core.hooksPath={os.devnull}", "--git-dir=repository", "--work-tree=files"]
        finished = run([*command, *arguments], scratch, environment, report)
        if not finished.ok:
            raise MissingSource(_failure(self.address, self.ref, finished.lines))
        return finished.lines


def _failure(address: str, ref: str, lines: tuple[str, ...]) -> str:
    said = next((line for line in lines if line.startswith(("fatal:", "error:", "ssh:"))), lines[-1] if lines else "")
    if "couldn't find remote ref" in said or "not our ref" in said:
        if ref == "HEAD":
            return f"{address} has no default branch. Name a branch as its ref."
        return f'{address} has no "{ref}". Give a branch, a tag or a full commit hash as its ref.'
    if "terminal prompts disabled" in said:
        return f"{address} does not exist, or needs a login. Check the URL, or set up a git credential helper."
    cause = said.removeprefix("fatal: ").rstrip(".")
    return f"git could not fetch {address}: {cause}. Check the URL and your connection."

"""A program that saves a release's sdist, if it has one: `python pip_sdist.py NAME VERSION FILE MOST_BYTES`.

`pip download` would run the sdist's build backend, and has no option not to. So this uses only the two parts of that
command that find and fetch, which follow all of the user's settings: indexes, logins, certificates and proxies."""

import hashlib
import sys
from optparse import Values
from pathlib import Path

from pip._internal.commands.download import DownloadCommand
from pip._internal.exceptions import CommandError


class SaveSdist(DownloadCommand):
    def run(self, options: Values, args: list[str]) -> int:
        name, version, file, most_bytes = args
        options.format_control.only_binary.clear()  # That setting guards against building, and nothing is built.
        session = self.get_default_session(options)
        listed = self._build_package_finder(options, session, ignore_requires_python=True).find_all_candidates(name)
        own = [one.link for one in listed if one.version == type(one.version)(version)]
        if not own:  # Perhaps only for now, so this must not pass for a release without an sdist.
            raise CommandError("pip's index cannot be reached, or does not list that release")
        if link := next((link for link in own if not link.is_wheel), None):
            response = session.get(link.url_without_fragment, headers={"Accept-Encoding": "identity"}, stream=True)
            if not response.ok:
                raise CommandError(f"pip's index answered with the status {response.status_code}")
            if len(data := response.raw.read(int(most_bytes) + 1)) > int(most_bytes):
                raise CommandError(f"it is larger than {int(most_bytes) // 2**20:,} MB")
            if link.hash_name and hashlib.new(link.hash_name, data).hexdigest() != link.hash:
                raise CommandError("it does not have the hash that its index gives")
            Path(file).write_bytes(data)
        return 0


if __name__ == "__main__":
    sys.exit(
        SaveSdist("download", "").main(["--no-input", "--disable-pip-version-check", "--retries=1", *sys.argv[1:]])
    )

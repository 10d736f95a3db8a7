"""The scripts that kb ships are made from today's modules."""

import subprocess
from pathlib import Path

from kb.export.assets import WEB

TOP = Path(__file__).parents[3]


def scripts_in(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_the_committed_bundles_are_current(tool, tmp_path):
    tool(TOP / "node_modules/.bin/esbuild")
    subprocess.run([tool("npm"), "run", "--silent", "bundle", "--", f"--outdir={tmp_path}"], cwd=TOP, check=True)
    is_current = scripts_in(tmp_path) == scripts_in(WEB / "bundles")
    assert is_current, "data/web/bundles is out of date. Run `npm install` and `npm run bundle`, and commit the result."

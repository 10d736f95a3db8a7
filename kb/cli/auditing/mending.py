"""--fix and --diff."""

import sys

from kb.atomic import write_atomically
from kb.audit.fixes import mend
from kb.cli.auditing.scope import Audited
from kb.cli.output import counted, is_terminal, note, say
from kb.globs import encoding_of
from kb.mappings.dialect import dialects


def mend_files(audited: Audited, *, write: bool) -> bool:
    """Return whether there was anything to mend. Without `write`, print it as a patch."""
    findings = (finding for finding in audited.audit.findings if finding.fixable and audited.is_local(finding))
    files = {audited.file_of(finding): finding for finding in findings}
    faults = 0
    for file, like in files.items():
        source = audited.sources.get(like.source or "")
        encoding = encoding_of(like.path, source.encoding if source else None) or "utf-8"
        mended = mend(file, encoding, like, audited.settings, dialects(audited.dialects.get(like.source or "")))
        faults += mended.faults
        if write:
            write_atomically(file, mended.data)
        elif is_terminal():
            say(mended.diff(audited.place(like)).replace("\r\n", "\n").removesuffix("\n"))
        else:  # With the file's own line ends, so that the patch applies.
            sys.stdout.buffer.write(mended.diff(audited.place(like)).encode())
    note(f"{'Mended' if write else '--fix would mend'} {counted(faults, 'fault')} in {counted(len(files), 'file')}.")
    return bool(faults)

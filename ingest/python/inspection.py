"""Completes a harvest with what only importing shows. This is the one place where a source's code runs."""

import re
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from ingest.python.docstrings.reader import Described, Docstring, read_docstring
from ingest.python.signatures import says_nothing
from ingest.runner import Runner
from kb.code.signatures import parse_signature
from kb.config.model import Source
from kb.errors import Unreadable
from kb.model.records import Draft, Kind, Origin, Problem, Reading, Signature

TIME_LIMIT = 120  # Seconds.
_PROBE = Path(__file__).with_name("probe.py")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # It would make each build differ from the last.
_RECEIVER = re.compile(r"^\((?:self|cls)(?:, /)?(?:, |(?=\)))")


@dataclass(frozen=True, slots=True)
class _Found:
    names: tuple[str, ...]
    own_name: str
    type: str
    native: bool
    docstring: str | None
    signature: str | None  # What follows the name.
    bases: tuple[str, ...]


def inspect_package(source: Source, python: str, reading: Reading, runner: Runner) -> Reading:
    package = source.package or source.name
    try:
        found = _probe(
            package, python, [draft.name for draft in reading.drafts if draft.type == "module" and draft.name]
        )
    except Unreadable as error:
        message = f'importing {package} {error}. Only its Python files were read. Mend it, or remove "inspect".'
        return replace(reading, problems=(*reading.problems, Problem(package, None, message)))

    drafts = list(reading.drafts)
    known = {(name, d.type == "module"): at for at, d in enumerate(drafts) for name in (*d.aliases, d.name)}
    matched: dict[int, _Found] = {}
    for item in found:
        places = [known[key] for name in item.names if (key := (name, item.type == "module")) in known]
        if not places:
            places = [len(drafts)]
            drafts.append(_new_draft(item, package))
        fresh = tuple(name for name in item.names if (name, item.type == "module") not in known)
        first = drafts[places[0]]
        drafts[places[0]] = replace(first, aliases=first.aliases + tuple(name for name in fresh if name != first.name))
        matched.update(dict.fromkeys(places, item))

    docstrings = {}
    for at, item in matched.items():
        # What was attached to a binary's object may have been put together from parts that only importing shows.
        if item.docstring and (drafts[at].native or not drafts[at].text):
            place = drafts[at].text or drafts[at]
            docstrings[at] = Docstring(item.docstring, place.path, place.line, () if item.type == "module" else None)
    read = runner.map(f"Reading {source.name}'s imported docstrings", read_docstring, list(docstrings.values()))
    described = dict(zip(docstrings, read, strict=True))
    for at, item in matched.items():
        drafts[at] = _completed(drafts[at], item, described.get(at, Described()))
    return replace(reading, drafts=tuple(drafts))


def _probe(package: str, python: str, modules: list[str]) -> list[_Found]:
    with tempfile.TemporaryDirectory(prefix="kb-inspect-", ignore_cleanup_errors=True) as folder:
        output, errors = Path(folder, "found.json"), Path(folder, "errors.txt")
        request = msgspec.json.encode({"package": package, "modules": modules, "output": str(output)})
        # With -c in an empty folder, no file of kb's or the project's can shadow a module. A file takes the errors,
        # since a pipe would stay open for as long as any process that the package started.
        command = [python, "-B", "-c", _PROBE.read_text("utf-8")]
        try:
            with errors.open("wb") as log:
                done = subprocess.run(
                    command, input=request, stdout=subprocess.DEVNULL, stderr=log, cwd=folder, timeout=TIME_LIMIT
                )
        except subprocess.TimeoutExpired as error:
            raise Unreadable(f"took more than {TIME_LIMIT} seconds") from error
        except OSError as error:
            raise Unreadable(f"failed, since {python} does not start: {error.strerror}") from error
        if done.returncode or not output.exists():
            last = errors.read_text("utf-8", "replace").strip().rpartition("\n")[2][:300]
            raise Unreadable(f"failed with exit status {done.returncode}" + (f" ({last})" if last else ""))
        return msgspec.json.decode(output.read_bytes(), type=list[_Found])


def _new_draft(item: _Found, package: str) -> Draft:
    name = min(item.names, key=lambda name: (name.count("."), not name.endswith(f".{item.own_name}"), name))
    bases = tuple(base.removeprefix("builtins.") for base in item.bases)
    return Draft(Kind.API, name, name, package, 1, type=item.type, native=item.native, bases=bases)


def _completed(draft: Draft, item: _Found, described: Described) -> Draft:
    is_vague = draft.type is None or (draft.type == "attribute" and item.type in ("function", "class"))
    signatures = () if is_vague and draft.type else draft.signatures
    if item.signature and all(says_nothing(s) or s.origin is not Origin.CODE for s in signatures):
        text = f"{draft.name}{_RECEIVER.sub('(', _ADDRESS.sub('', item.signature))}"
        found = Signature(text, Origin.CODE) if item.type == "attribute" else parse_signature(text, Origin.CODE)
        signatures = signatures if says_nothing(found) else (found, *signatures)
    return replace(
        draft,
        text=described.text or draft.text,
        signatures=tuple(dict.fromkeys((*signatures, *described.signatures))),
        type=item.type if is_vague else draft.type,
        native=item.native if is_vague else draft.native,
    )

"""Getting a model from the Hugging Face hub or a folder, once, and keeping it ready to run."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.meaning.prepared import Model

Progress = Callable[[str, int, int], None]  # A label, how many are done, and of how many.

_EXTRA = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "safetensors", "tokenizers")
_SETTINGS = ("config.json", "tokenizer.json", "1_Pooling/config.json", "config_sentence_transformers.json")
_SAFETENSORS = "model.safetensors"
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_PREPARATION = 1  # Rises when the same files would give other vectors, so that all is prepared and embedded again.


def get_model(name: str, project: Path, progress: Progress | None = None, *, download: bool = True) -> Model:
    """The model in a folder, which may be relative to the project's, or else the one of that name on the hub."""
    if missing := [module for module in _EXTRA if not find_spec(module)]:
        raise KbError(f'search by meaning needs {missing[0]}. Install it with `pip install "docs-kb[meaning]"`.')
    from huggingface_hub.constants import HF_ASSETS_CACHE

    folder = project / Path(name).expanduser()
    is_folder = folder.is_dir()
    if not is_folder and (name.startswith((".", "~")) or Path(name).is_absolute()):
        raise KbError(f'the model\'s folder "{name}" does not exist. Correct `meaning` in kb.yaml.')
    key = repr((_PREPARATION, _stamps(folder) if is_folder else name))
    ready = Path(HF_ASSETS_CACHE, "kb", hashlib.sha256(key.encode()).hexdigest()[:16])
    try:
        if not ready.is_dir():
            files: Path | None = folder
            if not is_folder:
                files = _downloaded(name, progress or (lambda *_: None)) if download else _cached(name)
            if not files:
                raise KbError(f'the model "{name}" is not on this machine. `kb meaning` downloads it.')
            _prepare(name, files, ready)
        return Model(**json.loads((ready / "model.json").read_bytes()) | {"name": name, "folder": str(ready)})
    except (OSError, ValueError) as error:
        raise KbError(
            f'cannot keep the model "{name}" in {ready}: {error}. Check that folder, or delete it.'
        ) from error


def _stamps(folder: Path) -> list[object]:
    files = [file for name in (*_SETTINGS, _SAFETENSORS, *_GRAPHS) if (file := folder.resolve() / name).is_file()]
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _weights(name: str, folder: Path, has: Callable[[str], bool]) -> list[str]:
    """The files to run, of those that the model has."""
    from kb.meaning.bert import is_convertible

    if has("tokenizer.json"):
        if has(_SAFETENSORS) and is_convertible(_settings(name, folder / "config.json")):
            return [_SAFETENSORS]
        for graph in filter(has, _GRAPHS):
            return [graph, *filter(has, [f"{graph}_data"])]
    needed = "tokenizer.json, and either model.onnx or a BERT model's model.safetensors"
    raise KbError(f'kb cannot run the model "{name}": it needs {needed}. Choose another for `meaning` in kb.yaml.')


def _weights_in(name: str, folder: Path) -> list[str]:
    return _weights(name, folder, lambda file: (folder / file).is_file())


def _downloaded(name: str, progress: Progress) -> Path:
    """Download only the files that kb runs, since a repository often has its weights in five formats."""
    from huggingface_hub import HfApi, constants, hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(f"Downloading {name} (MB)", int(self.n / 1e6), int((self.total or 0) / 1e6))

    try:
        repository = HfApi().model_info(name, timeout=constants.HF_HUB_ETAG_TIMEOUT)  # The files have limits already.
        files = {file.rfilename for file in repository.siblings or ()}

        def fetch(file: str) -> Path:
            return Path(hf_hub_download(name, file, revision=repository.sha, tqdm_class=Bar))

        folders = [fetch(file).parents[file.count("/")] for file in _SETTINGS if file in files] or [Path(os.devnull)]
        for file in _weights(name, folders[0], files.__contains__):
            fetch(file)
    except KbError:
        raise
    except Exception as error:  # The client raises its own errors, its HTTP library's and the system's.
        if folder := _cached(name):
            return folder
        way_out = "Check the name and the network, or set `meaning` in kb.yaml to a model's folder."
        raise KbError(f'cannot download the model "{name}": {_first_line(error)}. {way_out}') from error
    return folders[0]


def _cached(name: str) -> Path | None:
    """The newest copy in the hub's cache that has what kb runs, whichever program downloaded it.

    The hub's client cannot find kb's own: it needs the ref `main`, which a download by commit does not write."""
    from huggingface_hub.constants import HF_HUB_CACHE

    copies = Path(HF_HUB_CACHE, "--".join(["models", *name.split("/")])).glob("snapshots/*")
    for folder in sorted(copies, key=os.path.getmtime, reverse=True):
        with suppress(KbError):
            _weights_in(name, folder)
            return folder
    return None


def _prepare(name: str, folder: Path, ready: Path) -> None:
    """Make the folder `ready`. It appears whole or not at all, and only for a model that runs."""
    from kb.meaning.bert import convert
    from kb.meaning.encoder import Encoder

    weights = _weights_in(name, folder)
    digest = hashlib.sha256(bytes([_PREPARATION]))
    for path in filter(Path.is_file, (folder / file for file in (*_SETTINGS, *weights))):
        with path.open("rb") as opened:
            digest.update(hashlib.file_digest(opened, "sha256").digest())
    pooling, usage = (_settings(name, folder / file) for file in _SETTINGS[2:])
    prompts = usage.get("prompts") or {}
    ready.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ready.parent) as scratch:
        made = Path(scratch, "model")
        made.mkdir()
        first_token = bool(pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls")
        text_prompt = prompts.get("document") or prompts.get("passage") or ""
        model = Model(name, str(made), digest.hexdigest()[:32], first_token, prompts.get("query") or "", text_prompt)
        shutil.copyfile(folder / "tokenizer.json", made / "tokenizer.json")
        try:
            if weights == [_SAFETENSORS]:
                convert(folder, made / "model.onnx")
            else:
                for file, copy in zip(weights, ["model.onnx", Path(weights[-1]).name], strict=False):
                    shutil.copyfile(folder / file, made / copy)
            Encoder(model).query("a test")
        except (KbError, OSError):
            raise
        except Exception as error:  # Each of the libraries has errors of its own.
            raise KbError(f'kb cannot run the model "{name}": {_first_line(error)}. Choose another.') from error
        (made / "model.json").write_text(json.dumps(asdict(model)), "utf-8")
        if not ready.is_dir():  # Another kb may have been quicker.
            made.rename(ready)


def _settings(name: str, path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise KbError(f'kb cannot run the model "{name}": {path} is broken ({error}). Get it again.') from error


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")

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

from kb.errors import INSTALL_EXTRA, KbError
from kb.meaning.prepared import Model, Usage, is_setting, refusal, settings, usage_of

Progress = Callable[[str, int, int], None]  # A label, how many are done, and of how many.

_EXTRA = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "safetensors", "tokenizers")
_SAFETENSORS = "model.safetensors"
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_FORMAT_2_FILES = ("config.json", "tokenizer.json", "1_Pooling/config.json", "config_sentence_transformers.json")
_PREPARATION = 2  # Rises when the same files would give other vectors, so that all is prepared and embedded again.


def get_model(name: str, project: Path, progress: Progress | None = None, *, download: bool = True) -> Model:
    """The model in a folder, which may be relative to the project's, or else NAME or NAME@REVISION on the hub."""
    if missing := [module for module in _EXTRA if not find_spec(module)]:
        raise KbError(f"search by meaning needs {missing[0]}. {INSTALL_EXTRA.format('meaning')}.")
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
        kept = json.loads((ready / "model.json").read_bytes())
        return Model(name, str(ready), kept["digest"], Usage(**kept["usage"]), kept.get("format_2_digest"))
    except (OSError, ValueError) as error:
        raise KbError(
            f'cannot keep the model "{name}" in {ready}: {error}. Check that folder, or delete it.'
        ) from error


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in (*folder.glob("*"), *folder.glob("[!.]*/*")))


def _stamps(folder: Path) -> list[object]:
    files = filter(Path.is_file, (folder.resolve() / name for name in _files(folder)))
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _weights(name: str, folder: Path, files: list[str]) -> str:
    """The file to run, of those that the model has. `folder` has its settings at least."""
    from kb.meaning.bert import is_convertible

    usage_of(name, folder)
    if "tokenizer.json" in files:
        if _SAFETENSORS in files and is_convertible(settings(name, folder / "config.json")):
            return _SAFETENSORS
        for graph in filter(files.__contains__, _GRAPHS):
            return graph
    raise refusal(name, "it needs tokenizer.json, and either model.onnx or a BERT model's model.safetensors")


def _data_files(name: str, folder: Path, file: str) -> list[str]:
    """The files beside a graph in which it says that its weights are."""
    import onnx

    tensors: list[Any] = []
    with suppress(Exception):  # ONNX Runtime says what is wrong with a graph, when it loads it.
        tensors += onnx.load(folder / file, load_external_data=False).graph.initializer if file in _GRAPHS else ()
    places = {pair.value for tensor in tensors for pair in tensor.external_data if pair.key == "location"}
    if any(Path(place).name != place for place in places):
        raise refusal(name, "its weights are not in the folder of its graph")
    return [Path(file).with_name(place).as_posix() for place in sorted(places)]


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

    repository, _, revision = name.partition("@")
    try:
        # The files have time limits already.
        found = HfApi().model_info(repository, revision=revision or None, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        files = [file.rfilename for file in found.siblings or ()]

        def fetch(file: str) -> Path:
            return Path(hf_hub_download(repository, file, revision=found.sha, tqdm_class=Bar))

        folders = [fetch(file).parents[file.count("/")] for file in files if is_setting(file)] or [Path(os.devnull)]
        fetch(weights := _weights(name, folders[0], files))
        for file in _data_files(name, folders[0], weights):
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

    repository, _, revision = name.partition("@")
    cache = Path(HF_HUB_CACHE, "--".join(["models", *repository.split("/")]))
    commit = ref.read_text("ascii") if (ref := cache / "refs" / revision).is_file() else revision
    copies = (folder for folder in cache.glob("snapshots/*") if folder.name.startswith(commit))
    for folder in sorted(copies, key=os.path.getmtime, reverse=True):
        if (folder / "1_Pooling").is_dir() and not (folder / "modules.json").is_file():
            continue  # An older kb downloaded only some of the settings.
        with suppress(KbError):
            _weights(name, folder, _files(folder))
            return folder
    return None


def _prepare(name: str, folder: Path, ready: Path) -> None:
    """Make the folder `ready`. It appears whole or not at all, and only for a model that runs."""
    from kb.meaning.bert import convert
    from kb.meaning.encoder import Encoder

    weights = _weights(name, folder, _files(folder))
    usage, data = usage_of(name, folder), _data_files(name, folder, weights)
    digest = _digest(repr((_PREPARATION, usage)).encode(), folder, ("config.json", "tokenizer.json", weights, *data))
    earlier = _digest(b"\x01", folder, (*_FORMAT_2_FILES, weights, *data)) if usage.pooling in ("cls", "mean") else None
    ready.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ready.parent) as scratch:
        made = Path(scratch, "model")
        made.mkdir()
        model = Model(name, str(made), digest, usage, earlier)
        for file in filter(Path.is_file, (folder / file for file in ("tokenizer.json", *data))):
            shutil.copyfile(file, made / file.name)
        try:
            if weights == _SAFETENSORS:
                convert(folder, made / "model.onnx")
            else:
                shutil.copyfile(folder / weights, made / "model.onnx")
            Encoder(model).query("a test")
        except (KbError, OSError):
            raise
        except Exception as error:  # Each of the libraries has errors of its own.
            raise refusal(name, _first_line(error)) from error
        (made / "model.json").write_text(json.dumps(asdict(model)), "utf-8")
        if not ready.is_dir():  # Another kb may have been quicker.
            made.rename(ready)


def _digest(start: bytes, folder: Path, files: tuple[str, ...]) -> str:
    digest = hashlib.sha256(start)
    for path in filter(Path.is_file, (folder / file for file in files)):
        with path.open("rb") as opened:
            digest.update(hashlib.file_digest(opened, "sha256").digest())
    return digest.hexdigest()[:32]


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")

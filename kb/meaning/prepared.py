"""How a model's authors run it, from the settings of Sentence Transformers. kb refuses what it cannot do alike."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kb.errors import KbError

_SETTINGS = ("config.json", "tokenizer_config.json", "sentence_bert_config.json", "config_sentence_transformers.json")
_POOLINGS = ("cls", "max", "mean", "lasttoken")
_E5 = re.compile(r"(?i)(?<![a-z0-9])e5-(small|base|large)(?!.*instruct)")  # Only its README gives its prefixes.


@dataclass(frozen=True, slots=True)
class Usage:
    pooling: str
    tokens: int  # The most that it reads of a text.
    query_prompt: str
    text_prompt: str
    lower_case: bool


@dataclass(frozen=True, slots=True)
class Model:
    """A model that is ready to run. `folder` has its model.onnx and tokenizer.json."""

    name: str
    folder: str
    digest: str  # Of its files. Vectors can be compared only if it is the same.
    usage: Usage
    format_2_digest: str | None = None  # By which a store of format 2 names it, if that ran it alike.

    def made(self, digest: str) -> bool:
        """Whether a store's vectors, whose model had this digest, can be compared with this model's."""
        return digest in (self.digest, self.format_2_digest)


def refusal(name: str, cause: str) -> KbError:
    return KbError(f'cannot run the model "{name}": {cause}. Choose another for `meaning` in kb.yaml.')


def is_setting(file: str) -> bool:
    return file in (*_SETTINGS, "modules.json", "tokenizer.json") or bool(re.fullmatch(r"[\w-]+/config\.json", file))


def settings(name: str, path: Path, kind: type[Any] = dict) -> Any:
    try:
        return kind(json.loads(path.read_bytes())) if path.is_file() else kind()
    except (ValueError, TypeError) as error:
        raise KbError(f'cannot run the model "{name}": {path} is broken ({error}). Get it again.') from error


def usage_of(name: str, folder: Path) -> Usage:
    try:
        return _usage(name, folder)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise refusal(name, f"its settings are not those of Sentence Transformers ({error!r})") from error


def _usage(name: str, folder: Path) -> Usage:
    config, tokenizer, reading, general = (settings(name, folder / file) for file in _SETTINGS)
    for architecture in config.get("architectures") or ():
        if re.search("Classification|QuestionAnswering", architecture):
            raise refusal(name, f"it is a cross-encoder or a classifier ({architecture}), and no embedding model")
    prompts = general.get("prompts") or {}
    default = prompts.get(general.get("default_prompt_name")) or ""
    query = prompts.get("query") or default
    text = prompts.get("document") or prompts.get("passage") or prompts.get("corpus") or default
    if not (query or text) and _E5.search(f"{Path(name).name} {config.get('_name_or_path')}"):
        query, text = "query: ", "passage: "
    limits = (tokenizer.get("model_max_length"), config.get("max_position_embeddings"))
    tokens = reading.get("max_seq_length") or min(filter(None, limits), default=512)
    pooling = _pooling(name, folder, has_prompt=bool(query or text))
    return Usage(pooling, int(min(tokens, 8192)), query, text, bool(reading.get("do_lower_case")))


def _pooling(name: str, folder: Path, *, has_prompt: bool) -> str:
    place = "1_Pooling"
    for module in settings(name, folder / "modules.json", list):
        kind, path = module["type"].rpartition(".")[2], module.get("path") or ""
        if kind == "Pooling":
            place = path
        elif kind != "Normalize" and (kind != "Transformer" or path):
            raise refusal(name, f"it has a {kind} module{path and f' in {path}'}, which kb does not implement")
    given = settings(name, folder / place / "config.json")
    flags = (re.fullmatch("pooling_mode_(.+?)(_tokens?)?", key) for key in given if given[key])  # In older settings.
    modes = given.get("pooling_mode") or [flag[1] for flag in flags if flag]
    pooling = modes if isinstance(modes, str) else " and ".join(modes) or "mean"
    if pooling not in _POOLINGS:
        raise refusal(name, f"its pooling is {pooling}, and kb implements one of {', '.join(_POOLINGS)}")
    if has_prompt and given.get("include_prompt") is False:
        raise refusal(name, "its pooling leaves out the prompt (include_prompt), which kb does not implement")
    return pooling

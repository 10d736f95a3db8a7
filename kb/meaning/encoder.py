"""Running a model. Texts go through it one at a time, so a vector never depends on what was embedded beside it."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from kb.errors import KbError
from kb.meaning.prepared import Model, refusal

Vector = NDArray[np.float32]  # Of length 1, so that a product of two is their cosine.

_INPUTS: dict[str, Callable[[NDArray[np.int64]], NDArray[np.int64]]] = {
    "input_ids": np.asarray,
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
    "position_ids": lambda ids: np.arange(ids.size, dtype=np.int64)[None],
}


class Encoder:
    """Turns texts into vectors. Threads may share one."""

    def __init__(self, model: Model) -> None:
        self.model = model
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # Errors are raised too.
        try:
            graph = str(Path(model.folder, "model.onnx"))
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(Path(model.folder, "tokenizer.json")))
            tokenizer.padding, tokenizer.truncation = None, Truncation(model.usage.tokens)
            self._tokenizer = tokenizer.compile()
        except Exception as error:  # Neither library has a common class for its errors.
            raise KbError(f'cannot load the model "{model.name}": {error}. Get it again.') from error
        self._inputs = [given.name for given in self._session.get_inputs()]
        if unknown := [name for name in self._inputs if name not in _INPUTS]:
            raise refusal(model.name, f"its graph takes {unknown[0]}, which kb does not provide")

    def query(self, text: str) -> Vector:
        return self._vector(self.model.usage.query_prompt + text)

    def texts(self, texts: Iterable[str]) -> Iterator[Vector]:
        """The vector of each text, in order. They are computed on every core."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        pool = ThreadPoolExecutor(cores)
        try:
            yield from pool.map(self._vector, (self.model.usage.text_prompt + text for text in texts))
        finally:
            pool.shutdown(cancel_futures=True)

    def _vector(self, text: str) -> Vector:
        usage = self.model.usage
        ids = np.array([list(self._tokenizer.encode(text.lower() if usage.lower_case else text).ids) or [0]], np.int64)
        states = self._session.run(None, {name: _INPUTS[name](ids) for name in self._inputs})[0][0]
        if states.ndim == 2:  # Otherwise the graph has pooled them itself.
            pooled = {"cls": states[0], "max": states.max(0), "mean": states.mean(0), "lasttoken": states[-1]}
            states = pooled[usage.pooling]
        vector: Vector = (states / (np.linalg.norm(states) or 1)).astype(np.float32)
        return vector

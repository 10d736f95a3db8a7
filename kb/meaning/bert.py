"""A BERT model's safetensors as an ONNX graph with 8-bit weights, so that it runs fast and without PyTorch.

Most sentence embedding models are published only in this form. The graph takes one text at a time, so it needs no mask.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_FUSED = "com.microsoft"  # ONNX Runtime's own operators, each of which does several steps at once.


def is_convertible(config: dict[str, Any]) -> bool:
    shape = (config.get("model_type"), config.get("hidden_act"), config.get("position_embedding_type", "absolute"))
    return shape == ("bert", "gelu", "absolute")


def convert(folder: Path, target: Path) -> None:
    """Write the graph. Its weights go in a file beside `target`, which ONNX Runtime maps and does not read whole."""
    config = json.loads((folder / "config.json").read_bytes())
    weights = {  # Older checkpoints have gamma and beta.
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): value
        for name, value in load_file(folder / "model.safetensors").items()
    }
    graph = _Graph(weights, config["layer_norm_eps"])
    state = graph.embeddings("input_ids")
    for number in range(config["num_hidden_layers"]):
        state = graph.layer(state, f"encoder.layer.{number}", config["num_attention_heads"])
    ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
    states = helper.make_tensor_value_info(state, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", [ids], [states], graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
    )
    onnx.save(model, target, save_as_external_data=True, location=f"{target.name}_data")


class _Graph:
    """A graph being built. Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: dict[str, NDArray[Any]], epsilon: float) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights, self._epsilon = weights, epsilon

    def embeddings(self, ids: str) -> str:
        table, scales = _quantised(self._get("embeddings.word_embeddings.weight"), 127)
        words = self._node("Cast", self._node("Gather", table, ids), to=TensorProto.FLOAT)
        words = self._node("Mul", words, self._node("Gather", scales[:, None], ids))
        places = self._get("embeddings.position_embeddings.weight")
        places = places + self._get("embeddings.token_type_embeddings.weight")[0]
        length = self._node("Shape", ids, start=1)
        places_used = self._node("Slice", places[None], np.array([0], np.int64), length, np.array([1], np.int64))
        return self._normalised(words, places_used, "embeddings")

    def layer(self, state: str, name: str, heads: int) -> str:
        asked = [self._linear(state, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self._node("MultiHeadAttention", *asked, domain=_FUSED, num_heads=heads)
        attended = self._linear(attended, f"{name}.attention.output.dense")
        state = self._normalised(attended, state, f"{name}.attention.output")
        inner = self._node("Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._normalised(self._linear(inner, f"{name}.output.dense"), state, f"{name}.output")

    def _linear(self, state: str, name: str) -> str:
        # With all 8 bits, the sums overflow on x86 processors that lack VNNI.
        matrix, scales = _quantised(self._get(f"{name}.weight"), 63)
        given = (state, np.ascontiguousarray(matrix.T), scales, "", self._get(f"{name}.bias"))
        return self._node("DynamicQuantizeMatMul", *given, domain=_FUSED)

    def _normalised(self, state: str, skipped: str, name: str) -> str:
        given = (self._get(f"{name}.LayerNorm.weight"), self._get(f"{name}.LayerNorm.bias"))
        return self._node("LayerNormalization", self._node("Add", state, skipped), *given, epsilon=self._epsilon)

    def _get(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32, copy=False)

    def _node(self, operator: str, *given: str | NDArray[Any], **attributes: Any) -> str:
        inputs = [value if isinstance(value, str) else self._constant(value) for value in given]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def _quantised(rows: NDArray[np.float32], most: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rows as whole numbers, and the scale of each row."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-9) / np.float32(most)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales

"""A model small enough to make in a test: it knows a few ideas, each by several words."""

import json

import pytest

IDEAS = ["boil kettle heat warm 烧", "sand dust beach", "sleep pause wait delay", "cat kitten"]


def write_tokenizer(folder, words):
    model = {"type": "WordLevel", "unk_token": "?", "vocab": {word: n for n, word in enumerate(["?", *words])}}
    steps = {"normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "BertPreTokenizer"}}
    rest = dict.fromkeys(["truncation", "padding", "post_processor", "decoder"]) | {"added_tokens": []}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tokenizer.json").write_text(json.dumps({"version": "1.0", "model": model, **steps, **rest}))


@pytest.fixture
def tokenizer_in():
    return write_tokenizer


@pytest.fixture
def model_in(tmp_path, monkeypatch):
    """Writes the model into a folder. What kb prepares of any model goes into this test's own cache."""
    onnx, np = pytest.importorskip("onnx"), pytest.importorskip("numpy")
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))

    def write(folder, ideas=IDEAS):
        words = {word: number for number, idea in enumerate(ideas) for word in idea.split()}
        write_tokenizer(folder, words)
        table = np.vstack([np.zeros(len(ideas)), np.eye(len(ideas))[list(words.values())]]).astype(np.float32)
        graph = onnx.helper.make_graph(
            [onnx.helper.make_node("Gather", ["table", "input_ids"], ["states"])],
            "ideas",
            [onnx.helper.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, ["texts", "tokens"])],
            [onnx.helper.make_tensor_value_info("states", onnx.TensorProto.FLOAT, ["texts", "tokens", len(ideas)])],
            [onnx.numpy_helper.from_array(table, "table")],
        )
        model = onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 17)])
        onnx.save(model, folder / "model.onnx")
        return folder

    return write

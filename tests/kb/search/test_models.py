"""Getting a model from a hub, and running one that has only safetensors."""

import hashlib
import json
import math
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kb.errors import KbError
from kb.ingest.embedding import ENGLISH
from kb.meaning.models import get_model

np = pytest.importorskip("numpy")
WORDS, WIDTH, INNER, HEADS = ["a", "b", "c", "d"], 16, 32, 2


def random_bert(layers):
    chance = np.random.default_rng(1)
    shapes = {"word_embeddings": len(WORDS) + 1, "position_embeddings": 80, "token_type_embeddings": 2}
    weights = {f"embeddings.{name}.weight": chance.normal(size=(rows, WIDTH)) for name, rows in shapes.items()}
    parts = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        parts |= {f"{layer}.attention.{name}": (WIDTH, WIDTH) for name in ("self.query", "self.key", "self.value")}
        parts |= {f"{layer}.attention.output.dense": (WIDTH, WIDTH), f"{layer}.attention.output.LayerNorm": (WIDTH,)}
        parts |= {f"{layer}.intermediate.dense": (INNER, WIDTH), f"{layer}.output.dense": (WIDTH, INNER)}
        parts |= {f"{layer}.output.LayerNorm": (WIDTH,)}
    for name, shape in parts.items():
        weights[f"{name}.weight"] = chance.normal(len(shape) == 1, 0.3, shape)
        weights[f"{name}.bias"] = chance.normal(0, 0.3, shape[0])
    return {name: value.astype(np.float32) for name, value in weights.items()}


def bert_states(weights, ids, layers):
    """As the paper has it, in full precision."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normal(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, place, kind = (weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    x = normal(word[ids] + place[: len(ids)] + kind[0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        asked = (linear(x, f"{layer}.attention.self.{name}") for name in ("query", "key", "value"))
        query, key, value = (part.reshape(len(ids), HEADS, -1).swapaxes(0, 1) for part in asked)
        odds = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(WIDTH / HEADS))
        attended = (odds / odds.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(len(ids), WIDTH)
        x = normal(x + linear(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = normal(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x


@pytest.fixture
def bert_in(model_in, tokenizer_in):
    """Writes a model with some files of settings, and returns its weights."""
    from safetensors.numpy import save_file

    def write(folder, files, renamed=str):
        tokenizer_in(folder, WORDS)
        save_file({renamed(name): value for name, value in random_bert(2).items()}, folder / "model.safetensors")
        config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "layer_norm_eps": 1e-12}
        config |= {"num_hidden_layers": 2, "num_attention_heads": HEADS, "max_position_embeddings": 80}
        for name, values in (files | {"config.json": config | files.get("config.json", {})}).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(json.dumps(values))
        return random_bert(2)

    return write


def vector_of(folder, text):
    from kb.meaning.encoder import Encoder

    return Encoder(get_model(folder.name, folder.parent)).query(text)


def cosine(vector, other):
    return vector @ other / np.linalg.norm(other)


def modules(*more):
    parts = [("Transformer", ""), ("Pooling", "pool"), *more]
    return {"modules.json": [{"type": f"sentence_transformers.models.{kind}", "path": path} for kind, path in parts]}


@pytest.mark.parametrize(
    ("pooling", "pooled"),
    [
        ({}, lambda states: states.mean(0)),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda states: states[0]),
        ({"pooling_mode_max_tokens": True}, lambda states: states.max(0)),
        ({"pooling_mode": "lasttoken"}, lambda states: states[-1]),
    ],
)
def test_safetensors_give_the_vectors_of_their_model(tmp_path, bert_in, pooling, pooled):
    files = {"config_sentence_transformers.json": {"prompts": {"query": "d "}}, "pool/config.json": pooling}
    weights = bert_in(tmp_path / "bert", files | modules(("Normalize", "2_Normalize")))
    assert cosine(vector_of(tmp_path / "bert", "c a b a"), pooled(bert_states(weights, [4, 3, 1, 2, 1], 2))) > 0.995


@pytest.mark.parametrize(("files", "read"), [({}, 80), ({"sentence_bert_config.json": {"max_seq_length": 3}}, 3)])
def test_a_model_with_old_names_is_read_to_its_own_limit(tmp_path, bert_in, files, read):
    def old(name):
        return name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")

    weights, ids = bert_in(tmp_path / "bert", files, old), [1] * 2 + [2] * 62 + [3] * 30
    vector = vector_of(tmp_path / "bert", " ".join(WORDS[number - 1] for number in ids))
    assert cosine(vector, bert_states(weights, ids[:read], 2).mean(0)) > 0.998


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (modules(("Dense", "2_Dense")), "a Dense module in 2_Dense"),
        ({"modules.json": ["Pooling"]}, "its settings are not"),
        ({"1_Pooling/config.json": {"pooling_mode_weightedmean_tokens": True}}, "pooling is weightedmean"),
        ({"1_Pooling/config.json": {"pooling_mode": ["cls", "mean"]}}, "pooling is cls and mean"),
        ({"1_Pooling/config.json": {"include_prompt": False}}, "include_prompt"),
        ({"config.json": {"architectures": ["BertForSequenceClassification"]}}, "a cross-encoder"),
    ],
)
def test_what_kb_does_not_implement_is_refused(tmp_path, bert_in, files, cause):
    bert_in(tmp_path / "e5-small-v2", files)
    with pytest.raises(KbError, match=cause):
        get_model("e5-small-v2", tmp_path)


def test_e5_has_its_prefixes(tmp_path, bert_in):
    bert_in(tmp_path / "multilingual-e5-base", {})
    usage = get_model("multilingual-e5-base", tmp_path).usage
    assert (usage.query_prompt, usage.text_prompt) == ("query: ", "passage: ")


@pytest.mark.parametrize("given", ["position_ids", "pixel_values"])
def test_a_graph_gets_its_inputs_and_its_data_file(tmp_path, model_in, given):
    import onnx

    path = model_in(tmp_path / "graph") / "model.onnx"
    model = onnx.load(path)
    model.graph.input[0].name = model.graph.node[0].input[1] = given
    onnx.save(model, path, save_as_external_data=True, location="weights.data", size_threshold=0)
    if given == "position_ids":
        assert vector_of(path.parent, "cat cat").tolist() == [1, 0, 0, 0]  # The rows 0 and 1 of its table.
    else:
        with pytest.raises(KbError, match="its graph takes pixel_values"):
            vector_of(path.parent, "cat cat")


def test_the_default_model_knows_a_paraphrase(workspace, model_in):
    workspace.configure(meaning=True)
    pages = {"a.md": "# Pausing\n\nSuspend execution for some seconds.", "b.md": "# Fruit\n\nApples grow on trees."}
    base = workspace.build(pages)
    assert [hit.path for hit in base.search("make my program wait a while").hits] == ["a.md"]
    assert base.model() == ENGLISH


@pytest.fixture
def hub(tmp_path, model_in):
    """A server with the one model small/ideas. It refuses the files in its `withheld`."""
    folder, commit = model_in(tmp_path / "hub"), "c" * 40
    (folder / "pytorch_model.bin").write_text("never needed")

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            server.requests.append(self.path)

        def do_GET(self):
            if server.is_silent:
                self.rfile.read()  # Until the client gives up.
                return
            name = self.path.partition("?")[0].rpartition("/")[2]
            files = [{"rfilename": file.name} for file in folder.iterdir()]
            listing = json.dumps({"id": "small/ideas", "sha": commit, "siblings": files}).encode()
            body = (folder / name).read_bytes() if (folder / name).exists() else listing
            self.send_response(403 if name in server.withheld else 200)
            digest = hashlib.sha256(body).hexdigest()
            for header in {"Content-Length": len(body), "ETag": f'"{digest}"', "X-Repo-Commit": commit}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.withheld, server.is_silent = [], set(), False
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_model_is_downloaded_once_and_a_failure_changes_nothing(workspace, hub, tmp_path):
    def run(*arguments, project=workspace.folder, machine="one"):
        place = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path / machine)}
        command = [sys.executable, "-m", "kb", "--project", project, *arguments]
        return subprocess.run(command, env=os.environ | place, capture_output=True, encoding="utf-8")

    workspace.build({"tea.md": "# Tea\n\nA kettle."}).close()
    files = (workspace.project.config, workspace.project.store)
    before = [file.read_bytes() for file in files]
    hub.withheld.add("model.onnx")
    failed = run("meaning", "small/ideas")
    assert (failed.returncode, 'cannot download the model "small/ideas"' in failed.stderr) == (2, True)
    assert [file.read_bytes() for file in files] == before

    hub.withheld.clear()
    assert (done := run("meaning", "small/ideas")).returncode == 0, done.stderr
    assert not any("pytorch" in path for path in hub.requests)
    hub.requests.clear()
    workspace.write({"shore.md": "# Shore\n\nSome sand."})
    assert run("build").returncode == 0
    assert "shore.md" in run("search", "on the beach").stdout
    elsewhere = {"project": workspace.project.store, "machine": "two"}
    assert "`kb meaning` downloads it" in run("search", "on the beach", **elsewhere).stderr
    assert hub.requests == []

    workspace.project.config.unlink()
    assert run("meaning", **elsewhere).returncode == 0
    assert "shore.md" in run("search", "on the beach", **elsewhere).stdout


def test_a_hub_that_never_answers_is_given_up_for_the_downloaded_copy(hub, tmp_path, monkeypatch):
    address = f"http://127.0.0.1:{hub.server_port}"
    settings = {"ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_HUB_OFFLINE": False}
    settings["HUGGINGFACE_CO_URL_TEMPLATE"] = address + "/{repo_id}/resolve/{revision}/{filename}"
    for name, value in settings.items():
        monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
    first = get_model("small/ideas", tmp_path)
    pinned = get_model("small/ideas@cccccccc", tmp_path)
    assert (pinned.digest, any("/revision/cccccccc" in path for path in hub.requests)) == (first.digest, True)
    hub.is_silent = True
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 0.2)
    for download in (True, False):
        shutil.rmtree(tmp_path / "assets")
        assert get_model("small/ideas", tmp_path, download=download) == first
    assert get_model("small/ideas@cccccccc", tmp_path) == pinned
    for other in ("small/other", "small/ideas@dddddddd"):
        with pytest.raises(KbError, match="cannot download"):
            get_model(other, tmp_path)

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


@pytest.mark.parametrize("first_token", [False, True])
def test_safetensors_give_the_vectors_of_their_model(tmp_path, model_in, tokenizer_in, first_token):
    from safetensors.numpy import save_file

    from kb.meaning.encoder import Encoder

    folder, weights = tmp_path / "bert", random_bert(2)
    tokenizer_in(folder, WORDS)
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 2, "num_attention_heads": HEADS}))
    (folder / "config_sentence_transformers.json").write_text('{"prompts": {"query": "d "}}')
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": first_token}))
    states = bert_states(weights, [4, 3, 1, 2, 1], 2)
    expected = states[0] if first_token else states.mean(0)
    assert Encoder(get_model("bert", tmp_path)).query("c a b a") @ expected / np.linalg.norm(expected) > 0.998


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
    hub.is_silent = True
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 0.2)
    for download in (True, False):
        shutil.rmtree(tmp_path / "assets")
        assert get_model("small/ideas", tmp_path, download=download) == first
    with pytest.raises(KbError, match="cannot download"):
        get_model("small/other", tmp_path)

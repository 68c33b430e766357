"""A real llama.cpp server on loopback. The hub's models are safetensors, so it is given a converted one."""

import json
import shutil
import subprocess
from contextlib import contextmanager, suppress

import gguf
import httpx2
from safetensors import safe_open

from tests.jobs.servers import free_port
from tests.live_site import wait_for

LLAMA_SERVER = shutil.which("llama-server")


def write_gguf(folder, path, architecture=gguf.MODEL_ARCH.LLAMA, splitter="smollm"):
    """For SmolLM models. `splitter` is llama.cpp's name for how their tokenizer splits a text."""
    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids := tokenizer["model"]["vocab"] | added, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if one in added else gguf.TokenType.NORMAL for one in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for file in (safe_open(one, "pt") for one in folder.glob("*.safetensors")):
        for key in file.keys():  # noqa: SIM118
            weight = file.get_tensor(key)
            if count := heads.get(key.split(".")[-2]):  # llama.cpp rotates neighbouring channels, not halves
                weight = weight.reshape(count, 2, -1, weight.shape[1]).transpose(1, 2).reshape(weight.shape)
            weight = weight.half() if weight.ndim == 2 else weight.float()
            writer.add_tensor(names.get_name(key, try_suffixes=(".weight",)), weight.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def llama_server(model, *options):
    """Gives its address."""
    port = free_port()
    command = [LLAMA_SERVER, "--model", model, "--host", "127.0.0.1", "--port", port, "--jinja", *options]

    def is_ready():
        assert process.poll() is None, "llama-server ended"
        with suppress(httpx2.TransportError):
            return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(is_ready)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()

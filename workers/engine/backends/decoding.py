"""Beam search over several prompts at once, with one copy of the text that they share.

`generate` copies the whole prompt's keys and values for every beam at every step. Here all hypotheses lie in
one sequence, and a mask shows each its own tokens. A step then costs little more for eight than for one.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from workers.engine.backends.copy_bias import CopyBias

ATTENTION = "shared_prefix"
_ARCHITECTURES = ("granite", "llama", "mistral", "qwen2", "qwen3", "smollm3")
_CHUNK = 512  # tokens of a prompt in one pass
_SPARE = 1024  # places added when the cache grows


def can_decode(config: Any) -> bool:
    """Only for plain attention over the whole text: no sliding window."""
    kinds = getattr(config, "layer_types", None)
    is_full = set(kinds) == {"full_attention"} if kinds else not getattr(config, "sliding_window", None)
    return is_full and config.model_type in _ARCHITECTURES


class Continuation(NamedTuple):
    tokens: tuple[int, ...]
    log_probability: float  # of all its tokens


class _Live(NamedTuple):
    prompt: int
    text: Continuation
    row: int  # of the last step's logits and mask


class Decoder:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._cache: dict[int, Tensor] = {}  # by layer: keys and values, heads, places, channels
        self._shared: list[int] = []  # the tokens at the start of the cache, which a later call can reuse
        self._used = 0

    @torch.inference_mode()
    def search(
        self,
        prompts: Sequence[list[int]],
        beams: int,
        most_tokens: int,
        is_finished: Callable[[Sequence[int]], bool],
        tick: Callable[[], None] = lambda: None,
        biases: Sequence[CopyBias] = (),
    ) -> list[list[Continuation]]:
        """For each prompt, its best hypotheses by log probability per token, after that prompt's bias."""
        logits, seen = self._read(prompts, tick)
        done: list[list[Continuation]] = [[] for _ in prompts]
        live = [_Live(row, Continuation((), 0.0), row) for row in range(len(prompts))]
        for step in range(most_tokens):
            logits = logits.float()
            for row, one in enumerate(live if biases else ()):
                biases[one.prompt].add_to(logits[row], one.text.tokens)
            scores, tokens = (part.tolist() for part in logits.log_softmax(-1).topk(beams))
            options: list[list[_Live]] = [[] for _ in prompts]
            for row, (prompt, (written, total), _) in enumerate(live):
                for token, score in zip(tokens[row], scores[row], strict=True):
                    options[prompt].append(_Live(prompt, Continuation((*written, token), total + score), row))
            live = []
            for own, finished in zip(options, done, strict=True):
                own.sort(key=lambda option: -option.text.log_probability)
                for option in own[: beams - len(finished)]:
                    if is_finished(option.text.tokens) or step == most_tokens - 1:
                        finished.append(option.text)
                    else:
                        live.append(option)
            if not live:
                break
            tick()
            seen = torch.cat([seen[[one.row for one in live]], torch.eye(len(live), dtype=torch.bool)], 1)
            logits = self._run([one.text.tokens[-1] for one in live], seen, len(live))
        return [sorted(own, key=lambda one: -one.log_probability / len(one.tokens)) for own in done]

    def _read(self, prompts: Sequence[list[int]], tick: Callable[[], None]) -> tuple[Tensor, Tensor]:
        """Each prompt's next logits, and which places of the cache are its own."""
        shared = _common([prompt[:-1] for prompt in prompts])
        self._used = len(_common([shared, self._shared]))
        self._shared = shared[: self._used]
        while chunk := shared[self._used : self._used + _CHUNK]:
            tick()
            self._run(
                chunk, torch.ones(len(chunk), self._used + len(chunk), dtype=torch.bool).tril(self._used), 1
            )
            self._shared += chunk
        logits, spans = [], []
        for prompt in prompts:
            tick()
            rest, start = prompt[len(shared) :], self._used
            seen = torch.ones(len(rest), start + len(rest), dtype=torch.bool).tril(start)
            seen[:, len(shared) : start] = False
            logits.append(self._run(rest, seen, 1))
            spans.append(seen[-1])
        return torch.cat(logits), torch.nn.utils.rnn.pad_sequence(spans, batch_first=True)

    def _run(self, tokens: list[int], seen: Tensor, logits: int) -> Tensor:
        """`seen` has a row for each token: the places, its own included, that it attends to."""
        device = self._model.device
        seen = seen.to(device)
        self._mask = torch.zeros(seen.shape, device=device).masked_fill(~seen, -torch.inf)
        output = self._model(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=seen.sum(1)[None] - 1,
            use_cache=False,
            logits_to_keep=logits,
            decoder=self,
        )
        self._used += len(tokens)
        return output.logits[0]

    def attend(self, layer: int, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        start, end, new = self._used, self._used + key.shape[2], torch.cat([key, value])
        cache = self._cache.get(layer, new[:, :, :0])
        if cache.shape[2] < end:
            self._cache[layer] = cache = torch.nn.functional.pad(
                cache[:, :, :start], (0, 0, 0, end - start + _SPARE)
            )
        cache[:, :, start:end] = new
        # Query heads that share their keys go as extra rows, so that the keys are read once.
        grouped = query.reshape(1, key.shape[1], -1, query.shape[3])
        self._mask = self._mask.to(query.dtype)
        if len(self._mask) < grouped.shape[2]:
            self._mask = self._mask.repeat(query.shape[1] // key.shape[1], 1)
        mixed = scaled_dot_product_attention(
            grouped, cache[:1, :, :end], cache[1:, :, :end], self._mask, scale=scale
        )
        return mixed.reshape(query.shape).transpose(1, 2)


def _common(sequences: Sequence[list[int]]) -> list[int]:
    return [
        tokens[0] for tokens in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*sequences, strict=False))
    ]


def _attention(module: Any, query: Tensor, key: Tensor, value: Tensor, *_: Any, **given: Any) -> Any:
    return given["decoder"].attend(module.layer_idx, query, key, value, given.get("scaling")), None


AttentionInterface.register(ATTENTION, _attention)

"""A chat model on this machine, through its own chat template."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from summaries.core.words import count_words, ends_sentence
from workers.engine.backends.batching import Batcher
from workers.engine.backends.chat import clean_reply, messages_for, reply_tokens
from workers.engine.backends.chat_client import ContextOverflowError
from workers.engine.backends.copy_bias import CopyBias
from workers.engine.backends.decoding import ATTENTION, Continuation, Decoder, can_decode, common_start
from workers.engine.backends.interfaces import Beam, Partial, Tick
from workers.engine.backends.loading import load
from workers.engine.backends.tokens import escaper, mean_log_probabilities
from workers.engine.common.memory import return_free_memory
from workers.engine.text.sentences import split_sentences

_LARGE_FROM = 6_000_000_000  # parameters. A smaller model cites wrongly, and uses little of a long context
_SMALL_CONTEXT, _LARGE_CONTEXT = 8_192, 16_384
_GROUP_TOKENS = 6_144
_ORDINAL = re.compile(r"\b[a-z]+(?:m|n|r) \d\d?\.\Z")  # German dates go on after it: "am 4. Mai"
# Some templates state today's date, which would leak into summaries and make them differ from day to day.
_NO_DATE = "{%- macro strftime_now(form) %}{% endmacro -%}"


class LocalChat:
    def __init__(self, name: str, folder: Path, device: str, converted: Path) -> None:
        self.name = name
        local = {"local_files_only": True, "trust_remote_code": False}
        self.tokenizer = AutoTokenizer.from_pretrained(folder, **local)
        config = AutoConfig.from_pretrained(folder, **local).get_text_config()
        self.is_large = _count_parameters(folder) >= _LARGE_FROM
        longest = _LARGE_CONTEXT if self.is_large else _SMALL_CONTEXT
        self.context_tokens = min(getattr(config, "max_position_embeddings", None) or 2048, longest)
        added = {token.content for token in self.tokenizer.added_tokens_decoder.values()}
        self._escape = escaper(sorted(token for token in added if len(token.strip()) > 1))
        self._decoder = None
        self.is_batched = can_decode(config)
        if self.is_batched:
            self.model = load(AutoModelForCausalLM, folder, device, converted, attn_implementation=ATTENTION)
            self._decoder = Decoder(self.model, name, self.context_tokens)
        else:
            self.model = AutoModelForCausalLM.from_pretrained(folder, dtype="auto", **local).to(device).eval()
        self._one_by_one = Batcher[list[int], list[Continuation]](name, self._generate, 1)
        ends = self.model.generation_config.eos_token_id
        self._ends = sorted(
            {*(ends if isinstance(ends, list) else [ends]), self.tokenizer.eos_token_id} - {None}
        )

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        encoded = self.tokenizer([" " + self._escape(text) for text in texts], add_special_tokens=False)
        return [len(ids) for ids in encoded["input_ids"]]

    def input_ids(self, prompt: str) -> list[int]:
        text = self.tokenizer.apply_chat_template(
            messages_for(self._escape(prompt)),
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
            chat_template=_NO_DATE + self.tokenizer.get_chat_template(),
        )
        if text.rstrip().endswith("<think>"):  # a template that always reasons
            text += "\n</think>\n\n"
        return self.tokenizer(text, add_special_tokens=False)["input_ids"]

    def complete(
        self,
        prompts: Sequence[str],
        words: int,
        beams: int,
        tick: Tick = lambda _: None,
        opening: str = "",
    ) -> list[list[Beam]]:
        inputs = list(map(self.input_ids, prompts))
        room = self.context_tokens - max(map(len, inputs))
        if room <= 0:
            raise ContextOverflowError(
                f"The context of {self.name} is too small for one sentence and a reply."
            )
        most = min(reply_tokens(prompts[0], len(inputs[0]), words), room)

        def is_finished(tokens: Sequence[int]) -> bool:
            """At its end, or one word into a sentence that would begin past the length."""
            if tokens[-1] in self._ends or len(tokens) < words / 3:
                return tokens[-1] in self._ends
            before = self.tokenizer.decode(tokens[:-1])
            if count_words(before) < words or not ends_sentence(before) or _ORDINAL.search(before):
                return False
            text = self.tokenizer.decode(tokens)
            return before[-1] == "\n" or split_sentences(text, "en")[-1][0] >= len(before)

        def on_step(done: float, settled: Sequence[int]) -> None:
            text = self._text(settled) if len(prompts) == 1 else ""
            tick(Partial((len(found) + done * len(group)) / len(prompts), text))

        found: list[list[Continuation]] = []
        if self._decoder:
            # The last token of the opening may merge with what follows it.
            kept = common_start([self.input_ids(opening + "A"), self.input_ids(opening + "1"), *inputs])
            for group in _groups(inputs, len(kept)):
                biases = [CopyBias(ids, self.tokenizer.decode) for ids in group]
                found += self._decoder.search(group, beams, most, is_finished, on_step, biases, kept)
        else:
            tick(Partial())
            found = self._one_by_one.map(inputs, beams, most)
        return_free_memory()
        return [[self._beam(one, is_finished(one.tokens)) for one in own] for own in found]

    def _beam(self, written: Continuation, is_stopped: bool) -> Beam:
        """A reply that was stopped one word into a sentence loses that word."""
        tokens = written.tokens[: -1 if is_stopped else None]
        cut_off = not is_stopped and tokens[-1] not in self._ends
        return Beam(self._text(tokens), written.log_probability / len(written.tokens), cut_off)

    def _text(self, tokens: Sequence[int]) -> str:
        text = self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        return clean_reply(text)

    def _generate(self, inputs: list[list[int]], beams: int, most: int) -> list[list[Continuation]]:
        """For an architecture that the shared decoder cannot run."""
        prompt = torch.tensor(inputs, device=self.model.device)
        output = self.model.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            do_sample=False,
            num_beams=beams,
            num_return_sequences=beams,
            # Both count the prompt too, and would stop the model from using the source's words.
            no_repeat_ngram_size=0,
            repetition_penalty=1.0,
            length_penalty=1.0,
            early_stopping=beams > 1,
            max_new_tokens=most,
            eos_token_id=self._ends,
            pad_token_id=self._ends[0],
            return_dict_in_generate=True,
            output_scores=True,
        )
        scores = mean_log_probabilities(self.model, output, beams)
        rows = zip(output.sequences[:, prompt.shape[1] :].tolist(), scores, strict=True)
        return [[Continuation(tuple(tokens), score * len(tokens)) for tokens, score in rows]]


def _groups(inputs: Sequence[list[int]], shared: int) -> list[list[list[int]]]:
    """Prompts to search together. Each token is compared with all of its group's, so groups stay small."""
    groups: list[list[list[int]]] = []
    for ids in inputs:
        if not groups or sum(len(one) - shared for one in (*groups[-1], ids)) > _GROUP_TOKENS:
            groups.append([])
        groups[-1].append(ids)
    return groups


def _count_parameters(folder: Path) -> int:
    files = (safe_open(path, "pt") for path in folder.glob("*.safetensors"))
    return sum(math.prod(file.get_slice(name).get_shape()) for file in files for name in file.keys())  # noqa: SIM118

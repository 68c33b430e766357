"""Beam search with a local chat model, through its own chat template."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from workers.engine.backends.batching import Batcher
from workers.engine.backends.chat import messages_for, plain_reply, reply_tokens
from workers.engine.backends.devices import encoder_precision
from workers.engine.backends.interfaces import Beam
from workers.engine.backends.tokens import escaper, mean_log_probabilities

_LONGEST_WINDOW = 1024


class ChatRewriter:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        local = {"local_files_only": True, "trust_remote_code": False}
        self.tokenizer = AutoTokenizer.from_pretrained(folder, **local)
        # On a GPU, the precision that it was trained in: many overflow float16.
        precision = encoder_precision(device) if device == "cpu" else "auto"
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=precision, **local).to(device).eval()
        added = {token.content for token in self.tokenizer.added_tokens_decoder.values()}
        self._escape = escaper(sorted(token for token in added if len(token.strip()) > 1))
        ends = self.model.generation_config.eos_token_id
        self._ends = sorted(
            {*(ends if isinstance(ends, list) else [ends]), self.tokenizer.eos_token_id} - {None}
        )
        config = self.model.config.get_text_config()
        self._context: int = getattr(config, "max_position_embeddings", None) or 2 * _LONGEST_WINDOW
        self.window_tokens = min((self._context - len(self.input_ids("", 1000))) // 2, _LONGEST_WINDOW)
        # One text at a time: `generate` keeps every step's scores for all beams and the whole vocabulary.
        self._batcher = Batcher(name, 1)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        encoded = self.tokenizer([" " + self._escape(text) for text in texts], add_special_tokens=False)
        return [len(ids) for ids in encoded["input_ids"]]

    def input_ids(self, text: str, words: int) -> list[int]:
        prompt = self.tokenizer.apply_chat_template(
            messages_for(self._escape(text), words),
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        if prompt.rstrip().endswith("<think>"):  # a template that always reasons
            prompt += "\n</think>\n\n"
        return self.tokenizer(prompt, add_special_tokens=False)["input_ids"]

    def rewrite(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        return self._batcher.map(lambda batch: [self._generate(text, words, beams) for text in batch], texts)

    def _generate(self, text: str, words: int, beams: int) -> list[Beam]:
        prompt = torch.tensor([self.input_ids(text, words)], device=self.model.device)
        length = prompt.shape[1]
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
            max_new_tokens=min(
                reply_tokens(text, self.count_tokens([text])[0], words), self._context - length
            ),
            eos_token_id=self._ends,
            pad_token_id=self._ends[0],
            return_dict_in_generate=True,
            output_scores=True,
        )
        scores = mean_log_probabilities(self.model, output, beams)
        return [
            Beam(
                plain_reply(self.tokenizer.decode(ids, skip_special_tokens=True)),
                score,
                cut_off=set(self._ends).isdisjoint(ids),
            )
            for ids, score in zip(output.sequences[:, length:].tolist(), scores, strict=True)
        ]

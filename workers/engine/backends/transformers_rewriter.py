"""Beam search on CUDA in half precision, and on a CPU for a model that CTranslate2 cannot convert."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM

from workers.engine.backends.batching import Batcher
from workers.engine.backends.interfaces import Beam
from workers.engine.backends.seq2seq import NO_REPEAT_NGRAM, Seq2SeqModel
from workers.engine.backends.tokens import mean_log_probabilities


class TransformersRewriter(Seq2SeqModel):
    def __init__(self, name: str, folder: Path, device: str) -> None:
        super().__init__(name, folder)
        precision = torch.float32 if device == "cpu" else torch.float16
        model = AutoModelForSeq2SeqLM.from_pretrained(
            folder, dtype=precision, local_files_only=True, trust_remote_code=False
        )
        self.model = model.to(device).eval()
        self.batcher = Batcher[str, list[Beam]](name, self._generate, 16)

    def rewrite(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        return self.batcher.map(texts, words, beams)

    def _generate(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        inputs = self.tokenizer.pad({"input_ids": self.input_ids(texts)}, return_tensors="pt")
        least, most = self.token_range(words)
        output = self.model.generate(
            **inputs.to(self.model.device),
            do_sample=False,
            num_beams=beams,
            num_return_sequences=beams,
            no_repeat_ngram_size=NO_REPEAT_NGRAM,
            length_penalty=1.0,  # scores are then per token, as CTranslate2's are
            min_new_tokens=least,
            max_new_tokens=most,
            return_dict_in_generate=True,
            output_scores=True,
        )
        is_written = output.sequences[:, 1:] != self.tokenizer.pad_token_id
        scores = mean_log_probabilities(self.model, output, beams, is_written)
        found = list(map(Beam, map(self.decode, output.sequences.tolist()), scores))
        return [found[start : start + beams] for start in range(0, len(found), beams)]

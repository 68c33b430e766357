"""Beam search on a CPU, in int8."""

import math
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import usable_cores
from workers.engine.backends.interfaces import Beam
from workers.engine.backends.seq2seq import NO_REPEAT_NGRAM, Seq2SeqModel

_MOST_DECODERS = 4
_MOST_IN_BATCH = 3  # each window in flight holds about 150 MB of attention state


class CTranslate2Rewriter(Seq2SeqModel):
    def __init__(self, name: str, folder: Path, converted: Path) -> None:
        super().__init__(name, folder)
        # Windows are decoded side by side, sharing the weights. Each decoder gets at least two threads:
        # a lone window is then 1.7 times as fast, and several are no slower.
        cores = usable_cores()
        self._decoders = min(cores, _MOST_DECODERS)
        self._translator = ctranslate2.Translator(
            str(converted),
            compute_type="int8",
            inter_threads=self._decoders,
            intra_threads=min(max(cores // self._decoders, 2), cores, 4),
        )
        self._batcher = Batcher[str, list[Beam]](name, self._translate, self._decoders * _MOST_IN_BATCH)

    def rewrite(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        return self._batcher.map(texts, words, beams)

    def _translate(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        to_tokens, to_ids = self.tokenizer.convert_ids_to_tokens, self.tokenizer.convert_tokens_to_ids
        least, most = self.token_range(words)
        first = self.forced_first_token
        results = self._translator.translate_batch(
            [to_tokens(ids) for ids in self.input_ids(texts)],
            target_prefix=None if first is None else [to_tokens([first])] * len(texts),
            max_batch_size=math.ceil(len(texts) / self._decoders),
            beam_size=beams,
            num_hypotheses=beams,
            no_repeat_ngram_size=NO_REPEAT_NGRAM,
            min_decoding_length=least,
            max_decoding_length=most,
            disable_unk=True,
            return_scores=True,
        )
        return [
            [
                Beam(self.decode(to_ids(tokens)), score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]

"""Natural language inference, by a cross-encoder or by asking an instruction-tuned T5."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer

from summaries.core.errors import ModelError
from workers.engine.backends.batching import Batcher
from workers.engine.backends.int8 import load
from workers.engine.backends.interfaces import Entailment, Inference
from workers.engine.backends.tokens import escaper

_LONGEST_INPUT = 512
# One of the forms in which FLAN models were trained on ANLI.
_QUESTION = (
    '{premise}\nBased on the paragraph above can we conclude that "{claim}"?\n'
    "OPTIONS:\n- Yes\n- It's impossible to say\n- No"
)
_ANSWERS = ("Yes", "No", "It")  # their first tokens


class CrossEncoderEntailment:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        self._escape = escaper(self._tokenizer.all_special_tokens)
        self.model = load(AutoModelForSequenceClassification, folder, device)
        labels = {label.lower(): index for index, label in self.model.config.id2label.items()}
        if not labels.keys() >= set(Inference._fields):
            raise ModelError(f"The model {name} cannot check: it has no entailment and contradiction labels.")
        self._columns = [labels[label] for label in Inference._fields]
        self._window = min(self._tokenizer.model_max_length, _LONGEST_INPUT)
        self.batcher = Batcher[Any, Inference](name, self._classify, 1 if device == "cpu" else 128)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference | None]:
        inputs = [self._tokenizer(self._escape(premise), self._escape(claim)) for premise, claim in pairs]
        return _by_length(inputs, self._window, self.batcher)

    def _classify(self, inputs: Sequence[dict[str, list[int]]]) -> list[Inference]:
        padded = self._tokenizer.pad(list(inputs), return_tensors="pt").to(self.model.device)
        with torch.inference_mode():
            chances = self.model(**padded).logits.float().softmax(-1)
        return [Inference(*row) for row in chances[:, self._columns].tolist()]


class PromptedEntailment:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        self._escape = escaper(self._tokenizer.all_special_tokens)
        self.model = load(AutoModelForSeq2SeqLM, folder, device)
        self._answers = [ids[0] for ids in self._tokenizer(list(_ANSWERS))["input_ids"]]
        self.batcher = Batcher[Any, Inference](name, self._classify, 1 if device == "cpu" else 32)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference | None]:
        questions = [_QUESTION.format(premise=premise, claim=claim) for premise, claim in pairs]
        inputs = [self._tokenizer(self._escape(question)) for question in questions]
        # T5's positions are relative, so it reads somewhat past the length that it was trained on.
        return _by_length(inputs, 2 * _LONGEST_INPUT, self.batcher)

    def _classify(self, inputs: Sequence[dict[str, list[int]]]) -> list[Inference]:
        padded = self._tokenizer.pad(list(inputs), return_tensors="pt").to(self.model.device)
        start = torch.full_like(padded["input_ids"][:, :1], self.model.config.decoder_start_token_id)
        with torch.inference_mode():
            logits = self.model(**padded, decoder_input_ids=start, use_cache=False).logits[
                :, 0, self._answers
            ]
        return [Inference(yes, no) for yes, no, _ in logits.float().softmax(-1).tolist()]


class EntailmentEnsemble:
    """Averages its members' log odds. Models of different families overlook different errors."""

    def __init__(self, name: str, members: Sequence[Entailment]) -> None:
        self.name, self._members = name, members

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference | None]:
        by_pair = zip(*(member.infer(pairs) for member in self._members), strict=True)
        read = ([inference for inference in inferences if inference] for inferences in by_pair)
        return [
            Inference(*torch.tensor(own).logit(1e-4).mean(0).sigmoid().tolist()) if own else None
            for own in read
        ]


def _by_length(inputs: list[Any], longest: int, batcher: Batcher[Any, Inference]) -> list[Inference | None]:
    """Sorted, so that a batch holds little padding. None for an input that is too long."""
    lengths = [len(one["input_ids"]) for one in inputs]
    order = sorted((i for i, length in enumerate(lengths) if length <= longest), key=lengths.__getitem__)
    found: dict[int, Inference] = dict(zip(order, batcher.map([inputs[i] for i in order]), strict=True))
    return [found.get(i) for i in range(len(inputs))]

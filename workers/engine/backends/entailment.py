"""Natural language inference with a cross-encoder."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from summaries.core.errors import ModelError
from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import encoder_precision
from workers.engine.backends.interfaces import Inference
from workers.engine.backends.tokens import escaper

_LONGEST_INPUT = 512


class CrossEncoderEntailment:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        self._escape = escaper(self._tokenizer.all_special_tokens)
        model = AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=encoder_precision(device), local_files_only=True
        )
        self.model = model.to(device).eval()
        labels = {label.lower(): index for index, label in model.config.id2label.items()}
        if not labels.keys() >= set(Inference._fields):
            raise ModelError(f"The model {name} cannot check: it has no entailment and contradiction labels.")
        self._columns = [labels[label] for label in Inference._fields]
        self._window = min(self._tokenizer.model_max_length, _LONGEST_INPUT)
        self.batcher = Batcher(name, 8 if device == "cpu" else 128)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference | None]:
        inputs = [self._tokenizer(self._escape(premise), self._escape(claim)) for premise, claim in pairs]
        lengths = [len(one["input_ids"]) for one in inputs]
        # By length, so that a batch holds little padding.
        order = sorted((i for i in range(len(pairs)) if lengths[i] <= self._window), key=lengths.__getitem__)
        found = dict(zip(order, self.batcher.map(self._classify, [inputs[i] for i in order]), strict=True))
        return [found.get(i) for i in range(len(pairs))]

    def _classify(self, inputs: Sequence[dict[str, list[int]]]) -> list[Inference]:
        padded = self._tokenizer.pad(list(inputs), return_tensors="pt").to(self.model.device)
        with torch.inference_mode():
            chances = self.model(**padded).logits.float().softmax(-1)
        return [Inference(*row) for row in chances[:, self._columns].tolist()]

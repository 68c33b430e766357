"""What the CPU and CUDA rewriters share: the tokenizer, the prompt and the lengths."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoConfig, AutoTokenizer, GenerationConfig

from summaries.core.errors import ModelError
from workers.engine.backends.tokens import escaper

NO_REPEAT_NGRAM = 3
_TOKENS_A_WORD = 1.25
_SPECIAL_TOKENS = 4
_LONGEST_WINDOW = 1024  # attention costs the square of this, whatever a model could take


class Seq2SeqModel:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
        self._escape = escaper(self.tokenizer.all_special_tokens)
        config = AutoConfig.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
        if not config.is_encoder_decoder:
            raise ModelError(
                f"The model {name} cannot rewrite: it is not sequence-to-sequence and has no chat template."
            )
        task = (getattr(config, "task_specific_params", None) or {}).get("summarization", {})
        self._prompt: str = task.get("prefix", "")  # T5 needs "summarize: "
        has_own_settings = (folder / "generation_config.json").exists()
        generation = GenerationConfig.from_pretrained(folder) if has_own_settings else None
        self.forced_first_token: int | None = generation and generation.forced_bos_token_id
        positions = getattr(config, "max_position_embeddings", None) or getattr(config, "n_positions", 512)
        reserved = _SPECIAL_TOKENS + self.count_tokens([self._prompt])[0]
        self.window_tokens: int = min(positions, _LONGEST_WINDOW) - reserved

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        # With the space that will precede it in a window, since that changes how a word is split.
        encoded = self._encode([" " + text for text in texts], add_special_tokens=False)
        return [len(ids) for ids in encoded]

    def input_ids(self, texts: Sequence[str]) -> list[list[int]]:
        return self._encode([self._prompt + text for text in texts], add_special_tokens=True)

    def _encode(self, texts: list[str], add_special_tokens: bool) -> list[list[int]]:
        return self.tokenizer([*map(self._escape, texts)], add_special_tokens=add_special_tokens)["input_ids"]

    def decode(self, ids: Sequence[int]) -> str:
        return self.tokenizer.decode(ids, skip_special_tokens=True).strip()

    @staticmethod
    def token_range(words: int) -> tuple[int, int]:
        """The least and the most tokens to generate. The slack lets the last sentence end."""
        least = round(words * _TOKENS_A_WORD)
        return least, least + 50

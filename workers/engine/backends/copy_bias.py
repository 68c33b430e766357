"""Nudges a model towards the wording of the text that it was given, since its own words cause most errors.

A stronger bias makes it copy whole sentences, and state fewer facts in the same room. A sentence's first
tokens get none: they choose what is said, and the model would then only go through the text in order.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from torch import Tensor

from summaries.core.words import STOPS

# Added to a token's logit if the text has it, has it after the last token, and has it after the last two.
_BONUSES = (0.8, 0.6, 0.6)
_FREE_TOKENS = 3
_BREAK = re.compile(rf"\n|[{STOPS}](?!\d)")


class CopyBias:
    def __init__(self, text: Sequence[int], decode: Callable[[Sequence[int]], str]) -> None:
        self._decode = decode
        following: dict[tuple[int, ...], set[int]] = defaultdict(set)
        for length in range(len(_BONUSES)):
            for place in range(length, len(text)):
                following[tuple(text[place - length : place])].add(text[place])
        self._following = {before: list(tokens) for before, tokens in following.items()}

    def add_to(self, logits: Tensor, written: Sequence[int]) -> None:
        if len(written) < _FREE_TOKENS or _BREAK.search(self._decode(written[-_FREE_TOKENS:])):
            return
        for length, bonus in enumerate(_BONUSES):
            logits[self._following.get(tuple(written[len(written) - length :]), [])] += bonus

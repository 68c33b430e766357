"""What local and served chat models share: the message, the room for a reply, and its cleaning."""

import re

from summaries.core.words import count_words

_TOKENS_TO_END = 40
_LEAST_RATE = 2  # tokens a word, since a translation from English takes more than its source
# The shapes that mark turns and reasoning in chat templates, such as <|im_end|>, </s> and [INST].
_MARKER = re.compile(r"<(?=[|｜]|/?(?!text>)[A-Za-z_:]+>)|\[(?=/?(?:INST|THINK|SYSTEM_PROMPT)\])")
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]")
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
# The request's own tags, which small models copy, and what a database cannot store.
_DEBRIS = re.compile("</?text(?:>|$)|[\0\ud800-\udfff]")


def messages_for(prompt: str) -> list[dict[str, str]]:
    """One user turn, because some templates refuse a system turn. A document cannot open another."""
    return [{"role": "user", "content": _MARKER.sub(r"\g<0> ", prompt)}]


def reply_tokens(text: str, tokens: int, words: int) -> int:
    """The token limit for a reply of `words`, at the input's tokens per word, which vary by language."""
    rate = min(max(tokens / max(count_words(text), 1), _LEAST_RATE), 8)
    return round(words * rate) + _TOKENS_TO_END


def clean_reply(reply: str) -> str:
    """Without reasoning."""
    return _REASONING_START.split(_REASONING_END.split(_DEBRIS.sub("", reply))[-1])[0].strip()

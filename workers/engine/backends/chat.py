"""What local and served chat models share: the message, the room for a reply, and its plain text."""

import re

from summaries.core.words import count_words, with_stop

_TOKENS_TO_END = 40
# The shapes that mark turns and reasoning in chat templates, such as <|im_end|>, </s> and [INST].
_MARKER = re.compile(r"<(?=[|｜]|/?(?!text>)[A-Za-z_:]+>)|\[(?=/?(?:INST|THINK|SYSTEM_PROMPT)\])")
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]")
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
_HEADING = re.compile(r"#+ .*|.*[:：]")
_LABEL = re.compile(r"^(?:Summary|摘要|总结)[:：] *")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) +")
# What a line that stands alone may lose: a lone "3. Mai" is a date, and "- 5 degrees" is below zero.
_LONE_MARK = re.compile(r"^(?:[*•]|\d{1,2}\)|-(?! +[$€£¥]?\d)) +")
_BOLD = re.compile(r"(?<![A-Za-z\d)\]*])\*\*(?=\S)(.+?)(?<=\S)\*\*")  # but not the power in "2**10"
# The request's own tags, which small models copy, and what a database cannot store.
_DEBRIS = re.compile("</?text(?:>|$)|[\0\ud800-\udfff]")


def messages_for(prompt: str) -> list[dict[str, str]]:
    """One user turn, because some templates refuse a system turn. A document cannot open another."""
    return [{"role": "user", "content": _MARKER.sub(r"\g<0> ", prompt)}]


def reply_tokens(text: str, tokens: int, words: int) -> int:
    """The token limit for a reply of `words`, at the input's tokens per word, which vary by language."""
    rate = min(tokens / max(count_words(text), 1), 8)
    return round(words * rate) + _TOKENS_TO_END


def plain_reply(reply: str) -> str:
    """Without reasoning, headings, a lead-in and list marks."""
    answer = _REASONING_START.split(_REASONING_END.split(_DEBRIS.sub("", reply))[-1])[0]
    lines = [_BOLD.sub(r"\1", line).strip() for line in answer.splitlines()]
    lines = [_LABEL.sub("", line) for line in lines if line and not _HEADING.fullmatch(line)]
    is_list = sum(bool(_LIST_MARK.match(line)) for line in lines) > 1
    lines = [(_LIST_MARK if is_list else _LONE_MARK).sub("", line) for line in lines]
    return " ".join(map(with_stop, lines) if len(lines) > 1 else lines)  # items would run together

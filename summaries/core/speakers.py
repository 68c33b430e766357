"""Who speaks in a transcript, and who wrote a message."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from summaries.core.document import BlockKind, Document
from summaries.core.packed import column
from summaries.core.summary import SentenceKind, Source, SummarySentence

_NAME = r"[^\Wa-z\d][\w.'’&-]{0,20}(?:(?: [\w.'’&-]{1,20}){0,3}|(?: [\w.'’&-]{1,20}){3,4} [A-Z]\w{1,20})"
# A time may precede the name, and a role may follow it: "[10:30] Anna (Chair): ".
SPEAKER = re.compile(rf"(?:\[?[\d:]{{4,8}}\]? )?({_NAME}(?: ?[(（][^()（）]{{1,60}}[)）])?)(?:: |：)")
SENDER = re.compile(
    r"(?:From|Von|De|发件人) ?[:：] ?\"?(\w[^<\[(@\"\n]{0,60}?)\"?\s*(?:[<\[(]|\b(?:Sent|Date|To):|$)"
)
HEADER_FIELD = re.compile(
    r"\*?(?:(?P<sender>From|Von|De|发件人)|(?P<date>Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|发送时间)"
    r"|To|Cc|Reply-To|Subject|Importance|An|Betreff|À|Objet|Para|Asunto|收件人|抄送|主题)"
    r" ?[:：]\*?\s*(?P<value>.*)"
)
_MAIL_HEADER = re.compile(r"@|<|\b(?:Subject|Sent|Cc|Betreff|Objet|主题) ?[:：]")
_HEADER_LINES = 5


class Message(NamedTuple):
    start: int
    sender: str


class Senders:
    """Whose words stand at each place of some documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self.messages = list(map(_messages_in, documents))

    @cached_property
    def _speakers(self) -> list[dict[int, str]]:
        return list(map(speakers_of, self._documents))

    def of_message(self, source: Source) -> str:
        """Who wrote the message that it is in, if it is in one."""
        messages = self.messages[source.document]
        count = bisect_right(messages, source.start, key=lambda message: message.start)
        return messages[count - 1].sender if count else ""

    def at(self, source: Source) -> str:
        """Its message's sender, or else its speaker."""
        blocks = self._documents[source.document].blocks
        block = bisect_right(blocks, source.start, key=lambda one: one.start) - 1
        return self.of_message(source) or self._speakers[source.document].get(block, "")

    def put_on(self, sentence: SummarySentence) -> SummarySentence:
        names = dict.fromkeys(filter(None, map(self.at, sentence.sources)))
        return replace(sentence, sender=", ".join(names))

    def name_speakers(self, sentences: Iterable[SummarySentence]) -> tuple[SummarySentence, ...]:
        """With their senders. Quoted speech is named where it would seem to go on from another's turn."""
        named, speaking = [], ""
        for sentence in map(self.put_on, sentences):
            is_quoted = sentence.sender and sentence.kind is not SentenceKind.REWRITTEN
            if label_length(sentence.text, sentence.sender):
                speaking = sentence.sender
            elif is_quoted and speaking not in ("", sentence.sender):
                sentence, speaking = replace(sentence, origin=sentence.sender), sentence.sender
            named.append(sentence)
        return tuple(named)


def label_length(text: str, speaker: str) -> int:
    """The length of the speaker's label that opens the text, or 0 if there is none."""
    return label.end() if (label := SPEAKER.match(text)) and label[1] == speaker else 0


def speakers_of(document: Document) -> dict[int, str]:
    """Who speaks in each block of a transcript, where most paragraphs open with a recurring name."""
    if document.times and (named := _named_before_sentences(document)):
        return named
    prose = {index: block for index, block in enumerate(document.blocks) if block.kind.is_prose}
    labels = {
        index: label[1]
        for index, block in prose.items()
        if (label := SPEAKER.match(document.text, block.start, block.end))
    }
    is_transcript = len(labels) > len(prose) / 2 and len(labels) >= 3 * len(set(labels.values())) > 3
    return labels if is_transcript else {}


def _named_before_sentences(document: Document) -> dict[int, str]:
    firsts = {sentence.block: sentence.start for sentence in reversed(document.sentences)}
    labels = {index: document.text[document.blocks[index].start : start] for index, start in firsts.items()}
    return {index: label[1] for index, text in labels.items() if (label := re.match("(.+?): ", text))}


def _messages_in(document: Document) -> list[Message]:
    """A pasted thread has "From:" lines, and a saved e-mail has headings of that form."""
    text, sentences = document.text, document.sentences
    messages = [
        Message(start, sender[1])
        for start, end, *_ in document.blocks_of(BlockKind.HEADING)
        if (sender := SENDER.match(text, start, end))
    ]
    starts, ends = column(sentences, 0), column(sentences, 1)
    for place, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if sender := SENDER.match(text, start, end):
            near = sentences[place : place + _HEADER_LINES]  # a lease and a timetable have such lines too
            if any(_MAIL_HEADER.search(text, one.start, one.end) for one in near):
                messages.append(Message(start, sender[1]))
    return sorted(messages)

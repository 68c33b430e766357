"""Who speaks in a transcript, and who wrote a message."""

import re

from summaries.core.document import Document
from workers.engine.text.punctuation import quotations_in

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
_FIRST_PERSON = re.compile(r"\b(?:me|us|[Ww]e|[Mm]y|[Oo]ur)\b|(?:^|, |\b[a-z]+ )I\b[ '’]")  # not "Phase I"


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


def is_first_person(text: str) -> bool:
    """It says "I" or "we" outside quotation marks, so the reader could not tell who is meant."""
    for quoted in quotations_in(text):
        text = text.replace(quoted, "")
    return bool(_FIRST_PERSON.search(text))

"""A title from the writer, which must pass the check like any sentence."""

import re
from collections.abc import Sequence

from summaries.core.analysis import Headline
from summaries.core.request import Progress
from summaries.core.words import count_words, with_stop
from workers.engine.backends.interfaces import ChatModel
from workers.engine.checking.gate import Gate
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.punctuation import quotations_in
from workers.engine.text.tagging import is_common_word
from workers.engine.writing import prompts
from workers.engine.writing.replies import statements_in
from workers.engine.writing.seq2seq.compression.grammar import stands_alone
from workers.engine.writing.seq2seq.generation import beam_width
from workers.engine.writing.writer import Request, Writer


def written_title(
    task: Task, model: ChatModel, sentences: Sequence[SourceSentence], words: int, most_words: int
) -> Headline | None:
    """Its source runs from the first of the sentences that it rests on to the last."""
    writer = Writer(task, model, Gate(task, is_title=True))
    material = writer.material(sentences)
    request = Request(material, prompts.HEADLINE.format(words=words - 1) + writer.language_wish)
    for beam in writer.complete([request], words, Progress("Writing a headline"), beam_width(task))[0]:
        statements = statements_in(beam, writer.language)
        if len(statements) != 1:
            continue
        title = statements[0].text.rstrip(".。")
        title = title[1:-1].rstrip(".。") if quotations_in(title) == [title[1:-1]] else title
        if count_words(title) > most_words or (writer.language == "zh" and not stands_alone(title)):
            continue
        claim = with_stop(_in_sentence_case(title, material.text) if writer.language == "en" else title)
        sentence = writer.link(statements[0]._replace(text=claim), material)
        writer.gate.check([sentence])
        if not writer.gate.has_failed(sentence):
            first, last = sentence.sources[0], sentence.sources[-1]
            return Headline(title, task.corpus.source(first.document, first.start, last.end))
    return None


def _in_sentence_case(title: str, source: str) -> str:
    """Writers capitalise every word of a headline, and the check would take each for a name."""

    def lowered(word: re.Match[str]) -> str:
        is_name = re.search(rf"\b{word[0]}\b", source) or not is_common_word(word[0])
        return word[0] if is_name else word[0].lower()

    return re.sub(r"(?<=\W)[A-Z][a-z]+", lowered, title)

"""One document's keywords, topics and headline."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

import numpy as np

from summaries.core.analysis import DocumentAnalysis, Headline, Topic
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.request import Options, Progress, Reporter
from workers.engine.analysis.headline import headlines, writer_title
from workers.engine.analysis.keywords import MOST_TAGGED_WORDS, Tagged, tag_sentences
from workers.engine.analysis.phrases import MOST_PLACES, is_noun, key_phrases, located
from workers.engine.analysis.sampling import excerpts, sentence_words
from workers.engine.analysis.terms_zh import with_whole_terms
from workers.engine.analysis.topics import fit_topics
from workers.engine.backends.interfaces import Backends
from workers.engine.preparing.bundle import main_part
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task

_KEYWORDS = 12
_OPENING_WORDS = 3_000  # where the headline is looked for
_LEAST_SENTENCES_FOR_TOPICS = 10
_LEAST_SENTENCES_A_TOPIC = 2
_TOPIC_WORDS = 4
_MOSTLY = 0.5
_SAMPLED = (
    f"Keywords and topics come from about {MOST_TAGGED_WORDS:,} words, taken from all through the text. "
    "Keywords are marked everywhere, and topics only in those passages."
)
_FROM_OPENING = f"The headline comes from the first {_OPENING_WORDS:,} words."


def analyse(
    document: Document, models: Backends, report: Reporter = lambda progress: None
) -> DocumentAnalysis:
    if not document.sentences:
        raise InputError("There are no sentences to take keywords from.")
    report(Progress("Finding keywords"))
    [sample] = excerpts([document], MOST_TAGGED_WORDS)
    sentences = tag_sentences(Corpus([sample]))
    phrases = key_phrases(sentences, document.language, _KEYWORDS)
    keywords = tuple(located(phrase, document.text) for phrase in phrases)
    report(Progress("Finding topics"))
    topics = _topics(sentences)
    opening = _opening(document)
    sentence, title = headlines(Task(Corpus([opening]), Options(), models, report))
    parts = ((_SAMPLED, sample), (_FROM_OPENING, opening))
    notes = tuple(note for note, part in parts if len(part.sentences) < len(document.sentences))
    return DocumentAnalysis(keywords, topics, sentence, title, notes)


def write_title(
    document: Document, models: Backends, report: Reporter = lambda progress: None
) -> Headline | None:
    return writer_title(Task(Corpus([_opening(document)]), Options(), models, report))


def _opening(document: Document) -> Document:
    document = main_part(document)
    totals = accumulate(sentence_words(document, sentence) for sentence in document.sentences)
    count = len(list(takewhile(lambda total: total <= _OPENING_WORDS, totals)))
    return replace(document, sentences=document.sentences[: max(1, count)])


def _topics(sentences: Sequence[Tagged]) -> tuple[Topic, ...]:
    """LDA topics, the largest first. Only nouns are used, since "said" and "new" name no topic."""
    if len(sentences) < _LEAST_SENTENCES_FOR_TOPICS:
        return ()
    nouns = [list(filter(is_noun, words)) for _, words in with_whole_terms(sentences)]
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for words in nouns:
        for word in words:
            forms[word.term][word.text] += 1
    model = fit_topics([[word.term for word in words] for words in nouns])
    # A word names a topic if it is both frequent in it and particular to it.
    telling = model.term_shares**2 / model.term_shares.sum(axis=0)
    topics = []
    for weights, shares in zip(telling, model.sentence_shares.T, strict=True):
        sources = [sentences[index][0].source for index in np.flatnonzero(shares > _MOSTLY).tolist()]
        terms = [model.terms[index] for index in np.argsort(-weights, kind="stable")[:_TOPIC_WORDS]]
        if terms and len(sources) >= _LEAST_SENTENCES_A_TOPIC:
            names = tuple(forms[term].most_common(1)[0][0] for term in terms)
            topics.append(Topic(names, len(sources), tuple((s.start, s.end) for s in sources[:MOST_PLACES])))
    return tuple(sorted(topics, key=lambda topic: -topic.count))

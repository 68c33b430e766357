"""Spells out an acronym where a summary first uses it, if the source does and there is room."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summaries.core.summary import SentenceKind, SummarySentence, join_sentences
from summaries.core.words import count_words
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.text.acronyms import definitions_in
from workers.engine.text.punctuation import is_balanced
from workers.engine.text.tidy import capitalised


def spelled_out(
    corpus: Corpus, sentences: Sequence[SummarySentence], most_words: int
) -> tuple[SummarySentence, ...]:
    """A sentence that gains a name also cites where that came from."""
    defined: dict[tuple[int, str], tuple[str, SourceSentence]] = {}
    for original in corpus.sentences:
        for acronym, name in definitions_in(original.text):
            defined.setdefault((original.source.document, acronym), (name, original))
    written, room = list(sentences), most_words - count_words(join_sentences(sentences))
    for (document, acronym), (name, original) in defined.items():
        use = re.compile(rf"(\b[Aa]n? )?\b{re.escape(acronym)}\b")
        first = next(
            ((place, found) for place, one in enumerate(written) if (found := use.search(one.text))), None
        )
        if not first or count_words(name) > room or name.lower() in join_sentences(written).lower():
            continue
        place, found = first
        sentence = written[place]
        if (
            sentence.kind is SentenceKind.REWRITTEN
            and sentence.sources[0].document == document
            and _is_free(found)
        ):
            # After "a" or "an" the name goes second, so that the article still suits.
            both = f"{found[0]} ({name})" if found[1] else f"{name} ({acronym})"
            text = capitalised(sentence.text[: found.start()] + both + sentence.text[found.end() :])
            sources = sorted({*sentence.sources, original.source}, key=lambda one: (one.document, one.start))
            written[place], room = (
                replace(sentence, text=text, sources=tuple(sources)),
                room - count_words(name),
            )
    return tuple(written)


def _is_free(use: re.Match[str]) -> bool:
    """Not in brackets or a quotation, and not part of a compound, a possessive or a code such as "AD 12"."""
    before, after = use.string[: use.start()], use.string[use.end() :]
    return is_balanced(before) and not before.endswith(("-", "/")) and not re.match(r"['’/–-]| \d", after)

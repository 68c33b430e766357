"""Keeps the writer's sentences, in its order, as far as they fit and say something new."""

from collections import Counter
from collections.abc import Iterable, Sequence

from summaries.core.summary import SummarySentence
from summaries.core.text.numbers import figures_in
from summaries.core.words import count_words
from workers.engine.text.readability import dangles
from workers.engine.text.terms import content_terms, terms_of
from workers.engine.writing import tuning


def length_of(sentences: Iterable[SummarySentence]) -> int:
    return sum(count_words(one.text) for one in sentences)


def repeats(sentence: SummarySentence, earlier: Iterable[SummarySentence]) -> bool:
    """Those that share a source with it have its figures and most of its words."""
    said = " ".join(
        one.text for one in earlier if one.text == sentence.text or set(one.sources) & set(sentence.sources)
    )
    content = content_terms(terms_of(sentence.text))
    figures, known = figures_in(sentence.text), figures_in(said)
    shared = content.intersection(terms_of(said))
    return bool(said) and figures <= known and len(shared) >= tuning.REPEATED * len(content)


def choose(
    sentences: Sequence[SummarySentence], most_words: int, spare: Sequence[SummarySentence] = ()
) -> list[SummarySentence]:
    """Headings take turns, so that a long one leaves room for the last. The `spare` fill what is left."""
    runs: list[list[SummarySentence]] = []  # a sentence with those that refer back to it
    for sentence in sentences:
        if runs and dangles(sentence.text):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    turns, seen = [], Counter[str]()
    for run in runs:
        turns.append((any(one in spare for one in run), seen[run[0].aspect]))
        seen[run[0].aspect] += 1
    kept: dict[int, list[SummarySentence]] = {}
    for place in sorted(range(len(runs)), key=turns.__getitem__):
        for sentence in runs[place]:
            chosen = [one for run in kept.values() for one in run]
            if length_of([*chosen, sentence]) > most_words or repeats(sentence, chosen):
                break
            kept.setdefault(place, []).append(sentence)
    return [sentence for place in sorted(kept) for sentence in kept[place]]

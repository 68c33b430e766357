"""The style `reviews`: what is liked and disliked, as themes that count their rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from summaries.core.request import Progress
from summaries.core.styles import DISLIKED, LIKED
from summaries.core.summary import Spread, Summary, SummarySentence
from summaries.core.words import count_words
from workers.engine.common.arrays import Floats, normalized
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.styles.steps import UNRELATED_FOCUS, with_lacks
from workers.engine.text.commonness import information
from workers.engine.text.tagging import words_of
from workers.engine.text.terms import content_terms, stem, terms_of
from workers.engine.writing.seq2seq.generation import NO_WRITER
from workers.engine.writing.themes import written_themes
from workers.engine.writing.writer import Writer, sole_writer

# The direction from blame to praise is taken from these, so it holds for any embedder.
_CONTRASTS = (
    ("I love it, it is excellent.", "I hate it, it is terrible."),
    ("It works perfectly.", "It stopped working."),
    ("Very happy with it, and I recommend it.", "Very disappointed with it, and I do not recommend it."),
    ("It was easy to use.", "It was difficult and frustrating to use."),
    ("The quality is great.", "The quality is poor."),
    ("It is good value for the money.", "It is a waste of money."),
    ("The staff were friendly and helpful.", "The staff were rude and unhelpful."),
    ("It was quick and reliable.", "It was slow and kept failing."),
    ("It does everything I need.", "It cannot do what I need, and I wish it did."),
    ("It was clean, comfortable and delicious.", "It was dirty, uncomfortable and tasteless."),
)
_VAGUE = (
    *_CONTRASTS[0],
    *_CONTRASTS[2],
    "Love it!",
    "Great product.",
    "The product works well.",
    "The reviewers love it.",
)
_RATING_WEIGHT = 0.12
_LEAST_FEELING, _LEAST_OWN_FEELING = 0.08, 0.0
_NAMED_SHARE, _FEWEST_NAMED = 0.012, 4  # of sentences
_SAME_THEME = 0.53  # cosine with the theme's centre sentence
_OTHER_THEME = 0.42  # and the most that two centres may have
_MOST_CENTRES, _MOST_COMPARED = 1500, 5000
_CENTRE_WORDS = 30
_WORDS_A_THEME, _MOST_THEMES = 28, 12  # on each side
_ON_FOCUS = 0.3
_COUNTED = "A theme counts the reviews that have a sentence near it in meaning, so its count is an estimate."
_SAMPLED = "A theme counts the reviews that say it. Of a large theme only some are checked as a sample."


@dataclass(frozen=True)
class Theme:
    side: str
    members: list[SourceSentence]  # one for each review, from the centre outwards


def by_theme(writes: bool, task: Task) -> Summary:
    corpus, (feelings, stars) = task.corpus, _feelings(task)
    most = min(max(task.options.words // _WORDS_A_THEME, 1), _MOST_THEMES)
    finder, is_wanted = _Finder(task), _on_focus(task)
    sides = []
    for side, sign in ((LIKED, 1), (DISLIKED, -1)):
        is_felt = (sign * feelings > _LEAST_OWN_FEELING) & (
            sign * (feelings + _RATING_WEIGHT * stars) > _LEAST_FEELING
        )
        found = finder.themes(np.flatnonzero(is_felt & is_wanted), sign * feelings)
        sides.append([Theme(side, members) for members in islice(found, most)])
    themes = [own[place] for place in range(most) for own in sides if place < len(own)]  # so both get room
    quoted = [theme.members[0].copied() for theme in themes]
    summary = Summary(_arranged(task, themes, quoted), notes=(_COUNTED,))
    if writes and themes:
        task.report(Progress("Writing", extractive=summary.sentences))
        if model := sole_writer(task):
            written = _written(Writer(task, model), themes)
            summary = replace(
                summary,
                sentences=written,
                extractive=summary.sentences,
                notes=(_SAMPLED,),
                language=task.language,
            )
        else:
            task.notes.append(NO_WRITER)
    ratings = _spread(corpus, _one_a_review(corpus, corpus.sentences))
    absent = tuple(side for side, own in zip((LIKED, DISLIKED), sides, strict=True) if not own)
    return with_lacks(
        replace(summary, headings=(LIKED, DISLIKED), not_found=absent, is_list=True, ratings=ratings)
    )


def _feelings(task: Task) -> tuple[Floats, Floats]:
    """For each sentence, by its own words and by its row's rating. Both are above 0 for praise."""
    praise, blame = (task.embedder.embed(side).mean(axis=0) for side in zip(*_CONTRASTS, strict=True))
    direction = (praise - blame) / np.linalg.norm(praise - blame)
    ratings = np.array([_rating(task.corpus, one) for one in task.corpus.sentences], dtype=float)
    top = 10 if np.nan_to_num(ratings).max() > 5 else 5
    return task.vectors @ direction, np.nan_to_num((ratings / top - 0.7) / 0.3).clip(-1.5, 1)


def _on_focus(task: Task) -> np.ndarray:
    if focus := task.options.focus:
        if not (found := retrieve(task, Context(task), focus)).is_unrelated:
            return found.relevance >= _ON_FOCUS
        task.notes.append(UNRELATED_FOCUS.format(focus=focus))
    return np.ones(len(task.corpus.sentences), dtype=bool)


class _Finder:
    def __init__(self, task: Task) -> None:
        """The product's name would make one theme of all that has it, so its direction is removed."""
        self._task = task
        self._corpus, sample = task.corpus, _thinned(range(len(task.corpus.sentences)), _MOST_COMPARED)
        words = Counter(
            word
            for at in sample
            for word in {
                one.text for one in words_of(task.corpus.sentences[at].said, task.corpus.main_language)
            }
        )
        names = [
            word
            for word, count in words.items()
            if count >= max(_NAMED_SHARE * len(sample), _FEWEST_NAMED)
            and word.istitle()
            and count > words[word.lower()] / 2
            and information(stem(word.lower()), [task.corpus.main_language]) >= 1
        ]
        self._names, self._vectors = frozenset(terms_of(" ".join(names))), task.vectors
        if names:
            basis, _ = np.linalg.qr(task.embedder.embed(names).T)
            self._vectors = normalized(task.vectors - task.vectors @ basis @ basis.T)

    def themes(self, indices: np.ndarray, feelings: Floats) -> Iterator[list[SourceSentence]]:
        """The densest neighbourhood of sentences first, and then the densest of what is left."""
        corpus, vectors, sentences = self._corpus, self._vectors, self._corpus.sentences
        usable = [
            at
            for at in indices
            if sentences[at].words <= _CENTRE_WORDS and not corpus.leads_in(sentences[at])
        ]
        centres, compared = _thinned(usable, _MOST_CENTRES), _thinned(indices, _MOST_COMPARED)
        near = (vectors[centres] @ vectors[compared].T - _SAME_THEME).clip(0, 0.15)
        worth = np.array(
            [min(len(content_terms(sentences[at].terms) - self._names), 3) ** 2 for at in centres],
            dtype=float,
        )
        worth *= feelings[centres].clip(0.02, 0.2)
        worth[_vague(self._task, self._task.vectors[centres])] = 0
        left = np.ones(len(indices), dtype=bool)
        while (density := near.sum(axis=1) * worth).max(initial=0) > 0:
            centre = centres[density.argmax()]
            cosines = vectors[indices] @ vectors[centre]
            order = np.argsort(-cosines, kind="stable")
            inside = order[(left & (cosines >= _SAME_THEME))[order]]
            yield _one_a_review(corpus, (sentences[at] for at in (centre, *indices[inside])))
            left[inside] = False
            near[:, vectors[compared] @ vectors[centre] >= _SAME_THEME] = 0
            worth[vectors[centres] @ vectors[centre] >= _OTHER_THEME] = 0


def _thinned(indices: Sequence[int] | np.ndarray, most: int) -> np.ndarray:
    return np.asarray(indices, dtype=int)[:: max(1, -(-len(indices) // most))]


def _one_a_review(corpus: Corpus, sentences: Iterable[SourceSentence]) -> list[SourceSentence]:
    first: dict[tuple[int, int], SourceSentence] = {}
    for one in sentences:
        is_whole = corpus.documents[one.source.document].is_one_review(len(corpus.documents))
        first.setdefault((one.source.document, 0 if is_whole else one.paragraph), one)
    return list(first.values())


def _rating(corpus: Corpus, sentence: SourceSentence) -> float | None:
    return corpus.documents[sentence.source.document].rating_at(sentence.source.start)


def _spread(corpus: Corpus, reviews: Iterable[SourceSentence]) -> Spread:
    counts = Counter(rating for one in reviews if (rating := _rating(corpus, one)) is not None)
    return tuple(sorted(counts.items(), reverse=True))


def _written(writer: Writer, themes: Sequence[Theme]) -> tuple[SummarySentence, ...]:
    """Without a theme whose wording says nothing, or turns out to be true of one review among several."""
    worded = written_themes(writer, [theme.members for theme in themes])
    is_vague = _vague(writer.task, writer.task.embedder.embed([sentence.text for sentence, _ in worded]))
    kept, sentences = [], []
    for theme, (sentence, members), says_nothing in zip(themes, worded, is_vague, strict=True):
        if not says_nothing and (len(members) > 1 or len(theme.members) < _FEWEST_NAMED):
            kept.append(Theme(theme.side, members))
            sentences.append(sentence)
    return _arranged(writer.task, kept, sentences)


def _vague(task: Task, vectors: Floats) -> np.ndarray:
    """Which of them are only praise or blame: the commonest remarks, which say the least."""
    return (vectors @ task.embedder.embed(_VAGUE).T).max(axis=1) >= _SAME_THEME + 0.1


def _arranged(
    task: Task, themes: Sequence[Theme], sentences: Sequence[SummarySentence]
) -> tuple[SummarySentence, ...]:
    kept, room = [], ceiling(task.options.words)
    for theme, sentence in zip(themes, sentences, strict=True):
        if count_words(sentence.text) <= room:
            room -= count_words(sentence.text)
            backing, ratings = tuple(one.source for one in theme.members), _spread(task.corpus, theme.members)
            kept.append(
                replace(sentence, aspect=theme.side, starts_paragraph=True, backing=backing, ratings=ratings)
            )
    return tuple(sorted(kept, key=lambda one: (one.aspect != LIKED, -len(one.backing))))

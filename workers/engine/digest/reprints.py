"""Finds the documents that are copies of one another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from workers.engine.digest.figures import figures_in
from workers.engine.digest.wording import are_opposed, listed
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.text.overlap import overlap

_SHINGLE = 4  # terms; twice as many where a term is one Chinese character
_COPIED = 0.65  # share of the shorter document's shingles that the longer has
_LEAST_SIZE = 0.25  # of the longer: an archive that quotes an article is no copy of it
_FEWEST_SHINGLES = 25  # short texts on one subject are alike by chance, so they must be identical
_MOST_HOLDERS = 8  # documents indexed for one shingle; a commoner one is boilerplate


class Reprints:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.sentences: list[list[SourceSentence]] = [[] for _ in corpus.documents]
        for sentence in corpus.sentences:
            self.sentences[sentence.source.document].append(sentence)
        self.original = list(self._originals())  # for each document, the first of its copies

    def own_sentences(self) -> list[list[SourceSentence]]:
        """Each document's sentences. A reprint keeps only those that its earlier copies lack."""
        copied = {original for position, original in enumerate(self.original) if original != position}
        told: dict[int, dict[int, SourceSentence]] = defaultdict(dict)
        own = []
        for position, (original, sentences) in enumerate(zip(self.original, self.sentences, strict=True)):
            if original != position:
                sentences = [
                    sentence for sentence in sentences if not self._repeats(sentence, told[original])
                ]
            if original in copied:
                told[original].update(
                    (shingle, sentence) for sentence in sentences for shingle in self._shingles(sentence)
                )
            own.append(sentences)
        return own

    def notes(self) -> list[str]:
        groups = defaultdict(list)
        for position, original in enumerate(self.original):
            groups[original].append(position)
        return [
            f"Documents {listed(group)} are reprints or near-copies, so they count as one source."
            for group in groups.values()
            if len(group) > 1
        ]

    def _originals(self) -> Iterator[int]:
        holders: dict[int, list[int]] = defaultdict(list)
        sizes: dict[int, int] = {}
        identical: dict[Sequence[tuple[str, ...]], int] = {}
        for position, sentences in enumerate(self.sentences):
            shingles = {shingle for sentence in sentences for shingle in self._shingles(sentence)}
            shared = Counter(holder for shingle in shingles for holder in holders.get(shingle, ()))
            copies = (h for h, count in shared.items() if _is_copy(count, len(shingles), sizes[h]))
            original = min(copies, default=position)
            if sentences:
                original = identical.setdefault(tuple(sentence.terms for sentence in sentences), original)
            if original == position:
                sizes[position] = len(shingles)
                for shingle in shingles:
                    if len(holders[shingle]) < _MOST_HOLDERS:
                        holders[shingle].append(position)
            yield original

    def _shingles(self, sentence: SourceSentence) -> set[int]:
        size = _SHINGLE * (2 if sentence.language in ("zh", "ja") else 1)
        return {
            hash(sentence.terms[start : start + size])
            for start in range(max(1, len(sentence.terms) - size + 1))
        }

    def _repeats(self, sentence: SourceSentence, told: dict[int, SourceSentence]) -> bool:
        """Whether an earlier copy has this sentence. A changed figure or negation makes it a new one."""
        shingles = self._shingles(sentence)
        twins = {told[shingle].index for shingle in shingles if shingle in told}
        return sum(shingle in told for shingle in shingles) > len(shingles) / 2 and any(
            _values(sentence) <= _values(twin) and not are_opposed(sentence.text, twin.text)
            for twin in (self._corpus.sentences[index] for index in twins)
        )


def _values(sentence: SourceSentence) -> set[object]:
    return {figure.value for figure in figures_in(sentence.tidied)}


def _is_copy(shared: int, first: int, second: int) -> bool:
    shorter, longer = sorted((first, second))
    return (
        shorter >= max(_FEWEST_SHINGLES, _LEAST_SIZE * longer) and overlap(shared, first, second) >= _COPIED
    )

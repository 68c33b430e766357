"""The models' part in comparing statements: the embedder finds those alike, and the check confirms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summaries.core.request import Progress
from workers.engine.backends.interfaces import Inference
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property
from workers.engine.digest.statements import Statement, Statements
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task

EMBEDDED_WHOLE = 15_000  # words. In a larger input, shared words choose what is embedded
_MOST_EMBEDDED = 24  # sentences for one statement, in a larger input
_SAME_WORDS = 0.999
_SAME_SUBJECT, _SAME_NAMED_SUBJECT = 0.55, 0.4  # cosine of two openings, without names and with them
_SAME_WORD, _SAME_WORD_MULTILINGUAL = 0.8, 0.7  # cosine. The English embedder puts opposites closer


class Neighbour(NamedTuple):
    statement: Statement
    cosine: float


class Meaning:
    def __init__(self, task: Task, statements: Statements) -> None:
        self._task, self.statements = task, statements
        self._vectors: dict[str, Floats] = {}
        self._is_whole = task.corpus.words <= EMBEDDED_WHOLE

    def vectors(self, texts: Sequence[str]) -> Floats:
        if self._is_whole and not self._vectors:  # the documents may bring these, and the method reuses them
            self._vectors.update(zip((s.text for s in self.statements.all), self._task.vectors, strict=True))
        if missing := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            self._vectors.update(zip(missing, self._task.embedder.embed(missing), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def cosine(self, first: str, second: str) -> float:
        ours, theirs = self.vectors([first, second])
        return float(ours @ theirs)

    def nearest(
        self, statement: Statement, among: NDArray[np.bool_], least: float, most: int = _MOST_EMBEDDED
    ) -> list[Neighbour]:
        """The sentences with at least this cosine, nearest first. One with all of its words counts as 1."""
        everything, shares = self.statements.all, self.statements.shares(statement) * among
        found = [Neighbour(everything[index], 1.0) for index in np.flatnonzero(shares >= _SAME_WORDS)]
        rows = np.flatnonzero(among & (shares < _SAME_WORDS))
        if not self._is_whole:
            sharing = rows[shares[rows] > 0]
            foreign = (
                one.index
                for one in self._openings
                if one.language != statement.sentence.language and among[one.index]
            )
            rows = np.union1d(sharing[np.argsort(-shares[sharing], kind="stable")[:most]], [*foreign][:most])
        if others := [everything[int(index)] for index in rows]:
            ours, *theirs = self.vectors([statement.text, *(other.text for other in others)])
            cosines = np.array(theirs) @ ours
            best = np.argsort(-cosines, kind="stable")[:most]
            found += [Neighbour(others[row], float(cosines[row])) for row in best if cosines[row] >= least]
        return found

    def subject(self, position: int) -> str:
        opening = (one.text for one in self.statements.opening(position))
        return " ".join([self._task.corpus.documents[position].title, *opening]).strip()

    def share_a_subject(self, ours: Statement, theirs: Statement) -> bool:
        """ "Twelve died" does not say of what, so its document's opening and names must."""
        if ours.names & theirs.names:
            return True
        if self.have_other_names(ours, theirs):
            return False
        least = _SAME_NAMED_SUBJECT if self._names(ours) or self._names(theirs) else _SAME_SUBJECT
        return self.cosine(self.subject(ours.document), self.subject(theirs.document)) >= least

    def have_other_names(self, ours: Statement, theirs: Statement) -> bool:
        """Whether each has names, and the other's document has none of them."""
        return ours.sentence.language == theirs.sentence.language and all(
            (names := self._names(one)) and not self.statements.mentions(other.document, names)
            for one, other in ((ours, theirs), (theirs, ours))
        )

    def matched(self, ours: Sequence[str], theirs: Sequence[str]) -> NDArray[np.bool_]:
        """For each pair of these words, whether the two mean the same."""
        if not (ours and theirs):
            return np.zeros((len(ours), len(theirs)), bool)
        vectors = self.vectors([*ours, *theirs])
        least = _SAME_WORD if self._task.is_english else _SAME_WORD_MULTILINGUAL
        return vectors[: len(ours)] @ vectors[len(ours) :].T >= least

    def _names(self, statement: Statement) -> frozenset[str]:
        """Its own, or else those of its document's opening."""
        opening = self.statements.opening(statement.document)
        return statement.names or frozenset().union(*(one.names for one in opening))

    @cached_property
    def _openings(self) -> list[SourceSentence]:
        return [sentences[0] for sentences in self.statements.reprints.sentences if sentences]


class RationedCheck:
    """The entailment models are slow, so each step may put only so many questions to them."""

    def __init__(self, task: Task, statements: Statements, questions: int, stage: str) -> None:
        self._task, self._statements, self._stage = task, statements, stage
        self._left = 0 if "check" in task.without else questions
        self._answers: dict[tuple[str, str], Inference | None] = {}
        self.ran_out = False

    @staticmethod
    def reads(*statements: Statement) -> bool:
        return all(one.sentence.language == "en" for one in statements)

    def infer(self, given: Sequence[Statement], claim: Statement) -> Inference | None:
        """Whether the claim follows, read after its document's first sentence. None if it cannot be asked."""
        if not self.reads(*given, claim):
            return None
        # A rewrite may draw on several documents.
        context = [] if given[0].is_rewrite else self._statements.opening(given[0].document)[:1]
        pair = " ".join(dict.fromkeys(one.text for one in (*context, *given))), claim.text.rstrip(".") + "."
        if pair not in self._answers and self._left:
            self._left -= 1
            self._task.report(Progress(self._stage))
            [self._answers[pair]] = self._task.entailment.infer([pair])
        self.ran_out |= pair not in self._answers
        return self._answers.get(pair)

"""What a collection's added documents say that its earlier ones do not, and what of it deserves room."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from summaries.core.summary import SummarySentence
from workers.engine.digest.backing import is_said
from workers.engine.digest.first_cut import cut_to
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.statements import Statement
from workers.engine.digest.subset import CorpusSubset
from workers.engine.extracting.scoring.roles import RoleModel
from workers.engine.preparing.corpus import SourceSentence, leading, words_in
from workers.engine.preparing.task import Task
from workers.engine.text.readability import readability

Documents = Sequence[list[SourceSentence]]

_WEIGHED = 4_000  # words of the added documents, and of the leftovers. The rest wait for a later digest
_RELATED, _MAY_REPEAT = 0.35, 0.5  # cosines
_MOST_GIVEN, _MOST_SOUGHT = 3, 6  # earlier sentences, against one
_ON_SUBJECT = 0.25  # cosine with the focus, or with its document's opening
_READABLE, _ORDINARY = 0.55, 0.5
_SUBSTANTIAL = -1.0  # the log odds of a key sentence, less those of boilerplate
_LEFTOVER_SHARE = 0.25  # of the budget
_CONVEYED = 1 / 3  # share of a cited sentence's terms that a rewrite has


class News:
    def __init__(self, task: Task, meaning: Meaning, check: RationedCheck) -> None:
        self._task, self._meaning, self._check = task, meaning, check
        self._statements = statements = meaning.statements
        # A first digest has no news, so all of its documents count as earlier.
        self._earlier = frozenset(task.options.earlier or range(len(task.corpus.documents)))
        self._is_old = np.isin(statements.documents, list(self._earlier))
        places = [(one.source.document, one.source.start) for one in task.corpus.sentences]
        for position, *span in task.options.still_new if task.options.earlier else ():
            first, last = (bisect_left(places, (position, offset)) for offset in span)
            self._is_old[first:last] = False
        self._said = {one.terms for one in task.corpus.sentences if self._is_old[one.index]}
        self._verdicts: dict[int, bool] = {}

    def is_new(self, sentence: SummarySentence) -> bool:
        """A rewrite is new if the sentence that it mainly stands for is."""
        return self._statements.is_prose(sentence) and self._is_new(self._statements.of(sentence).sentence)

    def is_leftover(self, sentence: SummarySentence) -> bool:
        return sentence.sources[0].document in self._earlier

    def worth_room(self, own: Documents, room: int) -> list[SourceSentence]:
        """The added documents' news. Leftovers, the latest first, get only a part of what that leaves."""
        added = [[] if position in self._earlier else sentences for position, sentences in enumerate(own)]
        chosen = list(filter(self._is_new, sorted(self._worthy(added), key=lambda one: one.place)))
        left = min(room - words_in(chosen), _LEFTOVER_SHARE * self._task.options.words)
        leftovers = [[one for one in known if not self._is_old[one.index]] for known in self.known(own)]
        for sentence in sorted(self._worthy(leftovers), key=lambda one: (-one.source.document, one.place)):
            # One long sentence may exceed the share, or it could never be shown.
            if sentence.words <= (left if chosen else room) and self._is_new(sentence):
                chosen.append(sentence)
                left -= sentence.words
        return chosen

    def known(self, own: Documents) -> list[list[SourceSentence]]:
        """The earlier documents. A reprint stands for its original, which may be an added one."""
        original = self._statements.reprints.original
        kept = self._earlier | {first for position, first in enumerate(original) if position in self._earlier}
        return [sentences if position in kept else [] for position, sentences in enumerate(own)]

    def unshown(self, shown: Iterable[SummarySentence]) -> tuple[tuple[int, int, int], ...]:
        """The spans that stay new: each as its document's position, its start and its end."""
        everything, is_left, told = self._statements.all, ~self._is_old, []
        for sentence in filter(self._statements.is_prose, shown):
            written = self._statements.of(sentence)
            for cited in self._statements.cited(sentence):
                is_conveyed = len(cited.terms & written.terms) >= _CONVEYED * len(cited.terms)
                if is_left[cited.sentence.index] and (is_conveyed or cited.sentence == written.sentence):
                    is_left[cited.sentence.index] = False
                    told.append(cited)
        unread = [everything[index].sentence for index in np.flatnonzero(is_left)]
        weighed = set(leading(reversed(unread), _WEIGHED))
        for one in unread:
            is_judged = one in weighed or one.index in self._verdicts or one.terms in self._said
            is_left[one.index] = not is_judged or self._is_new(one)
        for statement in told:
            for other, _ in self._meaning.nearest(statement, is_left, _MAY_REPEAT):
                is_left[other.sentence.index] = not is_said(other, [statement], self._meaning, self._check)
        left = (one for one in unread if is_left[one.index])
        runs = groupby(enumerate(left), lambda pair: (pair[1].source.document, pair[1].index - pair[0]))
        spans = ([one.source for _, one in run] for _, run in runs)
        return tuple((run[0].document, run[0].start, run[-1].end) for run in spans)

    def _is_new(self, sentence: SourceSentence) -> bool:
        if self._is_old[sentence.index] or sentence.terms in self._said:
            return False
        if sentence.index not in self._verdicts:
            self._verdicts[sentence.index] = not self._was_said(self._statements.all[sentence.index])
        return self._verdicts[sentence.index]

    def _was_said(self, statement: Statement) -> bool:
        near = self._meaning.nearest(statement, self._is_old, _RELATED, _MOST_SOUGHT)[:_MOST_SOUGHT]
        if not near or near[0].cosine < _MAY_REPEAT:
            return False
        # Those that have its figures go first, since each figure must be accounted for.
        given = sorted(
            (one.statement for one in near), key=lambda one: -sum(map(one.gives, statement.figures))
        )
        return is_said(statement, given[:_MOST_GIVEN], self._meaning, self._check)

    def _worthy(self, documents: Documents) -> list[SourceSentence]:
        """Without boilerplate, and without what is off the focus."""
        corpus, focus = self._task.corpus, self._task.options.focus
        if not any(documents):
            return []
        subset = CorpusSubset(corpus, documents := cut_to(corpus, documents, _WEIGHED, focus))
        roles = RoleModel.shipped().features(subset.task(self._task))
        self._meaning.vectors([one.tidied for sentences in documents for one in sentences])  # as one batch
        substance = dict(zip(subset.indices, roles["role.key"] - roles["role.boilerplate"], strict=True))

        def is_worthy(one: SourceSentence) -> bool:
            is_prose = corpus.non_boilerplate[one.index] >= _ORDINARY
            # The roles doubt a third of real news, so it is enough to be on the document's subject.
            cosine = self._meaning.cosine(one.tidied, focus or self._meaning.subject(one.source.document))
            matters = cosine >= _ON_SUBJECT or (not focus and substance[one.index] >= _SUBSTANTIAL)
            return matters and is_prose and readability(one.text, in_context=True) >= _READABLE

        return [one for sentences in documents for one in sentences if is_worthy(one)]

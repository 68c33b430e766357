"""Keeps sentences that fail the check out of a summary, and remembers why."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.summary import Rejection, SentenceKind, SummarySentence
from workers.engine.checking.claims import Claim, Verdict, in_context
from workers.engine.checking.other_languages import faults_in
from workers.engine.checking.support import check_claims
from workers.engine.extracting.selection.assembly import Assembler
from workers.engine.extracting.selection.passages import Passage, in_reading_order
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import as_text
from workers.engine.text.overlap import main_sentence
from workers.engine.text.qualifiers import NEGATION_IN
from workers.engine.text.tidy import without_connective

_PARTLY_CHECKED = (
    "The full check reads English only. Rewritten sentences in other languages were compared with their "
    "sources for {rules} and shared words, but not for meaning. Read their sources before quoting."
)
_SURE = 0.88  # of written sentences that pass, a third below this score are wrong, and 1 in 14 above it
_DOUBTED = 0.5


class Gate:
    def __init__(self, task: Task, is_title: bool = False) -> None:
        self._task, self._is_title, self.context = task, is_title, Context(task)
        self._texts = [sentence.tidied for sentence in task.corpus.sentences]
        self._verdicts: dict[SummarySentence, Verdict] = {}
        self._partly_checked: dict[SummarySentence, str] = {}  # and their language
        self._let_down: set[int] = set()  # indices of the source sentences whose rewrite was rejected
        self.rejected: list[Rejection] = []

    def assemble(self, assembler: Assembler) -> list[Passage]:
        """The best summary without a failing sentence.

        Only what is chosen is checked. A rejected sentence leaves room for another beam's, or its source,
        and one that only just passed gives way to a surer one.
        """
        while True:
            chosen = assembler.best({one: self._trust(one) for one in assembler.passages})
            if "check" in self._task.without:
                return chosen
            known = len(self._verdicts)
            self.check(sentence for passage in chosen for sentence in passage.sentences)
            self.note_failures(chosen)
            if len(self._verdicts) == known or not any(map(self.is_doubted, chosen)):
                return chosen

    def note_failures(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            pairs = zip(passage.sentences, passage.indices, strict=True)
            self._let_down.update(index for sentence, index in pairs if self.passed(sentence) is False)

    def check(self, sentences: Iterable[SummarySentence]) -> None:
        # Compressed sentences are not checked: they are the source's own clauses.
        written = (s for s in sentences if s.kind is SentenceKind.REWRITTEN and not s.compressed)
        new = [s for s in written if s not in self._verdicts and s not in self._partly_checked]
        misplaced = {sentence: fault for sentence in new if (fault := self._misplaced(sentence))}
        verdicts = [(sentence, Verdict(0.0, False, (fault,))) for sentence, fault in misplaced.items()]
        new = [sentence for sentence in new if sentence not in misplaced]
        english = [sentence for sentence in new if self._language(sentence) == "en"]
        verdicts += zip(english, check_claims([*map(self._claim, english)], self._task), strict=True)
        for sentence in new:
            if (language := self._language(sentence)) == "en":
                continue
            if faults := faults_in(self._claim(sentence), language):
                verdicts.append((sentence, Verdict(0.0, False, faults)))
            else:
                self._partly_checked[sentence] = language  # with no verdict, so never "checks passed"
        for sentence, verdict in verdicts:
            self._verdicts[sentence] = verdict
            if not verdict.passed:
                self.rejected.append(Rejection(sentence.text, sentence.sources, verdict.reasons))

    def labelled(self, chosen: Sequence[Passage]) -> tuple[SummarySentence, ...]:
        """The sentences in reading order, with `checks_passed` and `fell_back` set."""
        return in_reading_order(
            replace(passage, sentences=tuple(map(self._label, passage.sentences, passage.indices)))
            for passage in chosen
        )

    def notes(self, chosen: Sequence[Passage]) -> tuple[str, ...]:
        """A note for the user if any of these sentences got only the partial, non-English check."""
        languages = {self._partly_checked.get(s, "") for passage in chosen for s in passage.sentences} - {""}
        rules = "figures, quotations" + (", negation" if languages <= NEGATION_IN.keys() else "")
        return (_PARTLY_CHECKED.format(rules=rules),) if languages else ()

    def failures(self) -> list[str]:
        """Notes for a method that marks a failing sentence and keeps it."""
        return [f"“{r.text}” failed the check. {' '.join(r.reasons)}" for r in self.rejected]

    def _misplaced(self, sentence: SummarySentence) -> str:
        """What the entailment models overlook: which document, or whose message, the words came from."""
        if not self._task.may_join_documents and len({one.document for one in sentence.sources}) > 1:
            return "It joins two of the documents in this file."
        if self.context.is_misattributed(
            sentence.text, [*map(self._task.corpus.sentence_at, sentence.sources)]
        ):
            return "Its source is in someone else's message."
        return ""

    def _language(self, sentence: SummarySentence) -> str:
        return self._task.corpus.sentence_at(sentence.sources[0]).language

    def _label(self, sentence: SummarySentence, index: int) -> SummarySentence:
        return replace(sentence, checks_passed=self.passed(sentence), fell_back=index in self._let_down)

    def _surroundings(self, sentence: SummarySentence) -> list[SourceSentence]:
        """What it cites, among the sentences that these need."""
        corpus = self._task.corpus
        cited = list(map(corpus.sentence_at, sentence.sources))
        texts = [original.tidied for original in cited]
        main = cited[texts.index(main_sentence(sentence.text, texts))]
        needed = [one.index for original in (main, *cited) for one in self.context.needed_by(original)]
        needed += [original.index + 1 for original in cited]  # what came of it
        documents = {original.source.document for original in cited}
        near = in_context(self._texts, [main.index, *(original.index for original in cited)], needed)
        return [one for index in near if (one := corpus.sentences[index]).source.document in documents]

    def _claim(self, sentence: SummarySentence) -> Claim:
        corpus = self._task.corpus
        cited = tuple(without_connective(corpus.sentence_at(source).tidied) for source in sentence.sources)
        if self._language(sentence) != "en":
            return Claim(sentence.text, cited)
        context = as_text(corpus, self._surroundings(sentence), self.context.sender).replace("\n", " ")
        return Claim(sentence.text, cited, context, self._is_title)

    def passed(self, sentence: SummarySentence) -> bool | None:
        return self._verdicts[sentence].passed if sentence in self._verdicts else None

    def support(self, passage: Passage) -> float:
        return min(
            (self._verdicts[one].score for one in passage.sentences if one in self._verdicts), default=1
        )

    def has_failed(self, passage: Passage) -> bool:
        return not self._trust(passage)

    def is_doubted(self, passage: Passage) -> bool:
        return self._trust(passage) < 1

    def _trust(self, passage: Passage) -> float:
        """A factor on its gain: 0 if it failed, and 1 if it is sure or has not been checked."""
        verdicts = [self._verdicts[one] for one in passage.sentences if one in self._verdicts]
        return min((one.passed * (1 if one.score >= _SURE else _DOUBTED) for one in verdicts), default=1)

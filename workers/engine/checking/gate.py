"""Sends written sentences to the check, each only once, and remembers the verdicts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from summaries.core.summary import Rejection, SentenceKind, SummarySentence
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.evidence import Evidence
from workers.engine.checking.other_languages import faults_in
from workers.engine.checking.support import UNCLEAR, check_claims
from workers.engine.preparing.context import Context
from workers.engine.preparing.rendering import as_text
from workers.engine.preparing.task import Task
from workers.engine.text.qualifiers import NEGATION_IN
from workers.engine.text.tidy import capitalised, without_connective

_PARTLY_CHECKED = (
    "The full check reads English only. Rewritten sentences in other languages were compared with their "
    "sources for {rules} and shared words, but not for meaning. Read their sources before quoting."
)
_UNDECIDED_FROM = 0.4
_YES_OR_NO = re.compile(r"^(?:Yes|No), ")  # which answers a question that the check does not see


class Gate:
    def __init__(self, task: Task, is_title: bool = False, question: str = "") -> None:
        self.question = question
        self._task, self._is_title, self.context = task, is_title, Context(task)
        self.evidence = Evidence(task, self.context)
        # None for a sentence in another language that broke no rule, which is never "checks passed".
        self._verdicts: dict[tuple[object, ...], Verdict | None] = {}
        self.rejected: list[Rejection] = []

    def check(self, sentences: Iterable[SummarySentence]) -> None:
        # Compressed sentences are not checked: they are the source's own clauses.
        written = (one for one in sentences if one.kind is SentenceKind.REWRITTEN and not one.compressed)
        new = {_key(one): one for one in written if _key(one) not in self._verdicts}
        english = []
        for sentence in new.values():
            language = self._language(sentence)
            faults = self._misplaced(sentence)
            if not faults and language != "en":
                faults = faults_in(self._claim(sentence), language)
            if faults:
                self.refuse(sentence, *faults)
            elif language == "en":
                english.append(sentence)
            else:
                self._verdicts[_key(sentence)] = None
        verdicts = check_claims(list(map(self._claim, english)), self._task)
        for sentence, verdict in zip(english, verdicts, strict=True):
            self._record(sentence, verdict)

    def refuse(self, sentence: SummarySentence, *reasons: str) -> None:
        self._record(sentence, Verdict(0.0, False, reasons))

    def is_undecided(self, sentence: SummarySentence) -> bool:
        """It broke no rule, and the models neither support it clearly nor lean against it."""
        verdict = self.verdict(sentence)
        return verdict is not None and verdict.reasons == (UNCLEAR,) and verdict.score >= _UNDECIDED_FROM

    def confirm(self, sentence: SummarySentence) -> None:
        """Lets an undecided sentence pass, on a second opinion."""
        verdict = self.verdict(sentence)
        assert verdict
        self._verdicts[_key(sentence)] = Verdict(verdict.score, True, ())
        self.rejected[:] = [one for one in self.rejected if (one.text, one.sources) != _key(sentence)]

    def verdict(self, sentence: SummarySentence) -> Verdict | None:
        return self._verdicts.get(_key(sentence))

    def has_failed(self, sentence: SummarySentence) -> bool:
        verdict = self.verdict(sentence)
        return verdict is not None and not verdict.passed

    def marked(self, sentence: SummarySentence) -> SummarySentence:
        verdict = self.verdict(sentence)
        return replace(sentence, checks_passed=verdict.passed) if verdict else sentence

    def notes(self, shown: Iterable[SummarySentence]) -> tuple[str, ...]:
        """A note for the user if any of these sentences got only the partial, non-English check."""
        partly = (one for one in shown if _key(one) in self._verdicts and self.verdict(one) is None)
        languages = set(map(self._language, partly))
        rules = "figures, quotations" + (", negation" if languages <= NEGATION_IN.keys() else "")
        return (_PARTLY_CHECKED.format(rules=rules),) if languages else ()

    def failures(self) -> list[str]:
        """Notes for a method that marks a failing sentence and keeps it."""
        return [f"“{r.text}” failed the check. {' '.join(r.reasons)}" for r in self.rejected]

    def _record(self, sentence: SummarySentence, verdict: Verdict) -> None:
        self._verdicts[_key(sentence)] = verdict
        if not verdict.passed:
            self.rejected.append(Rejection(sentence.text, sentence.sources, verdict.reasons))

    def _misplaced(self, sentence: SummarySentence) -> tuple[str, ...]:
        """What the entailment models overlook: which document, or whose message, the words came from."""
        if not sentence.sources:
            return ("No source was found for it.",)
        if not self._task.may_join_documents and len({one.document for one in sentence.sources}) > 1:
            return ("It joins two of the documents in this file.",)
        if self.context.is_misattributed(sentence.text, self._task.corpus.cited_by(sentence)):
            return ("Its source is in someone else's message.",)
        return ()

    def _language(self, sentence: SummarySentence) -> str:
        return next((one.language for one in self._task.corpus.cited_by(sentence)), "")

    def _claim(self, sentence: SummarySentence) -> Claim:
        cited = self._task.corpus.cited_by(sentence)
        evidence = tuple(without_connective(one.tidied) for one in cited)
        if self._language(sentence) != "en":
            return Claim(sentence.text, evidence)
        text = without_connective(capitalised(_YES_OR_NO.sub("", sentence.text)))
        premise = as_text(self.context, self.evidence.premise(text, cited))
        return Claim(text, evidence, " ".join(premise.split()), self._is_title, self.question)


def _key(sentence: SummarySentence) -> tuple[object, ...]:
    """A verdict holds wherever the sentence is put."""
    return sentence.text, sentence.sources

"""Sends written sentences to the check, each only once, and remembers the verdicts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from summaries.core.summary import Rejection, SentenceKind, Source, SummarySentence
from summaries.core.text.qualifiers import NEGATION_IN
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.evidence import Evidence
from workers.engine.checking.other_languages import faults_in
from workers.engine.checking.support import MISATTRIBUTED, REFUSED, check_claims, refusal, with_opinion
from workers.engine.preparing.context import Context
from workers.engine.preparing.rendering import as_text
from workers.engine.preparing.task import Task
from workers.engine.text.tidy import capitalised, without_connective

_PARTLY_CHECKED = (
    "The full check reads English only. Rewritten sentences in other languages were compared with their "
    "sources for {rules} and shared words, but not for meaning. Read their sources before quoting."
)
_AROUND = 30_000  # characters of a long document, on each side of a source and at its start
_YES_OR_NO = re.compile(r"^(?:Yes|No), ")  # which answers a question that the check does not see


class Gate:
    def __init__(self, task: Task, is_title: bool = False, question: str = "") -> None:
        self.question = question
        self._task, self._is_title, self.context = task, is_title, Context(task)
        self.evidence = Evidence(task, self.context)
        # None for a sentence in another language that broke no rule, which is never "checks passed".
        self._verdicts: dict[tuple[object, ...], Verdict | None] = {}
        self._with_opinion: set[tuple[object, ...]] = set()
        self.rejected: list[Rejection] = []  # all that did not pass, whether refused or doubtful

    def check(self, sentences: Iterable[SummarySentence]) -> None:
        # Compressed sentences are not checked: they are the source's own clauses.
        written = (one for one in sentences if one.kind is SentenceKind.REWRITTEN and not one.compressed)
        new = {_key(one): one for one in written if _key(one) not in self._verdicts}
        english = []
        for sentence in new.values():
            language = self._language(sentence)
            faults = self._misplaced(sentence)
            if not faults and language != "en":
                faults = faults_in(self._partial_claim(sentence), language)
                if self.context.is_misattributed(sentence.text, self._task.corpus.cited_by(sentence)):
                    faults += (MISATTRIBUTED,)
            if faults:
                self.refuse(sentence, *faults)
            elif language == "en":
                english.append(sentence)
            else:
                self._verdicts[_key(sentence)] = None
        verdicts = check_claims(list(map(self.claim, english)), self._task)
        for sentence, verdict in zip(english, verdicts, strict=True):
            self._record(sentence, verdict)

    def refuse(self, sentence: SummarySentence, *reasons: str) -> None:
        self._record(sentence, refusal(*reasons))

    def is_open_to_opinion(self, sentence: SummarySentence) -> bool:
        """The model scored it: it is no copy, and broke no rule."""
        verdict = self.verdict(sentence)
        return verdict is not None and 0 < verdict.score < 1 and _key(sentence) not in self._with_opinion

    def add_opinion(self, sentence: SummarySentence, agrees: bool) -> None:
        verdict = self.verdict(sentence)
        if verdict and self.is_open_to_opinion(sentence):
            self._with_opinion.add(_key(sentence))
            self._record(sentence, with_opinion(verdict, agrees))

    def verdict(self, sentence: SummarySentence) -> Verdict | None:
        return self._verdicts.get(_key(sentence))

    def has_failed(self, sentence: SummarySentence) -> bool:
        verdict = self.verdict(sentence)
        return verdict is not None and not verdict.passed

    def is_refused(self, sentence: SummarySentence) -> bool:
        """Too likely to be wrong to be shown, even as doubtful."""
        verdict = self.verdict(sentence)
        return verdict is not None and verdict.score < REFUSED

    def marked(self, sentence: SummarySentence) -> SummarySentence:
        if not (verdict := self.verdict(sentence)):
            return sentence
        dropped = len(sentence.text) - len(_asserted(sentence.text))
        return replace(
            sentence,
            checks_passed=verdict.passed,
            doubtful=not verdict.passed,
            doubt=" ".join(verdict.reasons),
            doubted_words=tuple((start + dropped, end + dropped) for start, end in verdict.doubted),
        )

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
        self.rejected[:] = [one for one in self.rejected if (one.text, one.sources) != _key(sentence)]
        if not verdict.passed:
            self.rejected.append(Rejection(sentence.text, sentence.sources, verdict.reasons))

    def _misplaced(self, sentence: SummarySentence) -> tuple[str, ...]:
        if not sentence.sources:
            return ("No source was found for it.",)
        if not self._task.may_join_documents and len({one.document for one in sentence.sources}) > 1:
            return ("It joins two of the documents in this file.",)
        return ()

    def _language(self, sentence: SummarySentence) -> str:
        return next((one.language for one in self._task.corpus.cited_by(sentence)), "")

    def claim(self, sentence: SummarySentence) -> Claim:
        cited = self._task.corpus.cited_by(sentence)
        text = _asserted(sentence.text)
        premise = as_text(self.context, self.evidence.premise(text, cited)) if cited else ""
        return replace(
            self._partial_claim(sentence),
            text=text,
            context=" ".join(premise.split()),
            is_title=self._is_title,
            question=self.question,
            is_misattributed=self.context.is_misattributed(sentence.text, cited),
            document=self._text_around(sentence.sources[0]) if cited else "",
        )

    def _partial_claim(self, sentence: SummarySentence) -> Claim:
        cited = self._task.corpus.cited_by(sentence)
        return Claim(sentence.text, tuple(without_connective(one.tidied) for one in cited))

    def _text_around(self, source: Source) -> str:
        text, start = self._task.corpus.documents[source.document].text, max(source.start - _AROUND, 0)
        return f"{text[: min(start, _AROUND)]} {text[start : source.end + _AROUND]}"


def _asserted(text: str) -> str:
    """Without the opening words that lean on a question, or on the sentence before."""
    return without_connective(capitalised(_YES_OR_NO.sub("", text)))


def _key(sentence: SummarySentence) -> tuple[object, ...]:
    """A verdict holds wherever the sentence is put."""
    return sentence.text, sentence.sources

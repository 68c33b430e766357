"""Sends written sentences to the check, each only once, and remembers the verdicts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from summaries.core.summary import Rejection, SentenceKind, Source, SummarySentence
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.evidence import Evidence
from workers.engine.checking.support import REFUSED, UNMEASURED, check_claims, refusal, with_opinion
from workers.engine.preparing.context import Context
from workers.engine.preparing.rendering import as_text
from workers.engine.preparing.task import Task
from workers.engine.text.language import language_of_phrase
from workers.engine.text.tidy import capitalised, without_connective

_PARTLY_CHECKED = (
    "The check has not been measured in this language. Written sentences were compared with their sources "
    "for figures and dates, but not for meaning. Read their sources before quoting."
)
_AROUND = 30_000  # characters of a long document, on each side of a source and at its start
_YES_OR_NO = re.compile(r"^(?:Yes|No), ")  # which answers a question that the check does not see


class Gate:
    def __init__(self, task: Task, is_title: bool = False, question: str = "") -> None:
        self.question = question
        self._task, self._is_title, self.context = task, is_title, Context(task)
        self.evidence = Evidence(task, self.context)
        # None for a sentence in an unmeasured language that broke no rule, which is never "checks passed".
        self._verdicts: dict[tuple[object, ...], Verdict | None] = {}
        self._with_opinion: set[tuple[object, ...]] = set()
        self.rejected: list[Rejection] = []  # all that did not pass, whether refused or doubtful

    def check(self, sentences: Iterable[SummarySentence]) -> None:
        # Compressed sentences are not checked: they are the source's own clauses.
        written = (one for one in sentences if one.kind is SentenceKind.REWRITTEN and not one.compressed)
        new = {_key(one): one for one in written if _key(one) not in self._verdicts}
        placed = []
        for sentence in new.values():
            if faults := self._misplaced(sentence):
                self.refuse(sentence, *faults)
            else:
                placed.append(sentence)
        verdicts = check_claims(list(map(self.claim, placed)), self._task)
        for sentence, verdict in zip(placed, verdicts, strict=True):
            if verdict is UNMEASURED:
                self._verdicts[_key(sentence)] = None
            else:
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
        """A note for the user if any of these sentences got only the rules."""
        is_partly = any(_key(one) in self._verdicts and self.verdict(one) is None for one in shown)
        return (_PARTLY_CHECKED,) if is_partly else ()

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

    def claim(self, sentence: SummarySentence) -> Claim:
        cited = self._task.corpus.cited_by(sentence)
        text = _asserted(sentence.text)
        premise = as_text(self.context, self.evidence.premise(text, cited)) if cited else ""
        return Claim(
            text,
            tuple(without_connective(one.tidied) for one in cited),
            context=" ".join(premise.split()),
            is_title=self._is_title,
            question=self.question,
            is_misattributed=self.context.is_misattributed(sentence.text, cited),
            document=self._text_around(sentence.sources[0]) if cited else "",
            # A writer may not keep to the language that it was asked for.
            language="en" if self._task.is_english else language_of_phrase(text, self._task.language),
            source_language=cited[0].language if cited else "en",
        )

    def _text_around(self, source: Source) -> str:
        text, start = self._task.corpus.documents[source.document].text, max(source.start - _AROUND, 0)
        return f"{text[: min(start, _AROUND)]} {text[start : source.end + _AROUND]}"


def _asserted(text: str) -> str:
    """Without the opening words that lean on a question, or on the sentence before."""
    return without_connective(capitalised(_YES_OR_NO.sub("", text)))


def _key(sentence: SummarySentence) -> tuple[object, ...]:
    """A verdict holds wherever the sentence is put."""
    return sentence.text, sentence.sources

"""The summaries that stand beside the source, one a column."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from summaries.core.layout import disputes_to_show, parts_in
from summaries.core.summary import SentenceKind, Source, renumbered
from summaries.core.words import count_words
from summaries.presentation.lines import line_starts
from summaries.presentation.overview import Overview
from summaries.presentation.reading import left_out_titles
from summaries.presentation.sentences import Input, LinkedSentence
from summaries.presentation.strip import Strip, strip_of
from summaries.presentation.support import backing_of
from summaries.presentation.texts import Text
from summaries.presentation.wording import counted


class Check(NamedTuple):
    outcome: str  # a class in comparison.css
    wording: str


class ShownPart(NamedTuple):
    heading: str
    paragraphs: list[list[LinkedSentence]]
    lack: str


@dataclass(frozen=True)
class Column:
    text: Text
    letter: str
    page: Overview  # of the summary whose page this is
    inputs: Sequence[Input]
    notes: Sequence[str]
    shows_job: bool  # false if another column already shows this job's Cancel or Try again
    address_without: str  # the page's URL without this column; empty for the only column
    revisions: Sequence[Text] = ()  # of it, in other columns

    @property
    def is_finished(self) -> bool:
        return bool(self.text.result and (self.text.sentences or self.parts or self.is_unanswered))

    @property
    def is_unanswered(self) -> bool:
        return bool(self.text.summary.is_question and self.text.result and not self.text.sentences)

    @property
    def state(self) -> str:
        overview = self.text.overview
        if overview.is_active:
            return overview.stage
        if not self.text.result:
            return f"{overview.status.label}. {overview.error}"
        if self.text.summary.is_question:
            return self.text.result.with_warnings().text
        return "The summary is ready."

    @cached_property
    def sentences(self) -> list[LinkedSentence]:
        linked, seen = [], Counter[str]()
        sentences = [s.renumbered(self._positions) for s in self.text.sentences if self.inputs]
        starts = line_starts(sentences, [item.content for item in self.inputs])
        for number, (sentence, shown) in enumerate(
            zip(sentences, disputes_to_show(sentences), strict=True), 1
        ):
            # Hashed from the content, so that focus and links survive when the page is updated.
            digest = hashlib.sha256(repr((self.text.key, sentence.text)).encode()).hexdigest()[:10]
            seen[digest] += 1
            anchor = f"s{digest}-{seen[digest]}"
            backing = backing_of(sentence, self.page, shown)
            linked.append(LinkedSentence(sentence, self.inputs, anchor, number, backing, starts[number - 1]))
        return linked

    @cached_property
    def added(self) -> set[str]:
        """The sentences that a revision wrote or reworded."""
        before = {one.text for one in self.text.before}
        return {one.text for one in self.text.sentences} - before if before else set()

    @cached_property
    def removed(self) -> set[str]:
        """The sentences that a revision beside it dropped or reworded."""
        own = {one.text for one in self.text.sentences}
        return {
            text for revision in self.revisions for text in own - {one.text for one in revision.sentences}
        }

    @property
    def dropped(self) -> list[str]:
        """The sentences that this revision no longer has."""
        kept = {one.text for one in self.text.sentences}
        return [one.text for one in self.text.before if one.text not in kept]

    @cached_property
    def parts(self) -> list[ShownPart]:
        linked = self.sentences
        parts = parts_in([one.sentence for one in linked], self.text.result, bool(self.text.version))
        return [
            ShownPart(part.heading, [[linked[place] for place in own] for own in part.paragraphs], part.lack)
            for part in parts
        ]

    @cached_property
    def words(self) -> int:
        return sum(count_words(sentence.text) for sentence in self.text.sentences)

    @property
    def compression(self) -> str:
        share = 100 * self.words / max(self.text.overview.source_words, 1)
        return "under 0.01%" if share < 0.01 else f"{share:.0f}%" if share >= 10 else f"{share:.2g}%"

    @property
    def new_words(self) -> int:
        return sum(count_words(run.text) for s in self.sentences for run in s.wording if run.is_new)

    @property
    def checks(self) -> list[Check]:
        sentences = self.text.sentences
        kinds = Counter(sentence.kind for sentence in sentences if not sentence.compressed)
        compressed, disputed = sum(s.compressed for s in sentences), sum(bool(s.disputes) for s in sentences)
        verdicts = Counter(
            s.checks_passed for s in sentences if s.kind == SentenceKind.REWRITTEN and not s.compressed
        )
        replaced, edited = sum(s.fell_back for s in sentences), kinds[SentenceKind.EDITED]
        doubtful = sum(s.doubtful for s in sentences)
        failed = verdicts[False] - doubtful
        possible = [
            (failed, "failed", f"{counted(failed, 'rewrite')} failed the check"),
            (doubtful, "disputed", f"{counted(doubtful, 'rewrite')} not confirmed by the check"),
            (verdicts[True], "passed", f"{counted(verdicts[True], 'rewrite')} passed the check"),
            (verdicts[None], "unchecked", f"{counted(verdicts[None], 'rewrite')} not checked"),
            (edited, "unchecked", f"{counted(edited, 'sentence')} edited and unchecked"),
            (0 < kinds[SentenceKind.COPIED] == len(sentences), "passed", "All in the source’s own words"),
            (
                compressed,
                "replaced",
                f"{counted(compressed, 'sentence')} compressed from the source’s clauses",
            ),
            (disputed, "disputed", f"{counted(disputed, 'sentence')} on which sources differ"),
            (replaced, "replaced", f"{counted(replaced, 'sentence')} in place of rejected rewrites"),
        ]
        return [Check(outcome, wording) for applies, outcome, wording in possible if applies]

    @property
    def can_be_reviewed(self) -> bool:
        return any(one.kind == SentenceKind.REWRITTEN for one in self.text.sentences)

    @property
    def strip(self) -> Strip:
        return strip_of(self.inputs, self.sentences)

    @property
    def key_points(self) -> tuple[Source, ...]:
        return renumbered(self.text.result.key_points, self._positions) if self.text.result else ()

    @cached_property
    def left_out_spans(self) -> list[tuple[int, int, int]]:
        spans = self.text.summary.options["left_out"] if self.inputs else ()
        return [(self._positions[position], start, end) for position, start, end in spans]

    @cached_property
    def left_out(self) -> list[str]:
        return left_out_titles([item.content for item in self.inputs], self.left_out_spans)

    @cached_property
    def _positions(self) -> list[int]:
        """Where each of its documents is on this page: two summaries may have them in different orders."""
        on_page = {item.document.id: position for position, item in enumerate(self.inputs)}
        return [on_page[document.id] for document in self.text.overview.documents]

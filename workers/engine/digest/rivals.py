"""Whether two figures are given for the same thing: put one in the other's place, and see if it follows."""

import re
from dataclasses import dataclass

from summaries.core.text.dates import LOOKS_BACK
from summaries.core.text.lang import any_of, en, words
from workers.engine.common.cached import cached_property
from workers.engine.digest.figures import DATE, LABEL, TypedFigure, clause_of
from workers.engine.digest.likeness import likeness
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.statements import OPENING, Statement
from workers.engine.digest.wording import unattributed
from workers.engine.text.commonness import information
from workers.engine.text.tagging import words_of
from workers.engine.text.terms import content_terms, stem, terms_of

_PHRASE = re.compile(rf" {any_of(en.PREPOSITIONS - {'of'} | words('near during across'))} ")
_ON_A_DAY = re.compile(rf" (?:on )?{any_of(map(str.title, en.WEEKDAYS))}(?= |$)")
_REACHED = re.compile(r" to (?:[a-z]+ ){0,2}\0")
_PARTICIPLE = re.compile(r"[a-z]+ing ")
_COUNTED = re.compile(r" ([a-z]+(?:[^\Wsu]s|men|ren))\b")  # a plural
_SURE, _LIKELY, _CONTRADICTED = 0.8, 0.5, 0.15  # chances, by the check
_ALIKE, _NEARLY_SAME = 0.65, 0.95  # cosines, where the check cannot read
_SAME_TOPIC = 0.6  # cosine
_GENERAL = 0.1  # the information of a word such as "people"


@dataclass(frozen=True)
class FigureUse:
    statement: Statement
    figure: TypedFigure

    @cached_property
    def _clause(self) -> tuple[int, int]:
        return clause_of(self.statement.text, self.figure)

    @property
    def number(self) -> str:
        return self.statement.text[self.figure.start : self.figure.end]

    def clause(self, number: str) -> str:
        """With this number in the place of its own."""
        return self._with(number, *self._clause)

    def core(self, number: str) -> str:
        """The clause without the phrases at its end, such as "on Tuesday". It keeps every figure."""
        text, (start, end) = self.statement.text, self._clause
        last = max(one.end for one in self.statement.figures if one.start < end)
        for phrase in _PHRASE.finditer(text, last, end):
            if len(content_terms(terms_of(self._with("", start, phrase.start())))) >= 2:
                return self._with(number, start, phrase.start())
        return self._with(number, start, end)

    def whole(self, number: str) -> str:
        return self._with(number, 0, len(self.statement.text))

    def measure(self) -> list[str]:
        """The words that say what it counts: the two after it or, failing those, the one before."""
        before, _, after = self.core("\0").partition("\0")
        language = self.statement.sentence.language
        sides = (
            [
                w.text.lower()
                for w in words_of(side, language)
                if not w.is_stop and (language != "en" or information(w.term, [language]) > _GENERAL)
            ]
            for side in (after, before)
        )
        return next(sides)[:2] or next(sides)[-1:]

    def _with(self, number: str, start: int, end: int) -> str:
        text = self.statement.text
        return f"{text[start : self.figure.start]}{number}{text[self.figure.end : end]}"


def are_comparable(ours: FigureUse, theirs: FigureUse) -> bool:
    """The same type, neither a part of something, and not one of them about an earlier time."""
    first, second = ours.figure, theirs.figure
    if first.type != second.type or first.is_aside or second.is_aside:
        return False
    if first.type == DATE and not any(
        None not in pair for pair in zip(first.value, second.value, strict=True)
    ):
        return False
    return bool(LOOKS_BACK.search(ours.clause(""))) == bool(LOOKS_BACK.search(theirs.clause("")))


def are_worded_alike(ours: FigureUse, theirs: FigureUse) -> bool:
    """Whether the sentences differ only in their figures, and these two stand in the same place."""

    def frame(mention: FigureUse) -> list[object]:
        text, parts, start = mention.statement.text, list[object](), 0
        for figure in mention.statement.figures:
            parts += [terms_of(text[start : figure.start]), figure == mention.figure]
            start = figure.end
        return [*parts, terms_of(text[start:])]

    return frame(ours) == frame(theirs) and not _have_other_occasions(ours, theirs)


def are_rivals(ours: FigureUse, theirs: FigureUse, meaning: Meaning, check: RationedCheck) -> bool:
    if not check.reads(ours.statement, theirs.statement):
        return seem_rivals(ours, theirs, meaning)
    pairs, is_close = [(ours, theirs), (theirs, ours)], are_close(ours.figure, theirs.figure)
    # Two days tell two events apart, unless one is the day on which a total "rose to" its figure.
    clauses = [ours.clause("\0"), theirs.clause("\0")]
    is_running = is_close and any(map(_REACHED.search, clauses))
    if ours.figure.type != DATE and (
        _recalls_a_year(ours, theirs)
        or _recalls_a_year(theirs, ours)
        or (_have_other_occasions(ours, theirs) and not is_running)
    ):
        return False
    is_update = is_running or (is_close and not all(map(_ON_A_DAY.search, clauses)))
    is_one_way_enough = is_close and _have_one_setting(ours, theirs, meaning)
    for form in (FigureUse.clause, FigureUse.core) if is_one_way_enough else (FigureUse.clause,):
        chances = []
        for given, claimed in pairs:
            text = form(claimed, given.number)
            claim = _claim(claimed, _ON_A_DAY.sub("", text) if is_update else text)
            inference = check.infer([given.statement], claim)
            if not inference or inference.contradiction >= max(_CONTRADICTED, inference.entailment):
                return False
            chances.append(inference.entailment)
        if min(chances) >= _LIKELY:
            return True
        # One often has more detail. But a part implies its total too, so one way needs close figures.
        if is_one_way_enough and ours.figure.type != DATE and max(chances) >= _SURE:
            return not _is_subgroup(*pairs[chances.index(max(chances))], check)
    return False


def seem_rivals(ours: FigureUse, theirs: FigureUse, meaning: Meaning) -> bool:
    """The test without the check: with the same number the two are alike, and they count the same thing."""
    first, second = ours.statement, theirs.statement
    if _have_other_occasions(ours, theirs):
        return False
    cosines = [
        meaning.cosine(form(ours, "7"), form(theirs, "7")) for form in (FigureUse.whole, FigureUse.clause)
    ]
    if min(cosines) < _NEARLY_SAME:
        clauses = first.reworded(ours.clause("7")), second.reworded(theirs.clause("7"))
        is_alike = max(cosines) >= _ALIKE and are_close(ours.figure, theirs.figure)
        if not is_alike or likeness(*clauses, meaning).has_substitute:
            return False
    return count_the_same(ours, theirs, meaning)


def count_the_same(ours: FigureUse, theirs: FigureUse, meaning: Meaning) -> bool:
    """Whether the other's clause has a word for what one of them counts."""

    def is_named(one: FigureUse, other: FigureUse) -> bool:
        found = [word.text.lower() for word in words_of(other.clause(" "), other.statement.sentence.language)]
        return bool(measure := one.measure()) and bool(meaning.matched(measure, found).any(axis=1).all())

    return is_named(ours, theirs) or is_named(theirs, ours)


def are_close(first: TypedFigure, second: TypedFigure) -> bool:
    """Less than twice as large, as two estimates of one thing mostly are. Dates are always close."""
    low, high = sorted(abs(float(figure.value[0] or 0)) for figure in (first, second))
    return first.type == DATE or high < 2 * low


def _have_one_setting(ours: FigureUse, theirs: FigureUse, meaning: Meaning) -> bool:
    """What a long sentence says outside the figure's clause must not point to something else."""
    first, second = (one.statement.reworded(unattributed(one.statement.text)) for one in (ours, theirs))
    if first.names - second.terms and second.names - first.terms:
        return False
    are_plain = all(
        one.statement.sentence.place < OPENING or 2 * len(one.clause("")) > len(one.statement.text)
        for one in (ours, theirs)
    )
    return are_plain or meaning.cosine(ours.statement.text, theirs.statement.text) >= _SAME_TOPIC


def _recalls_a_year(ours: FigureUse, theirs: FigureUse) -> bool:
    """Past a document's opening, a year that the other sentence lacks marks an earlier event."""
    years = (one for one in ours.statement.figures if one.type == DATE and one.value[0])
    return ours.statement.sentence.place >= OPENING and not all(map(theirs.statement.gives, years))


def _is_subgroup(part: FigureUse, total: FigureUse, check: RationedCheck) -> bool:
    """ "8 children" are not all of "12 dead", though "8 miners" may be."""
    counted = _COUNTED.match(part.statement.text, part.figure.end)
    if part.figure.type or not counted or part.figure.value > total.figure.value:
        return False
    if (term := stem(counted[1])) in total.statement.terms or information(term, ["en"]) <= _GENERAL:
        return False
    inference = check.infer([total.statement], part.statement.reworded(f"{total.number} {counted[1]}"))
    return not inference or inference.entailment < _LIKELY


def _claim(mention: FigureUse, text: str) -> Statement:
    text = unattributed(text)
    # The check misreads a clause with no subject, such as "leaving 15 dead".
    return mention.statement.reworded(f"It ended up {text}" if _PARTICIPLE.match(text) else text)


def _have_other_occasions(ours: FigureUse, theirs: FigureUse) -> bool:
    """Whether each has a date or a label that the other lacks. For two dates, any other figure counts."""

    def has_own(one: FigureUse, other: FigureUse) -> bool:
        rest = (figure for figure in one.statement.figures if figure != one.figure)
        fixing = (figure for figure in rest if one.figure.type == DATE or figure.type in (DATE, LABEL))
        return not all(map(other.statement.gives, fixing))

    return has_own(ours, theirs) and has_own(theirs, ours)

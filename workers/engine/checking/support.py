"""The verdict on a claim: a broken rule refuses it, and otherwise the entailment model decides."""

from collections.abc import Sequence

from scipy.special import expit, logit

from summaries.core.languages import CHECKED
from summaries.core.words import count_words, word_spans
from workers.engine.backends.interfaces import HasEntailment, Inference
from workers.engine.checking.claims import Claim, Span, Verdict
from workers.engine.checking.other_languages import faults_in, negation_faults
from workers.engine.checking.rules import faults_of, fragment_faults

SURE, REFUSED = 0.91, 0.7  # between these scores a sentence is doubtful
_UNCLEAR = "The source does not clearly say this."
MISATTRIBUTED = "Its source is in someone else's message."
_CONTRADICTED = "The source seems to say otherwise."
_TOO_LONG = "The sentence and its source are too long to check."
_DISOWNED = "On a second reading, the writer did not find this in the text."
_MOST_WORDS = 2_000  # far past what the model reads
_HIGHEST_DOUBTFUL = 0.99 * SURE
UNMEASURED = Verdict(_HIGHEST_DOUBTFUL, False, ("Its meaning is not checked in this language.",))
_YES, _NO = 2.0, -2.5  # log odds that a large model's opinion adds
_BESIDE_HEAD = 0.2  # the weight of the model's own entailment, in log odds
_ALONE, _INTERCEPT = 0.6, 0.7  # the same for a checker that has no support head


def check_claims(claims: Sequence[Claim], backends: HasEntailment) -> list[Verdict]:
    """One verdict for each claim. Copies and claims that break a rule never load the entailment model."""
    distinct = dict.fromkeys(claims)
    verdicts = {claim: verdict for claim in distinct if (verdict := by_rules(claim))}
    if rest := [claim for claim in distinct if claim not in verdicts]:
        inferences = backends.entailment.infer([(claim.premise, claim.text) for claim in rest])
        # Figures take so many tokens that a table's context may not fit, where the cited rows do.
        if unread := [place for place, one in enumerate(inferences) if not one and rest[place].context]:
            bare = [(" ".join(rest[place].evidence), rest[place].text) for place in unread]
            for place, inference in zip(unread, backends.entailment.infer(bare), strict=True):
                inferences[place] = inference
        verdicts |= dict(zip(rest, map(by_model, rest, inferences), strict=True))
    return [verdicts[claim] for claim in claims]


def by_rules(claim: Claim) -> Verdict | None:
    """None if the model must decide."""
    if not claim.is_misattributed and _plain(claim.text) in map(_plain, claim.evidence):
        return Verdict(1.0, True, ())
    if not claim.evidence:
        return refusal("No source was found for it.")
    if count_words(claim.text) + count_words(claim.premise) > _MOST_WORDS:
        return refusal(_TOO_LONG)
    faults = _faults(claim, claim.premise)
    if faults and claim.document:
        faults = _faults(claim, f"{claim.premise}\n{claim.document}")
    if not (faults or claim.is_title) and claim.language == "en":
        faults = fragment_faults(claim.text)
    if faults:
        return refusal(*faults)
    if CHECKED.issuperset((claim.language, claim.source_language)):
        return None
    faults = (*dict.fromkeys(negation_faults(claim)), *([MISATTRIBUTED] if claim.is_misattributed else []))
    return refusal(*faults) if faults else UNMEASURED


def _faults(claim: Claim, source: str) -> tuple[str, ...]:
    if claim.language == claim.source_language == "en":
        return faults_of(claim.text, source, claim.question)
    return faults_in(claim, source)


def by_model(claim: Claim, inference: Inference | None) -> Verdict:
    if not inference:
        return refusal(_TOO_LONG)
    entailment = logit(min(max(inference.entailment, 1e-4), 1 - 1e-4))
    if inference.support is None:
        score = float(expit(_INTERCEPT + _ALONE * entailment))
    else:
        score = float(expit(inference.support + _BESIDE_HEAD * entailment))
    # The model overlooks whose message it is, but this rule is too often wrong to refuse a sentence.
    if claim.is_misattributed:
        return Verdict(min(score, _HIGHEST_DOUBTFUL), False, (MISATTRIBUTED,))
    if score >= SURE:
        return Verdict(score, True, ())
    reason = _CONTRADICTED if inference.contradiction > 0.5 else _UNCLEAR
    return Verdict(score, False, (reason,), _whole_words(claim.text, inference.weakest))


def with_opinion(verdict: Verdict, agrees: bool) -> Verdict:
    """After a large model has compared the sentence with the whole text."""
    score = float(expit(logit(verdict.score) + (_YES if agrees else _NO)))
    if not agrees:
        return Verdict(min(score, _HIGHEST_DOUBTFUL), False, verdict.reasons or (_DISOWNED,), verdict.doubted)
    return (
        Verdict(score, True, ()) if score >= SURE else Verdict(score, False, verdict.reasons, verdict.doubted)
    )


def refusal(*reasons: str) -> Verdict:
    return Verdict(0.0, False, reasons)


def _whole_words(text: str, span: Sequence[int]) -> tuple[Span, ...]:
    words = [(start, end) for start, end in word_spans(text) if span and start < span[1] and span[0] < end]
    return ((words[0][0], words[-1][1]),) if words else ()


def _plain(text: str) -> list[str]:
    return text.lower().rstrip(". ").split()

"""Copies and broken rules are decided with no model: `None` stands for the backends."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.rules import faults_of
from workers.engine.checking.support import by_rules, check_claims


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("It holds 1,200 books.", "It holds 1200 books."),
        ("It holds 1, 200 books.", "It holds 1,200 books."),
        ("Twenty-two boats and two tugs sank.", "22 boats and 2 tugs sank."),
        ("It cost £5m in all.", "It cost 5 million pounds."),
        ("It cost between £5 and 10 million.", "It cost £5 million to £10 million."),
        ("The wall is 5m high.", "The wall is 5 metres high."),
        ("Rents rose by 15 per cent.", "Rents rose 15%."),
        ("They meet at 7.30pm.", "They meet at 7:30pm."),
        ("Ana Ruiz, 39, won.", "The 39-year-old won."),
        ("Mayor Ana Ruiz spoke in the United States.", "Mayor Ruiz spoke in the US."),
        ("She said: “The pier is safe, for now.”", 'She said the pier is "safe".'),
        ("It broke on 2023-07-20.", "It broke in July 2023."),
        ("He didn't resign.", "He did not resign."),
        ("The pier reopened, although the mayor did not attend.", "The pier reopened."),
        ("It is not only cheap but quick.", "It is cheap."),
        ("The pier opened in May last year.", "The pier opened last year."),
        ("Smith scored 12 and then left the field.", "Smith left the field."),
        ("Fans chant 'go, Leeds' all day, and Leeds win.", "Fans chant 'go, Leeds' Leeds win."),
        ("Ayes: Ruiz, Berg and Lee. Nays: none.", "The motion passed 3-0."),
        ("It needs a two-thirds majority.", "It needs a ⅔ majority."),
        ("It needs a ⅔ majority.", "It needs a two-thirds majority, or 2/3."),
        ("It cost $2,000,000.", "It cost $2 million."),
        ("Effective 1 August 2024 B. Scope", "It took effect in 2024."),
        ("Each CIO in China must sign.", "The Chinese CIOs must sign."),
        ("They flew to Bora-Bora in June.", "They flew to Bora Bora."),
    ],
)
def test_a_faithful_rewording_breaks_no_rule(source, claim):
    assert faults_of(claim, source) == ()


@pytest.mark.parametrize(
    ("source", "claim", "reason"),
    [
        ("It holds 150 books.", "It holds 15 books.", "The figure 15 is not in the source."),
        ("It cost £42 million.", "It cost £42.", "The source has £42 million, not £42."),
        ("It cost £42.", "It cost $42.", "The source has £42, not $42."),
        ("Rents rose 15%.", "Rents rose 15.", "The source has 15%, not 15."),
        ("It fell to -15.", "It fell to 15.", "The figure 15 is not in the source."),
        ("It opens on 5 May.", "It opens on 6 May.", "The figure 6 is not in the source."),
        ("He got six months.", "He got six years.", "The source has six months, not six years."),
        ("She met Ruiz.", "She met Jones.", "The name Jones is not in the source."),
        ("She spoke.", "Ghitis spoke.", "The name Ghitis is not in the source."),
        ("The novel is due.", "The novel is due in November.", "The name November is not in the source."),
        ("it opens on monday.", "it opens on friday.", "The name friday is not in the source."),
        ("It is quite safe.", "It is 'very safe'.", "The quotation “very safe” is not in the source."),
        ("The pier and the ferry will close.", "The pier will close and the.", "It is not a whole sentence."),
        ("word " * 3000, "A word.", "The sentence and its source are too long to check."),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_without_a_model(source, claim, reason):
    [verdict] = check_claims([Claim(claim, (source,))], None)
    assert (verdict.passed, verdict.reasons) == (False, (reason,))


def test_a_name_or_a_month_from_elsewhere_in_the_document_is_left_to_the_model():
    claim = Claim("Ruiz paid $2 million in June.", ("She paid.",))
    assert len(by_rules(claim).reasons) == 3
    assert by_rules(replace(claim, document="Minutes of June. Ruiz has $2,000,000. She paid.")) is None


def test_a_copy_passes_without_a_model():
    claim = Claim("He did not go.", ("It rained.", "He did not go."))
    assert check_claims([claim, claim], None) == [Verdict(1.0, True, ())] * 2


_PIECES = "not no if denied may Ana Ruiz the while at 5 1,200 £ % m two million - , . “ ” ' 港 é".split()
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(_TEXTS, _TEXTS)
def test_a_text_breaks_no_rule_against_itself_and_a_fault_is_a_sentence(claim, source):
    assert faults_of(claim, f"{claim} . {source}") == ()
    assert all(fault.endswith(".") for fault in faults_of(claim, source))

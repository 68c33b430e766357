"""Copies and broken rules are decided with no model: `None` stands for the backends."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workers.engine.checking.alignment import Alignment
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.rules import faults_of
from workers.engine.checking.support import check_claims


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
        ("Ana Ruiz, 39, won.", "The 39-year-old won."),
        ("Mayor Ana Ruiz spoke in the United States.", "Mayor Ruiz spoke in the US."),
        ("She said: “The pier is safe, for now.”", 'She said the pier is "safe".'),
        ("He didn't resign.", "He did not resign."),
        ("The pier reopened, although the mayor did not attend.", "The pier reopened."),
        ("It is not only cheap but quick.", "It is cheap."),
        ("The pier opened in May last year.", "The pier opened last year."),
        ("Smith scored 12 and then left the field.", "Smith left the field."),
        ("Fans chant 'go, Leeds' all day, and Leeds win.", "Fans chant 'go, Leeds' Leeds win."),
        ("They flew to Bora-Bora in June.", "They flew to Bora Bora."),
    ],
)
def test_a_faithful_rewording_breaks_no_rule(source, claim):
    assert faults_of(Alignment(claim, [source])) == ()


@pytest.mark.parametrize(
    ("source", "claim", "reason"),
    [
        ("It holds 150 books.", "It holds 15 books.", "The figure 15 is not in the source."),
        ("It cost £42 million.", "It cost £42.", "The source has £42 million, not £42."),
        ("It cost £42.", "It cost $42.", "The source has £42, not $42."),
        ("Rents rose 15%.", "Rents rose 15.", "The source has 15%, not 15."),
        ("It fell to -5.", "It fell to 5.", "The figure 5 is not in the source."),
        ("He got six months.", "He got six years.", "The source has six months, not six years."),
        ("She met Ruiz.", "She met Jones.", "The name Jones is not in the source."),
        ("She spoke.", "Ghitis spoke.", "The name Ghitis is not in the source."),
        (
            "She flew to Paris today.",
            "she flew to london today.",
            "“london” stands where the source has a name.",
        ),
        ("it opens on monday.", "it opens on friday.", "The name friday is not in the source."),
        ("John Brown met Mary Smith.", "John Smith met her.", "The name John Smith is not in the source."),
        ("It is quite safe.", "It is 'very safe'.", "The quotation “very safe” is not in the source."),
        ("He didn't resign.", "He resigned.", "It leaves out the source's “not”."),
        ("He denied that he took it.", "He took it.", "It leaves out the source's “denied”."),
        ("The pier should open.", "The pier will open.", "It says “will” where the source says “should”."),
        ("He allegedly took it.", "He took it.", "It leaves out the source's “allegedly”."),
        ("He took it, police allege.", "He took it.", "It leaves out the source's “allege”."),
        ("If it rains, the fair will close.", "The fair will close.", "It leaves out the source's “if”."),
        ("He resigned.", "He did not resign.", "It adds a “not” that the source does not have there."),
        (
            "It caused damage put at £42 million.",
            "It caused £42 million.",
            "It leaves out “damage put at” before a figure.",
        ),
        (
            "Smith scored 12 points and Jones scored 15 points.",
            "Smith scored 15 points.",
            "In the source, “scored” follows “Jones”, not “Smith”.",
        ),
        (
            "Profits rose 5% while costs fell 3%.",
            "Profits fell 3%.",
            "In the source, “fell” follows “costs”, not “Profits”.",
        ),
        (
            "We use unsupervised learning.",
            "We use unsuper supervised learning.",
            "The word “unsuper” is not in the source, and may be garbled.",
        ),
        (
            "The second scan shows an aneurysm.",
            "The scan shows an aneurYSm.",
            "The word “aneurYSm” is not in the source, and may be garbled.",
        ),
        (
            "It finds antecedents for pronouns.",
            "It finds anteceders for pronouns.",
            "The word “anteceders” is not in the source, and may be garbled.",
        ),
        ("He took up wrestling.", "He took up wrestling wrestling.", "The word “wrestling” is doubled."),
        ("word " * 3000, "A word.", "The sentence and its source are too long to check."),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_without_a_model(source, claim, reason):
    [verdict] = check_claims([Claim(claim, (source,))], None)
    assert (verdict.passed, verdict.reasons) == (False, (reason,))


def test_a_copy_passes_without_a_model():
    claim = Claim("He did not go.", ("It rained.", "He did not go."))
    assert check_claims([claim, claim], None) == [Verdict(1.0, True, ())] * 2


_PIECES = "not no if denied may Ana Ruiz the while at 5 1,200 £ % m two million - , . “ ” ' 港 é".split()
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(_TEXTS, _TEXTS)
def test_every_word_that_the_source_has_is_traced_to_it(claim, source):
    alignment = Alignment(claim, [source])
    traced = {place: alignment.source[origin].term for place, origin in alignment.origins.items()}
    assert traced == {
        i: word.term for i, word in enumerate(alignment.claim) if word.term in alignment.source_terms
    }
    assert all(fault.endswith(".") for fault in faults_of(alignment))

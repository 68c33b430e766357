"""Fixed aspects for disaster reports (what happened, casualties, damage and so on), in display order."""

import re
from collections.abc import Sequence

from workers.engine.digest.statements import OPENING, Statements
from workers.engine.digest.wording import events_in

_ASPECTS = (
    (
        "What happened",
        "事件经过",
        r"struck|hit\b|magnitude|epicent|broke out|erupted|landfall|aftershock|发生|震中|震源|余震",
    ),
    (
        "Casualties",
        "人员伤亡",
        r"kill|dead|death|died|toll\b|injur|wounded|missing|bodies|victims|casualt|hospitali[sz]|"
        r"死|遇难|丧生|受伤|失踪|失联|伤者|伤员",
    ),
    (
        "Damage",
        "损失情况",
        r"damag|destr[ou]|collaps|homeless|without (?:power|water|electricity)|power|outage|blocked|closed|"
        r"cracks|loss|cut off|washed|倒塌|损|毁|中断|停电",
    ),
    (
        "Rescue and relief",
        "救援安置",
        r"rescu|relief|aid\b|shelter|evacuat|search|tents|blankets|donat|volunteer|troops|soldiers|supplies|"
        r"emergency|firefighters|pledg|救|安置|转移|疏散|物资|帐篷|捐",
    ),
    ("Cause and inquiry", "原因调查", r"cause of|investigat|inquiry|blame|arrest|suspect|charged|原因|调查"),
    ("Outlook", "后续情况", r"forecast|warn|expected|rebuild|reconstruct|reopen|预计|预警|重建"),
)
_OTHER = ("Other details", "其他情况")
_CUES = [re.compile(rf"(?<![a-z])(?:{cues})", re.IGNORECASE) for _, _, cues in _ASPECTS]


def incident_aspects(texts: Sequence[str], statements: Statements) -> list[tuple[int, str]]:
    """Each text's aspect, as its rank and label. Empty unless most documents open with a disaster."""
    corpus = statements.corpus
    openings = [
        " ".join(sentence.text for sentence in sentences[:OPENING])
        for sentences in statements.reprints.sentences
    ]
    harmful = [text for text in openings if _CUES[1].search(text) or _CUES[2].search(text)]
    if 2 * sum(bool(events_in(text) - {"violence"}) for text in harmful) < len(openings):
        return []
    side = 2 * sum(document.language == "zh" for document in corpus.documents) > len(corpus.documents)
    labels = [aspect[side] for aspect in (*_ASPECTS, _OTHER)]
    return [(rank, labels[rank]) for rank in (_rank(text, place == 0) for place, text in enumerate(texts))]


def _rank(text: str, is_lead: bool) -> int:
    counts = [len(cues.findall(text)) for cues in _CUES]
    if is_lead and counts[0] and events_in(text):
        return 0
    # "What happened" loses ties, since most sentences mention the event in passing.
    best = max([*range(1, len(counts)), 0], key=counts.__getitem__)
    return best if counts[best] else len(counts)

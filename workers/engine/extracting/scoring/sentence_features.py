"""Features of each sentence: position, wording, centrality and similarity to the pseudo-title."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy import sparse

from summaries.core.text.lang import any_of, en
from summaries.core.text.numbers import BINDING_UNITS, numbers_in
from workers.engine.common.arrays import Floats, normalized
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.extracting.scoring.scale import Features
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.readability import dangles
from workers.engine.text.terms import pairs_of, terms_of

_HEADINGS = {
    "opening": r"introduction|overview|purpose|abstract|summary|highlights|what \w+ found|摘要|概述|引言",
    "closing": r"conclu|summary|findings|recommendation|decision|结论|总结|建议",
    "aside": r"related|previous|prior|acknowledg|appendix|future|致谢|附录",
}
_WORDING = {
    "announces": r"\b(this|our|present) (paper|report|study|work|article|invention|proposal)\b|"
    r"\bwe (\w+ )?(present|propose|describe|introduce|show|develop)|本文|本报告",
    "concludes": r"\b(in (conclusion|summary|short)|overall|conclud\w+|recommend\w*|decided|agreed|"
    r"(found|shows?|shown|demonstrates?) that|results?|outperform\w*|achiev\w+)\b|总之|综上|因此|所以",
    "points": r"\b(table|figure|fig\.|section|example|e\.g\.|equation)",
    "cites": r"et al|\d{4}[a-z]?\)",
    "personal": r"\b(i|you|my|your|me)\b|[我你]",
    "we": r"\b(we|our)\b",
    "reports": r"\b(said|says|told)\b",
    "quotes": r"[\"“”]|``|''|(^|\s)['‘]\w",
    "asks": r"[?？]",
    "number": r"\d",
}


def standing(corpus: Corpus, table: GramTable, vectors: Floats) -> Features:
    """The features that do not depend on the pseudo-title."""
    return {
        **_position(corpus),
        **_paragraph(corpus),
        **_wording(corpus),
        **_centrality(corpus, table, vectors),
    }


def fit_to_title(corpus: Corpus, table: GramTable, vectors: Floats, text: str, vector: Floats) -> Features:
    cosine = vectors @ vector
    terms = terms_of(text)
    distinct = sorted(set(terms))
    weights = np.array([table.information(term) for term in distinct])
    shared = table.counts(distinct).sign() @ weights
    shared_pairs = table.counts(sorted(set(pairs_of(terms)))).sum(axis=1)
    lengths = np.array([len(sentence.terms) for sentence in corpus.sentences])
    return {
        "pseudo-title.cosine": cosine,
        "pseudo-title.cosine_standing": _standard(cosine),
        "pseudo-title.covered": shared / (weights.sum() + 1),
        "pseudo-title.covering": shared / (lengths + 3),
        "pseudo-title.pairs": shared_pairs / (lengths + 3),
        "pseudo-title.is_title": np.full(len(cosine), float(text == corpus.documents[0].title)),
    }


def facts(corpus: Corpus) -> Features:
    """The amounts, dates and duties that a sentence holds, and whether its numbers come up elsewhere."""
    numbers = [
        [max(one.amounts) for one in numbers_in(s.said) if not one.is_ordinal] for s in corpus.sentences
    ]
    uses = Counter(amount for own in numbers for amount in set(own))
    texts = [sentence.said for sentence in corpus.sentences]
    return {
        "facts.numbers": np.log1p([len(own) for own in numbers]),
        "facts.money": np.array(
            [any(one.unit in BINDING_UNITS for one in own) for own in numbers], dtype=float
        ),
        "facts.measure": np.array([any(one.unit for one in own) for own in numbers], dtype=float),
        "facts.repeated": np.log1p(
            [max((uses[one] - 1 for one in own if one.value > 9), default=0) for own in numbers]
        ),
        "facts.date": _matches(rf"\b{any_of(en.WEEKDAYS | (en.MONTHS - {'may'}))}\b", texts),
        "facts.duty": _matches(r"\b(shall|must|will)\b", texts),
        "facts.spoken": np.array([bool(sentence.speaker) for sentence in corpus.sentences], dtype=float),
    }


def _position(corpus: Corpus) -> Features:
    place, size = _place_in([sentence.source.document for sentence in corpus.sentences])
    return {
        "position.nearness": 1 / (1 + place),
        "position.log": np.log1p(place),
        "position.share": place / size,
        "position.from_end": np.log(np.minimum(size - place, 40)),
        "input.sentences": np.log(size),
        "input.documents": np.full(len(place), np.log(len(corpus.documents))),
    }


def _paragraph(corpus: Corpus) -> Features:
    sentences = corpus.sentences
    place, size = _place_in([(sentence.source.document, sentence.paragraph) for sentence in sentences])
    in_section, _ = _place_in([(sentence.source.document, sentence.section) for sentence in sentences])
    # Text that has lost its paragraph breaks is one huge paragraph, which says nothing.
    is_real = size <= 12
    features = {
        "paragraph.known": is_real * 1.0,
        "paragraph.opens": is_real * (place == 0) * 1.0,
        "paragraph.closes": is_real * (place == size - 1) * 1.0,
        "paragraph.size": is_real * np.log(size),
        "paragraph.section_nearness": 1 / (1 + in_section),
    }
    for name, pattern in _HEADINGS.items():
        features[f"paragraph.under_{name}"] = _matches(pattern, [sentence.heading for sentence in sentences])
    return features


def _wording(corpus: Corpus) -> Features:
    texts = [sentence.text for sentence in corpus.sentences]
    return {f"wording.{name}": _matches(pattern, texts) for name, pattern in _WORDING.items()} | {
        "wording.length": np.log1p([len(sentence.terms) for sentence in corpus.sentences]),
        "wording.letters": np.array(
            [sum(c.isalpha() or c == " " for c in text) / len(text) for text in texts]
        ),
        "wording.dangles": np.array([dangles(text) for text in texts], dtype=float),
    }


def _centrality(corpus: Corpus, table: GramTable, vectors: Floats) -> Features:
    fresh = corpus.non_boilerplate**2
    owner = np.array([sentence.source.document for sentence in corpus.sentences])
    by_document = sparse.csr_array((fresh, (owner, np.arange(len(owner)))))
    centres = normalized(by_document @ vectors)
    # Each document counts once, however long it is.
    cosine = vectors @ normalized(centres.sum(axis=0, keepdims=True))[0]
    counts = table.counts(table.terms)
    present = counts.sign()
    information = np.array([table.information(term) for term in table.terms])
    in_documents = by_document @ counts
    frequency = np.log1p(np.maximum(in_documents.sum(axis=0) - 1, 0)) * information
    backing = np.maximum(in_documents.sign().sum(axis=0) - 1, 0) / len(corpus.documents) * information
    size = present.sum(axis=1) + 3
    around = np.convolve(np.pad(cosine, 2, mode="edge"), [0.25, 0.25, 0, 0.25, 0.25], mode="valid")
    return {
        "centrality.cosine": cosine,
        "centrality.cosine_standing": _standard(cosine),
        "centrality.own_document": _standard(np.einsum("ij,ij->i", vectors, centres[owner])),
        "centrality.neighbours": _standard(around),
        "centrality.frequent_terms": _standard(present @ frequency / size),
        "centrality.backed_terms": present @ backing / size,
        "wording.information": present @ information / size,
    }


def _place_in(groups: Sequence[Hashable]) -> tuple[Floats, Floats]:
    """For each item, how many of its group precede it, and the size of its group."""
    seen: Counter[Hashable] = Counter()
    places = []
    for group in groups:
        places.append(seen[group])
        seen[group] += 1
    return np.array(places, dtype=float), np.array([seen[group] for group in groups], dtype=float)


def _matches(pattern: str, texts: Sequence[str]) -> Floats:
    search = re.compile(pattern).search
    return np.array([bool(search(text.lower())) for text in texts], dtype=float)


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() + 1e-6)

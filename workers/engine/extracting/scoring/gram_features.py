"""Features of each gram: how the source uses it, and whether the rewriter chose it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.extracting.scoring.scale import Features
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.window import RewrittenWindow
from workers.engine.text.terms import grams_of, terms_of

_STRETCHES = 10
# The shipped weights were fitted on exactly these words, so they do not follow the lexicons.
_KINDS = {
    # Frequent in speech and quotations, and all but absent from summaries of them.
    "spoken": "i you me my your yeah yes okay ok oh uh um gonna wanna think know mean just like really "
    "so well right do don thing things maybe actually something lot very there here what m ll ve re d "
    "go going get got 我 你 咱 们 这 那 就 呢 吧 啊 嘛 哦 嗯 呃 么",
    "reporting": "said says told according added asked 说",
    "authorial": "we our paper present show propose describe",
    "pointing": "table figure section example et al e g",
    "pronoun": "he she his her they their it its him them 他 她 它",
    "calendar": "monday tuesday wednesday thursday friday saturday sunday today yesterday",
}
_KIND_TERMS = {kind: frozenset(terms_of(words)) for kind, words in _KINDS.items()}


def in_source(corpus: Corpus, table: GramTable, salience: Floats, grams: Sequence[str]) -> Features:
    firsts = [gram.partition(" ")[0] for gram in grams]
    lasts = [gram.rpartition(" ")[2] for gram in grams]
    own, first, last = (_use(corpus, table, salience, part) for part in (grams, firsts, lasts))
    for part, terms in ((first, firsts), (last, lasts)):
        part["commonness"] = np.array([table.commonness(term) for term in terms])
        part["digits"] = np.array([term.isdigit() for term in terms], dtype=float)
    features = {f"gram.{name}": values for name, values in own.items()}
    for name in ("count", "mass", "commonness", "digits"):
        features[f"parts.least_{name}"] = np.minimum(first[name], last[name])
        features[f"parts.most_{name}"] = np.maximum(first[name], last[name])
    for kind, members in _KIND_TERMS.items():
        features[f"kind.{kind}"] = np.array(
            [a in members or b in members for a, b in zip(firsts, lasts, strict=True)], dtype=float
        )
    headings = {sentence.heading for sentence in corpus.sentences}
    title = corpus.documents[0].title
    return features | {
        "gram.is_pair": np.array([" " in gram for gram in grams], dtype=float),
        "paragraph.in_heading": _share_holding(grams, sorted(headings - {title}) or [""]).astype(bool) * 1.0,
        "pseudo-title.in_title": _share_holding(grams, [title]),
        "pseudo-title.has_title": np.full(len(grams), float(bool(title))),
        "input.words": np.full(len(grams), np.log(corpus.words)),
        "input.documents": np.full(len(grams), np.log(len(corpus.documents))),
    }


def in_rewrites(rewrites: Sequence[RewrittenWindow], grams: Sequence[str]) -> Features:
    by_window = np.array([_share_holding(grams, [beam.text for beam in r.beams]) for r in rewrites])
    best_beams = [rewrite.beams[0].text for rewrite in rewrites]
    uses = Counter(gram for text in best_beams for gram in grams_of(terms_of(text)))
    return {
        "rewrites.most": by_window.max(axis=0),
        "rewrites.mean": by_window.mean(axis=0),
        "rewrites.first_window": by_window[0],
        "rewrites.any": by_window.any(axis=0) * 1.0,
        "rewrites.uses": np.log1p([uses[gram] / len(rewrites) for gram in grams]),
        "rewrites.read": _share_holding(grams, [rewrite.window.text for rewrite in rewrites]),
    }


def _use(corpus: Corpus, table: GramTable, salience: Floats, grams: Sequence[str]) -> dict[str, Floats]:
    counts = table.counts(grams)
    present = counts.sign()
    sentences, fresh = corpus.sentences, corpus.non_boilerplate**2
    lengths = np.array([len(sentence.terms) for sentence in sentences])
    count = fresh @ counts

    def rate(weights: Floats) -> Floats:
        return np.log(weights @ counts / (weights @ lengths + 1e-12) + 2e-5)

    def spread(groups: Sequence[int]) -> Floats:
        members = sparse.csr_array((np.ones(len(sentences)), (groups, np.arange(len(sentences)))))
        return (members @ present).sign().sum(axis=0) / members.shape[0]

    def highest(weights: Floats) -> Floats:
        return (sparse.diags_array(weights) @ present).max(axis=0).toarray().ravel()

    return {
        "count": np.log1p(count),
        "rate": rate(fresh),
        "mass": rate(salience),
        "top_mass": rate(salience**2),
        "best_sentence": np.log(highest(salience / salience.max()) + 1e-3),
        "earliest": np.log(highest(np.array([1 / (1 + sentence.place) for sentence in sentences])) + 1e-3),
        "documents": spread([sentence.source.document for sentence in sentences]),
        "stretches": spread([sentence.index * _STRETCHES // len(sentences) for sentence in sentences]),
    }


def _share_holding(grams: Sequence[str], texts: Sequence[str]) -> Floats:
    holders = Counter(gram for text in texts for gram in set(grams_of(terms_of(text))))
    return np.array([holders[gram] / len(texts) for gram in grams])

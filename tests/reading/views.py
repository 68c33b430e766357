"""Ways of looking at a document that keep assertions short."""

from workers.engine.preparing.corpus import Corpus


def sentences(document):
    return [document.text[sentence.start : sentence.end] for sentence in document.sentences]


def blocks(document):
    return [(block.kind.value, document.text[block.start : block.end]) for block in document.blocks]


def texts(document, kind):
    return [text for block_kind, text in blocks(document) if block_kind == kind]


def with_lead_ins(document):
    """Each sentence as a summary would have to give it."""
    corpus = Corpus([document])
    return [" ".join(one.text for one in corpus.with_lead_ins(sentence)) for sentence in corpus.sentences]

"""Ways of looking at a document that keep assertions short."""


def sentences(document):
    return [document.text[sentence.start : sentence.end] for sentence in document.sentences]


def blocks(document):
    return [(block.kind.value, document.text[block.start : block.end]) for block in document.blocks]


def texts(document, kind):
    return [text for block_kind, text in blocks(document) if block_kind == kind]

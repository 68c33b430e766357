"""Where a summary's paragraph needs a new line, on the page and in exports alike."""

from bisect import bisect_right
from collections.abc import Sequence

from summaries.core.document import BlockKind, Document
from summaries.core.packed import column
from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import ends_sentence


def line_starts(sentences: Sequence[SummarySentence], contents: Sequence[Document]) -> list[bool]:
    """For each sentence, whether a space alone would run it together with the one before."""
    starts = [column(content.blocks, 0) for content in contents]

    def is_line(sentence: SummarySentence) -> bool:
        if sentence.kind == SentenceKind.REWRITTEN or not sentence.sources:
            return False
        source = sentence.sources[-1]
        block = contents[source.document].blocks[bisect_right(starts[source.document], source.start) - 1]
        is_bare_item = block.kind == BlockKind.LIST_ITEM and not ends_sentence(sentence.text)
        return is_bare_item or block.kind == BlockKind.ROW

    lines = list(map(is_line, sentences))
    return [place > 0 and (own or lines[place - 1]) for place, own in enumerate(lines)]

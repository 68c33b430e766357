"""Turn a reader's draft into a document: clean it, fix the offsets, find the sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from summaries.core import limits
from summaries.core.document import Block, BlockKind, Document, PageStart, Sentence, TimeStart
from summaries.core.errors import InputError
from summaries.core.words import word_spans
from workers.engine.text.boxes import ANY_BOX, with_plain_boxes
from workers.engine.text.candidates import Candidates
from workers.engine.text.clean import as_lines, as_one_line, normalise
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.language import detect_language
from workers.engine.text.lists import nest
from workers.engine.text.roles import assign_roles
from workers.engine.text.transcripts import find_transcript

_SEPARATOR = "\n\n"
_MAX_TITLE_CHARACTERS = 300


def build_document(draft: Draft) -> Document:
    check_length(_SEPARATOR.join(block.text for block in draft.blocks))
    may_be_transcript = draft.page_unit == "page" and not any(block.times for block in draft.blocks)
    if may_be_transcript and (transcript := find_transcript(draft.blocks)):
        draft.blocks[transcript[0] :] = transcript[1]
    cleaned = [block for block in map(_clean, draft.blocks) if block.text]
    cleaned = _with_boxes_joined(cleaned)
    if not any(character.isalnum() for block in cleaned for character in block.text):
        raise InputError(" ".join(["The document is empty: it has no words to read.", *draft.notes]))
    # A review or a spoken line that begins "Table 4:" is no caption.
    is_all_prose = draft.page_unit == "row" or any(block.times for block in cleaned)
    notes = [*draft.notes, *([] if is_all_prose else assign_roles(cleaned))]
    if not is_all_prose:
        nest(cleaned)
    cited = (block.text for block in cleaned if block.kind.is_prose or block.kind is BlockKind.ROW)
    language = detect_language(" ".join(cited))
    candidates = Candidates(cleaned, language)

    texts: list[str] = []
    blocks: list[Block] = []
    sentences: list[Sentence] = []
    times: list[TimeStart] = []
    start = 0
    for index, (block, spans) in enumerate(zip(cleaned, candidates.by_block, strict=True)):
        label = f"{as_one_line(block.speaker)}: " if block.speaker else ""
        texts.append(label + block.text)
        has_level = block.kind in (BlockKind.HEADING, BlockKind.LIST_ITEM)
        blocks.append(
            Block(start, start + len(texts[-1]), block.kind, max(block.level, 1) if has_level else 0)
        )
        said = start + len(label)
        sentences += (Sentence(said + first, said + last, index) for first, last in spans)
        times += (TimeStart(said + offset if offset else start, seconds) for offset, seconds in block.times)
        start += len(texts[-1]) + len(_SEPARATOR)
    return Document(
        title=as_one_line(draft.title)[:_MAX_TITLE_CHARACTERS] or _leading_heading(cleaned),
        language=language,
        text=_SEPARATOR.join(texts),
        blocks=tuple(blocks),
        sentences=tuple(sentences),
        pages=tuple(_page_starts(cleaned, blocks)),
        notes=tuple(dict.fromkeys([*notes, *candidates.notes])),
        page_unit=draft.page_unit,
        times=tuple(times),
        ratings=tuple(draft.ratings),
        columns=tuple(draft.columns),
        column=draft.column,
    )


def check_length(text: str) -> None:
    """Readers may call this early, to refuse before they parse. It stops counting at the limit."""
    most = limits.MAX_DOCUMENT_WORDS
    if len(text) > most and next(islice(word_spans(text), most, None), None):
        raise InputError(f"The document is longer than the limit of {most:,} words.")


def _with_boxes_joined(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A box that stands alone belongs to the block after it."""
    joined: list[DraftBlock] = []
    for block, text in zip(blocks, with_plain_boxes([block.text for block in blocks]), strict=True):
        is_label = joined and ANY_BOX.fullmatch(joined[-1].text) and not ANY_BOX.match(text)
        if is_label and block.kind is not BlockKind.ROW and not block.page_turns:
            joined[-1] = replace(block, text=f"{joined[-1].text} {text}", kind=BlockKind.LIST_ITEM, level=0)
        else:
            joined.append(block if block.page_turns or block.times else replace(block, text=text))
    return joined


def _clean(block: DraftBlock) -> DraftBlock:
    keeps_lines = block.kind in (BlockKind.CODE, BlockKind.TABLE, BlockKind.CONTENTS)
    text = as_lines(block.text) if keeps_lines else as_one_line(block.text)
    if block.kind is BlockKind.HEADER:  # its first column may have no name
        text = block.text
    page_turns = list(_move_marks(block.page_turns, block.text, text))
    return replace(
        block, text=text, page_turns=page_turns, times=list(_move_marks(block.times, block.text, text))
    )


def _move_marks(marks: list[tuple[int, int]], raw: str, cleaned: str) -> Iterator[tuple[int, int]]:
    """Map raw offsets to cleaned ones by counting non-space characters, which both texts share."""
    if not marks:
        return
    visible = [offset for offset, character in enumerate(cleaned) if not character.isspace()]
    seen = 0
    for (previous, _), (offset, value) in pairwise([(0, 0), *sorted(marks)]):
        seen += sum(map(len, normalise(raw[previous:offset]).split()))
        yield visible[seen] if seen < len(visible) else len(cleaned), value


def _page_starts(cleaned: list[DraftBlock], blocks: list[Block]) -> Iterator[PageStart]:
    current = None
    for draft_block, block in zip(cleaned, blocks, strict=True):
        for offset, page in [(0, draft_block.page), *draft_block.page_turns]:
            if page is not None and page != current:
                current = page
                yield PageStart(block.start + offset, page)


def _leading_heading(blocks: list[DraftBlock]) -> str:
    return blocks[0].text[:_MAX_TITLE_CHARACTERS] if blocks[0].kind is BlockKind.HEADING else ""

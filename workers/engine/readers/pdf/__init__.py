"""PDF files."""

from pathlib import Path

from liteparse import LiteParse, ParseError

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES
from workers.engine.text.draft import Draft, DraftBlock


def read(path: Path) -> Draft:
    parser = LiteParse(ocr_enabled=False, extract_blocks=True, quiet=True, max_pages=MAX_PAGES)
    try:
        result = parser.parse(path)
    except ParseError as error:
        raise InputError("This PDF is damaged or needs a password.") from error
    if result.total_pages > MAX_PAGES:
        raise InputError(f"This PDF has more than {MAX_PAGES:,} pages.")
    kinds = {"heading": BlockKind.HEADING}
    return Draft(
        [
            DraftBlock(block.text, kinds.get(block.kind, BlockKind.PARAGRAPH), page=page.page_num)
            for page in result.pages
            for block in page.blocks or []
            if block.text
        ]
    )

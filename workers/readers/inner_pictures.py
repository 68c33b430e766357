"""Text in the pictures inside a document, by OCR, for as long as the limit allows."""

import time
import zipfile
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.words import count_words, is_finished
from workers.engine.text.draft import DraftBlock
from workers.readers.html_blocks import PICTURES_NOTE, STRUCK_NOTE
from workers.readers.progress import report

if TYPE_CHECKING:
    from workers.readers.pdf.ocr import Scanner

_LARGEST_ICON = 100  # pixels
_FEWEST_WORDS = 4
_READ = (
    "Text in pictures was read by OCR, which can misread words and figures. "
    "Their short labels are not summarized."
)
_LATE = "Pictures are read for at most {} seconds. Those that were left: {:,}."


class Crop(NamedTuple):
    """What the document cuts off each side, as a share of the picture unless in inches."""

    sides: tuple[float, ...]  # left, top, right, bottom
    in_inches: bool = False


class InnerPictures:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._seen: set[tuple[str, Crop]] = set()
        self._seconds, self._late = 0.0, 0
        self._notes: list[str] = []
        self.unread = 0  # pictures that gave no text, whether or not they hold any

    @property
    def notes(self) -> list[str]:
        late = [_LATE.format(limits.MAX_PICTURES_SECONDS, self._late)] * bool(self._late)
        return [*dict.fromkeys(self._notes), *late]

    def restate(self, notes: list[str]) -> None:
        """Replaces the note that HTML gets for any picture."""
        notes[:] = [note for note in notes if note != PICTURES_NOTE] + self.notes
        if self.unread:
            notes.append(f"Pictures in which no text was read: {self.unread:,}.")

    def html(self, member: str, crop: Crop) -> str:
        """A picture that recurs, as a logo does, is read only where it first stands."""
        if (member, crop) in self._seen:
            return ""
        self._seen.add((member, crop))
        if self._seconds >= limits.MAX_PICTURES_SECONDS:
            self._late += 1
            self.unread += 1
            return ""
        started = time.monotonic()
        blocks = self._blocks(member, crop)
        self._seconds += time.monotonic() - started
        self.unread += blocks == []
        self._notes += [_READ] * bool(blocks)
        return "".join(map(_block_html, blocks or []))

    @cached_property
    def _scanner(self) -> "Scanner | None":
        from workers.readers.pdf import ocr, tesseract

        if (installed := tesseract.installed_languages()) - {"osd"}:
            return ocr.Scanner(installed, ocr.USABLE_IN_PICTURE)
        self._notes.append(f"To read the text in pictures, install tesseract: {tesseract.INSTALL}.")
        return None

    def _blocks(self, member: str, crop: Crop) -> list[DraftBlock] | None:
        """None for an icon."""
        # Imported late, since most documents have no picture and these are slow to load.
        from workers.readers.pdf import PagesRead, draft_from_pages
        from workers.readers.picture import draw, open_picture

        try:
            picture = open_picture(self._archive.read(member))
            if max(picture.size) < _LARGEST_ICON:
                return None
            if any(crop.sides):
                across, down = picture.info.get("dpi", (96, 96)) if crop.in_inches else picture.size
                left, right = (max(side, 0) * float(across) for side in crop.sides[::2])
                top, bottom = (max(side, 0) * float(down) for side in crop.sides[1::2])
                picture = picture.crop((left, top, picture.width - right, picture.height - bottom))
            drawn = draw(picture, 1)
        except MemoryError:
            raise
        except Exception:  # it is linked, a vector drawing, too large or damaged, and is counted as unread
            return []
        if not self._scanner:
            return []
        report(f"Recognising text: picture {len(self._seen):,}")
        (scan,) = self._scanner.scan({1: ""}, lambda _: drawn)
        if pack := scan.missing_pack:
            self._notes.append(f"To read some pictures, install tesseract's language pack {pack}.")
        self._notes += [STRUCK_NOTE] * scan.had_struck
        draft = draft_from_pages(PagesRead([scan.page])) if scan.page.lines else None
        return draft.blocks if draft else []


def _block_html(block: DraftBlock) -> str:
    """The labels of a chart or a screen make no statement, and a picture's heading heads no section."""
    length = count_words(" ".join(word for word in block.text.split() if any(map(str.isalpha, word))))
    is_statement = length >= _FEWEST_WORDS or (length > 1 and is_finished(block.text))
    if block.kind is BlockKind.LIST_ITEM and length:
        return f"<li>{escape(block.text)}</li>"
    tag = "p" if is_statement or block.kind is BlockKind.ROW else "figcaption"
    return f"<{tag}>{escape(block.text)}</{tag}>"

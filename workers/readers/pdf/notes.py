"""What the user is told about pages that were read by OCR or not at all."""

from collections.abc import Collection

from .scanning import PagesRead
from .tesseract import INSTALL

_OCR = "OCR, which can misread words and figures, and can miss what is struck out or ticked"


def reading_notes(reading: PagesRead) -> list[str]:
    notes = []
    total, unread = len(reading.pages), reading.unread
    if unread:
        verb = "has" if len(unread) == 1 else "have"
        notes.append(
            f"{total - len(unread):,} of {total:,} pages read; {_pages(unread)} {verb} no readable text."
        )
    if scanned := [page.number for page in reading.pages if page.scanned]:
        verb = "was" if len(scanned) == 1 else "were"
        notes.append(f"{_pages(scanned).capitalize()} {verb} read by {_OCR}.")
    if reading.pictures_read:
        notes.append(f"Text in the pictures on {_pages(reading.pictures_read)} was read by {_OCR}.")
    if reading.partly_garbled:
        notes.append(f"Some text on {_pages(reading.partly_garbled)} is in a font that could not be read.")
    if reading.pictures:
        notes.append(f"Any text inside the pictures on {_pages(reading.pictures)} was not read.")
    if reading.hidden:
        notes.append(f"Hidden text on {_pages(reading.hidden)} was left out.")
    if reading.struck:
        notes.append(f"Struck-out text on {_pages(reading.struck)} was left out.")
    return notes + _remedies(reading)


def refusal(reading: PagesRead, kind: str = "PDF") -> str:
    return " ".join([f"This {kind} has no readable text.", *_remedies(reading)])


def _remedies(reading: PagesRead) -> list[str]:
    remedies = []
    if reading.has_xfa:
        remedies.append("The answers of this XFA form cannot be read. Print it to a PDF from Adobe Reader.")
    if reading.awaiting_tesseract:
        remedies.append(
            f"To read scanned {_pages(reading.awaiting_tesseract)}, install tesseract: {INSTALL}."
        )
    for pack in sorted(set(reading.missing_packs.values())):
        numbers = [number for number, missing in reading.missing_packs.items() if missing == pack]
        remedies.append(
            f"{_pages(numbers).capitalize()} can be read only by OCR. "
            f"Install tesseract's language pack {pack}: "
            f"`sudo apt install tesseract-ocr-{pack.replace('_', '-')}` on Debian or Ubuntu, "
            "`brew install tesseract-lang` on macOS."
        )
    return remedies


def _pages(numbers: Collection[int]) -> str:
    return f"{'page' if len(numbers) == 1 else 'pages'} {_ranges(numbers)}"


def _ranges(numbers: Collection[int]) -> str:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

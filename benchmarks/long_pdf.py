"""A long PDF, typeset from the documents of an evaluation set."""

from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Frame, KeepInFrame, Paragraph

from summaries.core.errors import InputError
from workers.readers.jsonl import read_records

PAGES = 100
WORDS_A_PAGE = 500
_SENTENCES_A_PARAGRAPH = 6
_BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, spaceAfter=8)
_MARGIN = 60


def write_pdf(reports: Path, path: Path, pages: int = PAGES) -> None:
    canvas, paragraphs = Canvas(str(path), pagesize=A4), _paragraphs(reports)
    width, height = A4[0] - 2 * _MARGIN, A4[1] - 2 * _MARGIN
    words = 0
    for page in range(1, pages + 1):
        content = []
        while words < page * WORDS_A_PAGE or not content:
            if (text := next(paragraphs, None)) is None:
                raise InputError(f"{reports} has only {words:,} words, too few for {pages} pages.")
            content.append(Paragraph(escape(text), _BODY))
            words += len(text.split())
        Frame(_MARGIN, _MARGIN, width, height).addFromList(
            [KeepInFrame(0, 0, content, mode="shrink")], canvas
        )
        canvas.setFont(_BODY.fontName, 9)
        canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(page))
        canvas.showPage()
    canvas.save()


def _paragraphs(reports: Path) -> Iterator[str]:
    """Sets often hold a report as one line, so the paragraphs are made here."""
    for row in read_records(reports):
        for document in row.documents():
            sentences = [document.text[sentence.start : sentence.end] for sentence in document.sentences]
            for start in range(0, len(sentences), _SENTENCES_A_PARAGRAPH):
                yield " ".join(sentences[start : start + _SENTENCES_A_PARAGRAPH])

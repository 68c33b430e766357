"""Small PDFs for tests. A page is a list of drawing steps; y runs down from the top."""

import pypdfium2
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
CHINESE = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))


def make_pdf(path, *pages, **options):
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), **options)
    for steps in pages:
        for step in steps:
            canvas.saveState()
            step(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return path


def lines(rows, x=72, y=150, size=11, font="Helvetica", angle=0):
    """One line or several. Text between carets is raised: "$320^1^"."""

    def draw(canvas):
        canvas.translate(x, HEIGHT - y)
        canvas.rotate(angle)
        for number, row in enumerate([rows] if isinstance(rows, str) else rows):
            left = 0
            for index, part in enumerate(row.split("^")):
                part_size, lift = (0.65 * size, 0.35 * size) if index % 2 else (size, 0)
                canvas.setFont(font, part_size)
                canvas.drawString(left, lift - 1.25 * size * number, part)
                left += pdfmetrics.stringWidth(part, font, part_size)

    return draw


def wrap(text, width=450, size=11):
    return simpleSplit(text, "Helvetica", size, width)


def scan_of(path, turn=0):
    """The first page of a PDF as a picture that fills the page."""
    with pypdfium2.PdfDocument(path) as document:
        image = ImageReader(document[0].render(scale=2.5, rotation=turn, grayscale=True).to_pil())
    return lambda canvas: canvas.drawImage(image, 0, 0, WIDTH, HEIGHT, preserveAspectRatio=True)

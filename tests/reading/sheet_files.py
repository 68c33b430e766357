import io

import openpyxl

from tests.reading.saved_files import archive

_SPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [("office", "office"), ("table", "table"), ("text", "text"), ("draw", "drawing")]
)


def workbook(*rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def spreadsheet(table):
    body = f"<office:spreadsheet><table:table>{table}</table:table></office:spreadsheet>"
    content = (
        f"<office:document-content {_SPACES}><office:body>{body}</office:body></office:document-content>"
    )
    return archive({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def saved(ending, rows):
    if ending == "csv":
        width = max(map(len, rows))
        return "\n".join(",".join(row + [""] * (width - len(row))) for row in rows).encode()
    if ending == "xlsx":
        return workbook(*rows)
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    return spreadsheet(
        "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    )

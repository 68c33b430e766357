"""Exports as HTTP responses, for the pages and the API alike."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from summaries import selectors
from summaries.core.errors import InputError
from summaries.exports.changes import changes_as_docx
from summaries.exports.cited import CitedText, one_line
from summaries.exports.data import as_json
from summaries.exports.plain import as_markdown, as_text
from summaries.exports.spreadsheet import as_csv
from summaries.exports.word import as_docx
from summaries.presentation.changes import Versions


class ExportFormat(NamedTuple):
    write: Callable[[CitedText], str | bytes]
    content_type: str


FORMATS = {
    "md": ExportFormat(as_markdown, "text/markdown; charset=utf-8"),
    "docx": ExportFormat(as_docx, "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "json": ExportFormat(as_json, "application/json"),
    "txt": ExportFormat(as_text, "text/plain; charset=utf-8"),
}
DEFAULT_FORMAT = "md"

_BARRED_IN_NAMES = re.compile(r'[<>:"/\\|?*%;\u2066-\u2069]')
_MAX_PART_BYTES = 100  # a file name may have 255 bytes in all


def download(cited: CitedText, ending: str) -> HttpResponse:
    if ending not in FORMATS:
        raise InputError(f"There is no format {ending!r}. Choose from: {', '.join(FORMATS)}.")
    write, content_type = FORMATS[ending]
    kind = "answer" if cited.overview.summary.is_question else cited.overview.style.name
    side = "nearest passages" if cited.side and kind == "answer" else cited.side
    which = _name_part(cited.version.name if cited.version else side or kind) or "summary"
    return _attachment(
        write(cited), content_type, f"{_name_part(cited.overview.title) or 'Untitled'} - {which}.{ending}"
    )


def download_changes(versions: Versions) -> HttpResponse:
    name = f"{_name_part(versions.new.document.title) or 'Untitled'} - what changed.docx"
    return _attachment(changes_as_docx(versions), FORMATS["docx"].content_type, name)


def download_csv(user: User, summary_ids: Iterable[UUID]) -> HttpResponse:
    summaries = (selectors.get_summary(user, summary_id) for summary_id in dict.fromkeys(summary_ids))
    return _attachment(as_csv(summaries), "text/csv; charset=utf-8", "summaries.csv")


def _name_part(text: str) -> str:
    safe = one_line(_BARRED_IN_NAMES.sub(" ", text))
    return safe.encode()[:_MAX_PART_BYTES].decode(errors="ignore").strip(". -")


def _attachment(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)

"""Every refusal is `{"detail": "one line that names the cause"}`."""

from collections.abc import Mapping
from typing import Any

import pydantic
from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from summaries.core import limits
from summaries.core.errors import InputError
from summaries.exports.cited import NothingToExportError
from summaries.presentation.changes import NotReadError
from summaries.services.quotas import QueueFullError, StorageFullError

_MAX_DETAIL_CHARACTERS = 600  # a message may quote what was sent
_MAX_FAULTS = 5
_NO_TOKEN = (
    "Send a valid token in the header 'Authorization: Bearer TOKEN'. "
    "A sign-on account's tokens lapse until it signs in again."
)


def refusal(status: int, detail: str) -> HttpResponse:
    if len(detail) > _MAX_DETAIL_CHARACTERS:
        detail = f"{detail[:_MAX_DETAIL_CHARACTERS]}…"
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def install(api: NinjaAPI) -> None:
    def answer(kind: type[Exception], status: int, detail: str = "") -> None:
        api.add_exception_handler(kind, lambda request, error: refusal(status, detail or str(error)))

    answer(AuthenticationError, 401, _NO_TOKEN)
    answer(Http404, 404, "Not found. It may have been deleted, or not be shared with you.")
    answer(PermissionDenied, 403)
    answer(InputError, 422)
    answer(QueueFullError, QueueFullError.status)
    answer(StorageFullError, StorageFullError.status)
    answer(NothingToExportError, 409)
    answer(NotReadError, 409)
    answer(MultiPartParserError, 400)
    answer(SuspiciousOperation, 400)
    answer(
        RequestDataTooBig, 413, f"The body is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB."
    )

    @api.exception_handler(HttpError)
    def http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
        # Ninja's "Cannot parse request body" hides the parser's own message.
        return refusal(error.status_code, str(error.__cause__ or error))

    @api.exception_handler(ValidationError)
    def invalid_parameters(request: HttpRequest, error: ValidationError) -> HttpResponse:
        return refusal(422, " ".join(map(_fault, error.errors[:_MAX_FAULTS])))

    @api.exception_handler(pydantic.ValidationError)
    def invalid_body(request: HttpRequest, error: pydantic.ValidationError) -> HttpResponse:
        return refusal(422, " ".join(map(_fault, error.errors()[:_MAX_FAULTS])))


def _fault(fault: Mapping[str, Any]) -> str:
    field = ".".join(str(part) for part in fault["loc"] if part not in ("body", "query", "path"))
    return f"{field or 'body'}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."

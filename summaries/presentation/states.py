"""How far a document or an uploaded file has got, in one word."""

from typing import NamedTuple

from summaries.models import ACTIVE, Document, Status, Upload


class State(NamedTuple):
    status: Status
    label: str
    cause: str = ""

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE


def document_state(document: Document) -> State:
    if document.needs_column:
        return State(Status.FAILED, "Choose a column", "It is not clear which column holds the text.")
    return _state(document.status, document.error, running=document.stage, done="Read")


def upload_state(upload: Upload) -> State:
    if upload.document is None:
        return State(Status.FAILED, "Refused", upload.refusal)
    if upload.summary is None or upload.document.status != Status.SUCCEEDED:
        return document_state(upload.document)
    return _state(upload.summary.status, upload.summary.error, running="Summarizing", done="Done")


def _state(value: str, error: str, running: str, done: str) -> State:
    status = Status(value)
    labels = {Status.QUEUED: "Waiting", Status.RUNNING: running, Status.SUCCEEDED: done}
    return State(status, labels.get(status, str(status.label)), error)

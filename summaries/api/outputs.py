"""What the API answers. Fields that an object lacks so far are left out."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from pydantic import BaseModel, Field

from summaries import selectors
from summaries.core.summary import Reading, Round, Source, Spread, StopReason, SummarySentence
from summaries.models import Document, Role, Status, Summary
from summaries.presentation.overview import overview_of

_READING = "How many words the writer read. Null if no writer that follows instructions wrote it."
_LANGUAGE = "That it was written in. Empty if it is the source's own words."


class DocumentEntry(BaseModel):
    id: UUID
    owner: str
    title: str
    file_name: str
    url: str = Field(description="The link that it was fetched from, if any.")
    is_outdated: bool = Field(description="An earlier version read it. `reread` may give a truer text.")
    status: Status
    error: str
    columns: list[str] = Field(description="Those to choose from, when a table's text column was not clear.")
    words: int
    created_at: datetime


class DocumentDetail(DocumentEntry):
    text: str = Field("", description="As read. A source's offsets count code points in it.")
    language: str = ""
    stage: str = Field("", description="While it is being read.")
    notes: list[str] = []


class ShareEntry(BaseModel):
    username: str


class MemberEntry(ShareEntry):
    role: Role


class CollectionEntry(BaseModel):
    id: UUID
    owner: str
    name: str
    created_at: datetime


class CollectionDetail(CollectionEntry):
    role: str = Field(description="Yours: `owner`, `editor` or `viewer`.")
    members: list[MemberEntry]
    documents: list[UUID] = Field(description="Oldest first.")
    digests: list[UUID] = Field(description="Ids of summaries, newest first.")


class Omission(BaseModel):
    document: UUID | None
    name: str
    cause: str


class SummaryEntry(BaseModel):
    id: UUID
    owner: str
    title: str
    documents: list[UUID]
    collection: UUID | None
    method: str
    options: dict[str, Any]
    status: Status
    error: str
    created_at: datetime


class VersionEntry(BaseModel):
    id: UUID
    name: str
    author: str | None = Field(description="Null once their account is removed.")
    created_at: datetime
    reviewed_by: str = Field(description="Who reviewed it, at `created_at`. Empty if nobody did.")


class SummaryDetail(SummaryEntry):
    omitted: list[Omission] = Field(
        description="Documents that could not be read, and are not in `documents`."
    )
    shared_with: list[str] = Field([], description="For its owner: the colleagues whom it was shown to.")
    stage: str = Field("", description="While it is queued or running.")
    text: str = Field("", description="This and the fields after it appear once it has succeeded.")
    seconds: float = 0
    notes: list[str] = []
    models: dict[str, str] = {}
    revisions: dict[str, str] = {}
    sentences: list[SummarySentence] = []
    extractive: list[SummarySentence] = []
    rounds: list[Round] = []
    best_round: int | None = None
    stop_reason: StopReason | None = None
    headings: list[str] = Field([], description="Those of its style, in order. A sentence's is its `aspect`.")
    not_found: list[str] = Field([], description="The headings for which the source has nothing.")
    is_list: bool = False
    ratings: Spread = Field((), description="For `reviews`: each rating, with its number of rows.")
    key_points: list[Source] = Field([], description="The source's weightiest sentences, used or not.")
    reading: Reading | None = Field(None, description=_READING)
    language: str = Field("", description=_LANGUAGE)
    still_new: list[list[int]] | None = Field(
        None, description="News that a digest did not show, each as a document's position, start and end."
    )
    versions: list[VersionEntry] = []


class MorePoints(BaseModel):
    status: Status
    error: str
    points: list[SummarySentence] = Field(description="The best first. Empty until it has succeeded.")


class QuestionEntry(BaseModel):
    id: UUID
    owner: str
    question: str
    documents: list[UUID]
    collection: UUID | None
    follows: UUID | None
    status: Status
    error: str
    created_at: datetime


class QuestionDetail(QuestionEntry):
    stage: str = Field("", description="While it is queued or running.")
    passages: list[SummarySentence] = Field([], description="The nearest. They come before the answer.")
    answered: bool = Field(False, description="This and the fields after it appear once it has succeeded.")
    text: str = ""
    sentences: list[SummarySentence] = []
    notes: list[str] = []
    seconds: float = 0
    models: dict[str, str] = {}
    revisions: dict[str, str] = {}
    reading: Reading | None = Field(None, description=_READING)
    language: str = Field("", description=_LANGUAGE)


class HeadingEntry(BaseModel):
    name: str
    looks_for: str


class StyleEntry(BaseModel):
    id: UUID | None = Field(description="For one of your own.")
    name: str
    label: str
    description: str
    words: int = Field(description="Its length, unless you give one.")
    headings: list[HeadingEntry]


class MethodEntry(BaseModel):
    name: str
    label: str
    kind: str
    description: str
    follows_focus: bool
    can_rewrite: bool
    available: bool = Field(description="False until a method that comes without weights has been trained.")
    train_command: str | None
    models: list[str] = Field(description="Those trained on this site and offered to you, newest first.")
    vectors: list[str] = Field(description="The trained word vectors that it can use.")


class Refusal(BaseModel):
    detail: str


REFUSALS: dict[Any, Any] = {frozenset({400, 401, 403, 404, 409, 413, 422, 429}): Refusal}


def document_entry(document: Document) -> dict[str, Any]:
    entry = {name: getattr(document, name) for name in DocumentEntry.model_fields}
    return entry | {"owner": document.owner.username}


def document_detail(document: Document) -> dict[str, Any]:
    if document.status == Status.RUNNING:
        return document_entry(document) | {"stage": document.stage}
    if document.status != Status.SUCCEEDED:
        return document_entry(document)
    content = document.content()
    return document_entry(document) | {
        "text": content.text,
        "language": content.language,
        "notes": content.notes,
    }


def summary_entry(summary: Summary) -> dict[str, Any]:
    overview = overview_of(summary)
    return {
        "id": summary.id,
        "owner": summary.owner.username,
        "title": overview.title,
        "documents": [document.id for document in overview.documents],
        "collection": summary.collection_id,
        "method": summary.method,
        "options": summary.options,
        "status": overview.status,
        "error": overview.error,
        "created_at": summary.created_at,
    }


def summary_detail(user: User, summary: Summary) -> dict[str, Any]:
    omitted = [
        {"document": item.document_id, "name": item.file_name, "cause": item.refusal}
        for item in selectors.omissions_of(summary)
    ]
    entry, overview = summary_entry(summary) | {"omitted": omitted}, overview_of(summary)
    if summary.owner_id == user.pk:
        entry["shared_with"] = list(summary.shares.values_list("user__username", flat=True))
    if summary.status == Status.SUCCEEDED:
        rows = summary.versions.order_by("created_at").values(*VersionEntry.model_fields, "author__username")
        versions = [row | {"author": row["author__username"]} for row in rows]
        result = summary.content()
        notes = [*overview.omissions, *result.notes]
        return result.to_dict() | entry | {"notes": notes, "versions": versions}
    return entry | {"stage": overview.stage} if overview.is_active else entry

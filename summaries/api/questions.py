from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status

from summaries import selectors
from summaries.api.exports import FILE, Ending
from summaries.api.inputs import NewQuestion, Text
from summaries.api.outputs import REFUSALS, QuestionDetail, QuestionEntry, summary_entry
from summaries.api.paging import Page, SharedPaging
from summaries.exports import downloads
from summaries.exports.cited import cite
from summaries.models import Summary
from summaries.presentation.overview import overview_of
from summaries.services import deletion
from summaries.services.summaries import request_answer
from summaries.views.common import user_of

router = Router(tags=["Questions"], exclude_unset=True)


class QuestionSearch(SharedPaging):
    q: Text = ""


@router.post("/questions", response={202: QuestionEntry, **REFUSALS})
def add_question(request: HttpRequest, body: NewQuestion) -> Status:
    """Queue a question to the documents or the collection, then poll it."""
    user = user_of(request)
    follows = selectors.get_question(user, body.follows) if body.follows else None
    collection = selectors.get_collection(user, body.collection) if body.collection else None
    documents = (
        selectors.documents_in(collection)
        if collection
        else selectors.get_documents(user, body.documents or [])
    )
    question = request_answer(
        user, list(documents), body.question, collection, follows, body.read_all, body.language
    )
    return Status(202, _entry(selectors.get_question(user, question.id)))


@router.get("/questions", response={200: Page[QuestionEntry], **REFUSALS})
def list_questions(request: HttpRequest, search: Query[QuestionSearch]) -> dict[str, Any]:
    """Newest first. `q` searches questions, answers and sources."""
    return search.page(selectors.questions(user_of(request), search.q, search.shared), _entry)


@router.get("/questions/{uuid:question_id}", response={200: QuestionDetail, **REFUSALS})
def get_question(request: HttpRequest, question_id: UUID) -> dict[str, Any]:
    """Its `status`, and the answer's fields once it has succeeded."""
    question = selectors.get_question(user_of(request), question_id)
    overview = overview_of(question)
    if question.result:
        answer = question.content().as_answer()
        return _entry(question) | answer | {"notes": [*overview.omissions, *answer["notes"]]}
    return _entry(question) | (
        {"stage": overview.stage, "passages": question.preview} if overview.is_active else {}
    )


@router.get("/questions/{uuid:question_id}/export", response=FILE)
def export_answer(
    request: HttpRequest, question_id: UUID, format: Ending = downloads.DEFAULT_FORMAT, appendix: bool = False
) -> HttpResponse:
    return downloads.download(
        cite(selectors.get_question(user_of(request), question_id), appendix=appendix), format
    )


@router.delete("/questions/{uuid:question_id}", response={204: None, **REFUSALS})
def delete_question(request: HttpRequest, question_id: UUID) -> Status:
    user = user_of(request)
    deletion.delete_summaries(user, [selectors.owned(user, selectors.get_question(user, question_id)).id])
    return Status(204, None)


def _entry(question: Summary) -> dict[str, Any]:
    entry = summary_entry(question) | {"question": question.options["focus"], "follows": question.follows_id}
    return {name: entry[name] for name in QuestionEntry.model_fields}

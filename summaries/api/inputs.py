"""What the API accepts."""

import json
import re
from typing import Annotated, Any, Self
from uuid import UUID

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.parser import Parser
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.styles import DEFAULT_STYLE
from summaries.models import Role
from summaries.services.documents import MAX_TITLE_CHARACTERS

_SURROGATE = re.compile("[\ud800-\udfff]")
# By route. On the reference page, reference.js puts the reader's newest in the place of each.
EXAMPLE_IDS = {
    "documents": "00000000-0000-4000-8000-00000000000d",
    "summaries": "00000000-0000-4000-8000-000000000005",
}
_DOCUMENTS = [EXAMPLE_IDS["documents"]]


class JsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            data = json.loads(request.body)
        except (ValueError, RecursionError) as error:
            raise HttpError(400, f"The body is not valid JSON: {error}.") from None
        if not isinstance(data, dict):
            raise HttpError(400, "The body must be a JSON object.")
        return data


def _example(**fields: Any) -> ConfigDict:
    """Without one, the reference makes up a value for every field, even for those that exclude each other."""
    return ConfigDict(json_schema_extra={"examples": [fields]})


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError("It holds a NUL character (U+0000), which is not text")
        if found := _SURROGATE.search(value):
            raise ValueError(f"It holds a lone surrogate (U+{ord(found[0]):X}), which is half of a character")
    return value


def _not_blank(text: str) -> str:
    if not text or text.isspace():
        raise ValueError("It is empty")
    return text


def _distinct(ids: list[UUID]) -> list[UUID]:
    if repeated := next((item for index, item in enumerate(ids) if item in ids[:index]), None):
        raise ValueError(f"The id {repeated} is repeated")
    return ids


Text = Annotated[str, BeforeValidator(_storable)]
Title = Annotated[str, Field(max_length=MAX_TITLE_CHARACTERS), BeforeValidator(_storable)]
Ids = Annotated[list[UUID], Field(min_length=1, max_length=limits.MAX_IDS), AfterValidator(_distinct)]


class Body(BaseModel):
    # A misspelt field would otherwise be dropped without a word.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Titled(Body):
    title: Title = ""


class NewDocument(Titled):
    model_config = _example(
        text="The council voted on Monday to build a flood wall along the river. "
        "It will cost 4 million euros. Work starts in May, and the bridge stays open meanwhile."
    )

    text: Annotated[Text, AfterValidator(_not_blank)] | None = None
    url: Text | None = Field(None, description="In place of `text`: a link, which a worker fetches.")

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.text is None) == (self.url is None):
            raise ValueError("Send either `text` or `url`")
        return self


class ColumnChoice(Body):
    model_config = _example(column="")

    column: Text = Field("", description="One of the document's `columns`, or `*` for all.")


class OfDocuments(Body):
    documents: Ids | None = Field(None, description="They may still be being read.")
    collection: UUID | None = Field(None, description="In place of `documents`.")
    read_all: bool = Field(
        False, strict=True, description="The writer reads past the worker's limit, which takes longer."
    )
    language: Text = Field(
        "", description="The ISO 639-1 code to write in. By default the documents' own, or a question's."
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.documents is None) == (self.collection is None):
            raise ValueError("Send either `documents` or `collection`")
        return self


class NewQuestion(OfDocuments):
    model_config = _example(documents=_DOCUMENTS, question="When does the work start?")

    question: Text = Field(description=f"In up to {limits.MAX_FOCUS_CHARACTERS} characters.")
    follows: UUID | None = Field(None, description="An earlier question that this one may refer to.")


class NewSummary(OfDocuments):
    model_config = _example(documents=_DOCUMENTS, words=limits.DEFAULT_SUMMARY_WORDS)

    style: Text = Field(DEFAULT_STYLE, description="A name from `/styles`.")
    method: Text = Field(DEFAULT_METHOD, description="A name from `/methods`.")
    words: int | None = Field(
        None,
        strict=True,
        ge=limits.MIN_SUMMARY_WORDS,
        le=limits.MAX_SUMMARY_WORDS,
        description="By default, the style's own.",
    )
    focus: Text = Field(
        "", description=f"A question or topic, in up to {limits.MAX_FOCUS_CHARACTERS} characters."
    )
    model: Text = Field("", description="One of the method's `models`. For `lstm`, the newest by default.")
    vectors: Text = Field("", description="One of the method's `vectors`.")
    rewrite: bool = Field(False, strict=True, description="The abstractive form of one that `can_rewrite`.")


class NewRevision(Body):
    model_config = _example(instruction="Add the costs")

    instruction: Text = Field(description=f"In up to {limits.MAX_FOCUS_CHARACTERS} characters.")
    version: UUID | None = Field(None, description="One of its `versions`, to revise that.")


class TwoVersions(Body):
    model_config = _example(old=EXAMPLE_IDS["documents"], new=EXAMPLE_IDS["documents"])

    old: UUID
    new: UUID


class Named(Body):
    model_config = _example(name="Flood defences")

    name: Text


class NewStyle(Named):
    model_config = _example(name="Incident", headings="Cause: what went wrong\nImpact: who was affected")

    headings: Text = Field(description="Lines of `Heading: what to look for`.")


class NewCollection(Named):
    model_config = _example(name="Floods")

    documents: list[UUID] = Field([], max_length=limits.MAX_IDS)


class AddedDocuments(Body):
    model_config = _example(documents=_DOCUMENTS)

    documents: Ids


class Colleague(Body):
    model_config = _example(username="colleague")

    username: Text


class NewMember(Colleague):
    model_config = _example(username="colleague", role="viewer")

    role: Role


class Selection(Body):
    model_config = _example(summaries=[EXAMPLE_IDS["summaries"]])

    summaries: Ids

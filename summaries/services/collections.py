from collections.abc import Iterable, Sequence
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from summaries import selectors
from summaries.core import limits
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.models import Collection, Document, Status, Summary
from summaries.services import novelty
from summaries.services.documents import add_or_reuse_file
from summaries.services.summaries import request_summary, unused_title

MAX_NAME_CHARACTERS = 100


@transaction.atomic
def create(owner: User, name: str, documents: Sequence[Document] = ()) -> Collection:
    collection = Collection.objects.create(owner=owner, name=_checked(name))
    add(collection, documents)
    return collection


def rename(collection: Collection, name: str) -> None:
    """Its digests keep their titles."""
    collection.name = _checked(name)
    Collection.objects.filter(pk=collection.pk).update(name=collection.name)


@transaction.atomic
def delete(collection: Collection) -> None:
    """Its documents stay, and so do its digests, in the history."""
    for row in Collection.objects.select_for_update().filter(pk=collection.pk):  # a digest may be finishing
        row.delete()


@transaction.atomic
def add(collection: Collection, documents: Sequence[Document]) -> int:
    """All or none. Returns how many were not in it yet."""
    if not Collection.objects.select_for_update().filter(pk=collection.pk).exists():
        raise InputError("The collection has been deleted.")
    present = set(collection.documents.values_list("pk", flat=True))
    joining = {document for document in documents if document.pk not in present}
    if len(present) + len(joining) > limits.MAX_DIGEST_DOCUMENTS:
        raise InputError(f"A collection holds at most {limits.MAX_DIGEST_DOCUMENTS:,} documents.")
    collection.documents.add(*joining)
    return len(joining)


@transaction.atomic
def add_file(collection: Collection, file: File) -> int:
    document, _ = add_or_reuse_file(collection.owner, file)
    return add(collection, [document])


def remove(collection: Collection, document_ids: Iterable[UUID]) -> int:
    """The documents themselves stay. Returns how many were in it."""
    leaving = list(collection.documents.filter(pk__in=list(document_ids)).only("pk"))
    collection.documents.remove(*leaving)
    return len(leaving)


@transaction.atomic
def request_digest(collection: Collection, method: str, options: Options) -> Summary:
    documents = list(selectors.documents_in(collection))
    if not documents:
        raise InputError("The collection has no documents yet.")
    readable = sum(document.status != Status.FAILED for document in documents)
    today, size = timezone.now(), f"{readable} document{pluralize(readable)}"
    title = unused_title(collection, f"{collection.name}: digest of {size}, {today.day} {today:%B %Y}")
    options = novelty.with_history(options, collection, documents)
    return request_summary(collection.owner, documents, method, options, title=title, collection=collection)


def _checked(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not name:
        raise InputError("A collection needs a name.")
    if len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"A collection’s name may have at most {MAX_NAME_CHARACTERS} characters.")
    return name

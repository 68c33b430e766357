from collections.abc import Iterable, Sequence
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from summaries import selectors
from summaries.core import limits
from summaries.core.catalog import ASK
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.models import Collection, Document, Status, Summary, Withheld
from summaries.services import access, novelty
from summaries.services.documents import add_or_reuse_file
from summaries.services.summaries import request_summary, unused_title

MAX_NAME_CHARACTERS = 100


@transaction.atomic
def create(owner: User, name: str, documents: Sequence[Document] = ()) -> Collection:
    collection = Collection.objects.create(owner=owner, name=_checked(name))
    add(owner, collection, documents)
    return collection


@transaction.atomic
def create_from(digest: Summary, name: str, documents: Sequence[Document]) -> Collection:
    """The digest becomes its first, unless it is another collection's, so the next one marks what is new."""
    collection, row = create(digest.owner, name, documents), Summary.objects.filter(pk=digest.pk)
    if row.filter(collection=None).exclude(method=ASK.name).update(collection=collection):
        for finished in row.filter(status=Status.SUCCEEDED):
            novelty.record(finished.pk, finished.content().still_new)
    return collection


def rename(collection: Collection, name: str) -> None:
    """Its digests keep their titles."""
    collection.name = _checked(name)
    Collection.objects.filter(pk=collection.pk).update(name=collection.name)


def delete(collection: Collection) -> None:
    """Its documents stay with their owners, and so do its digests, in the history."""
    with access.changing(selectors.people_in(collection)):
        # Locked, since a digest may be finishing.
        for row in Collection.objects.select_for_update().filter(pk=collection.pk):
            row.delete()


def add(user: User, collection: Collection, documents: Sequence[Document]) -> int:
    """All or none, and an e-mail with its attachments. Returns how many were not in it yet."""
    # Access only grows, so it matters only to those from whom something is withheld.
    with access.changing(selectors.people_in(collection).filter(pk__in=Withheld.objects.values("user"))):
        if not selectors.editable_collection(user, collection.pk):
            raise InputError("The collection has been deleted, or you may no longer add to it.")
        present = set(collection.documents.values_list("pk", flat=True))
        joining = {document for document in documents if document.pk not in present}
        if any(document.owner_id != user.pk for document in joining):
            raise PermissionDenied(
                "Only a document’s owner can add it to a collection, since that shares it."
            )
        attached = Document.objects.filter(owner=user, mails__in=joining).only("pk")
        joining |= {document for document in attached if document.pk not in present}
        if len(present) + len(joining) > limits.MAX_DIGEST_DOCUMENTS:
            raise InputError(f"A collection holds at most {limits.MAX_DIGEST_DOCUMENTS:,} documents.")
        collection.documents.add(*joining)
    return len(joining)


@transaction.atomic
def add_file(user: User, collection: Collection, file: File) -> int:
    document, _ = add_or_reuse_file(user, file)
    return add(user, collection, [document])


def remove(user: User, collection: Collection, document_ids: Iterable[UUID]) -> int:
    """The documents themselves stay. Returns how many were in it."""
    with access.changing(selectors.people_in(collection)):
        leaving = list(collection.documents.filter(pk__in=list(document_ids)).only("owner"))
        if collection.owner_id != user.pk and any(document.owner_id != user.pk for document in leaving):
            raise PermissionDenied("Only the collection’s owner can take out another person’s document.")
        collection.documents.remove(*leaving)
    return len(leaving)


@transaction.atomic
def request_digest(user: User, collection: Collection, method: str, options: Options) -> Summary:
    """A viewer's is for them alone."""
    documents = list(selectors.documents_in(collection))
    if not documents:
        raise InputError("The collection has no documents yet.")
    readable = sum(document.status != Status.FAILED for document in documents)
    today, size = timezone.now(), f"{readable} document{pluralize(readable)}"
    title = unused_title(user, collection, f"{collection.name}: digest of {size}, {today.day} {today:%B %Y}")
    options = novelty.with_history(options, user, collection, documents)
    return request_summary(user, documents, method, options, title, collection, shared_in=collection)


def _checked(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not name:
        raise InputError("A collection needs a name.")
    if len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"A collection’s name may have at most {MAX_NAME_CHARACTERS} characters.")
    return name

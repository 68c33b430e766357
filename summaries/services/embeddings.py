"""A document's sentence embeddings, which workers share through the database."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db import IntegrityError

from summaries.core.document import Embeddings
from summaries.models import SentenceVectors


def of_documents(ids: Iterable[UUID]) -> dict[UUID, list[Embeddings]]:
    found = defaultdict(list)
    rows = SentenceVectors.objects.filter(document__in=ids)
    for pk, embedder, starts, vectors in rows.values_list("document", *Embeddings._fields):
        found[pk].append(Embeddings(embedder, bytes(starts), bytes(vectors)))
    return found


def keep(document_id: UUID, embeddings: Embeddings) -> None:
    digest = hashlib.sha256(embeddings.embedder.encode() + embeddings.starts).hexdigest()
    row = SentenceVectors(document_id=document_id, digest=digest, **embeddings._asdict())
    with suppress(IntegrityError):  # the document has been deleted meanwhile
        SentenceVectors.objects.bulk_create([row], ignore_conflicts=True)

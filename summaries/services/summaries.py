from collections.abc import Sequence
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction

from summaries.core.catalog import get_method
from summaries.core.request import Options
from summaries.models import Document, Summary, SummaryInput
from summaries.services.jobs import enqueue


@transaction.atomic
def request_summary(owner: User, documents: Sequence[Document], method: str, options: Options) -> Summary:
    """The documents need not have been read yet: the summary waits for them."""
    summary = Summary.objects.create(owner=owner, method=get_method(method).name, options=asdict(options))
    SummaryInput.objects.bulk_create(
        SummaryInput(summary=summary, document=document, position=position)
        for position, document in enumerate(documents)
    )
    enqueue(summary)
    return summary

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction

from summaries import selectors
from summaries.core.editing import KeptSentence, rebuild
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.summary import SummarySentence
from summaries.models import Summary, Version


def save_version(
    summary: Summary, name: str, base: Sequence[SummarySentence], choices: Sequence[KeptSentence]
) -> Version:
    """`base` is the text that was edited: a side of the summary, or one of its versions."""
    documents = [document.content() for document in selectors.documents_of(summary)]
    style = Options(**summary.options).chosen_style()
    sentences = [asdict(one) for one in rebuild(choices, base, documents, summary.content(), style)]
    with transaction.atomic():
        if not Summary.objects.select_for_update().filter(pk=summary.pk).exists():
            raise InputError("The summary has been deleted.")
        return Version.objects.create(summary=summary, name=name, sentences=sentences)


def delete_version(version: Version) -> None:
    """Versions made from it hold their own sentences, and stay."""
    version.delete()

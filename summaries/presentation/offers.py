"""The existing summaries and versions that can be added to a comparison."""

from datetime import datetime
from typing import NamedTuple

from summaries import selectors
from summaries.models import Status
from summaries.presentation.comparison import Comparison
from summaries.presentation.texts import EXTRACTIVE, extractive_title, key_of
from summaries.presentation.wording import counted, method_label


class Offer(NamedTuple):
    key: str
    title: str
    detail: str
    created_at: datetime


def offers_for(comparison: Comparison) -> list[Offer]:
    offers = []
    for summary in selectors.summaries_of_exactly(comparison.overview.documents):
        detail = counted(summary.options["words"], "word")
        if summary.options["focus"]:
            detail += f" on “{summary.options['focus']}”"
        if summary.status != Status.SUCCEEDED:
            detail += f", {summary.status}"
        offers.append(Offer(key_of(summary), method_label(summary), detail, summary.created_at))
        if summary.first_extracted:  # type: ignore[attr-defined]
            offers.append(
                Offer(key_of(summary, EXTRACTIVE), extractive_title(summary), detail, summary.created_at)
            )
        offers += [
            Offer(key_of(summary, version=version), version.name, "Your version", version.created_at)
            for version in summary.versions.all()
        ]
    return [offer for offer in offers if offer.key not in comparison.keys]

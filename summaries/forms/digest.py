from typing import Any

from summaries.core import limits
from summaries.forms.lists import RenameForm
from summaries.forms.summary import SummaryForm


class DigestForm(SummaryForm, RenameForm):
    limit = (
        f"A digest takes up to {limits.MAX_DIGEST_DOCUMENTS:,} documents "
        f"and {limits.MAX_DIGEST_WORDS:,} words."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["words"].initial = 2 * limits.DEFAULT_SUMMARY_WORDS  # a digest has more to cover

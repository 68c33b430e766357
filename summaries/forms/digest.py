from collections.abc import Sequence
from typing import Any

from summaries.core import limits
from summaries.forms.lists import RenameForm
from summaries.forms.summary import SummaryForm
from summaries.models import Document


class DigestForm(SummaryForm, RenameForm):
    limit = (
        f"A digest takes up to {limits.MAX_DIGEST_DOCUMENTS:,} documents "
        f"and {limits.MAX_DIGEST_WORDS:,} words."
    )

    def __init__(self, documents: Sequence[Document], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._documents = documents
        self.fields["words"].initial = 2 * limits.DEFAULT_SUMMARY_WORDS  # a digest has more to cover

    def text_words(self) -> int:
        is_read = not any(document.is_active for document in self._documents)
        return sum(document.words for document in self._documents) if is_read else 0

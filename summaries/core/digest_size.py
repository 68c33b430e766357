from summaries.core import limits
from summaries.core.errors import InputError


def check_digest_size(documents: int, words: int) -> None:
    if documents > limits.MAX_DIGEST_DOCUMENTS:
        raise InputError(f"A digest takes at most {limits.MAX_DIGEST_DOCUMENTS:,} documents. Choose fewer.")
    if documents > 1 and words > limits.MAX_DIGEST_WORDS:
        raise InputError(
            f"A digest takes at most {limits.MAX_DIGEST_WORDS:,} words in all, "
            f"and these documents have {words:,}."
        )

"""What the editor sends: a name, and for each kept sentence a reference, its wording and its heading."""

import json
import re

from django import forms

from summaries.core import limits
from summaries.core.editing import KeptSentence, SourceReference

_UNREADABLE = "The list of sentences could not be read."
_REFERENCE = re.compile(r"([0-9]{1,9})(?::([0-9]{1,10}))?")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")  # in PostgreSQL's JSON, or in a DOCX


class VersionForm(forms.Form):
    name = forms.CharField(
        max_length=100,
        error_messages={
            "required": "Give the version a name.",
            "max_length": "The name may have at most %(limit_value)d characters.",
        },
    )
    sentences = forms.CharField(
        max_length=limits.MAX_VERSION_CHARACTERS,
        error_messages={
            "required": _UNREADABLE,
            "max_length": f"A version may have at most {limits.MAX_VERSION_CHARACTERS:,} characters.",
        },
    )

    def clean_name(self) -> str:
        return " ".join(_storable(self.cleaned_data["name"], "The name").split())

    def clean_sentences(self) -> list[KeptSentence]:
        try:
            items = json.loads(self.cleaned_data["sentences"])
        except (ValueError, RecursionError):
            raise forms.ValidationError(_UNREADABLE) from None
        if not isinstance(items, list):
            raise forms.ValidationError(_UNREADABLE)
        return [_choice(item, number) for number, item in enumerate(items, 1)]


def _choice(item: object, number: int) -> KeptSentence:
    match item:
        case {"reference": str(key), "text": str(text), "paragraph": bool(paragraph), **rest} if (
            found := _REFERENCE.fullmatch(key)
        ) and isinstance(heading := rest.get("heading", ""), str):
            first, start = found.groups()
            reference = int(first) if start is None else SourceReference(int(first), int(start))
            text = _storable(text, f"Kept sentence {number}")
            return KeptSentence(reference, text, paragraph, heading, rest.get("reviewed") is True)
    raise forms.ValidationError(_UNREADABLE)


def _storable(text: str, subject: str) -> str:
    if found := _UNSTORABLE.search(text):
        raise forms.ValidationError(f"{subject} has a character that is not text (U+{ord(found[0]):04X}).")
    return text

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD, METHODS
from summaries.core.errors import InputError
from summaries.core.formats import ENDINGS
from summaries.services.documents import MAX_TITLE_CHARACTERS, check_file

_LENGTH_RULE = (
    f"The length must be a whole number from {limits.MIN_SUMMARY_WORDS} "
    f"to {limits.MAX_SUMMARY_WORDS:,} words."
)


class PastedTextField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # Text copied out of a PDF can hold NULs, which nobody can see in order to remove them.
        return super().to_python(value and value.replace("\0", ""))


class UploadForm(forms.Form):
    text = PastedTextField(
        required=False,
        widget=forms.Textarea(
            {"rows": 7, "dir": "auto", "placeholder": "Paste an article, a report or notes…"}
        ),
    )
    file = forms.FileField(
        required=False,
        allow_empty_file=True,  # check_file says it better
        widget=forms.FileInput({"accept": ",".join(ENDINGS), "data-max-bytes": limits.MAX_FILE_BYTES}),
    )
    title = forms.CharField(required=False, max_length=MAX_TITLE_CHARACTERS)
    words = forms.IntegerField(
        initial=limits.DEFAULT_SUMMARY_WORDS,
        min_value=limits.MIN_SUMMARY_WORDS,
        max_value=limits.MAX_SUMMARY_WORDS,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _LENGTH_RULE),
    )
    method = forms.ChoiceField(
        initial=DEFAULT_METHOD, choices=[(method.name, method.label) for method in METHODS]
    )

    def clean_file(self) -> UploadedFile | None:
        file = self.cleaned_data["file"]
        if file is not None:
            try:
                check_file(file)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        return file

    def clean(self) -> None:
        has_text, has_file = bool(self.cleaned_data.get("text")), "file" in self.files
        if has_text and has_file:
            raise forms.ValidationError(
                "There is both pasted text and a file. "
                "Summarize the text as it is, or clear it and choose the file again."
            )
        if not has_text and not has_file:
            raise forms.ValidationError(
                "There is nothing to summarize yet. Paste some text or choose a file."
            )

"""The forms that ask for a summary."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from summaries import selectors
from summaries.core import limits, trained
from summaries.core.addresses import checked_link, is_one_link
from summaries.core.catalog import DEFAULT_METHOD, USUAL_METHODS, check_style
from summaries.core.choices import Choice, choices_with
from summaries.core.errors import InputError
from summaries.core.formats import ENDINGS
from summaries.core.languages import checked_code, language_name
from summaries.core.request import Options
from summaries.core.sections import Section, left_out
from summaries.core.styles import DEFAULT_STYLE, SummaryStyle
from summaries.jobs.heartbeats import written_languages
from summaries.models import Document
from summaries.services.documents import MAX_TITLE_CHARACTERS, check_file
from summaries.services.preferences import preferred_language
from summaries.services.styles import with_style

_LENGTH_RULE = (
    f"The length must be a whole number from {limits.MIN_SUMMARY_WORDS} "
    f"to {limits.MAX_SUMMARY_WORDS:,} words."
)


def choices_of(method: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """A form's initial values, from the options that one gave."""
    return {**options, "method": method} | ({"words": None} if options.get("own_length") else {})


class PastedTextField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # Text copied out of a PDF can hold NULs, which nobody can see in order to remove them.
        return super().to_python(value and value.replace("\0", ""))


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class MethodField(forms.Field):
    """Cleans to a Choice."""

    def clean(self, value: Any) -> Choice:
        try:
            return Choice.from_key(super().clean(value))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class SummaryForm(forms.Form):
    words = forms.IntegerField(
        required=False,  # some methods have their own default length
        initial=limits.DEFAULT_SUMMARY_WORDS,
        min_value=limits.MIN_SUMMARY_WORDS,
        max_value=limits.MAX_SUMMARY_WORDS,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), _LENGTH_RULE),
    )
    style = forms.CharField(required=False, initial=DEFAULT_STYLE)
    method = MethodField(initial=DEFAULT_METHOD)
    focus = forms.CharField(
        required=False,
        max_length=limits.MAX_FOCUS_CHARACTERS,
        widget=forms.TextInput({"dir": "auto", "placeholder": "A question or topic, such as the cost"}),
    )
    language = forms.CharField(required=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if "method" in self.initial:  # prefilled from an earlier summary's options
            self.initial = {**self.initial, "method": Choice.of(self.initial["method"], self.initial).key}

    def clean_method(self) -> Choice:
        choice: Choice = self.cleaned_data["method"]
        try:
            for subject, name in trained.wanted(choice.method, choice.applied_to(Options())).items():
                trained.choose(subject, name, selectors.trained_models(self.user))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return choice

    def clean_language(self) -> str:
        try:
            return checked_code(self.cleaned_data["language"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> None:
        data = self.cleaned_data
        is_empty = "words" not in self.errors and not data["words"]
        if is_empty and "method" in data and not data["method"].method.own_share:
            self.add_error("words", _LENGTH_RULE)
        try:
            self._styled = with_style(self.user, Options(), data.get("style") or DEFAULT_STYLE)
            if "method" in data:
                check_style(data["method"].method, self._styled.chosen_style())
        except InputError as error:
            self.add_error("style", str(error))

    @cached_property
    def styles(self) -> list[SummaryStyle]:
        return selectors.styles_for(self.user)

    def styles_with_ids(self) -> list[tuple[SummaryStyle, UUID | None]]:
        """By its id, styles.js follows a style that is renamed while the form is open."""
        ids = dict(selectors.own_styles(self.user).values_list("name", "id"))
        return [(style, ids.get(style.name)) for style in self.styles]

    @cached_property
    def chosen_style(self) -> str:
        """Earlier options know a renamed style by its headings. Empty if it is not found."""
        given = self["style"].value() or DEFAULT_STYLE
        if any(style.name == given for style in self.styles):
            return given
        headings = self.initial.get("headings")
        return next((one.name for one in selectors.own_styles(self.user) if one.headings == headings), "")

    @cached_property
    def languages(self) -> dict[str, str]:
        """The names of those that are written, by their codes."""
        return {code: language_name(code) for code in sorted(written_languages(), key=language_name)}

    @cached_property
    def chosen_language(self) -> str:
        given = self["language"].value()
        return preferred_language(self.user) if given is None else given

    @cached_property
    def choices(self) -> list[Choice]:
        """Read for each form, so that a new model needs no restart."""
        return choices_with(selectors.trained_models(self.user))

    def usual_methods(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.key in USUAL_METHODS]

    def other_methods(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.key not in USUAL_METHODS]

    def other_is_chosen(self) -> bool:
        return self["method"].value() not in USUAL_METHODS

    def method_name(self) -> str:
        return self.cleaned_data["method"].method.name

    def options(self) -> Options:
        words, focus = self.cleaned_data["words"], self.cleaned_data["focus"]
        options = replace(self._styled, focus=focus, words=words or self._styled.words, own_length=not words)
        options = replace(options, language=self.cleaned_data["language"])
        return self.cleaned_data["method"].applied_to(options)


class SectionsForm(SummaryForm):
    def __init__(
        self, user: User, sections: list[Section], data: QueryDict | None = None, **more: Any
    ) -> None:
        super().__init__(user, data, **more)
        self.sections = sections
        sent = None if data is None else set(data.getlist("section"))
        if data and "ticks" in data:  # a long list that was not opened
            sent = {str(index) for index, tick in enumerate(data["ticks"][: len(sections)]) if tick == "1"}
        if starts := {start for _, start, _ in self.initial.get("left_out", ())}:
            sent = {
                str(index) for index, one in enumerate(sections) if not (one.words and one.start in starts)
            }
        self.ticked = {index for index in range(len(sections)) if sent is None or str(index) in sent}
        self._left_out = left_out(sections, self.ticked)

    @property
    def ticks(self) -> str:
        return "".join("1" if index in self.ticked else "0" for index in range(len(self.sections)))

    def clean(self) -> None:
        super().clean()
        if self.sections and len(self._left_out) == sum(section.words > 0 for section in self.sections):
            raise forms.ValidationError("Every section is unticked. Tick at least one to summarize.")

    def options(self) -> Options:
        return replace(super().options(), left_out=[[0, s.start, s.end] for s in self._left_out])


class UploadForm(SummaryForm):
    text = PastedTextField(
        required=False,
        widget=forms.Textarea({"rows": 4, "dir": "auto", "placeholder": "An article, a report or notes…"}),
    )
    file = forms.Field(
        required=False,
        widget=ManyFilesInput({"accept": ",".join(ENDINGS), "data-max-bytes": limits.MAX_FILE_BYTES}),
    )
    url = forms.CharField(required=False)  # the page has one box for both, so its links come as `text`
    title = forms.CharField(required=False, max_length=MAX_TITLE_CHARACTERS)
    check_first = forms.BooleanField(required=False)
    # From batch.js, which sends files one at a time, and only the name of one that is over the limit.
    batch = forms.UUIDField(required=False)
    oversized = forms.CharField(required=False, max_length=255)

    kept = forms.UUIDField(required=False, widget=forms.HiddenInput)

    @cached_property
    def kept_document(self) -> Document | None:
        """A file that was sent earlier. It is used unless something else is given."""
        try:
            kept = UUID(str(self["kept"].value()))
            return selectors.documents(self.user).filter(owner=self.user, pk=kept).first()
        except ValueError:
            return None

    def shows_options(self) -> bool:
        """Nothing that is refused or differs from the usual may be folded away."""
        usual = [self[name] for name in ("title", "words", "focus", "method")]
        return (
            any(one.errors or str(one.value() or "") != str(one.field.initial or "") for one in usual)
            or self.chosen_style != DEFAULT_STYLE
            or bool(self.chosen_language)
        )

    def clean_url(self) -> str:
        try:
            return self.cleaned_data["url"] and checked_link(self.cleaned_data["url"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_file(self) -> list[UploadedFile]:
        files = self.cleaned_data["file"] or []
        if len(files) == 1 and not self.data.get("batch"):  # in a batch, each file is checked later
            try:
                check_file(files[0])
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        return files

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        has_file = "file" in self.files or bool(data.get("batch") and data.get("oversized"))
        has_link = bool(self.data.get("url", "").strip())
        if not has_link and is_one_link(data.get("text") or ""):
            data["url"], data["text"], has_link = data["text"], "", True
        has_text = bool(data.get("text"))
        if has_text and has_file:
            raise forms.ValidationError(
                "There is both pasted text and a file. "
                "Summarize the text as it is, or clear it and choose the file again."
            )
        if has_link and (has_text or has_file):
            raise forms.ValidationError(
                f"There is both a link and {'a file' if has_file else 'pasted text'}. Clear one of them."
            )
        if not (has_text or has_file or has_link or self.kept_document):
            raise forms.ValidationError(
                "There is nothing to summarize yet. Paste some text or choose a file."
            )
        if data.get("title") and len(data.get("file", ())) > 1:
            raise forms.ValidationError(
                "A title names one document. Clear it and choose the files again: each keeps its own."
            )

"""The form's one field for the method, its trained model and its form."""

from typing import Any

from django import forms

from summaries import selectors
from summaries.core import trained
from summaries.core.choices import Choice
from summaries.core.errors import InputError
from summaries.core.request import Options


class MethodField(forms.Field):
    """Cleans to a Choice."""

    def clean(self, value: Any) -> Choice:
        try:
            choice = Choice.from_key(super().clean(value))
            for subject, name in trained.wanted(choice.method, choice.applied_to(Options())).items():
                trained.choose(subject, name, selectors.trained_models())
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return choice

"""Errors whose message is one line, names the cause and may be shown to the user."""


class SummarizerError(Exception):
    pass


class InputError(SummarizerError):
    """The document or request was refused. Trying again will not help."""


class ModelError(SummarizerError):
    """A model could not be fetched or loaded."""

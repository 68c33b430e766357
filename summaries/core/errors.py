"""Errors whose message is one line, names the cause and may be shown to the user."""


class SummarizerError(Exception):
    pass


class InputError(SummarizerError):
    """The document or request was refused. Trying again will not help."""


class AmbiguousColumnError(InputError):
    """A table's text column must be chosen. Read it again with one of `columns`, likeliest first."""

    def __init__(self, message: str, columns: list[str]) -> None:
        super().__init__(message)
        self.columns = columns


class ModelError(SummarizerError):
    """A model could not be fetched or loaded."""


class GpuMemoryError(ModelError):
    pass


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__

"""What users and logs are told about an exception."""

import traceback

UNEXPECTED = "Something went wrong on the server. Retry, and if it happens again see the server's log."


def describe_for_log(error: BaseException) -> str:
    """The exception's type and place. Its message is left out, because it may quote a document."""
    return f"{type(error).__qualname__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()

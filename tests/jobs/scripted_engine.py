"""An engine that misbehaves as the name of the requested method says."""

import os
import signal
import time

from summaries.core.errors import ModelError
from summaries.core.request import Progress
from summaries.core.summary import SentenceKind, Summary, SummarySentence


def load():
    return summarize


def summarize(request, report):
    document = request.documents[0]
    progress = Progress("Rewriting", 1, (SummarySentence("So far.", SentenceKind.COPIED, ()),))
    report(progress)
    match request.method:
        case "refuse":
            raise ModelError("The model is missing.")
        case "bug":
            raise ValueError(document.text)
        case "die":
            os.kill(os.getpid(), signal.SIGKILL)
        case "hang":
            time.sleep(600)
        case "endless":
            while True:
                time.sleep(0.05)
                report(progress)
    return Summary((), method=request.method, notes=(str(os.getpid()), document.title))

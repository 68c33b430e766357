"""A rewriter server that saves each prompt, and replays what a large model wrote from that prompt alone."""

import re
from contextlib import contextmanager

from tests.engine.chat_server import completion, serving
from tests.quality.recorded import key_of
from workers.engine.backends.config import Server
from workers.engine.backends.server_chat import ServerChat
from workers.engine.writing.prompts import NOTHING

_CONTEXT_TOKENS = "32768"
_CITATION = re.compile(r" ?\[[\d, –-]+\]")


@contextmanager
def relayed_writer(recording, inbox=None, cites=True):
    """A new prompt is saved in `inbox` as KEY.prompt. Its reply is read from KEY.reply, once that is there.

    Without `cites`, it stands for a model that ignores the request to cite.
    """

    def answer(request):
        prompt = request["messages"][0]["content"]
        key = key_of(prompt)
        if inbox and key not in recording.entries:
            (inbox / f"{key}.prompt").write_text(prompt, encoding="utf-8")
            if (inbox / f"{key}.reply").exists():
                recording.entries[key] = (inbox / f"{key}.reply").read_text(encoding="utf-8").strip()
        if key not in recording.entries:
            return completion(NOTHING, logprob=-0.1)
        reply = recording.entries[key]
        return completion(reply if cites else _CITATION.sub("", reply), logprob=-0.1)

    with serving(answer) as server:
        yield ServerChat(Server("SUMMARIZER_REWRITER", "relay", server.url, context=_CONTEXT_TOKENS))

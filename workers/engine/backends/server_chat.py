"""A chat model behind an OpenAI-compatible server. That API has no beam search, so it gives one reply."""

import math
import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from statistics import fmean
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from summaries.core.errors import ModelError
from workers.engine.backends.batching import WAIT_SECONDS, while_waiting
from workers.engine.backends.chat import clean_reply, messages_for, reply_tokens
from workers.engine.backends.chat_client import ChatClient, ContextOverflowError, RefusedRequestError
from workers.engine.backends.config import Server
from workers.engine.backends.interfaces import UNSCORED, Beam

_BYTES_A_TOKEN = 3  # the API cannot count; this is about right for Chinese, and generous for English
_DEFAULT_CONTEXT = 4096  # Ollama's. It cuts a longer prompt without saying so
_CITING = 1.5  # times the room of a reply that has no citations or headings
_REASONING_TOKENS = 4096
_LONGEST_REPLY = 40_000  # characters, for a server that ignores `max_tokens`
# Left out in turn for a server that refuses them.
_DISPENSABLE = (
    (),
    ("reasoning_effort",),
    ("reasoning_effort", "logprobs", "top_logprobs", "seed", "chat_template_kwargs"),
)
_MOST_REQUESTS = 32  # at once, from all of an engine's jobs


class _Message(BaseModel):
    content: str | None = None  # reasoning that the server has parsed is in another field


class _Token(BaseModel):
    logprob: float | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None

    def beam(self) -> Beam:
        tokens = (self.logprobs and self.logprobs.content) or []
        known = [one.logprob for one in tokens if one.logprob is not None and math.isfinite(one.logprob)]
        text = clean_reply(self.message.content or "")
        cut_off = self.finish_reason in ("length", "content_filter", "abort") or len(text) > _LONGEST_REPLY
        return Beam(text[:_LONGEST_REPLY], fmean(known) if known else UNSCORED, cut_off)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class ServerChat:
    is_large = True  # a reply without citations is linked all the same

    def __init__(self, server: Server) -> None:
        self.name = f"{server.model} (server)"
        self._model, self._client = server.model, ChatClient(server)
        if not re.fullmatch(r"([1-9]\d{3,6})?", server.context):
            raise ModelError(f"{server.setting}_CONTEXT must be a whole number of tokens, from 1000 up.")
        self.context_tokens = int(server.context or _DEFAULT_CONTEXT)
        self._refusals = 0
        self._senders = ThreadPoolExecutor(_MOST_REQUESTS)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [math.ceil((len(text.encode()) + 1) / _BYTES_A_TOKEN) for text in texts]

    def complete(
        self,
        prompts: Sequence[str],
        words: int,
        beams: int,
        tick: Callable[[], None] = lambda: None,
        opening: str = "",
    ) -> list[list[Beam]]:
        def ask(prompt: str) -> list[Beam]:
            while_waiting.set(stop_if_abandoned)
            return [self._reply(prompt, words)]

        def stop_if_abandoned() -> None:
            if abandoned.is_set():
                raise CancelledError

        abandoned = threading.Event()
        sent = [self._senders.submit(ask, prompt) for prompt in prompts]
        try:
            while wait(sent, WAIT_SECONDS).not_done:
                tick()
            return [one.result() for one in sent]
        finally:
            abandoned.set()  # no more of a cancelled job's text goes out

    def _reply(self, text: str, words: int) -> Beam:
        request: dict[str, Any] = {
            "model": self._model,
            "messages": messages_for(text),
            "max_tokens": reply_tokens(text, self.count_tokens([text])[0], round(words * _CITING)),
            "temperature": 0,
            "seed": 1,
            "logprobs": True,
            "top_logprobs": 1,  # llama.cpp would send 20 for each token, and sends no scores for 0
            "chat_template_kwargs": {"enable_thinking": False},
            "reasoning_effort": "none",  # Ollama reads only this
        }
        found = self._send(request)
        if found.cut_off and not found.text:
            request["max_tokens"] += _REASONING_TOKENS
            try:
                found = self._send(request)
            except ContextOverflowError:
                raise ModelError(
                    "The rewriter's server has too small a context for a model that reasons."
                ) from None
        if not found.text:
            cause = "was cut off before its answer" if found.cut_off else "gave an empty reply"
            raise ModelError(f"The model {self.name} {cause}. If it reasons, turn that off on the server.")
        return found

    def _send(self, request: dict[str, Any]) -> Beam:
        for refusals in range(self._refusals, len(_DISPENSABLE)):
            try:
                reply = self._client.complete(
                    {k: v for k, v in request.items() if k not in _DISPENSABLE[refusals]}
                )
                break
            except RefusedRequestError:
                if refusals == len(_DISPENSABLE) - 1:
                    raise
        self._refusals = refusals
        try:
            return _Completion.model_validate_json(reply).choices[0].beam()
        except ValidationError:
            raise ModelError("The rewriter's server sent something that is not a chat completion.") from None

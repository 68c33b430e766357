"""A chat model behind an OpenAI-compatible server. It gives one reply, unless it has beam search."""

import math
import re
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from statistics import fmean
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from summaries.core.errors import ModelError
from workers.engine.backends.batching import WAIT_SECONDS, while_waiting
from workers.engine.backends.chat import clean_reply, messages_for, reply_tokens
from workers.engine.backends.chat_client import FILTERED, ChatClient, ContextOverflowError
from workers.engine.backends.config import Server
from workers.engine.backends.interfaces import UNSCORED, Beam, Partial, Tick
from workers.engine.backends.server_fields import REASONING_TOKENS, FieldNegotiator
from workers.engine.backends.server_traits import ServerTraits, traits_of

_BYTES_A_TOKEN = 3  # the API cannot count; this is about right for Chinese, and generous for English
_DEFAULT_CONTEXT = 4096  # Ollama's. It cuts a longer prompt without saying so
_CITING = 1.5  # times the room of a reply that has no citations or headings
_TRAITS_SECONDS = 60  # for which they are believed, since a server may be restarted with others
_LONGEST_REPLY = 40_000  # characters, for a server that ignores `max_tokens`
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
        cut_off = self.finish_reason in ("length", "abort") or len(text) > _LONGEST_REPLY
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
        self._set_context = int(server.context or 0)
        self._negotiator = FieldNegotiator(self._client)
        self._senders = ThreadPoolExecutor(_MOST_REQUESTS)
        self._traits, self._traits_due = ServerTraits(None, False), 0.0

    @property
    def traits(self) -> ServerTraits:
        if time.monotonic() >= self._traits_due:
            if (told := traits_of(self._client, self._model)).context_tokens:  # a busy server may not answer
                self._traits = told
            self._traits_due = time.monotonic() + _TRAITS_SECONDS
        return self._traits

    @property
    def context_tokens(self) -> int:
        return self._set_context or self.traits.context_tokens or _DEFAULT_CONTEXT

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [math.ceil((len(text.encode()) + 1) / _BYTES_A_TOKEN) for text in texts]

    def complete(
        self,
        prompts: Sequence[str],
        words: int,
        beams: int,
        tick: Tick = lambda _: None,
        opening: str = "",
    ) -> list[list[Beam]]:
        def ask(prompt: str) -> list[Beam]:
            while_waiting.set(stop_if_abandoned)
            return self._replies(prompt, words, beams)

        def stop_if_abandoned() -> None:
            if abandoned.is_set():
                raise CancelledError

        abandoned = threading.Event()
        if beams > 1 and not self.traits.has_beams:
            beams = 1
        sent = [self._senders.submit(ask, prompt) for prompt in prompts]
        try:
            while waiting := wait(sent, WAIT_SECONDS).not_done:
                tick(Partial(1 - len(waiting) / len(sent) or None))
            return [one.result() for one in sent]
        finally:
            abandoned.set()  # no more of a cancelled job's text goes out

    def _replies(self, text: str, words: int, beams: int) -> list[Beam]:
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
        if beams > 1:
            found = self._send(request | {"use_beam_search": True, "n": beams})
            if (
                found[0].text and not found[0].cut_off
            ):  # vLLM's search runs past the end of some models' turns
                return found
        [best, *_] = self._send(request)
        if best.cut_off and not best.text:
            request["max_tokens"] += REASONING_TOKENS
            try:
                [best, *_] = self._send(request)
            except ContextOverflowError:
                raise ModelError(
                    "The writer's server has too small a context for a model that reasons."
                ) from None
        if not best.text:
            cause = "was cut off before its answer" if best.cut_off else "gave an empty reply"
            raise ModelError(f"The model {self.name} {cause}. If it reasons, turn that off on the server.")
        return [best]

    def _send(self, request: dict[str, Any]) -> list[Beam]:
        try:
            choices = _Completion.model_validate_json(self._negotiator.send(request)).choices
        except ValidationError:
            raise ModelError("The writer's server sent something that is not a chat completion.") from None
        if choices[0].finish_reason == "content_filter":
            raise ModelError(FILTERED)
        return [choice.beam() for choice in choices]

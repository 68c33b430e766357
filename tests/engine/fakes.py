"""Scripted models, for testing the logic around them."""

import zlib

import numpy as np

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Beam, Inference
from workers.engine.text.sentences import split_sentences
from workers.engine.text.terms import content_terms, terms_of
from workers.engine.writing.prompts import NOTE_TAKING


class HashingEmbedder:
    def __init__(self, name=ModelConfig.embedder):
        """By default it has the real one's name and width, so that shipped heads accept it."""
        self.name, self.embedded = name, []

    def embed(self, texts):
        self.embedded += texts
        vectors = np.full((len(texts), 256), 0.01)
        for row, text in enumerate(texts):
            for term in content_terms(terms_of(text)):
                vectors[row, zlib.crc32(term.encode()) % 256] += 1
        return np.pad(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), ((0, 0), (0, 128)))


def drop_articles(text):
    """A stand-in for rewriting: the first sentences, without "the"."""
    sentences = [text[start:end] for start, end in split_sentences(text, "en")]
    return [" ".join(sentences[:count]).replace(" the ", " ") for count in (3, 2)]


class ScriptedRewriter:
    name = "scripted"

    def __init__(self, script, window_tokens):
        self.script, self.window_tokens, self.calls = script, window_tokens, []

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def rewrite(self, texts, words, beams):
        assert all(size <= self.window_tokens for size in self.count_tokens(texts))
        self.calls.append((list(texts), words))
        return [[Beam(written, -0.5) for written in self.script(text)] for text in texts]


class ScriptedChat:
    """`draft` and `notes` are replies, or functions from the text in a prompt to a reply.

    `cued` has other such replies, each for the prompts that hold its key.
    """

    name = "scripted"

    def __init__(self, draft, notes="", context_tokens=4000, is_large=False, verdict="", cued=None):
        self.cued = cued or {}
        self.draft, self.notes, self.verdict, self.prompts = draft, notes, verdict, []
        self.context_tokens, self.is_large = context_tokens, is_large

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def complete(self, prompts, words, beams, tick=None, opening=""):
        assert all(one.startswith(opening) and len(one.split()) <= self.context_tokens for one in prompts)
        self.prompts += prompts
        return [[Beam(self._reply(one), -0.1)] for one in prompts]

    def _reply(self, prompt):
        if "its number, and Yes or No" in prompt:
            return self.verdict
        reply = self.notes if prompt.startswith(NOTE_TAKING) else self.draft
        reply = next((own for cue, own in self.cued.items() if cue in prompt), reply)
        return reply(prompt.partition("<text>\n")[2].partition("\n</text>")[0]) if callable(reply) else reply


class CountingReranker:
    name = "counting"

    def score(self, question, passages):
        asked = content_terms(terms_of(question))
        return [12 * len(asked.intersection(terms_of(one))) / max(len(asked), 1) - 8 for one in passages]


class TrustingEntailment:
    name = "trusting"

    def infer(self, pairs):
        return [Inference(0.99, 0.0) for _ in pairs]


class FakeModels:
    def __init__(self, script=drop_articles, window_tokens=400, languages=("en",)):
        self.embedder = HashingEmbedder()
        self.multilingual_embedder = HashingEmbedder("multilingual hashing")
        self.reranker = CountingReranker()
        self.entailment = TrustingEntailment()
        self.rewriter = ScriptedRewriter(script, window_tokens)
        self.rewriter_languages, self.read_words = languages, 10_000

    def rewriter_for(self, language):
        return self.rewriter

    def revision(self, name):
        return ""

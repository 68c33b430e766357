"""What makes a sentence read badly once it is lifted out of its text."""

import math
import re

from summaries.core.speakers import SPEAKER
from summaries.core.text.lang import any_of, en, zh
from summaries.core.words import count_words, ends_sentence
from workers.engine.text.punctuation import is_balanced
from workers.engine.text.tagging import Tag, tagged
from workers.engine.text.terms import content_terms, terms_of

LONGEST_CHAIN = 3  # sentences, in a run where each refers back to the one before

_SELF = "paper|report|study|work|article|invention|document|chapter|book|proposal|year|month|week|meeting"
_SELF += "|agreement|contract|lease|notice|policy|[A-Z]"  # a capital marks a defined term, as in "This Deed"
_DANGLING = re.compile(
    rf"\W*(?:(?:This(?! (?:{_SELF}))|These|Those|That|Such|He|She|They|His|Her|Their|Its|Both|Others|Another|"
    r"It(?!(?:'s| is| was| has been| would be| will be) (?:\w+ ){1,3}(?:that|to)\b)|Then|Here|"
    r"The (?:latter|former)|"
    r"The (?:first|second|third|other)(?= is| was|,)|Otherwise|As a result|To (?:do|this)|"
    rf"(?:In|For|With|By|From|At|Because of) (?:this|these|that|such|both)(?! (?:{_SELF})))\b"
    r"|[他她它这那其该]|(?:[^，。]{1,8}，)?(?:[他她该]|其中|上述|[前后]者|[对为]此))"
)
_CONTINUES = re.compile(
    rf"\W*(?:(?:{any_of(en.CONNECTIVES)}|Because(?![^,]+,)|But|And|Or|So|Yet)\b"
    rf"|{any_of(en.CONNECTIVES_BEFORE_COMMA)},|而|{zh.CONNECTIVES})"
)
_LEANS_INSIDE = re.compile(r"\b(?:these|the latter|the former)\b|\babove[.,]|^\w+ (?:then|now|next)\b")
_BARE_QUOTATION = re.compile(r"[\"“][^\"“”]*[\"”]?")
# In a transcript: a broken-off word, a fresh start in mid-sentence, or thinking aloud.
_FALTERS = re.compile(
    r" [b-z] |[a-z,] (?:The|And|But|So|It|We|You|That|No|On|Is|Should|What)\b|"
    r"\b(?:I (?:mean|guess|dunno|don't know)|you know|sort of|kind of|or something|(?:is|'s|,) like)\b"
)
_UNNAMED_SPEAKER = re.compile(r"\b(?:he|she|they) (?:said|says|added|told|wrote)\W*$")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:(?:table|figure|fig\.|section|equation|eq\.|chapter|appendix) \(?\d\d?\b|as follows|the following|"
    r"(?:shown|described|discussed|mentioned|see) (?:above|below)|scroll down|click here|pictured)|[:：]$",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r"https?://|\bwww\.|\bdoi[:.]|\bISBN\b|\b(?:pp|[Vv]ol)\. ?\d|\b[Ii]bid\b|\bop\. cit|\d\(\d+\)[:,] ?\d|"
    r"\b(?:[Rr]etrieved|[Aa]ccessed)(?: on)? (?:\d\d? )?[A-Z][a-z]+\.? \d|\b[Ii]n Proceedings of\b|"
    r"^[A-Z][\w'’-]+, (?:[A-Z]\. ?){1,3}(?:[,(&]|and )|\([A-Z][\w .,]+: [^():]+, [^()]*\d{4}\)|\[[JMD]\]"
)
_ADVERTISEMENT = re.compile(
    r"\b(?:contact|call|e-?mail|follow) us\b|\bvisit (?:us\b|our\b|\S+\.(?:com|org|net)\b)|"
    r"^(?:please )?(?:visit|subscribe|sign up) (?!to the)|\b(?:for more information|to learn more),|"
    r"\ball rights reserved|\b(?:request|start|get) (?:a|your) (?:free )?(?:demo|trial)\b|"
    r"联系我们|扫码关注|欢迎订阅",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(r"(?:The|An?) (?:[\w-]+ ){1,3}(?:of|for|in|to|on) [\w -]{1,40}\.?")
_SYMBOL = re.compile(r"[^\w\s.,;:!?'\"“”‘’`()%$£€&/，。、；：！？（）《》–—-]")


def dangles(text: str) -> bool:
    """Whether it has a reference, such as a pronoun, that only an earlier sentence resolves."""
    return bool(_DANGLING.match(text) or _UNNAMED_SPEAKER.search(text))


def leans(text: str) -> bool:
    """Whether it continues the sentence before: it dangles, opens with a connective or is only a quote."""
    return dangles(text) or bool(_CONTINUES.match(text) or _BARE_QUOTATION.fullmatch(text))


def readability(text: str, in_context: bool = False) -> float:
    """1 for a sentence that stands by itself, less for each thing that a reader would object to."""
    label, is_dangling = SPEAKER.match(text), dangles(text)
    text = text[label.end() :] if label else text
    words, content = count_words(text), len(content_terms(terms_of(text)))
    flaws = (
        (0.6, not in_context and (is_dangling or dangles(text))),
        (0.85, not in_context and _CONTINUES.match(text)),
        (0.85, not in_context and _LEANS_INSIDE.search(text)),
        (0.7, not label and _BARE_QUOTATION.fullmatch(text)),
        (0.75, content < 4 or (content < words / 4 and text.isascii())),
        (0.7, label and _FALTERS.search(text)),
        (0.7, _POINTS_ELSEWHERE.search(text)),
        (0.5, _CITATION.search(text)),
        (0.5, _ADVERTISEMENT.search(text)),
        (0.6, not label and _is_verbless(text)),
        (0.8, not ends_sentence(text)),
        (0.8, text.partition(" ")[0].islower()),
        (0.8, text.endswith(("?", "？"))),
        (0.7, words < 6),
        (0.9, words > 50 and text.isascii()),
        (0.75, len(_SYMBOL.findall(text)) > words / 12),
        (0.8, not is_balanced(text)),
    )
    return math.prod(factor for factor, found in flaws if found)


def _is_verbless(text: str) -> bool:
    """Whether it is a verbless fragment. A plural counts as a verb: the tagger takes "drops" for a noun."""
    return bool(_FRAGMENT.fullmatch(text)) and not any(
        word.tag is Tag.VERB or (word.tag is Tag.NOUN and word.text.endswith("s"))
        for word in tagged(text, "en")
    )

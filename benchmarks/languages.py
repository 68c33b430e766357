"""The writer and the check in each language, on four model-written documents that exist in all of them."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.document import Document
from summaries.core.request import Options, question_options
from workers.engine.backends.cache import CachedModels
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Backends
from workers.engine.backends.models import Models
from workers.engine.checking.support import REFUSED, check_claims
from workers.engine.pipeline import ask, summarize
from workers.evaluation.claims import claims_of, worst_of
from workers.evaluation.facts import Fact
from workers.readers import read_text
from workers.readers.jsonl import Record

SET = Path(__file__).with_name("languages_set")
WORDS, CHINESE_CHARACTERS = 120, 200


def facts(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Counter[str]:
    words = CHINESE_CHARACTERS if language == "zh" else WORDS
    summary = summarize([document], DEFAULT_METHOD, Options(words, language=language), models)
    print(f"{summary.with_warnings().text}\n{' '.join(summary.notes)}")
    sentences = [one.text for one in summary.sentences]
    patterns = (one["all"][language] for one in labels["facts"])
    stated = [Fact(tuple(re.compile(one, re.I) for one in own)).is_stated(sentences) for own in patterns]
    marked = sum(bool(one.checks_passed) for one in summary.sentences)
    return Counter(facts=len(stated), stated=sum(stated), sentences=len(sentences), marked=marked)


def answers(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Counter[str]:
    tally = Counter[str]()
    for one in labels["questions"]:
        answer = ask([document], question_options(one["question"][language]), models)
        print(one["question"][language], answer.with_warnings().text)
        tally.update(questions=1, right=bool(re.search(one["answer"], answer.text, re.I)))
    return tally


def claims(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Counter[str]:
    tally = Counter[str]()
    for one in labels["claims"]:
        row = Record(1, {"document": document.text, "claim": one["text"][language]})
        verdict = worst_of(check_claims(claims_of(row, models), models))
        if verdict.passed != one["true"]:
            print(one["true"], one["text"][language], *verdict.reasons)
        outcome = "marked" if verdict.passed else "refused" if verdict.score < REFUSED else "doubtful"
        tally[f"{str(one['true']).lower()} {outcome}"] += 1
    return tally


def main() -> None:
    jobs = {job.__name__: job for job in (facts, answers, claims)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("pairs", nargs="+", metavar="FROM-TO", help="such as de-de or de-en")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keep the models' outputs here")
    given = parser.parse_args()
    real = Models(ModelConfig.from_environment())
    models: Backends = CachedModels(real, given.cache) if given.cache else real
    for pair in given.pairs:
        (source, target), tally = pair.split("-"), Counter[str]()
        for path in sorted(SET.glob("*.json")):
            print(f"\n== {path.stem} {pair}", flush=True)
            document = read_text(path.with_suffix(f".{source}.txt").read_text(encoding="utf-8"))
            tally += jobs[given.job](document, json.loads(path.read_bytes()), target, models)
        print(f"\nTotal {pair}: {dict(sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main()

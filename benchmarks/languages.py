"""The writer and the check in each language, on four model-written documents that exist in all of them."""

import argparse
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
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


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)  # to be read
    tally: Counter[str] = field(default_factory=Counter)


def facts(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Outcome:
    words = CHINESE_CHARACTERS if language == "zh" else WORDS
    summary = summarize([document], DEFAULT_METHOD, Options(words, language=language), models)
    sentences = [one.text for one in summary.sentences]
    patterns = (one["all"][language] for one in labels["facts"])
    stated = [Fact(tuple(re.compile(one, re.I) for one in own)).is_stated(sentences) for own in patterns]
    marked = sum(bool(one.checks_passed) for one in summary.sentences)
    return Outcome(
        [*(one.with_warning().text for one in summary.sentences), *(f"Note: {one}" for one in summary.notes)],
        Counter(facts=len(stated), stated=sum(stated), sentences=len(sentences), marked=marked),
    )


def answers(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Outcome:
    outcome = Outcome()
    for one in labels["questions"]:
        answer = ask([document], question_options(one["question"][language]), models)
        outcome.lines.append(f"{one['question'][language]} {answer.with_warnings().text}")
        outcome.tally.update(questions=1, right=bool(re.search(one["answer"], answer.text, re.I)))
    return outcome


def claims(document: Document, labels: dict[str, Any], language: str, models: Backends) -> Outcome:
    outcome = Outcome()
    for one in labels["claims"]:
        row = Record(1, {"document": document.text, "claim": one["text"][language]})
        verdict = worst_of(check_claims(claims_of(row, models), models))
        if verdict.passed != one["true"]:
            outcome.lines.append(" ".join([str(one["true"]), one["text"][language], *verdict.reasons]))
        state = "marked" if verdict.passed else "refused" if verdict.score < REFUSED else "doubtful"
        outcome.tally[f"{str(one['true']).lower()} {state}"] += 1
    return outcome


def main() -> None:
    jobs = {job.__name__: job for job in (facts, answers, claims)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("pairs", nargs="+", metavar="FROM-TO", help="such as de-de or de-en")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keep the models' outputs here")
    given = parser.parse_args()
    real = Models(ModelConfig.from_environment())
    real.warm_up()
    real.multilingual_embedder.embed(["A model must load before the threads start."])

    def run(pair: str, path: Path) -> Outcome:
        source, target = pair.split("-")
        document = read_text(path.with_suffix(f".{source}.txt").read_text(encoding="utf-8"))
        models: Backends = CachedModels(real, given.cache) if given.cache else real
        return jobs[given.job](document, json.loads(path.read_bytes()), target, models)

    paths = sorted(SET.glob("*.json"))
    with ThreadPoolExecutor(2 * len(paths)) as pool:  # the writer is faster on several prompts at once
        started = {pair: [pool.submit(run, pair, path) for path in paths] for pair in given.pairs}
        for pair, outcomes in started.items():
            tally = Counter[str]()
            for path, outcome in zip(paths, (one.result() for one in outcomes), strict=True):
                print(f"\n== {path.stem} {pair}", *outcome.lines, sep="\n")
                tally += outcome.tally
            print(f"\nTotal {pair}: {dict(sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main()

"""Stage two alone, as the decoder of a method that has its own judgement of the sentences."""

from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary
from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.rewriting.gate import Gate
from workers.engine.rewriting.generation import NOT_ENGLISH
from workers.engine.rewriting.pool import gather
from workers.engine.rewriting.round import language_notes
from workers.engine.rewriting.stages import stages_for
from workers.engine.scoring.salience import SalienceModel
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.extraction import grams_in, ranked
from workers.engine.selection.passages import Passage
from workers.engine.task import Task
from workers.engine.window import RewrittenWindow

_BUDGETS_READ = 4  # the rewriter is asked for less than a third of what it reads
_FEWEST_SENTENCES = 3


def rewrite_salient(task: Task, salience: Floats, extracted: Summary) -> Summary:
    """Rewrites, links and checks the most salient sentences. The rewriter sees no others."""
    corpus, stages = task.corpus, stages_for(task)
    salient = _most_salient(corpus, salience, _BUDGETS_READ * task.options.words)
    if not (languages := sorted(stages.keys() & set(map(corpus.language_of, salient)))):
        return replace(extracted, notes=(*extracted.notes, NOT_ENGLISH))

    task.report(Progress("Rewriting", extractive=extracted.sentences))
    model = SalienceModel(task)
    model.focus = None  # these methods say that they follow none
    guiding: list[RewrittenWindow] = []
    written: list[Passage] = []
    for language in languages:
        stage, own = (
            stages[language],
            [sentence for sentence in salient if corpus.language_of(sentence) == language],
        )
        rewrites = stage.read(task, model, own, 1)
        written += [passage for rewrite in rewrites for passage in stage.passages(rewrite)]
        # Beams in one language alone would tip the estimate against the words of the others.
        if stage.is_generator and len(languages) == 1:
            guiding = rewrites

    task.report(Progress("Checking"))
    gate, pool = Gate(task), gather(corpus, written, salient, extracted.sentences)
    chosen = []
    if grams := grams_in(pool):
        chosen = gate.assemble(Assembler(pool, model.expected_counts(grams, guiding), task.options.words))
    summary = Summary(gate.labelled(chosen) or extracted.sentences, extractive=extracted.sentences)
    return replace(summary, notes=(*extracted.notes, *language_notes(task, summary), *gate.notes(chosen)))


def _most_salient(corpus: Corpus, salience: Floats, words: int) -> list[SourceSentence]:
    sentences = []
    for sentence in ranked(corpus, salience * corpus.non_boilerplate * corpus.informativeness):
        sentences.append(sentence)
        if (words := words - sentence.words) <= 0 and len(sentences) >= _FEWEST_SENTENCES:
            break
    return sentences

"""A title from the user's own sequence-to-sequence model, which reads the opening only."""

from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.checking.gate import Gate
from workers.engine.methods.classic import lead
from workers.engine.methods.learned.networks.lstm.tokens import Opening
from workers.engine.methods.learned.networks.lstm.writer import TitleWriter
from workers.engine.preparing.task import Task
from workers.engine.writing.seq2seq.generation import share_read

_OTHER_LANGUAGE = "This model was trained on {known} text, not {found}, so this is the text's own opening."
_NO_TITLE = "The model wrote no title that keeps to the text's figures, so this is the text's own opening."
_ONLY_A_TITLE = "This model writes one title of at most {words} words, whatever the length asked for."


def summarize(task: Task) -> Summary:
    corpus, budget = task.corpus, task.options.words
    writer = TitleWriter(Checkpoint.of(task.weights("lstm")))
    opening = Opening.of(corpus, writer.most_tokens)
    languages = {token.sentence.language for token in opening.tokens}
    if others := sorted(languages.difference(writer.languages)):
        known, found = (" and ".join(f"“{code}”" for code in codes) for codes in (writer.languages, others))
        return replace(lead.summarize(task), notes=(_OTHER_LANGUAGE.format(known=known, found=found),))
    task.report(Progress("Writing a title"))
    if not (title := writer.title(opening, budget, is_english=languages == {"en"})):
        return replace(lead.summarize(task), notes=(_NO_TITLE,))
    gate = Gate(task, is_title=True)
    gate.check([title])  # an extract cannot replace a title, so a failing one is only marked
    notes = [share_read(opening.words_read(corpus), corpus.words), *gate.failures(), *gate.notes([title])]
    if budget > writer.longest_title:
        notes.append(_ONLY_A_TITLE.format(words=writer.longest_title))
    return Summary((gate.marked(title),), notes=tuple(notes))

"""A revised summary: the old one with its sentences changed, and notes on what could not be done."""

from dataclasses import replace

from summaries.core.errors import InputError
from summaries.core.layout import notes_beside
from summaries.core.summary import Summary, join_sentences
from workers.engine.preparing.task import Task
from workers.engine.revising.reviser import Reviser
from workers.engine.styles.steps import plan_for, with_lacks
from workers.engine.writing.writer import sole_writer

_UNCHANGED = "Nothing was changed."


def revised(task: Task, old: Summary) -> Summary:
    if not (model := sole_writer(task)):
        raise InputError("No writer is set for this language, so the summary cannot be revised.")
    style = task.options.chosen_style()
    task.plan = plan_for(task) if style.is_divided else None
    reviser = Reviser(task, model, old)
    language = old.language or task.corpus.main_language
    reviser.run(language)
    sentences, notes = reviser.sentences, [*reviser.notes, *task.notes]
    is_unchanged = join_sentences(sentences) == old.text and reviser.is_list == old.is_list
    if is_unchanged:
        notes = [" ".join([*notes, _UNCHANGED])]
    elif task.plan:
        places = {heading.name: place for place, heading in enumerate(task.plan.headings)}
        sentences.sort(key=lambda one: places.get(one.aspect, -1))
    filled = {one.aspect for one in sentences}
    emptied = {one.aspect for one in old.sentences} - filled
    return with_lacks(
        replace(
            old,
            sentences=tuple(sentences),
            notes=tuple(dict.fromkeys([*notes, *notes_beside(old)])),
            language=language if is_unchanged else task.language,
            headings=tuple(name for name in old.headings if name not in emptied),
            not_found=tuple(name for name in old.not_found if name not in filled),
            is_list=reviser.is_list,
            rounds=(),
            best_round=None,
            stop_reason=None,
            still_new=None,
        )
    )

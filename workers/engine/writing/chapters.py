"""The loop for an outline, in which each chapter is drafted from its own sentences."""

import numpy as np

from summaries.core.request import Progress
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.writing import pool, prompts
from workers.engine.writing.headed import FEWEST_WORDS, HeadedLoop
from workers.engine.writing.reading import choose_windows

_CHAPTER_TOKENS = 250, 3000
_CHAPTERS_AT_ONCE = 8


class ChapterLoop(HeadedLoop):
    def _windows(self, capacity: int) -> list[Window]:
        task, (fewest, most) = self._task, _CHAPTER_TOKENS
        share = capacity // len(self._plan.headings) if self._chat.is_slow else capacity
        given = (task, self._context, self._chat, self._language, self._salience)
        chapters = (
            [task.corpus.sentences[at] for at in np.flatnonzero(own >= 0)] for own in self._plan.fits.T
        )
        room = min(max(share, fewest), most, capacity)
        # No more of them than the budget has a sentence for.
        written = [own for own in chapters if own][: max(2, task.options.words // (FEWEST_WORDS // 2))]
        return [window for own in written for window in choose_windows(*given, room, own)]

    def _write_drafts(self) -> list[RewrittenWindow]:
        drafts = self._read(self._write_chapters)
        for draft in drafts:
            self._offer(draft, None, pool.OTHER_BEAM)
        return drafts

    def _write_chapters(self, windows: list[Window]) -> list[RewrittenWindow]:
        words = max(self._task.options.words // max(len(windows), 1), FEWEST_WORDS)
        groups = (windows[at : at + _CHAPTERS_AT_ONCE] for at in range(0, len(windows), _CHAPTERS_AT_ONCE))
        progress = Progress("Writing", 1)
        return [one for own in groups for one in self._writer.draft_each(own, prompts.LIST, words, progress)]

"""The counts that smoothing needs, read from the index with no table for each N."""

import numpy as np

from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Context


class Counts:
    """It remembers each phrase that it is asked about, so make one for each use."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._rows: dict[Context, range] = {(): range(len(index))}
        self._kinds: dict[tuple[Context, int, int], int] = {}

    def of(self, phrase: Context) -> int:
        """How often the phrase occurs."""
        return len(self._rows_of(phrase))

    def kinds_after(self, phrase: Context) -> int:
        """How many different tokens follow the phrase."""
        if len(phrase) == 1:
            return self.index.kinds_beside(phrase[0])[1]
        return self._different(phrase, before=0, after=1)

    def kinds_before(self, phrase: Context) -> int:
        """How many different tokens come before the phrase."""
        if len(phrase) == 1:
            return self.index.kinds_beside(phrase[0])[0]
        return self._different(phrase, before=1, after=0)

    def kinds_around(self, phrase: Context) -> int:
        """How many different pairs of tokens the phrase stands between."""
        return self._different(phrase, before=1, after=1)

    def _rows_of(self, phrase: Context) -> range:
        if (rows := self._rows.get(phrase)) is None:
            shorter = self._rows_of(phrase[:-1])
            rows = shorter and self.index.narrow(shorter, len(phrase) - 1, phrase[-1])
            self._rows[phrase] = rows
        return rows

    def _different(self, phrase: Context, before: int, after: int) -> int:
        """Of each run of rows that begin alike, just the first shares less with the row above."""
        rows = self._rows_of(phrase)
        if len(rows) <= 1:
            return len(rows)
        if (key := (phrase, before, after)) not in self._kinds:
            lcp = self.index.lcp_from_before if before else self.index.lcp
            is_first = lcp[rows.start : rows.stop] < before + len(phrase) + after
            self._kinds[key] = int(np.count_nonzero(is_first))
        return self._kinds[key]

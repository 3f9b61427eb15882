"""Survival and endings in a saved notebook, whose cells may have run in any order."""

from __future__ import annotations

import bisect
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.runs.ending import choose_ending
from logdoctor.runs.exits import Exit

# After a failure, people run a cell or two to look around, as with `nvidia-smi`.
MAX_INSPECTION_CELLS = 2


def notebook_survived(end: ev.LogEnd, line: int, exits: Sequence[Exit]) -> bool:
    """Return True if the line's cell did not fail, or if cells that ran later went on working."""
    failed = {_cell_index(end, exit.line) for exit in exits if exit.role != "finish"}
    cell = _cell_index(end, line)
    if cell not in failed:
        return True
    execution_counts = [count for _, count in end.cells]
    if not execution_counts[cell]:
        return False
    succeeded_later = [
        index
        for index, count in enumerate(execution_counts)
        if index > cell and count > execution_counts[cell] and index not in failed
    ]
    trained_later = _cell_index(end, end.progress_line or 0) in succeeded_later
    return trained_later or len(succeeded_later) > MAX_INSPECTION_CELLS


def notebook_ending(end: ev.LogEnd, unrecovered: Sequence[Exit]) -> Exit | None:
    """Return the ending of the last cell that has an unrecovered exit. Without one, it finished."""
    failures = [exit for exit in unrecovered if exit.role != "finish"]
    if not failures:
        has_run = any(count for _, count in end.cells)
        return Exit(end, end.line, "finish", "finished") if has_run else None
    cell_start, _ = end.cells[_cell_index(end, failures[-1].line)]
    return choose_ending([exit for exit in failures if exit.line >= cell_start])


def _cell_index(end: ev.LogEnd, line: int) -> int:
    return bisect.bisect(end.cells, line, key=lambda cell: cell[0]) - 1

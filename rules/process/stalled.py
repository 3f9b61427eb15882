"""Report a watched job that stopped printing and working, with its processes' Python stacks."""

from collections import defaultdict
from collections.abc import Iterator

from logdoctor.environment.model import Stall, StalledProcess
from logdoctor.phrases import duration, numbered
from logdoctor.sdk import Advice, Case, Verdict

READS = ("watch.stall",)

MAX_STACKS = 6
MAX_FRAMES = 12  # the two outermost, and then the innermost


def diagnose(case: Case) -> Verdict | None:
    stall = case.watch.stall
    if stall is None:
        return None
    groups = _group_by_stack(stall)
    rank_sets = [
        {process.rank for process in group}
        for group in groups
        if group[0].rank is not None and group[0].frames
    ]
    all_ranks = set().union(*rank_sets)
    ranks_diverge = len(all_ranks) > 1 and any(ranks != rank_sets[0] for ranks in rank_sets)
    has_lone_rank = ranks_diverge and len(rank_sets[-1]) == 1 < len(rank_sets[0])
    is_over = stall.has_ended or case.watch.exit_status == 0
    return Verdict(
        "error" if not is_over and (case.story.has_failed or not case.story.ending) else "warning",
        "possible" if is_over else "likely",
        [],
        _fixes(stall, ranks_diverge=ranks_diverge),
        rank=rank_sets[-1].pop() if has_lone_rank else None,
        details=list(_stack_lines(groups)),
        facts={
            "time": duration(stall.seconds),
            "gpu": stall.gpu,
            "is_spinning": stall.gpu == "spinning",
            "is_over": is_over,
        },
    )


def _fixes(stall: Stall, *, ranks_diverge: bool) -> list[Advice]:
    fixes = []
    if any(process.frames for process in stall.processes):
        fixes.append(Advice("look", "investigate", wording="split" if ranks_diverge else None))
    unprobed = [p.pid for p in stall.processes if not p.frames and "python" in p.name]
    if unprobed:
        command = f"py-spy dump --native --pid {unprobed[0]}"
        fixes.append(Advice("attach", "investigate", commands=[command]))
    return fixes or [Advice("look", "investigate", wording="no_stack")]


def _group_by_stack(stall: Stall) -> list[list[StalledProcess]]:
    """Group processes that have the same stack. Ranks come first, and then the larger groups."""
    groups: dict[object, list[StalledProcess]] = defaultdict(list)
    for process in stall.processes:
        groups[process.rank is None, process.frames or process.name].append(process)
    return sorted(
        groups.values(), key=lambda group: (not group[0].frames, group[0].rank is None, -len(group))
    )


def _stack_lines(groups: list[list[StalledProcess]]) -> Iterator[str]:
    for group in groups[:MAX_STACKS]:
        first = group[0]
        label = numbered("pid", (process.pid for process in group))
        if first.rank is not None:
            label = f"{numbered('rank', (process.rank or 0 for process in group))} ({label})"
        yield f"{label}, {first.name}{':' if first.frames else ': no Python stack'}"
        frames = list(first.frames)
        if len(frames) > MAX_FRAMES:
            frames[2 : 2 - MAX_FRAMES] = [f"... {len(frames) - MAX_FRAMES} more"]
        yield from (f"  {frame}" for frame in frames)
    if hidden := sum(map(len, groups[MAX_STACKS:])):
        yield f"and {hidden} more processes"

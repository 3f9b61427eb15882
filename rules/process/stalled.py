from collections import defaultdict
from collections.abc import Iterator

from logdoctor.environment.model import Stall, StalledProcess
from logdoctor.phrases import duration, numbered
from logdoctor.sdk import Advice, Case, Verdict

READS = ("watch.stall",)

MOST_STACKS = 6
MOST_FRAMES = 12  # the innermost, and the two outermost


def diagnose(case: Case) -> Verdict | None:
    stall = case.watch.stall
    if stall is None:
        return None
    groups = _folded(stall)
    ranked = [group for group in groups if group[0].rank is not None and group[0].frames]
    ranks = [{each.rank for each in group} for group in ranked]
    is_split = len(set().union(*ranks)) > 1 and any(each != ranks[0] for each in ranks)
    odd = ranks[-1] if is_split and len(ranks[-1]) < len(ranks[0]) else set()
    unseen = [each.pid for each in stall.processes if not each.frames and "python" in each.name]
    is_over = stall.has_ended or case.watch.exit_status == 0
    kind = "split" if is_split else None
    has_stacks = any(each.frames for each in stall.processes)
    return Verdict(
        "error" if not is_over and (case.story.has_failed or not case.story.ending) else "warning",
        "possible" if is_over else "likely",
        [],
        [
            Advice("look", "investigate", wording=kind) if has_stacks else None,
            Advice("attach", "investigate", commands=[f"py-spy dump --native --pid {unseen[0]}"])
            if unseen
            else None,
            None if has_stacks or unseen else Advice("look", "investigate", wording="blind"),
        ],
        rank=odd.pop() if len(odd) == 1 else None,
        details=list(_listing(groups)),
        facts={
            "time": duration(stall.seconds),
            "gpu": stall.gpu,
            "is_spinning": stall.gpu == "spinning",
            "is_over": is_over,
        },
    )


def _folded(stall: Stall) -> list[list[StalledProcess]]:
    """Those that stand at the same place: ranks before others, and the most usual first."""
    groups: dict[object, list[StalledProcess]] = defaultdict(list)
    for each in stall.processes:
        groups[each.rank is None, each.frames or each.name].append(each)
    return sorted(
        groups.values(), key=lambda group: (not group[0].frames, group[0].rank is None, -len(group))
    )


def _listing(groups: list[list[StalledProcess]]) -> Iterator[str]:
    for group in groups[:MOST_STACKS]:
        first = group[0]
        who = numbered("pid", (each.pid for each in group))
        if first.rank is not None:
            who = f"{numbered('rank', (each.rank or 0 for each in group))} ({who})"
        yield f"{who}, {first.name}{':' if first.frames else ': no Python stack'}"
        frames = list(first.frames)
        if len(frames) > MOST_FRAMES:
            frames[2 : 2 - MOST_FRAMES] = [f"... {len(frames) - MOST_FRAMES} more"]
        yield from (f"  {frame}" for frame in frames)
    if hidden := sum(map(len, groups[MOST_STACKS:])):
        yield f"and {hidden} more processes"

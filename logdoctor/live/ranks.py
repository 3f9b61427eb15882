"""Which task of a launcher's a job under `run` is."""

from __future__ import annotations

from collections.abc import Mapping

from logdoctor.report import Finding, Report

# Each launcher's variables for the rank and the size. torchrun may itself run under the others.
RANK_VARIABLES = (
    ("RANK", "WORLD_SIZE"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
)
FROM_ELSEWHERE = ("collective-timeout", "hangup", "peer-died", "preempted", "stalled", "time-limit")


def place_in_job(env: Mapping[str, str]) -> tuple[int, int] | None:
    """A process's rank, and the number of ranks, if there are several."""
    pairs = ((env.get(rank, ""), env.get(size, "")) for rank, size in RANK_VARIABLES)
    known = [
        (int(rank), int(size)) for rank, size in pairs if rank.isdecimal() and size.isdecimal()
    ]
    return known[0] if known and known[0][1] > 1 else None


def with_rank(report: Report, env: Mapping[str, str]) -> Report:
    """The reports of many tasks land in one file, so each says whose it is."""
    place = place_in_job(env)
    if place is None:
        return report
    rank, size = place
    findings = [
        each.model_copy(update={"rank": rank}) if _began_here(each) else each
        for each in report.findings
    ]
    failures = [e.model_copy(update={"ranks": e.ranks or [rank]}) for e in report.unexplained]
    story = [f"This is rank {rank} of {size}.", *report.story]
    return report.model_copy(update={"story": story, "findings": findings, "unexplained": failures})


def _began_here(finding: Finding) -> bool:
    return finding.rank is None and finding.cause not in FROM_ELSEWHERE

"""Find a job's rank among its launcher's tasks, and add that to its report."""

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
# Causes that reach a rank from outside, so the rank that reports one is not to blame.
EXTERNAL_CAUSES = {
    *("collective-timeout", "hangup", "peer-died"),
    *("preempted", "stalled", "time-limit"),
}


def rank_and_size(env: Mapping[str, str]) -> tuple[int, int] | None:
    """Return a process's rank and the number of ranks, or None unless there are several."""
    for rank_name, size_name in RANK_VARIABLES:
        rank, size = env.get(rank_name, ""), env.get(size_name, "")
        if rank.isdecimal() and size.isdecimal():
            return (int(rank), int(size)) if int(size) > 1 else None
    return None


def with_rank(report: Report, env: Mapping[str, str]) -> Report:
    """Name the rank in the report, since the reports of many tasks end up in one file."""
    place = rank_and_size(env)
    if place is None:
        return report
    rank, size = place
    findings = [
        finding.model_copy(update={"rank": rank}) if _began_here(finding) else finding
        for finding in report.findings
    ]
    failures = [
        failure.model_copy(update={"ranks": failure.ranks or [rank]})
        for failure in report.unexplained
    ]
    story = [f"This is rank {rank} of {size}.", *report.story]
    return report.model_copy(update={"story": story, "findings": findings, "unexplained": failures})


def _began_here(finding: Finding) -> bool:
    return finding.rank is None and finding.cause not in EXTERNAL_CAUSES

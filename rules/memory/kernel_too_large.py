"""A kernel needs more on-chip memory (shared memory, registers or VMEM) than it may have."""

import math

from logdoctor.data import flags, pool
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "kernel_overflow")

TPU_FLAGS = "LIBTPU_INIT_ARGS"
MAX_VMEM_BYTES = 128 * pool.MIB  # of a v5e or v6e; other chips have less
MEMORY_NAMES = {"shared": "shared memory", "scoped": "VMEM", "vmem": "VMEM", "smem": "SMEM"}


def diagnose(case: Case) -> Verdict | None:
    # An autotuner logs a warning for each candidate that does not fit, and goes on.
    overflows = [event for event in case.all(events.KernelOverflow) if not event.is_info_or_warning]
    overflows = [event for event in overflows if not case.story.outlived(event)]
    launches = case.cuda("LAUNCH_OUT_OF_RESOURCES")
    if not (overflows or launches):
        return None
    worst = max(
        overflows, key=lambda event: (bool(event.limit), event.form == "scoped"), default=None
    )
    form = worst.form if worst else "threads"
    requested, limit = (worst.requested, worst.limit) if worst else (None, None)
    is_vmem = form in ("scoped", "vmem")
    return Verdict(
        "error",
        "certain" if overflows else "likely",
        [*overflows, *launches],
        [
            _higher_limit(case, requested) if form == "scoped" else None,
            Advice("smaller", "fix-code", wording="vmem" if is_vmem else form),
            Advice("newer_library", "align-versions") if form == "shared" else None,
        ],
        alternatives=["arch-unsupported"],
        explains=["ptxas-too-old"],
        accounts_for=case.all(events.PtxasFailed),
        facts={
            "memory": MEMORY_NAMES.get(form),
            "requested": requested,
            "limit": limit,
            "share": limit / requested if limit and requested and limit < requested else None,
        },
        wording=form,
    )


def _higher_limit(case: Case, requested: int | None) -> Advice | None:
    if not requested or requested >= MAX_VMEM_BYTES:
        return None
    # The message rounds its figure, so this goes up to the next whole MiB.
    flag = f"--xla_tpu_scoped_vmem_limit_kib={(math.floor(requested / pool.MIB) + 1) * 1024}"
    if case.knows(TPU_FLAGS):
        return Advice(
            "higher_limit", env={TPU_FLAGS: flags.merged(case.env.get(TPU_FLAGS, ""), flag)}
        )
    return Advice("higher_limit", append={TPU_FLAGS: flag})

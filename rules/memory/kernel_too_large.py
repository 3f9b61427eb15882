import math

from logdoctor.data import flags, pool
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "kernel_overflow")

TPU_FLAGS = "LIBTPU_INIT_ARGS"
LARGEST_VMEM = 128 * pool.MIB  # of a v5e or v6e; other chips have less
MEMORIES = {"shared": "shared memory", "scoped": "VMEM", "vmem": "VMEM", "smem": "SMEM"}


def diagnose(case: Case) -> Verdict | None:
    # An autotuner drops the candidates that do not fit, and says so.
    found = [each for each in case.all(events.KernelOverflow) if not each.is_info_or_warning]
    found = [each for each in found if not case.story.outlived(each)]
    launches = case.cuda("LAUNCH_OUT_OF_RESOURCES")
    if not (found or launches):
        return None
    worst = max(found, key=lambda each: (bool(each.limit), each.form == "scoped"), default=None)
    form = worst.form if worst else "threads"
    requested, limit = (worst.requested, worst.limit) if worst else (None, None)
    is_vmem = form in ("scoped", "vmem")
    return Verdict(
        "error",
        "certain" if found else "likely",
        [*found, *launches],
        [
            _higher_limit(case, requested) if form == "scoped" else None,
            Advice("smaller", "fix-code", wording="vmem" if is_vmem else form),
        ],
        alternatives=["arch-unsupported"],
        explains=["ptxas-too-old"],
        accounts_for=case.all(events.PtxasFailed),
        facts={
            "memory": MEMORIES.get(form),
            "requested": requested,
            "limit": limit,
            "share": limit / requested if limit and requested and limit < requested else None,
        },
        wording=form,
    )


def _higher_limit(case: Case, requested: int | None) -> Advice | None:
    if not requested or requested >= LARGEST_VMEM:
        return None
    # The message rounds its figure, so this goes up to the next whole MiB.
    flag = f"--xla_tpu_scoped_vmem_limit_kib={(math.floor(requested / pool.MIB) + 1) * 1024}"
    if case.knows(TPU_FLAGS):
        return Advice(
            "higher_limit", env={TPU_FLAGS: flags.merged(case.env.get(TPU_FLAGS, ""), flag)}
        )
    return Advice("higher_limit", append={TPU_FLAGS: flag})

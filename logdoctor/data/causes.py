"""How the causes relate: which can follow from which, which last, and which a host can bring on."""

from __future__ import annotations

from collections.abc import Mapping

# Without a GPU, the job may run on, and then on the CPU for as long as it lasts.
CPU_FALLBACK_CAUSES = (
    "bad-config",
    "cpu-fallback",
    "cpu-only-build",
    "cudnn-mismatch",
    "driver-mismatch",
    "driver-too-old",
    "exclusive-mode",
    "fabric-manager",
    "gpu-busy",
    "invalid-device",
    "library-mismatch",
    "library-missing",
    "no-device",
    "plugin-mismatch",
)
# Something outside the job ended it.
EXTERNAL_STOPS = ("hangup", "preempted", "time-limit")
# These end a process in any way at all, an ordinary exception included.
FATAL_CAUSES = ("hardware-fault", "host-oom")
# After these a job can hang until it is stopped.
HANG_CAUSES = (
    "collective-timeout",
    "coordinator-unreachable",
    "hardware-fault",
    "nccl-network",
    "stalled",
)

# What the messages of a cause mean once its own message has named the first: always consequences.
_START_FAILS = ("cpu-fallback", "cpu-only-build", "library-missing")
LEADS_TO: Mapping[str, tuple[str, ...]] = {
    "arch-unsupported": ("cuda-graph-failure",),
    "cpu-only-build": ("cpu-fallback",),
    "cudnn-mismatch": _START_FAILS,
    "driver-mismatch": ("no-device", "cpu-fallback", "cpu-only-build"),
    "driver-too-old": ("no-device", "cpu-fallback", "cpu-only-build"),
    "exclusive-mode": ("invalid-device", "cpu-fallback"),
    "extension-mismatch": ("cpu-fallback", "package-mismatch"),
    "fabric-manager": ("no-device", "cpu-fallback"),
    "fork-after-init": ("cpu-fallback",),
    "hardware-fault": ("illegal-access", "no-device", "cpu-fallback", "nccl-network"),
    "invalid-device": ("cpu-fallback",),
    "library-mismatch": _START_FAILS,
    "library-missing": ("cpu-fallback", "cpu-only-build"),
    "no-device": ("cpu-fallback",),
    "plugin-mismatch": _START_FAILS,
    "ptx-unsupported": ("driver-older-than-ptx",),
    "remat-pressure": ("preallocated-pool",),
}
# Where their messages name no cause, these follow from any failure, an ordinary bug included.
FOLLOW_ANY_FAILURE = (
    "collective-timeout",
    "coordinator-unreachable",
    "host-oom",
    "native-crash",
    "nccl-network",
    "peer-died",
    "shm-exhausted",
    *EXTERNAL_STOPS,
)
# Where their messages name no cause, these follow from any trouble with the GPU or its software.
SYMPTOMS = (
    "autotune-scratch",
    "cpu-fallback",
    "cuda-error",
    "cuda-graph-failure",
    "cudnn-mismatch",
    "duplicate-gpu",
    "illegal-access",
    "invalid-device",
    "libdevice-missing",
    "library-mismatch",
    "no-device",
    "no-headroom",
    "ptxas-too-old",
    "workload-too-large",
    "xla-error",
)
APART_FROM_THE_GPU = ("coordinator-unreachable", "disk-full", "native-crash", "peer-died")

HOST_CAUSES = (
    "container-runtime-missing",
    "disk-full",
    "driver-mismatch",
    "driver-too-old",
    "exclusive-mode",
    "fabric-manager",
    "gpu-busy",
    "hardware-fault",
    "nccl-network",
    "nccl-p2p",
    "no-device",
)


def may_follow(consequence: str, cause: str) -> bool:
    """For a consequence whose own message does not name it."""
    is_symptom = consequence in SYMPTOMS and cause not in APART_FROM_THE_GPU
    return is_symptom or consequence in FOLLOW_ANY_FAILURE


def named() -> set[str]:
    groups = (
        CPU_FALLBACK_CAUSES,
        FATAL_CAUSES,
        HANG_CAUSES,
        FOLLOW_ANY_FAILURE,
        SYMPTOMS,
        APART_FROM_THE_GPU,
        HOST_CAUSES,
    )
    return {cause for group in (*groups, LEADS_TO, *LEADS_TO.values()) for cause in group}

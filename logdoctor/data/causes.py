"""Groups of causes, which can be consequences of which, and how a sentence names each."""

from __future__ import annotations

from collections.abc import Mapping

# After one of these, the job may keep running on the CPU.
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
# Changing the installed packages can cause these, and can cure them.
PACKAGE_CAUSES = (
    "cpu-only-build",
    "cudnn-mismatch",
    "extension-mismatch",
    "library-bug",
    "library-mismatch",
    "library-missing",
    "package-mismatch",
    "plugin-mismatch",
    "requirement-conflict",
)
# Something outside the job ended it.
EXTERNAL_STOPS = ("hangup", "preempted", "time-limit")
# These can end a process in any way, even with an ordinary exception.
FATAL_CAUSES = ("hardware-fault", "host-oom")
# After these a job can hang until it is stopped.
HANG_CAUSES = (
    "collective-timeout",
    "coordinator-unreachable",
    "hardware-fault",
    "nccl-network",
    "stalled",
)

_STARTUP_FAILURES = ("cpu-fallback", "cpu-only-build", "library-missing")
# Once a message names the cause on the left, those on the right are always its consequences.
LEADS_TO: Mapping[str, tuple[str, ...]] = {
    "arch-unsupported": ("cuda-graph-failure",),
    "cpu-only-build": ("cpu-fallback",),
    "cudnn-mismatch": _STARTUP_FAILURES,
    "driver-mismatch": ("no-device", "cpu-fallback", "cpu-only-build"),
    "driver-too-old": ("no-device", "cpu-fallback", "cpu-only-build"),
    "exclusive-mode": ("invalid-device", "cpu-fallback"),
    "extension-mismatch": ("cpu-fallback", "package-mismatch"),
    "fork-after-init": ("cpu-fallback",),
    "hardware-fault": ("illegal-access", "no-device", "cpu-fallback", "nccl-network"),
    "invalid-device": ("cpu-fallback",),
    "library-mismatch": _STARTUP_FAILURES,
    "library-missing": ("cpu-fallback", "cpu-only-build"),
    "no-device": ("cpu-fallback",),
    "plugin-mismatch": _STARTUP_FAILURES,
    "ptx-unsupported": ("driver-older-than-ptx",),
    "remat-pressure": ("preallocated-pool",),
}
# Unless their message names a cause, these can follow from any failure, even an ordinary bug.
FOLLOW_ANY_FAILURE = (
    "collective-timeout",
    "coordinator-unreachable",
    "host-oom",
    "native-crash",
    "nccl-error",
    "nccl-network",
    "peer-died",
    "shm-exhausted",
    *EXTERNAL_STOPS,
)
# Unless their message names a cause, these can follow from any GPU or GPU software problem.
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
NON_GPU_CAUSES = ("coordinator-unreachable", "disk-full", "native-crash", "peer-died")

# One faulty host can cause these, so the job may work on another.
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

# Each is the subject of "... can cause this too". A cause that is not here is named by its summary.
SUBJECTS: Mapping[str, str] = {
    "arch-unsupported": "a build with no code for this GPU",
    "bad-config": "an invalid variable or flag",
    "build-tools-missing": "a missing compiler or header file",
    "collective-timeout": "a rank that never reaches a collective operation",
    "competing-pools": "a second framework in the same process",
    "cpu-fallback": "a job that has fallen back to the CPU",
    "cpu-only-build": "a CPU-only build of {framework}",
    "cudnn-mismatch": "the wrong version of cuDNN",
    "disk-full": "a full disk",
    "driver-mismatch": "a driver update without a reboot",
    "driver-too-old": "a driver that is too old",
    "duplicate-gpu": "two ranks on one GPU",
    "extension-mismatch": "a compiled package built for another release of {framework}",
    "file-unreadable": "a damaged or truncated file",
    "fragmentation": "fragmented GPU memory",
    "gpu-busy": "another process on the same device",
    "hardware-fault": "faulty hardware",
    "host-oom": "a shortage of host RAM",
    "illegal-access": "an out-of-bounds access in a kernel",
    "library-mismatch": "a CUDA library of the wrong version",
    "library-missing": "a missing library",
    "nccl-network": "a network fault between the ranks",
    "no-device": "a GPU that the job cannot see",
    "no-headroom": "too little free GPU memory for CUDA's libraries",
    "package-mismatch": "a library written for another release of {framework}",
    "peer-died": "an earlier failure on another rank",
    "plugin-mismatch": "mismatched releases of jax, jaxlib and the device plugin",
    "pool-limit": "a cap on the memory pool",
    "ptxas-missing": "a missing ptxas",
    "ptxas-too-old": "a ptxas that is too old",
    "shm-exhausted": "a full /dev/shm",
    "source-error": "a mistake in the C++ source",
    "stalled": "a hang elsewhere in the job",
    "time-limit": "a scheduler's time limit",
    "toolkit-mismatch": "a CUDA toolkit of the wrong version",
    "workload-too-large": "a job that is too large for the device",
}


def may_follow(consequence: str, cause: str) -> bool:
    """Return True if `cause` can explain `consequence`, whose message gives no cause itself."""
    is_symptom = consequence in SYMPTOMS and cause not in NON_GPU_CAUSES
    return is_symptom or consequence in FOLLOW_ANY_FAILURE

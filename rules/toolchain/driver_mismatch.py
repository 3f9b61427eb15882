"""The driver's kernel module and libcuda differ, according to the log or to NVML."""

from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "driver_versions_differ", "machine.driver_fault")
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    differences = case.all(events.DriverVersionsDiffer)
    errors = case.cuda("SYSTEM_DRIVER_MISMATCH", "COMPAT_NOT_SUPPORTED_ON_DEVICE")
    has_no_gpu = case.is_preflight or case.lost_gpu or case.has(events.NoGpu)
    is_seen_by_nvml = case.machine.driver_fault == "mismatch" and has_no_gpu
    if not (differences or errors or is_seen_by_nvml):
        return None
    is_certain = differences or is_seen_by_nvml or case.cuda("SYSTEM_DRIVER_MISMATCH")
    return Verdict(
        "error",
        "certain" if is_certain else "likely",
        [*differences, *errors],
        [remedies.reload_driver(), Advice("host_library", "fix-path"), remedies.upgrade_driver()],
        alternatives=["driver-too-old"],
        explains=["driver-mismatch"],  # the known issues that only guess at this cause
        facts={"versions": next((event for event in differences if event.kernel), None)},
    )

from logdoctor.data.signals import SIGBUS
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("crashed__bus", "host_transport_failed", "shared_memory_failed", "worker_exited")

SYSTEM_ERROR = 2


def diagnose(case: Case) -> Verdict | None:
    failures: list[events.Event] = [*case.all(events.SharedMemoryFailed)]
    failures = failures or [
        e for e in case.all(events.HostTransportFailed) if e.result == SYSTEM_ERROR
    ]
    bus_errors: list[events.Event] = [
        *(event for event in case.all(events.WorkerExited) if event.signal_number == SIGBUS),
        *(event for event in case.all(events.Crashed) if event.form == "bus"),
    ]
    if not failures and not bus_errors:
        return None
    is_loader = any(getattr(event, "form", None) == "loader" for event in failures)
    return Verdict(
        "error",
        "likely",
        [*failures, *bus_errors],
        [
            Advice("raise_shm", "raise-shm"),
            Advice("fewer_workers", "reduce-workload")
            if is_loader
            else Advice("no_nccl_shm", env={"NCCL_SHM_DISABLE": "1"}),
        ],
        alternatives=["host-oom"],
        grade="specific" if failures else "generic",
        facts={"is_signal": not failures},
    )

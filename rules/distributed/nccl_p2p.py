"""Report NCCL's failure to allocate host memory through CUDA, which looks like a full GPU."""

from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("host_transport_failed",)


def diagnose(case: Case) -> Verdict | None:
    errors = case.cuda("OUT_OF_MEMORY")
    if not (errors and any(event.is_cuda_error for event in case.all(events.HostTransportFailed))):
        return None
    fixes = [
        Advice("no_cumem", env={"NCCL_CUMEM_HOST_ENABLE": "0"}),
        Advice("no_shm", env={"NCCL_SHM_DISABLE": "1"}),
    ]
    return Verdict(
        "error", "likely", errors, fixes, alternatives=["no-headroom"], explains=["nccl-p2p"]
    )

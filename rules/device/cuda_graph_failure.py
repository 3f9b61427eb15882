from logdoctor.data import variables
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "graph_failed")

NO_GRAPHS = "--xla_gpu_enable_command_buffer="
GRAPH_STATUSES = ("STREAM_CAPTURE_", "CAPTURED_EVENT", "GRAPH_EXEC_UPDATE_FAILURE")


def diagnose(case: Case) -> Verdict | None:
    errors = [
        each
        for each in case.all(events.CudaError)
        if each.status.startswith(GRAPH_STATUSES)
        or (each.form == "graph" and each.status != "OUT_OF_MEMORY")
    ]
    evidence: list[events.Event] = [
        *errors,
        *(e for e in case.all(events.GraphFailed) if e.form != "memory"),
    ]
    if not evidence:
        return None
    no_graphs = remedies.add_flag(case, "no_graphs", NO_GRAPHS)
    if case.messages("graph_failed__driver"):  # only releases that know the flag say this
        no_graphs = no_graphs or Advice("no_graphs", append={"XLA_FLAGS": NO_GRAPHS})
    fixes = [
        no_graphs,
        Advice("keep_out_of_capture", "fix-code", applies_to=["pytorch"]),
        None if no_graphs else Advice("flag_by_version", applies_to=variables.XLA),
        Advice("other_release", "align-versions"),
    ]
    return Verdict("error", "likely", evidence, fixes, ["illegal-access"], "generic")
